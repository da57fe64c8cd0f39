import { GleanerError, messageOf } from "../../basics/errors.ts";
import { decodeText } from "../decode-text.ts";
import type { Document, FormatInput } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { lineBatches } from "../text-pieces.ts";
import { isExtractedFeatures, parseExtractedFeatures } from "./extracted-features.ts";
import { isIiif, parseIiif } from "./iiif.ts";
import { isInternetArchive, parseInternetArchive } from "./internet-archive.ts";
import { isLocGov, parseLocGov } from "./loc-gov.ts";
import { list, object } from "./values.ts";

/** JSON's keys come in any order, so its kind is known only once it is parsed. */
export async function* readJson(input: FormatInput): AsyncGenerator<Document> {
  const bytes = await input.bytes();
  if (bytes.length > LIMITS.jsonBytes) throw new GleanerError("it is JSON of over 400 MB: save it as JSON Lines");
  for (const value of list(parse(decodeText(bytes)))) yield* documentsOf(value);
}

export async function* readJsonLines(input: FormatInput): AsyncGenerator<Document> {
  let number = 0;
  let known = false;
  for await (const lines of lineBatches(input.chunks())) {
    for (const line of lines) {
      number++;
      if (line.trim() === "") continue;
      let documents: Document[] = [];
      try {
        documents = documentsOf(parse(line));
        known = true;
      } catch (error) {
        if (!known) throw error;
        input.onFault?.(`line ${number}: ${messageOf(error)}`);
      }
      yield* documents;
    }
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new GleanerError(`its JSON is cut short or malformed (${messageOf(error).replace(/\s+/g, " ")})`);
  }
}

function documentsOf(value: unknown): Document[] {
  const json = object(value);
  // HathiTrust's API wraps a volume in `data`.
  const volume = [json, object(json.data)].find(isExtractedFeatures);
  if (volume) return [parseExtractedFeatures(volume)];
  if (isIiif(json)) return parseIiif(json).documents;
  if (isLocGov(json)) return parseLocGov(json).documents;
  if (isInternetArchive(json)) return parseInternetArchive(json).documents;
  throw new GleanerError("it is JSON, but not IIIF, Extracted Features, or a reply of the Internet Archive or loc.gov");
}
