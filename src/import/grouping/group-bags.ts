import { firstFew } from "../../basics/wording.ts";
import { decodeText } from "../../formats/decode-text.ts";
import { folderOf, nameOf, resolveIn } from "../../sources/location.ts";
import { openFile } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import type { Claims } from "./claims.ts";

const TAG_FILE = /^(?:bagit|bag-info|package-info|fetch|(?:tag)?manifest-[\w-]+)\.txt$/;

/** Claims the files by which BagIt (RFC 8493) describes a bag. Returns the manifests that list files which the bag lacks. */
export async function claimBagFiles(present: Map<string, SourceFile>, claims: Claims): Promise<SourceFile[]> {
  const bags = new Set(
    [...present.keys()]
      .filter((location) => location.endsWith("bagit.txt") && nameOf(location) === "bagit.txt")
      .map(folderOf),
  );
  if (bags.size === 0) return [];
  const found = new Set([...present.keys()].map((location) => location.normalize("NFC")));
  const checked = new Set<string>();
  const lacking: SourceFile[] = [];
  for (const [location, file] of present) {
    const [bag, name] = [folderOf(location), nameOf(location)];
    // Archives add tag files of their own, such as aptrust-info.txt.
    if (!bags.has(bag) || !(TAG_FILE.test(name) || name.endsWith("-info.txt"))) continue;
    claims.set(location, undefined);
    if (!name.startsWith("manifest-") || checked.has(bag)) continue;
    checked.add(bag);
    const manifest = await openFile(location)
      .bytes()
      .then(decodeText)
      .catch(() => "");
    const missing = [...manifest.matchAll(/^[\da-f]+[ \t]+\*?(?:\.\/)?(data\/.+)$/gim)]
      .map(([, path]) => path.replace(/%(?:0A|0D|25)/gi, decodeURIComponent))
      // Hidden files are never listed for import.
      .filter(
        (path) =>
          !/\/(?:\.|Thumbs\.db$|desktop\.ini$)/i.test(path) && !found.has(resolveIn(bag, path)?.normalize("NFC") ?? ""),
      );
    if (missing.length > 0)
      lacking.push({ ...file, problem: `the bag lacks files that it lists: ${firstFew(missing, 3)}` });
  }
  return lacking;
}
