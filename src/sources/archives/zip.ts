import { isUtf8 } from "node:buffer";
import { constants, crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import { type Entry, fromRandomAccessReaderPromise, getFileNameLowLevel, RandomAccessReader } from "yauzl";
import { GleanerError } from "../../basics/errors.ts";
import {
  type Bytes,
  CHUNK_BYTES,
  HEAD_BYTES,
  type Member,
  memberName,
  slice,
  storedContent,
  WHOLE_BYTES,
} from "./bytes.ts";
import { inflated, zlibFault } from "./compression.ts";
import { checkExpansion, checkMemberCount, Damaged } from "./faults.ts";

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER_BYTES = 30;
const UTF8_NAME = 0x800;
const LINK_MODE = 0xa;
const PACKED_HEAD_BYTES = 2048;

export async function listZip(bytes: Bytes): Promise<Member[]> {
  const members: Member[] = [];
  let unpacked = 0;
  try {
    const zip = await fromRandomAccessReaderPromise(new DirectoryReader(bytes), bytes.size, {
      decodeStrings: false,
      validateEntrySizes: false,
    });
    checkMemberCount(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      // macOS and Linux write UTF-8 names without saying so.
      const flags = isUtf8(entry.fileNameRaw) ? UTF8_NAME : 0;
      const written = getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      if (!written.endsWith("/")) members.push(memberOf(bytes, entry, written));
      unpacked += entry.uncompressedSize;
    }
  } catch (error) {
    throw error instanceof GleanerError || "code" in (error as Error)
      ? error
      : new GleanerError("the zip is cut short or damaged");
  }
  checkExpansion(unpacked, bytes.size);
  return members;
}

/** yauzl asks for each entry in two small reads. */
class DirectoryReader extends RandomAccessReader {
  private readonly bytes: Bytes;
  private start = 0;
  private block: Buffer = Buffer.alloc(0);

  constructor(bytes: Bytes) {
    super();
    this.bytes = bytes;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, read?: number) => void,
  ): void {
    try {
      if (position < this.start || position + length > this.start + this.block.length) {
        [this.start, this.block] = [position, this.bytes.read(position, Math.max(length, CHUNK_BYTES))];
      }
      process.nextTick(
        done,
        null,
        this.block.copy(buffer, offset, position - this.start, position - this.start + length),
      );
    } catch (error) {
      process.nextTick(done, error);
    }
  }
}

function memberOf(bytes: Bytes, entry: Entry, written: string): Member {
  const {
    compressedSize,
    uncompressedSize: size,
    compressionMethod: method,
    crc32: checksum,
    relativeOffsetOfLocalHeader: offset,
  } = entry;
  const { name, problem = problemOf(entry) } = memberName(written);
  const packed = (): Bytes => {
    const header = bytes.read(offset, LOCAL_HEADER_BYTES);
    if (problem) throw new GleanerError(problem);
    if (header.length < LOCAL_HEADER_BYTES || header.toString("latin1", 0, 2) !== "PK") throw new Damaged();
    return slice(
      bytes,
      offset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28),
      compressedSize,
    );
  };
  const inflate = (length: number, options: Parameters<typeof inflateRawSync>[1]): Buffer => {
    try {
      return inflateRawSync(packed().read(0, length), options);
    } catch (error) {
      throw zlibFault(error);
    }
  };
  const unchecked = (): Iterable<Buffer> | AsyncIterable<Buffer> => {
    if (method === STORED) return storedContent(packed()).chunks();
    if (size > WHOLE_BYTES) return inflated(storedContent(packed()), createInflateRaw({ chunkSize: CHUNK_BYTES }));
    return size === 0 ? [] : [inflate(compressedSize, { maxOutputLength: size, chunkSize: size + 64 })];
  };
  return {
    name,
    size,
    problem,
    get stored(): Bytes | undefined {
      return method === STORED ? packed() : undefined;
    },
    head: () =>
      method === STORED
        ? packed().read(0, HEAD_BYTES)
        : inflate(PACKED_HEAD_BYTES, { finishFlush: constants.Z_SYNC_FLUSH }),
    async *chunks(): AsyncGenerator<Buffer> {
      let length = 0;
      let sum = 0;
      for await (const chunk of unchecked()) {
        length += chunk.length;
        sum = crc32(chunk, sum);
        if (length > size || (length === size && sum !== checksum)) throw new Damaged();
        yield chunk;
      }
      if (length < size) throw new Damaged();
    },
  };
}

function problemOf(entry: Entry): string | undefined {
  if (entry.isEncrypted()) return "it needs a password; unpack the zip yourself";
  if (entry.externalFileAttributes >>> 28 === LINK_MODE) return "it is a link, and links in archives are not followed";
  const known = entry.compressionMethod === STORED || entry.compressionMethod === DEFLATED;
  return known ? undefined : "it is packed by another method than deflate; unpack the zip yourself";
}
