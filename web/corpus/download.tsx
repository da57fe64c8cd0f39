import { useMutation, useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import type { ReactNode } from "react";
import { counted } from "../../src/wording.ts";
import { useDesk, useGenre } from "../frame/desk.ts";
import { answer, api } from "../link/client.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Problem, Waiting } from "../parts/empty.tsx";

interface Offer {
  name: InferRequestType<typeof api.download.$post>["json"]["what"];
  title: string;
  purpose: string;
}

const RECORDS: Offer[] = [
  { name: "report", title: "Report", purpose: "One page with the figures, plots and a methods paragraph" },
  { name: "labels", title: "Labels", purpose: "Every verdict ever given, with annotator, time and note" },
];

export function DownloadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { query, noun } = useGenre();
  const found = useDesk().pulse?.tally?.found ?? 0;
  const { data: formats = [] } = useQuery({
    queryKey: ["lasting", "formats", query],
    queryFn: () => answer(api.formats.$get({ query })),
  });
  const { mutate, isPending, error, data } = useMutation({
    async mutationFn(what: Offer["name"]) {
      const { link, notices } = await answer(api.download.$post({ query, json: { what } }));
      Object.assign(document.createElement("a"), { href: link, download: "" }).click();
      return notices;
    },
  });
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
        <h3>The {counted(found, noun)} found</h3>
        {list(formats)}
        {isPending && <Waiting on="Making the file" />}
        <Problem of={error} />
        {data && (
          <ul className="notices">
            {[...new Set(data)].map((notice) => (
              <li key={notice}>{notice}</li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
