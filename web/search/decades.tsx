import { useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import type { ReactNode } from "react";
import { counted } from "../../src/basics/wording.ts";
import { whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { addressOf, Link, useRoute } from "../frame/route.tsx";
import { Problem } from "../parts/states.tsx";
import { FigureTable } from "../parts/table.tsx";

/** Counting reads to the end of the collection, so the hits do not wait for it. */
export function Decades({ search }: { search: InferRequestType<typeof api.hits.decades.$post>["json"] }): ReactNode {
  const { params } = useRoute();
  const { data: rows, error } = useQuery({
    queryKey: ["collection", "hits per decade", search],
    queryFn: ({ signal }) => answer(api.hits.decades.$post({ json: search }, { init: { signal } })),
  });
  if (!rows) return error ? <Problem of={error} /> : <p className="hit-count muted">Counting the hits…</p>;
  const total = (column: "hits" | "itemsWithHits"): number => rows.reduce((sum, row) => sum + row[column], 0);
  const highest = Math.max(...rows.map(({ perMillionWords }) => perMillionWords));
  return (
    <details className="hit-count">
      <summary>
        <b>
          {counted(total("hits"), "hit")} in {counted(total("itemsWithHits"), "item")}
        </b>{" "}
        · per decade
      </summary>
      <FigureTable
        label="Hits per decade"
        rows={rows}
        columns={{
          Decade: ({ decade }) =>
            decade === null ? (
              "No year"
            ) : (
              <Link to={addressOf("search", { ...params, from: undefined, year: `${decade}-${decade + 9}` })}>
                {decade}s
              </Link>
            ),
          Hits: ({ hits }) => whole(hits),
          "Items with hits": ({ itemsWithHits, items }) => `${whole(itemsWithHits)} of ${whole(items)}`,
          "Per million words": ({ perMillionWords }) => (
            <>
              {perMillionWords.toFixed(1)}
              <span className="rate">
                <span className="bar" style={{ width: `${(100 * perMillionWords) / highest}%` }} />
              </span>
            </>
          ),
        }}
      />
    </details>
  );
}
