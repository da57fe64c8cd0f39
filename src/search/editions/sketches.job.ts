import { sketchOf } from "./sketch.ts";

export default function sketchBooks({ books, shares }: { books: Uint8Array[]; shares: Float32Array }): Uint32Array[] {
  return books.map((book) => sketchOf(book, shares));
}
