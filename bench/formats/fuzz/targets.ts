import { readFileSync } from "node:fs";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { formatOf, inputOf } from "../../../src/formats/read-documents.ts";
import { readJpeg2000Header } from "../../../src/formats/scan/jpeg2000-header.ts";
import { SnappyPages } from "../../../src/formats/table/snappy.ts";
import { bufferBytes, HEAD_BYTES, storedContent } from "../../../src/sources/archives/bytes.ts";
import { decompressed } from "../../../src/sources/archives/compression.ts";
import { listTar } from "../../../src/sources/archives/tar.ts";

/** A parser, and the sound inputs from which its faulty ones are made. */
export interface Target {
  seeds: Buffer[];
  parse(bytes: Buffer): unknown;
}

const SOURCE = new URL("../../../src/", import.meta.url);
const { SAMPLES } = await import(new URL("formats/samples.fixture.ts", SOURCE).href);
const { TAR_BZ2, TEXT_BZ2, tarOf } = await import(new URL("sources/archives/archives.fixture.ts", SOURCE).href);

/** Whichever reader the bytes lead to, starting from the samples whose names match. */
function readers(names: RegExp, fileName: string): Target {
  return {
    seeds: Object.keys(SAMPLES).flatMap((name) => (names.test(name) ? Buffer.from(SAMPLES[name]) : [])),
    async parse(bytes): Promise<void> {
      const read = await formatOf(bytes.subarray(0, HEAD_BYTES), fileName).load();
      for await (const _ of read(inputOf(bytes, fileName)));
    },
  };
}

/** Without this, nearly every edit would stop at the header's checksum. */
function withSoundChecksums(given: Buffer): Buffer {
  const tar = Buffer.from(given);
  for (let at = 0; at + 512 <= tar.length; at += 512) {
    if (tar.toString("latin1", at + 257, at + 262) !== "ustar") continue;
    const header = tar.subarray(at, at + 512).fill(" ", 148, 156);
    header.write(`${header.reduce((sum, byte) => sum + byte, 0).toString(8)}\0`.padStart(7, "0"), 148);
  }
  return tar;
}

const snappy = new SnappyPages();

export const TARGETS: Record<string, Target> = {
  xml: readers(/\.(?:xml|hocr|html|rdf)$/, "file"),
  marc: readers(/\.(?:mrc|mrk)$/, "file"),
  tagged: readers(/\.(?:ris|enw|nbib|txt|bib|rtf)$/, "file"),
  json: readers(/\.jsonl?$/, "file"),
  csv: readers(/\.[ct]sv$/, "file.csv"),
  tar: {
    seeds: [
      await tarOf({ "d/a.txt": "one", [`${"ü/".repeat(90)}b.txt`]: "two", c: { type: "link", linkname: "d/a.txt" } }),
    ],
    parse: (bytes) => listTar(bufferBytes(withSoundChecksums(bytes))).members.map((member) => member.head()),
  },
  bzip2: {
    seeds: [TAR_BZ2, TEXT_BZ2],
    async parse(bytes): Promise<void> {
      for await (const _ of decompressed(storedContent(bufferBytes(bytes))));
    },
  },
  snappy: {
    seeds: [Buffer.from(snappyCompress(Buffer.from(SAMPLES["alto.xml"].padEnd(2000))))],
    parse: (bytes) =>
      snappy.uncompress(
        snappy.take(bytes.length, 2000, () => bytes),
        2000,
      ),
  },
  jpeg2000: {
    seeds: ["colour-alpha", "tiled"].map((name) => readFileSync(new URL(`image/decode/${name}.fixture.jp2`, SOURCE))),
    parse: readJpeg2000Header,
  },
};
