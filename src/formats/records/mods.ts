import type { CatalogueRecord } from "../format.ts";
import { child, children, descendants, type Element, textOf } from "../xml/tree.ts";
import { parseYear, soleYear } from "../year.ts";
import { recordOf } from "./record.ts";

const AUTHOR_ROLE = /^(?:aut|cre|author|creator|verfasser)/i;

export function describeMods(mods: Element): CatalogueRecord {
  const hosts = children(mods, "relatedItem").filter(({ attributes }) => attributes.type === "host");
  const origins = children(mods, "originInfo").filter((origin) => !describesScan(origin));
  const ofOrigin = (name: string): Element[] => origins.flatMap((origin) => descendants(origin, name));
  const identifiers = children(mods, "identifier").filter(({ attributes }) => attributes.invalid !== "yes");
  const addresses = [...children(mods, "location").flatMap((location) => children(location, "url")), ...identifiers];
  const parts = [mods, ...hosts].flatMap((element) => children(element, "part"));
  const numbered = (type: string): string[] =>
    parts
      .flatMap((part) => children(part, "detail"))
      .filter(({ attributes }) => attributes.type === type)
      .map((detail) => textOf(child(detail, "number")));
  const keyDateFirst = (one: Element, other: Element): number =>
    Number(!one.attributes.keyDate) - Number(!other.attributes.keyDate);
  const names = children(mods, "name");
  const authors = names.filter((name) => descendants(name, "roleTerm").some((role) => AUTHOR_ROLE.test(textOf(role))));
  return recordOf({
    id: textOf(child(mods, "recordInfo", "recordIdentifier")),
    aliases: addresses.map(textOf),
    // A volume may have only its number, and the work's title in its host.
    title: (descendants(child(mods, "titleInfo"), "title").some(textOf) ? [mods] : [...hosts.slice(0, 1), mods])
      .map(titleOf)
      .filter(Boolean)
      .join(". "),
    authors: (authors.length > 0 ? authors : names.filter((name) => !child(name, "role") || name.attributes.usage)).map(
      nameOf,
    ),
    dates: [
      ...ofOrigin("dateIssued")
        .filter(({ attributes }) => attributes.point !== "end")
        .sort(keyDateFirst),
      ...["dateCreated", "copyrightDate", "dateOther"].flatMap(ofOrigin),
      ...parts.flatMap((part) => children(part, "date")),
    ]
      .map(textOf)
      .concat(yearOfHosts(hosts) ?? []),
    languages: children(mods, "language")
      .flatMap((language) => children(language, "languageTerm"))
      .map(textOf),
    subjects: [
      ...children(mods, "subject").map((subject) => children(subject).map(textOf).join(" -- ")),
      ...children(mods, "genre").map(textOf),
    ],
    links: addresses.map(textOf),
    fields: {
      place: ofOrigin("placeTerm")
        .filter(({ attributes }) => attributes.type !== "code")
        .map(textOf),
      publisher: ofOrigin("publisher").map(textOf),
      lccn: [mods, ...hosts]
        .flatMap((element) => children(element, "identifier"))
        .filter(({ attributes }) => attributes.type === "lccn")
        .map(textOf),
      volume: numbered("volume"),
      issue: numbered("issue"),
      edition: [...numbered("edition"), ...ofOrigin("edition").map(textOf)],
    },
  });
}

/** A host that only begins in some year, or runs over several, does not date its parts. */
function yearOfHosts(hosts: Element[]): string | undefined {
  const dates = hosts
    .flatMap((host) => children(host, "originInfo").filter((origin) => !describesScan(origin)))
    .flatMap((origin) => descendants(origin, "dateIssued", "dateCreated"));
  const has = (point: string): boolean =>
    dates.some((date) => date.attributes.point === point && parseYear(textOf(date)));
  return has("start") && !has("end") ? undefined : soleYear(dates.map(textOf));
}

function describesScan(origin: Element): boolean {
  return (
    /digiti[sz]ation/i.test(origin.attributes.eventType ?? "") ||
    /electronic ed/i.test(textOf(child(origin, "edition")))
  );
}

function titleOf(mods: Element): string {
  const titles = children(mods, "titleInfo");
  const title = titles.find(({ attributes }) => !attributes.type) ?? titles[0];
  const part = (name: string): string => textOf(child(title, name));
  const main = [part("nonSort"), part("title")].join(/['’]$/.test(part("nonSort")) ? "" : " ").trim();
  return [[main, part("subTitle")].filter(Boolean).join(" : "), part("partNumber"), part("partName")]
    .filter(Boolean)
    .join(". ");
}

function nameOf(name: Element): string {
  const parts = children(name, "namePart");
  const typed = (type?: string): string[] => parts.filter(({ attributes }) => attributes.type === type).map(textOf);
  return textOf(child(name, "displayForm")) || [...typed(), ...typed("family"), ...typed("given")].join(", ");
}
