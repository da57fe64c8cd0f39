import type { ReactNode } from "react";
import { counted } from "../../src/basics/wording.ts";
import { UnitList, useBrowsing } from "../corpus/unit-list.tsx";
import { useGenre } from "../frame/app-context.ts";
import { addressOf, go, Link, useRoute } from "../frame/route.tsx";
import { AddressInput } from "../parts/address-input.tsx";
import { Field, Form } from "../parts/form.tsx";
import { joinPatterns, splitPatterns } from "../parts/patterns.ts";
import { Scroller } from "../parts/scroller.tsx";
import { Problem } from "../parts/states.tsx";

/** Searches the catalogue, and shows the hits before they are judged one by one. */
export function SearchStart(): ReactNode {
  const { params } = useRoute();
  const { noun, patterns: own } = useGenre();
  const typed = params.words ?? joinPatterns(own);
  const patterns = splitPatterns(typed);
  const hits = useBrowsing(patterns.length > 0 && { patterns });
  const unread = useBrowsing(patterns.length > 0 && { patterns, verdict: "unread", limit: 0 }).data?.total;
  return (
    <Scroller isReady={!hits.isFetching}>
      <div className="screen">
        <header>
          <h1>Search the catalogue</h1>
          <p>
            Titles and subject headings give you the first examples. A handful is enough for the model to start from.
          </p>
        </header>
        <Form onSubmit={({ words }) => go(addressOf("review", { queue: "search", words }))}>
          <Field
            label="Words to look for"
            hint="Any of them will do. * stands for any letters, as in voyag*; put a phrase in quotes."
            action={<button type="submit">Search</button>}
          >
            <AddressInput name="words" type="search" spellCheck={false} given={typed} />
          </Field>
        </Form>
        <Problem of={hits.error} />
        {hits.data && patterns.length > 0 && (
          <>
            <div className="spread">
              <h2 aria-live="polite">{counted(hits.data.total, "hit")}</h2>
              {Boolean(unread) && (
                <Link className="button primary" to={addressOf("review", { queue: "search", q: typed })}>
                  Judge the {counted(unread as number, `unread ${noun}`)}
                </Link>
              )}
            </div>
            {hits.data.total === 0 && (
              <p className="muted">
                No title or subject has these words. Try a shorter stem with a star, or{" "}
                <Link to={addressOf("search", { words: patterns.join(" | ") })}>search the texts</Link>.
              </p>
            )}
            <UnitList {...hits.data} />
          </>
        )}
      </div>
    </Scroller>
  );
}
