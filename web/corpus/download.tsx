import { useMutation, useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { type ReactNode, useRef, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { answer, api } from "../api/client.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Notices, Problem, Waiting } from "../parts/states.tsx";

interface Offer {
  name: InferRequestType<typeof api.download.$post>["json"]["what"];
  title: string;
  purpose: string;
}

const RECORDS: Offer[] = [
  { name: "report", title: "Report", purpose: "One page with the figures, plots and a methods paragraph" },
  { name: "labels", title: "Labels", purpose: "Every verdict ever given, with annotator, time and note" },
];

export function DownloadButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="primary" onClick={() => setOpen(true)}>
        Download…
      </button>
      {isOpen && <DownloadDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function DownloadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { query, noun } = useGenre();
  const { tally, download: progress } = useApp().pulse ?? {};
  const making = useRef<AbortController>(undefined);
  const { data: formats = [] } = useQuery({
    queryKey: ["lasting", "formats", query],
    queryFn: () => answer(api.formats.$get({ query })),
  });
  const { mutate, isPending, error, data, reset } = useMutation({
    async mutationFn(what: Offer["name"]): Promise<string[]> {
      making.current = new AbortController();
      const init = { signal: making.current.signal };
      const { link, notices } = await answer(api.download.$post({ query, json: { what } }, { init }));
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
        <h3>The study</h3>
        {list(RECORDS)}
        <h3>
          The {counted(tally?.found ?? 0, noun)} found{noun === "page" && ", box by box"}
        </h3>
        {list(formats)}
        {isPending && <Waiting on="Making the file" progress={progress} onStop={stop} />}
        <Problem of={error} />
        {data && <Notices of={data} />}
      </div>
    </Dialog>
  );
}
