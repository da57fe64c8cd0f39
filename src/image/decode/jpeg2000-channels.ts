// The codec gives one channel or three, and fails on any other number. A JP2 header can say which components make the
// picture (ITU-T T.800, I.5.3), so a file with an alpha channel is decoded as two: its colours, and its opacity.
import { codestreamOf } from "../../formats/scan/jpeg2000-header.ts";

const OPACITY_TYPES = [1, 2];
/** Where the SIZ marker has the first component's bit depth. */
const DEPTHS = 42;

/** Where the JP2 header box begins, and its channel definitions. */
type Places = Record<"header" | "definitions", number>;

function definitionsIn(file: Buffer): Places | undefined {
  const header = file.subarray(0, codestreamOf(file).byteOffset - file.byteOffset).indexOf("jp2h") - 4;
  const end = header < 0 ? 0 : header + file.readUInt32BE(header);
  for (let at = header + 8; at < end; at += Math.max(8, file.readUInt32BE(at))) {
    if (file.toString("latin1", at + 4, at + 8) === "cdef") return { header, definitions: at };
  }
  return undefined;
}

function box(name: string, contents: number[]): Buffer {
  return Buffer.from([0, 0, 0, 8 + contents.length, ...Buffer.from(name), ...contents]);
}

/** The components that the header calls opacity. */
export function alphaComponents(file: Buffer): number[] {
  const start = definitionsIn(file)?.definitions;
  if (!start) return [];
  const entries = Array.from({ length: file.readUInt16BE(start + 8) }, (_, entry) => start + 10 + 6 * entry);
  return entries.filter((at) => OPACITY_TYPES.includes(file.readUInt16BE(at + 2))).map((at) => file.readUInt16BE(at));
}

/** A file with an alpha channel as one of these components alone. A mapping needs a palette, though it uses none. */
export function withOnly(file: Buffer, components: number[]): Buffer {
  const { header, definitions } = definitionsIn(file) as Places;
  const depths = components.map((component) => codestreamOf(file)[DEPTHS + 3 * component]);
  const mappings = components.flatMap((component) => [0, component, 0, 0]);
  const mapped = Buffer.concat([
    file.subarray(0, definitions),
    box("pclr", [0, 1, components.length, ...depths, ...components.flatMap(() => [0, 0])]),
    box("cmap", mappings),
    file.subarray(definitions + file.readUInt32BE(definitions)),
  ]);
  mapped.writeUInt32BE(file.readUInt32BE(header) + mapped.length - file.length, header);
  return mapped;
}
