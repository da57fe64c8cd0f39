import { buffer } from "node:stream/consumers";
import { crc32, deflateRawSync } from "node:zlib";
import { pack } from "tar-stream";

// Node cannot write bzip2, so these three were made with the bzip2 program.
/** d/a.txt and d/b.txt. */
export const TAR_BZ2 = Buffer.from(
  "QlpoOTFBWSZTWZKVaLcAALt7h8qQAEBAAf+ABKF3ZZ/gAACgAAACAAgwALkhoQJqNPUNHkTaIB6j0mhjRo0AyZDRiNNA0wG1IRqeUPRAAZDQBpgKU1Y8xUmQDVgArK1aoyRlfocVEUUGEJOSLE4eYDjlTtcm7uXyMH1KqF/TITXC2ggVyv3kRTCyyDnCSojYqazR4sC0TQICyu+0iUvdYIyL26262TftOh52pBHBtDLNQ4nVq7uy1MUCrDQEwjPlIqkILdKcfxWYpiNjMNEz+ViPe0NKm+ghL+LuSKcKEhJSrRbg",
  "base64",
);
/** One sentence in two streams, as parallel compressors write. */
export const TEXT_BZ2 = Buffer.from(
  "QlpoOTFBWSZTWeAri1IAAAITgEAAAIAmJQyAIAAiBkGggGmmjCrKgibWrqDeLuSKcKEhwFcWpEJaaDkxQVkmU1lg0zjSAAAE0YAAEEABJ2WcACAAIiA9EzTUKYAA1INnlM6bwedmFWbQj4u5IpwoSDBpnGkA",
  "base64",
);
/** 90 MB of zeros. */
export const ZEROS_BZ2 = Buffer.from(
  "QlpoOTFBWSZTWQ4J4t8BX45AAMAAAAggADCATUZCoCWpCoCXMUFZJlNZVBeWigFRyFAAwAAAIAAIIAAwzAUppgioSbEIqEni7kinChIJAIpmgA==",
  "base64",
);

/** A value may also be a header of tar-stream's, for a link. */
export function tarOf(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) {
    if (content.type) tar.entry({ name, ...content });
    else tar.entry({ name }, content);
  }
  tar.finalize();
  return buffer(tar);
}

export function zipOf(files, { method = 8, flags = 0, claimedSize } = {}) {
  const [local, central] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = method === 8 ? deflateRawSync(data) : data;
    const shared = Buffer.concat([
      numbers(2, 20, flags, method, 0, 33),
      numbers(4, crc32(data), packed.length, claimedSize ?? data.length),
      numbers(2, name.length, 0),
    ]);
    const entry = Buffer.concat([numbers(4, 0x04034b50), shared, name, packed]);
    central.push(
      Buffer.concat([numbers(4, 0x02014b50), numbers(2, 20), shared, numbers(2, 0, 0, 0), numbers(4, 0, offset), name]),
    );
    local.push(entry);
    offset += entry.length;
  }
  const directory = Buffer.concat(central);
  const end = [
    numbers(4, 0x06054b50),
    numbers(2, 0, 0, central.length, central.length),
    numbers(4, directory.length, offset),
    numbers(2, 0),
  ];
  return Buffer.concat([...local, directory, ...end]);
}

function numbers(width, ...values) {
  const bytes = Buffer.alloc(width * values.length);
  for (const [at, value] of values.entries()) bytes.writeUIntLE(value, at * width, width);
  return bytes;
}
