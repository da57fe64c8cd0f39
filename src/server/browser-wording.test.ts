import { expect, test } from "vitest";
import { inBrowserWords } from "./browser-wording.ts";

test.each([
  [
    "Cannot read a.txt. If it has moved, run: gleaner relocate OLD NEW",
    "Cannot read a.txt. If it has moved, say where to under Project, Sources.",
  ],
  [
    'No item has the id "a". Did you mean b? List the ids with: gleaner items',
    'No item has the id "a". Did you mean b?',
  ],
  ["a has several pages. Say which, with --page or a page column.", "a has several pages."],
  ["it leads to the private address a; if you trust that, add --allow-host a", "it leads to the private address a."],
  ["Voyages -- History has no year.", "Voyages -- History has no year."],
])("%s", (message, inBrowser) => expect(inBrowserWords(message)).toBe(inBrowser));
