import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { answer, api } from "../api/client.ts";
import { addressOf, Link } from "../frame/route.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Problem, Waiting } from "../parts/states.tsx";
import { FigureTable } from "../parts/table.tsx";

/** An item's id, some text, or text with the id of the item that it comes from. */
export type Sought = { id: string; text?: string } | { id?: string; text: string };

/** Open for as long as it is rendered. Following a link closes it. */
export function MoreLikeThisDialog({ id, text, onClose }: Sought & { onClose: () => void }): ReactNode {
  const json = { id, text };
  const { data, error, isPending } = useQuery({
    queryKey: ["collection", "like", json],
    queryFn: ({ signal }) => answer(api.like.$post({ json }, { init: { signal } })),
  });
  return (
    <Dialog title={text === undefined ? "More like this book" : "More like this passage"} wide onClose={onClose}>
      {isPending && <Waiting on="Comparing" />}
      <Problem of={error} />
      {data?.length === 0 && <p className="muted">The collection has no other book with text.</p>}
      {data && data.length > 0 && (
        <FigureTable
          label="Similar books"
          rows={data}
          columns={{
            Title: (book) => (
              <Link to={addressOf("review", { id: book.id })} onClickCapture={() => setTimeout(onClose)}>
                {book.title ?? book.id}
              </Link>
            ),
            Author: ({ author }) => author,
            Year: ({ year }) => year,
          }}
        />
      )}
    </Dialog>
  );
}

/** A button that lists similar books. They are those for what it was given when it was pressed. */
export function MoreLikeThis(sought: Sought): ReactNode {
  const [asked, setAsked] = useState<Sought>();
  return (
    <>
      {/* Pressing a button would otherwise clear the selection that it is about. */}
      <button type="button" onMouseDown={(event) => event.preventDefault()} onClick={() => setAsked(sought)}>
        More like this
      </button>
      {asked && <MoreLikeThisDialog {...asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}
