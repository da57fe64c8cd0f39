import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { bunzip } from "./bzip2.ts";
import { CutShort } from "./faults.ts";

/** Both were made with `bzip2 -1`, which packs 100 kB to a block. */
const REPEATS = Buffer.from(
  "QlpoMTFBWSZTWfFLiycAYaMBADAAIAAwgCkZQlBaoSguYoKyTKayA328+ADDRgIAYABAAGEAUjVCUFlCUFzFBWSZTWUnHg68AAAABgLgAAAEACCAAUGaAKVNM/iCSVlBJK1EM0ohwu5IpwoSEfKCeQA=",
  "base64",
);
const EVERY_BYTE = Buffer.from(
  "QlpoMTFBWSZTWTLJVskAAAB//+f39r7PP//39//+//+/P/T77/v3vv/n+/zv7+/6/L/vwAIVO2wARU9UBoGhoAAAANNMgDQAGgA0AAAAANNAAaAA0AAAAAAAaAAAAIqfqoyCYE9NJgZCYNGgDQAEwCYGQAJgAANACMDUwJgCYGiMAAAAJgBMaAAgAA0AAAaA00NGgNBoBoDQNDEBoYhkADIyaNAGQABoGmgDIADIGQAANAGp6URMRMTJ6I8iG1NPKabTKaDIAAaNGgZADQADQ0NBoABo0BoaAGgPUNDamho0NNPUMT1NNBk09JdfduH1EUCOJErltMVpEL4UY8iHWomfb8GbT6Mwu5KRx6mE4xDQc1gSxEQ6vwhO15EI+1sdSK6MSWGg4mwPhoFQEAU2RpU5Pk77JzII/0EYAiQGew17SKgxBPg+AxRXhpcJNWOHkH8m9k3H3UjBJfxHeKAUNAsCIgNUbq2whO6TIyKZlVKmQ7DGb6SFk5NYYtmdrZmp4CnbFyUron0GLLyxcgaRiwBvliwY/ApNFo/IG2fvVeCayYBJ4j5zLoiFEqINJWQd3Y9lvTVDiXn82h5KLBby+etr53BOwwqCCITBOenrnGbnz6iJNNGEgOQzcEcilhCHjy28aNjgQgodrZeKVD3GoJ0QIOYgBxEM4xEMro7mUiDSNGPwNPXtfMJ/NJHZaNfUNSz/tAxDPfnigFRmYdBOFQf9t9YWTr0+tkILhA4PAKgIugoe9Z+L1QzSOSpME34xJAcGLIYojYgDuEAS0/oYHOf1Vf+WYk/Z8PRfNfR1TLDt2qwznRmFpB0iryQyKgLmwQaWptKui0GzpYhm4epNkANTAY1iwEEgP6JrfV3ZAeNkzBAFyIAiDd26B5DoqMkNvTLhmQoLm/mdp6OOmq1eNt3N0bQ8aWhVVydKswaJdpEpji4Leg7sVXcuyuL2zsLH5Otz77OhZRJyRlTLXVAFyFShfUmonIHzwFtCr5SHwhUBHmZLk/U9qAtBtIX237J2Q0LwyJU8epJYiYjV1AMyFCG+9To7aE+s/1V822t2Nq961P9IyOIYESZVP2qLkLXdAoWs9/s8/nqX+wGYkjOAhyUIUIVdCWmy6xqOy7BamVYNlmJUBhiGzBAoRRniAuQvz7hYMSMieNcJcftI+tXW/4u5IpwoSBlkq2SA",
  "base64",
);

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test("several blocks, periodic text and long runs come out as they went in", async () => {
  expect((await buffer(bunzip(inChunks(REPEATS, 7)))).toString()).toBe("ab".repeat(130_000) + "c".repeat(70_000));
});

test("a file longer than the decoder's window is read to its end", async () => {
  const bytes = Buffer.from(
    Array.from({ length: 900 }, (_, at) => (at % 3 ? Math.floor(at ** 3 / 7) + Math.floor(at / 3) : 0)),
  );
  const copies = Math.ceil(6e6 / EVERY_BYTE.length);
  const read = await buffer(bunzip(inChunks(Buffer.concat(Array(copies).fill(EVERY_BYTE)), 65_536)));
  expect(read.equals(Buffer.concat(Array(copies).fill(bytes)))).toBe(true);
});

test("a cut anywhere is told from damage", async () => {
  for (let end = 4; end < EVERY_BYTE.length; end++) {
    await expect(buffer(bunzip(inChunks(EVERY_BYTE.subarray(0, end), 999)))).rejects.toBeInstanceOf(CutShort);
  }
});
