import { readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bookText } from "../../../test/books.fixture.ts";
import { gleaner, importedProject, writeFiles } from "../../../test/gleaner.fixture.ts";
import { itemText } from "../../content/item-text.ts";
import { removeItems } from "../../import/remove-items.ts";
import { addGenre } from "../../labels/genres.ts";
import { addLabel } from "../../labels/record.ts";
import { itemsInReachOfSearch } from "../../labels/search.ts";
import { hitsPerDecade, searchTexts } from "../../labels/search-texts.ts";
import { searchesOf } from "../../labels/searches.ts";
import { draw, seededRandom } from "../../learners/random.ts";
import { check } from "../../tasks/check.ts";
import { importCollection } from "../../tasks/import-collection.ts";
import { foldForSearch, wordTest } from "../../text/wildcards.ts";
import { contextsIn } from "./hits.ts";
import { matchesIn } from "./matches.ts";
import { compilePatterns } from "./patterns.ts";

function found(text, pattern, fuzzy = false) {
  const utf8 = Buffer.from(text);
  const source = { starts: Uint32Array.of(0, utf8.length), read: (start, end) => utf8.subarray(start, end) };
  const matches = matchesIn(source, compilePatterns({ patterns: [pattern].flat(), fuzzy }), 0, utf8.length);
  return [...matches].map(contextsIn(source)).map(({ start, end }) => text.slice(start, end));
}

test.each([
  ["die Reiſe nach", "reise", ["Reiſe"]],
  ["eine Rei⸗\nſe, Kreise", "Reise", ["Rei⸗\nſe"]],
  ["Rei\u00adse und Rei\u00ad\n se", "reise", ["Rei\u00adse", "Rei\u00ad\n se"]],
  ["Rei-\n\fse, Rei-se", "reise", ["Rei-\n\fse"]],
  ["der groſſe Fluß", "große fluss", ["groſſe Fluß"]],
  ["die Tuͤrcken, zuͤ", ["Türcken", "zu"], ["Tuͤrcken", "zuͤ"]],
  ["das Schiﬀ", "schiff", ["Schiﬀ"]],
  ["New-\nEngland, (so called)", "new england (so", ["New-\nEngland, (so"]],
  ["ΟΔΟΣ", "οδος", ["ΟΔΟΣ"]],
  ["в Москве и Москва", "москв?", ["Москве", "Москва"]],
  ["他去旅行了", "*旅行*", ["旅行"]],
  ["See-Reisen, Kreis, Greise", "*reis*", ["Reisen", "Kreis", "Greise"]],
  ["of the sea, of sea, of an old sea", "of * sea", ["of the sea"]],
  ["set sail", ["set", "set sail", "sail"], ["set sail"]],
  ["a".repeat(700), "*a*a*a*a*a*a*a*a*b", []],
])("finds in %j what is typed as %j", (text, pattern, printed) => {
  expect(found(text, pattern)).toEqual(printed);
});

test.each([
  ["eine Reife, Weise, Rcise, Rei se", "reise", ["Reife", "Rcise", "Rei se"]],
  ["a voyagc, voage, vovage, voyager, village", "voyage", ["voyagc", "voage", "vovage", "voyager"]],
  ["the rnorning", "morning", ["rnorning"]],
  ["and we weighcd an chor atfix, and", "we weighed anchor at six", ["we weighcd an chor atfix"]],
  ["the fea", "sea", []],
])("finds in %j, misread, %j", (text, pattern, printed) => {
  expect(found(text, pattern, true)).toEqual(printed);
});

const SYLLABLES = ["re", "i", "ſe", "se", "Ka", "ü", "uͤ", "ß", "ss", "1", "ж", "Ж", "ﬁ", "to", "man", "é", "𝐌", "ol"];
const GAPS = [" ", " ", " ", " ", ", ", "\n", "\n\n", ". ", "-", " — ", "-\n", "⸗\n", "¬ \n  ", "😀"];

function madeUpText(random, words, pageBreaks) {
  const one = (list) => list[Math.floor(random() * list.length)];
  const word = () => Array.from({ length: 1 + Math.floor(4 * random()) }, () => one(SYLLABLES)).join("");
  return Array.from({ length: words }, () => word() + one(GAPS) + (random() < pageBreaks ? "\f" : "")).join("");
}

