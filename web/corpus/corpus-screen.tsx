import "./corpus.css";
import { type ReactNode, useRef } from "react";
import { counted } from "../../src/basics/wording.ts";
import { ORIGIN_NAMES } from "../../src/publishing/figures.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { addressOf, go, Link, useRoute } from "../frame/route.tsx";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { Choice, Field, Form } from "../parts/form.tsx";
import { splitPatterns } from "../parts/patterns.ts";
import { Problem } from "../parts/states.tsx";
import { DownloadButton } from "./download.tsx";
import { type Browsing, UnitList, useBrowsing } from "./unit-list.tsx";

const VERDICTS: Record<NonNullable<Browsing["verdict"]> | "", string> = {
  "": "Any or none",
  found: "Yes or partly",
  ...VERDICT_NAMES,
  judged: "Judged",
  unread: "Not judged",
};

export function CorpusScreen(): ReactNode {
  const annotators = useApp().pulse?.annotators ?? [];
  const { noun } = useGenre();
  const { genre: _genre, from: _from, ...filters } = useRoute().params;
  const { words, ...rest } = filters;
  const { data, error } = useBrowsing({ ...rest, patterns: splitPatterns(words ?? "") });
  const [form, search] = [useRef<HTMLFormElement>(null), useRef<HTMLInputElement>(null)];
  useKeys({ "/": () => search.current?.select() });
  const choice = (name: string, label: string, options: Record<string, string>): ReactNode => (
    <Choice {...{ name, label, options }} value={filters[name] ?? ""} onChange={() => form.current?.requestSubmit()} />
  );
  // The address is the truth: after Back, each field takes its value from there again.
  const typed = (name: string): object => ({ name, key: filters[name], defaultValue: filters[name] });
  return (
    <div className="scroller">
      <div className="sheet">
        <header className="spread">
          <h1>Corpus</h1>
          <DownloadButton />
        </header>
        <Form className="filters" ref={form} onSubmit={(values) => go(addressOf("corpus", values))}>
          <Field label="Title, subject or id" action={<button type="submit">Search</button>}>
            <input {...typed("words")} ref={search} type="search" placeholder="Any of: voyag* journey" />
          </Field>
          <Field label="Note">
            <input {...typed("note")} />
          </Field>
          <Field label="Years">
            <input {...typed("year")} placeholder="1700-1799" />
          </Field>
          <Field label="Language">
            <input {...typed("language")} />
          </Field>
          {choice("verdict", "Verdict", VERDICTS)}
          {choice("annotator", "Annotator", {
            "": "Anyone",
            ...Object.fromEntries(annotators.map((name) => [name, name])),
          })}
          {choice("origin", "Came up by", { "": "Any way", ...ORIGIN_NAMES })}
          {choice("order", "Order", { "": "As imported", year: "By year", latest: "Last judged first" })}
        </Form>
        <Problem of={error} />
        {data && !error && (
          <>
            <div className="spread">
              <h2 aria-live="polite">{data.total > 0 ? counted(data.total, noun) : `No ${noun} fits`}</h2>
              {Object.keys(filters).length > 0 && <Link to={addressOf("corpus")}>Clear the filters</Link>}
            </div>
            <UnitList {...data} />
          </>
        )}
      </div>
    </div>
  );
}
