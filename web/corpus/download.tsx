import { useMutation, useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { type ReactNode, useRef, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { answer, api } from "../api/client.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Choice } from "../parts/form.tsx";
import { Notices, Problem, Waiting } from "../parts/states.tsx";
import { UNIT_VIEWS } from "../review/unit-views.ts";
import type { Browsing } from "./unit-list.tsx";

interface Offer {
  name: InferRequestType<typeof api.download.$post>["json"]["what"];
  title: string;
  purpose: string;
}

const RECORDS: Offer[] = [
  { name: "report", title: "Report", purpose: "One page with the figures, plots and a methods paragraph" },
  { name: "labels", title: "Labels", purpose: "Every verdict ever given, with annotator, time and note" },
];

/** The list on the screen. */
interface Listed {
  wanted: Browsing;
  total: number;
  isFiltered: boolean;
}

export function DownloadButton({ listed }: { listed?: Listed }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="primary" onClick={() => setOpen(true)}>
        Download…
      </button>
      {isOpen && <DownloadDialog listed={listed} onClose={() => setOpen(false)} />}
    </>
  );
}

function DownloadDialog({ listed, onClose }: { listed?: Listed; onClose: () => void }): ReactNode {
  const { query, noun, countedBy } = useGenre();
  const { tally, download: progress } = useApp().status ?? {};
  const [scope, setScope] = useState(listed?.isFiltered ? "listed" : "found");
  const found = `The ${counted(tally?.found ?? 0, noun)} found${UNIT_VIEWS[countedBy].exportedAs}`;
  const making = useRef<AbortController>(undefined);
  const { data: formats = [] } = useQuery({
    queryKey: ["lasting", "formats", query],
    queryFn: () => answer(api.formats.$get({ query })),
  });
  const { mutate, isPending, error, data, reset } = useMutation({
    async mutationFn(what: Offer["name"]): Promise<string[]> {
      making.current = new AbortController();
      const init = { signal: making.current.signal };
      const { link, notices } = await answer(
        api.download.$post(
          { query, json: { what, listed: scope === "listed" ? listed?.wanted : undefined } },
          { init },
        ),
      );
      Object.assign(document.createElement("a"), { href: link, download: "" }).click();
      return notices;
    },
  });
  const stop = (): void => {
    reset();
    making.current?.abort();
  };
  const list = (offers: Offer[]): ReactNode => (
    <div className="offers">
      {offers.map(({ name, title, purpose }) => (
        <button key={name} type="button" aria-disabled={isPending} onClick={() => isPending || mutate(name)}>
          <strong>{title}</strong> <small>{purpose}</small>
        </button>
      ))}
    </div>
  );
  return (
    <Dialog title="Download" onClose={onClose} wide>
      <div className="stack">
        {listed ? (
          <Choice
            label="What to export"
            value={scope}
            onChange={setScope}
            options={{ listed: `The ${counted(listed.total, noun)} listed`, found }}
          />
        ) : (
          <h3>{found}</h3>
        )}
        {list(formats)}
        <h3>The whole study</h3>
        {list(RECORDS)}
        {isPending && <Waiting on="Making the file" progress={progress} onStop={stop} />}
        <Problem of={error} />
        {data && <Notices of={data} />}
      </div>
    </Dialog>
  );
}
