import { useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { type ReactNode, useRef, useState } from "react";
import { groupBy } from "../../src/basics/collections.ts";
import type { Verdict } from "../../src/labels/label.ts";
import type { api } from "../api/client.ts";
import { paramsOfArrival } from "../book/arrival.ts";
import { useGenre } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { addressOf, Link, paramsOf } from "../frame/route.tsx";
import { Badge, VERDICT_NAMES } from "../parts/badge.tsx";
import { useJudging } from "../review/judging.tsx";
import { detailsQuery, type Subject, type UnitDetails } from "../review/subject.ts";

type Hit = InferResponseType<typeof api.hits.$post>["hits"][number];

interface HitListProps {
  hits: Hit[];
  /** The search, which the reader goes on with. */
  typed: string;
  fuzzy: boolean;
}

const VERDICT_KEYS: Record<Verdict, string> = { yes: "y", partly: "p", no: "n", unsure: "u" };

/** The hits, under the book or the page that a verdict on them goes to. */
export function HitList({ hits, ...search }: HitListProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const step = (by: number): void => {
    const links = [...(list.current?.querySelectorAll("a") ?? [])];
    const at = links.indexOf(document.activeElement as HTMLAnchorElement);
    const near = document.activeElement?.closest(".hits > li")?.querySelector("a");
    const top = list.current?.closest(".scroller")?.getBoundingClientRect().top ?? 0;
    (at < 0 ? (near ?? links.find((link) => link.getBoundingClientRect().top >= top)) : links[at + by])?.focus();
  };
  useKeys({ j: () => step(1), k: () => step(-1) });
  return (
    <ol className="hits" ref={list}>
      {[...groupBy(hits, ({ item, unit }) => `${item} ${unit}`)].map(([key, together]) => (
        <HitGroup key={key} hits={together} {...search} />
      ))}
    </ol>
  );
}

function HitGroup({ hits, typed, fuzzy }: HitListProps): ReactNode {
  const { name: genre, countedBy } = useGenre();
  const [{ unit, id, title, author, year, page: firstPage }] = hits;
  const page = countedBy !== "item" && unit !== undefined ? firstPage : undefined;
  const [hasFocus, setFocus] = useState(false);
  const lineOf = ({ page, before, match, after }: Hit): ReactNode => (
    <>
      <small>p. {page}</small>
      <span className="before">
        <bdi>{before}</bdi>
      </span>
      <span className="after">
        <mark>{match}</mark>
        {after}
      </span>
    </>
  );
  return (
    <li onFocus={() => setFocus(true)} onBlur={() => setFocus(false)}>
      <header>
        <div>
          <h2 dir="auto">{title ?? id}</h2>
          <small>{[author, year, title && id, page && `page ${page}`].filter(Boolean).join(" · ")}</small>
        </div>
        {unit !== undefined && <Verdicts subject={{ genre, unit }} takesKeys={hasFocus} />}
      </header>
      {hits.map((hit, at) =>
        unit === undefined ? (
          <p key={at} className="hit-line">
            {lineOf(hit)}
          </p>
        ) : (
          <Link
            key={at}
            className="hit-line"
            to={addressOf("review", { ...paramsOf({ unit, id, page }), ...paramsOfArrival({ typed, fuzzy, hit }) })}
            state={{ entries: [{ unit, provenance: { origin: "search" } }] }}
          >
            {lineOf(hit)}
          </Link>
        ),
      )}
    </li>
  );
}

interface VerdictsProps {
  subject: Subject;
  takesKeys: boolean;
}

function Verdicts(props: VerdictsProps): ReactNode {
  const { data: details } = useQuery(detailsQuery(props.subject));
  return details && <VerdictButtons {...props} details={details} />;
}

function VerdictButtons({ subject, takesKeys, details }: VerdictsProps & { details: UnitDetails }): ReactNode {
  const name = [(details.title ?? details.id).slice(0, 200), details.page && `page ${details.page}`]
    .filter(Boolean)
    .join(", ");
  const { record, question } = useJudging(subject, details, name);
  // What a random sample has drawn stays part of that sample.
  const judge = (verdict: Verdict): void =>
    record(VERDICT_NAMES[verdict], [{ verdict, origin: details.blind ? undefined : "search" }]);
  // A page is of the genre or is not.
  const verdicts = (Object.keys(VERDICT_KEYS) as Verdict[]).filter((verdict) => verdict !== "partly" || !details.page);
  useKeys(Object.fromEntries(verdicts.map((verdict) => [VERDICT_KEYS[verdict], takesKeys && (() => judge(verdict))])));
  return (
    <fieldset className="actions" aria-label={`Verdict on ${name}`}>
      <Badge verdict={details.verdict} />
      {verdicts.map((verdict) => (
        <button key={verdict} type="button" onClick={() => judge(verdict)}>
          {VERDICT_NAMES[verdict]}
        </button>
      ))}
      {question}
    </fieldset>
  );
}