/** Every reading of the text is tried at every word. It shares nothing with the search but `wordTest`. */
function plainScan(text) {
  const pieces = [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].map(({ 0: word, index }, at, all) => ({
    index,
    end: index + word.length,
    folded: foldForSearch(foldForSearch(word)),
    goesOn: at + 1 < all.length && /^[-⸗¬] *\n\s*$/.test(text.slice(index + word.length, all[at + 1].index)),
  }));
  return (pattern) => {
    const tests = pattern.split(" ").map((word) => wordTest([word]));
    const endFrom = (first, word) => {
      if (word === tests.length) return pieces[first - 1].end;
      let best = 0;
      for (let at = first, joined = ""; at < pieces.length; at++) {
        joined += pieces[at].folded;
        if (tests[word](joined)) best = Math.max(best, endFrom(at + 1, word + 1));
        if (!pieces[at].goesOn) break;
      }
      return best;
    };
    let reached = 0;
    return pieces.flatMap(({ index }, at) => {
      const end = endFrom(at, 0);
      if (end <= reached) return [];
      reached = end;
      return text.slice(index, end).replace(/\s+/g, " ");
    });
  };
}

test("the index finds just what a plain scan finds, on the pages that `text` prints", async () => {
  const random = seededRandom(7);
  const texts = { a: madeUpText(random, 5000, 0.01), b: madeUpText(random, 30, 0), c: madeUpText(random, 5000, 0) };
  Object.assign(texts, { d: madeUpText(random, 3000, 0), e: madeUpText(random, 3000, 0.01) });
  const { project } = await importedProject({
    "books/a.txt": texts.a,
    "books/b.txt": Buffer.from(`\ufeff${texts.b}`, "utf16le"),
    "books/c.txt": `\ufeff${texts.c.replaceAll("\n", "\r\n")}`,
    "books/d.txt.gz": gzipSync(texts.d),
    "books/e.txt": texts.e.replaceAll("\n", "\r"),
  });
  const scans = Object.entries(texts).map(([id, text]) => [id, plainScan(text)]);
  const whole = Object.values(texts).join(" ");
  // Hits that lie across the end of a block are the likeliest to be missed.
  const places = fc.oneof(
    fc.nat(whole.length - 100),
    fc.constantFrom(...[1, 2].map((block) => Buffer.from(whole).toString("utf8", 0, block * 16384 - 9).length)),
  );
  const wildcards = fc.array(fc.tuple(fc.nat(30), fc.constantFrom("*", "?")), { maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(
      places,
      fc.integer({ min: 1, max: 4 }),
      wildcards,
      fc.boolean(),
      async (at, count, wild, joins) => {
        const stretch = whole.slice(at, at + 100).replace(/[-⸗¬] *\n\s*/g, joins ? "" : " ");
        const words = foldForSearch(foldForSearch(stretch)).match(/[\p{L}\p{N}]+/gu);
        const letters = [...words.slice(1, 1 + count).join(" ")];
        for (const [place, mark] of wild) if (letters[place] && letters[place] !== " ") letters[place] = mark;
        const pattern = letters.join("");
        const hits = await searchTexts(project, [pattern]);
        expect(hits.map(({ id, match }) => `${id} ${match}`)).toEqual(
          scans.flatMap(([id, scan]) => scan(pattern).map((match) => `${id} ${match}`)),
        );
        for (const { id, page, start, end, match } of draw(hits, random, 2)) {
          const printed = (await itemText(project, id, { page })).slice(start, end).replace(/\s+/g, " ");
          expect(printed).not.toBe("");
          expect(match.slice(0, printed.length)).toBe(printed);
        }
      },
    ),
    { numRuns: 60 },
  );
});

test("a word with one error of any kind is still found, and so is any exact hit", () => {
  const word = fc.stringMatching(/^[a-zжø]{6,14}$/);
  fc.assert(
    fc.property(word, fc.nat(), fc.nat(1), fc.constantFrom("", "x", "é", "ж", " "), (typed, place, cut, put) => {
      const at = 1 + (place % (typed.length - 2));
      const printed = typed.slice(0, at) + put + typed.slice(at + (put === " " ? 0 : cut));
      expect(found(`12 ${printed} 34 ${typed}`, typed, true)).toEqual([printed, typed]);
    }),
  );
});

const voyages = () =>
  importedProject({
    "books/a.txt": `${bookText(1)}\n\fThen we set\nsail for Spain. ${bookText(2)} Set sail!`,
    "books/b.txt": `${bookText(3)} they fet fail, and set sail`,
    "books/c.txt": bookText(4),
    "catalogue.csv": "id,title,year\na,First,1701\nb,Second,1755\nc,Third,1759\n",
  });
const idsOf = async (project, task) =>
  (await searchTexts(project, ["set sail"], {}, task)).map(({ id }) => id).join("");

test("gives context, obeys filters, counts per decade, and credits the search with a verdict", async () => {
  const { project } = await voyages();
  const genre = addGenre(project, "travel");
  expect(readdirSync(project.cacheFolder).join()).not.toContain("text-index");
  const [first] = await searchTexts(project, ["set sail"], { limit: 1 });
  expect(first).toMatchObject({ id: "a", page: 2, start: 8, end: 16, match: "set sail" });
  expect(`${first.before}|${first.after}`).toMatch(/^(\w{4} ){10}Then we \| for Spain\.( \w{4}){9}$/);
  expect(["a", "b"].map((id) => addLabel(project, "travel", { id, verdict: "yes" }).origin)).toEqual([
    "search",
    "manual",
  ]);
  expect(await searchTexts(project, ["set sail"], { offset: 1, limit: 1 })).toMatchObject([{ match: "Set sail" }]);
  expect(await searchTexts(project, ["set sail"], { year: "1750-", fuzzy: true })).toHaveLength(2);
  expect(await hitsPerDecade(project, ["set sail"])).toMatchObject([
    { decade: 1700, hits: 2, itemsWithHits: 1, items: 1, words: 1208 },
    { decade: 1750, hits: 1, itemsWithHits: 1, items: 2, perMillionWords: 1e6 / 1206 },
  ]);
  expect(searchesOf(project, genre)).toEqual({ catalogue: [], text: ["set sail"], fuzzyText: ["set sail"] });
  expect(itemsInReachOfSearch(project, genre)).toBeUndefined();
});

test("follows imports and removals, and names a file that is gone or holds another book", async () => {
  const { project, folder } = await voyages();
  const notices = [];
  const task = { onNotice: (notice) => notices.push(notice) };
  expect(await idsOf(project)).toBe("aab");
  writeFiles(folder, { "books/c.txt": `${bookText(4)} set sail`, "books/d.txt": `set sail ${bookText(5)}` });
  await importCollection(project, [join(folder, "books")]);
  expect(await idsOf(project)).toBe("aabcd");
  removeItems(project, ["a"]);
  writeFiles(folder, { "books/b.txt": `Set sail. ${bookText(3)} they fet fail, and set sail` });
  expect(await idsOf(project, task)).toBe("bbcd");
  expect(notices).toEqual([]);
  writeFiles(folder, { "books/c.txt": `set sail ${bookText(6)}` });
  expect([await idsOf(project, task), await idsOf(project, task)]).toEqual(["bbd", "bbd"]);
  expect(notices).toEqual(Array(2).fill(expect.stringMatching(/^Not every text was searched.*no longer holds c/)));
  rmSync(join(folder, "books/d.txt"));
  expect(await idsOf(project, task)).toBe("bb");
  expect(notices.at(-1)).toMatch(/Cannot read .*d\.txt/);
});

test("a damaged index loses no hit", async () => {
  const { project } = await voyages();
  const segment = () =>
    join(project.cacheFolder, "text-index", readdirSync(join(project.cacheFolder, "text-index"))[0]);
  await idsOf(project);
  truncateSync(segment(), 10);
  expect([await idsOf(project), await idsOf(project)]).toEqual(["aab", "aab"]);
  writeFileSync(segment(), Buffer.alloc(statSync(segment()).size));
  expect((await check(project)).at(-1).state).toBe("repaired");
  expect(await idsOf(project)).toBe("aab");
});

test("words that are only counted make no phrase", async () => {
  const pages = [{ seq: "1", body: { tokenPosCount: { set: { VB: 1 }, sail: { NN: 2 } } } }];
  const { project } = await importedProject({ "books/x.json": JSON.stringify({ htid: "x", features: { pages } }) });
  const notices = [];
  expect(await idsOf(project, { onNotice: (notice) => notices.push(notice) })).toBe("");
  expect(notices).toEqual([expect.stringContaining("only word counts")]);
  expect(await searchTexts(project, ["sail"])).toMatchObject(Array(2).fill({ page: 1, before: "", after: "" }));
});

test("the command prints hits, and a catalogue search without any points to the texts", async () => {
  const { project } = await voyages();
  expect(gleaner(project.folder, "search", "set sail").stderr).toContain("add --text");
  const { rows } = gleaner(project.folder, "search", "--text", "spain");
  expect(rows).toMatchObject([{ id: "a", page: "2", match: "Spain", before: expect.stringMatching(/set sail for $/) }]);
});
