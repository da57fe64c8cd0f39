import { unescape as unescapeLink } from "node:querystring";

const EXTENSIONS = "txt|text|md|xml|alto|hocr|x?html?|tei|pdf|epub|docx?|odt|rtf|json|jpe?g|png|webp|tiff?|jp2";

/** The ending of a file that can be an item. */
export const DOCUMENT_ENDING = new RegExp(`\\.(?:${EXTENSIONS})(?:\\.(?:gz|bz2))?$`, "i");
const AFTER_PATH = new RegExp(`(?<=\\.(?:${EXTENSIONS}|gz|bz2))\\s*[;|\\n]\\s*`, "i");
const LONGEST_LIST = 4000;

/** The paths of documents that a catalogue's cell lists, with forward slashes. A web address is none. */
export function filePathsIn(cell: string): string[] {
  if (cell.length > LONGEST_LIST || !DOCUMENT_ENDING.test(cell.slice(-12))) return [];
  return cell
    .split(AFTER_PATH)
    .map((entry) => (/^file:/i.test(entry) ? unescapeLink(entry.replace(/^file:(?:\/\/)?/i, "")) : entry))
    .map((entry) => entry.replace(/^internal-pdf:\/\//, "").replaceAll("\\", "/"))
    .filter((entry) => !/:\/\/|\n/.test(entry));
}
