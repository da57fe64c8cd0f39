import { GleanerError } from "../../basics/errors.ts";
import type { Document, Page } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { fileNameOfHathiId } from "../records/hathi-id.ts";
import { recordOf, withoutIsbd } from "../records/record.ts";
import { type JsonObject, list, object, objects, string, strings } from "./values.ts";

export function isExtractedFeatures(json: JsonObject): boolean {
  return Array.isArray(object(json.features).pages);
}

/** A HathiTrust volume's word counts, in any release from 0.2 to 2.5. Running heads and feet are left out. */
export function parseExtractedFeatures(json: JsonObject): Document {
  const metadata = object(json.metadata);
  const id = string(json.htid, metadata.volumeIdentifier, json.id);
  const named = (value: unknown): string[] => list(value).flatMap((entry) => strings(object(entry).name ?? entry));
  const record = recordOf({
    id,
    aliases: id && fileNameOfHathiId(id),
    title: strings(metadata.title).map(withoutIsbd),
    authors: named(metadata.contributor ?? metadata.names),
    dates: strings(metadata.pubDate),
    languages: strings(metadata.language),
    subjects: [...named(metadata.subjects), ...strings(metadata.genre).filter((genre) => !genre.startsWith("http"))],
    links: strings(metadata.handleUrl, metadata.id),
    fields: {
      volume: strings(metadata.enumerationChronology),
      imprint: named(metadata.imprint ?? metadata.publisher),
      rights: strings(metadata.accessRights, metadata.rightsAttributes),
    },
  });
  let characters = 0;
  const pageOf = (page: JsonObject): Page => {
    const body = object(page.body);
    let text = "";
    for (const [token, byPart] of Object.entries(object(body.tokenPosCount ?? body.tokensCount ?? body.tokens))) {
      let count = 0;
      for (const part of typeof byPart === "number" ? [byPart] : Object.values(object(byPart))) {
        if (typeof part === "number" && part >= 1) count += Math.floor(part);
      }
      characters += count * (token.length + 1);
      if (characters > LIMITS.countedCharacters) throw new GleanerError("its counts add up to over 200 MB of words");
      text += `${token} `.repeat(count);
    }
    return { text };
  };
  return { record, pages: objects(object(json.features).pages).map(pageOf), wordsOnly: true };
}
