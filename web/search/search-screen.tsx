import "./search.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { useGenre } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { addressOf, go, useRoute } from "../frame/route.tsx";
import { AddressInput } from "../parts/address-input.tsx";
import { Choice, Field, Form } from "../parts/form.tsx";
import { Scroller } from "../parts/scroller.tsx";
import { Notices, Problem, Waiting } from "../parts/states.tsx";
import { LastAction } from "../review/last-action.tsx";
import { Decades } from "./decades.tsx";
import { HitList } from "./hit-list.tsx";
import { phrasesIn } from "./typed-phrases.ts";

const ROWS = 50;
const POLL_MS = 400;

export function SearchScreen(): ReactNode {
  const { query } = useGenre();
  const { params } = useRoute();
  const { words = "", year, language } = params;
  const fuzzy = Boolean(params.fuzzy);
  const search = { patterns: phrasesIn(words), fuzzy, year, language };
  const offset = Math.max(0, Math.trunc(Number(params.from)) || 0);
  const json = { ...search, offset, limit: ROWS };
  const { data, error, isLoading } = useQuery({
    queryKey: ["collection", "hits", query, json],
    queryFn: ({ signal }) => answer(api.hits.$post({ query, json }, { init: { signal } })),
    enabled: search.patterns.length > 0,
  });
  const form = useRef<HTMLFormElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => field.current?.select() });
  // Once there are hits, the keys are for judging them.
  useEffect(() => {
    if (data?.hits.length && document.activeElement === field.current)
      field.current?.closest<HTMLElement>(".scroller")?.focus();
  }, [data]);
  const turnTo = (from: number): void =>
    go(addressOf("search", { ...params, from: from > 0 ? String(from) : undefined }));
  return (
    <>
      <Scroller isReady={!isLoading}>
        <div className="screen text-search">
          <h1>Search the texts</h1>
          <Form ref={form} onSubmit={(values) => go(addressOf("search", values))}>
            <Field
              label="Word or phrase"
              hint="* stands for any letters and ? for one. Put | between alternatives: set sail | weigh* anchor"
              action={<button type="submit">Search</button>}
            >
              <AddressInput
                name="words"
                given={words}
                ref={field}
                autoFocus={!words}
                type="search"
                spellCheck={false}
              />
            </Field>
            <Choice
              name="fuzzy"
              label="Spelling"
              options={{ "": "As typed", yes: "Allow OCR errors" }}
              value={fuzzy ? "yes" : ""}
              onChange={() => form.current?.requestSubmit()}
            />
            <Field label="Years">
              <AddressInput name="year" given={year} placeholder="1700-1799" />
            </Field>
            <Field label="Language">
              <AddressInput name="language" given={language} />
            </Field>
          </Form>
          <Problem of={error} />
          {isLoading && <Searching />}
          {data && <Notices of={data.notices} />}
          {data?.hits.length === 0 && (
            <p className="muted" role="status">
              No text has these words. Try fewer{fuzzy ? "" : ", or allow OCR errors"}.
              {words.includes("?") && " A ? stands for one letter, so leave out question marks."}
            </p>
          )}
          {data && data.hits.length > 0 && (
            <>
              <Decades search={search} />
              <HitList hits={data.hits} typed={words} fuzzy={fuzzy} />
              {(offset > 0 || data.hasMore) && (
                <nav className="spread" aria-label="Pages of the list">
                  <button type="button" disabled={offset === 0} onClick={() => turnTo(offset - ROWS)}>
                    ← Previous
                  </button>
                  <span className="muted">
                    Hits {whole(offset + 1)} to {whole(offset + data.hits.length)}
                  </span>
                  <button type="button" disabled={!data.hasMore} onClick={() => turnTo(offset + ROWS)}>
                    Next →
                  </button>
                </nav>
              )}
            </>
          )}
        </div>
      </Scroller>
      <footer className="search-bar">
        <p className="muted">
          <kbd>J</kbd> <kbd>K</kbd> choose a hit, <kbd>Enter</kbd> reads it, <kbd>Y</kbd> <kbd>P</kbd> <kbd>N</kbd>{" "}
          <kbd>U</kbd> judge
        </p>
        <LastAction />
      </footer>
    </>
  );
}

/** The first search of a collection waits for its index. */
function Searching(): ReactNode {
  const { data } = useQuery({
    queryKey: ["indexing"],
    queryFn: () => answer(api.hits.indexing.$get()),
    refetchInterval: POLL_MS,
    gcTime: 0,
  });
  return <Waiting on="Searching" progress={data?.progress} />;
}
