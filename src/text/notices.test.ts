import { expect, test } from "vitest";
import { countWords } from "./word-counts.ts";

const count = (text: string) => countWords(Buffer.from(text));
const page = "Wir ſegelten am dritten Tage nach Alexandria,\nund fanden den Hafen voller Schiffe.\n".repeat(15);
const book = page.repeat(20);

test.each([
  ["ÖSTERREICHISCHE\nNATIONALBIBLIOTHEK\n", "\nÖsterreichische Nationalbibliothek\n+Z148208400\n"],
  ["Bayerische\r\nStaatsbibliothek\r\n", "Bibliothèque nationale de France"],
  ["HARVARD COLLEGE LIBRARY\n", ""],
  [
    "This is a digital copy of a book that was preserved on library shelves before it was scanned by Google.\n" +
      "We ask that you keep it legal.\nYou can search the full text at http://books.google.com/\n",
    "",
  ],
  [
    "Digitized by the Internet Archive\nin 2007 with funding from\na donor\nhttp://www.archive.org/details/reise00\n",
    "",
  ],
  [
    "The Project Gutenberg eBook of Reise\nRelease date: 2001\n*** START OF THE PROJECT GUTENBERG EBOOK REISE ***\n",
    `*** END OF THE PROJECT GUTENBERG EBOOK REISE ***\n${"Terms of use. ".repeat(1400)}`,
  ],
])("%j counts for nothing", (before, after) => {
  expect(count(before + book + after)).toEqual(count(book));
});

test("nor does a stamp on every page", () => {
  const stamped = `${page}Digitized by\nGoogle\nOriginal from\nUNIVERSITY OF MICHIGAN\n`.repeat(20);
  expect(count(stamped)).toEqual(count(book));
});

test("a library that the book itself speaks of counts", () => {
  const sentence = "On the next morning we went to see the public library of the town, and then took ship for Malta.\n";
  expect(count(sentence + book).words).toBe(count(book).words + 20);
});
