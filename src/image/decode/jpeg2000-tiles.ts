import type { Box } from "../../formats/format.ts";
import { codestreamOf } from "../../formats/scan/jpeg2000-header.ts";

const START_OF_TILE = 0xff90;
const TILE_LENGTHS = 0xff55;
const PACKED_HEADERS = 0xff60;
/** Where the SIZ marker's eight sizes and offsets begin. */
const GRID = 8;

/**
 * A file of only the tiles under a box, and the area that they cover (ITU-T T.800, A.5.1 and B.3). The codec decodes
 * only whole images, and a master's takes seconds. None if the tiles do not lie on a plain grid that halves evenly.
 */
export function tilesUnder(file: Buffer, box: Box, halvings: number): { file: Buffer; covers: Box } | undefined {
  const stream = codestreamOf(file);
  const [width, height, left, top, w, h] = Array.from({ length: 6 }, (_, at) => stream.readUInt32BE(GRID + 4 * at));
  if (left + top > 0 || w % 2 ** halvings > 0 || h % 2 ** halvings > 0) return undefined;
  const x = Math.floor(box.x / w) * w;
  const y = Math.floor(box.y / h) * h;
  const right = Math.min(width, Math.ceil((box.x + box.w) / w) * w);
  const bottom = Math.min(height, Math.ceil((box.y + box.h) / h) * h);
  const covers = { x, y, w: right - x, h: bottom - y };

  const start = stream.byteOffset - file.byteOffset;
  const pieces = [file.subarray(0, start + 2)];
  for (let at = 2, length = 0, end = stream.length - 2; at < end; at += length) {
    const marker = stream.readUInt16BE(at);
    if (marker === PACKED_HEADERS) return undefined;
    length = marker === START_OF_TILE ? stream.readUInt32BE(at + 6) || end - at : 2 + stream.readUInt16BE(at + 2);
    if (marker === START_OF_TILE) {
      const tile = stream.readUInt16BE(at + 4);
      const across = Math.ceil(width / w);
      const column = (tile % across) - x / w;
      const row = Math.floor(tile / across) - y / h;
      if (column < 0 || row < 0 || column * w >= covers.w || row * h >= covers.h) continue;
      const renumbered = Buffer.from(stream.subarray(at, at + length));
      renumbered.writeUInt16BE(row * Math.ceil(covers.w / w) + column, 4);
      pieces.push(renumbered);
    } else if (marker !== TILE_LENGTHS) pieces.push(stream.subarray(at, at + length));
  }
  const cut = Buffer.concat([...pieces, stream.subarray(-2)]);
  // The tiles keep their places on the grid, on which their wavelets depend; the image's edges move in to them.
  for (const [at, value] of [right, bottom, x, y, w, h, x, y].entries())
    cut.writeUInt32BE(value, start + GRID + 4 * at);
  if (start > 0) {
    const size = cut.indexOf("ihdr") + 4;
    cut.writeUInt32BE(covers.h, size);
    cut.writeUInt32BE(covers.w, size + 4);
  }
  return { file: cut, covers };
}
