import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/gleaner.fixture.ts";
import { startingAddresses } from "../../content/remote/addresses.ts";
import {
  alto,
  BUSY,
  DROPPED,
  EMPTY,
  importer,
  library,
  manifest2,
  manifest3,
  status,
  TOO_MANY,
} from "./library.fixture.ts";

const oai = (body) =>
  `<?xml version="1.0" encoding="UTF-8"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <responseDate>2024-05-01T10:00:00Z</responseDate><request>http://example.org/oai</request>${body}</OAI-PMH>`;
const oaiError = (code) => oai(`<error code="${code}">Sorry</error>`);
const oaiRecord = (id, metadata) =>
  `<record><header><identifier>oai:lib:${id}</identifier><datestamp>2020-01-01</datestamp></header><metadata>${metadata}</metadata></record>`;
const dublinCore = (id) =>
  `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>Journey ${id}</dc:title><dc:date>178${id}</dc:date><dc:identifier>https://example.org/book${id}</dc:identifier></oai_dc:dc>`;

function repository() {
  const pages = [[1, 2], [], [3], [4]];
  return library(({ searchParams: query }) => {
    const token = query.get("resumptionToken");
    if (query.get("verb") !== "ListRecords") return oaiError("badVerb");
    if (token ? query.size !== 2 : query.get("metadataPrefix") !== "oai_dc") return oaiError("badArgument");
    if (query.get("set") === "none") return oaiError("noRecordsMatch");
    const at = token ? Number(/^a b\+c&(\d)$/.exec(token)[1]) : 0;
    const next = at + 1 < pages.length ? `a b+c&amp;${at + 1}` : "";
    const records = pages[at].map((id) => oaiRecord(id, dublinCore(id))).join("");
    return oai(`<ListRecords>${records}<resumptionToken completeListSize="4">${next}</resumptionToken></ListRecords>`);
  });
}

test("OAI-PMH is harvested whole through 429, 503, a dropped connection, an empty page and expired tokens", async () => {
  const [site, { run, items }] = [await repository(), importer()];
  site.trouble(/%261/, BUSY, TOO_MANY);
  site.trouble(/%262/, DROPPED, status(200, {}, oaiError("badResumptionToken")));
  site.trouble(/%263/, EMPTY, status(422, {}, oaiError("badResumptionToken")));
  expect(await run(`${site.origin}/request`)).toMatchObject({ newItems: 4, skipped: [] });
  expect(site.troublesLeft()).toBe(0);
  expect(await run(`${site.origin}/request`)).toMatchObject({ newItems: 0, skipped: [] });
  expect(items()).toMatchObject(
    [1, 2, 3, 4].map((id) => ({ id: `oai:lib:${id}`, title: `Journey ${id}`, year: 1780 + id })),
  );
});

test("a stopped harvest carries on from its last page", async () => {
  const [site, { run, ids }] = [await repository(), importer()];
  const stop = new AbortController();
  site.trouble(/%263/, () => stop.abort());
  const address = `${site.origin}/oai?verb=ListRecords&set=travel`;
  await expect(run(address, {}, { signal: stop.signal })).rejects.toThrow("aborted");
  site.requests.length = 0;
  await run(address);
  expect([site.requests.length, ids().length]).toEqual([1, 4]);
});

test("OAI-PMH can describe local files; no match is no fault, but a token that always expires is", async () => {
  const [site, { run, items }] = [await repository(), importer()];
  await run(scratchFolder({ "book3.txt": "over the hills" }), { catalogues: [`${site.origin}/oai?verb=Identify`] });
  expect(items()).toMatchObject([{ id: "book3", title: "Journey 3" }]);
  expect(await run(`${site.origin}/oai?verb=ListRecords&set=none`)).toMatchObject({ newItems: 0, skipped: [] });
  site.trouble(/%261/, ...Array(9).fill(status(200, {}, oaiError("badResumptionToken"))));
  expect((await run(`${site.origin}/oai?verb=ListRecords`)).skipped[0].problem).toContain("again and again");
});

test("a list whose token never changes is not taken for complete", async () => {
  const page = `<ListRecords>${oaiRecord(1, dublinCore(1))}<resumptionToken>same</resumptionToken></ListRecords>`;
  const [site, { run }] = [await library(() => oai(page)), importer()];
  const summary = await run(`${site.origin}/oai?verb=ListRecords`);
  expect(summary).toMatchObject({ newItems: 1, skipped: [{ problem: expect.stringContaining("circle") }] });
});

test("METS in OAI-PMH brings its pages", async () => {
  const mets = (
    origin,
  ) => `<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink" LABEL="A tour"><fileSec>
    <fileGrp USE="FULLTEXT"><file ID="t" MIMETYPE="text/xml"><FLocat LOCTYPE="URL" xlink:href="${origin}/1.xml"/></file></fileGrp></fileSec>
    <structMap TYPE="PHYSICAL"><div TYPE="physSequence"><div TYPE="page"><fptr FILEID="t"/></div></div></structMap></mets>`;
  const site = await library(({ origin, searchParams }) => {
    const verb = searchParams.get("verb");
    return verb ? oai(`<${verb}>${oaiRecord(7, mets(origin))}</${verb}>`) : alto("up the river");
  });
  const { run, text } = importer();
  await run(`${site.origin}/oai?verb=ListRecords&metadataPrefix=mets`);
  expect(await text("oai:lib:7")).toBe("up the river");
});

function archive() {
  const row = (identifier, mediatype = "texts") => ({
    identifier,
    mediatype,
    title: `Title of ${identifier}`,
    date: "1850",
  });
  const files = {
    alps: ["alps_djvu.xml", "alps_djvu.txt", "alps_meta.txt"],
    nile: ["nile 1_djvu.txt", "nile 2_abbyy.gz"],
    lent: [],
  };
  const djvu = `<?xml version="1.0"?><DjVuXML><BODY><OBJECT width="900" height="1400"><HIDDENTEXT><PAGECOLUMN><REGION><PARAGRAPH>
    <LINE><WORD coords="10,40,90,10">Snowy</WORD><WORD coords="99,40,190,10">peaks</WORD></LINE></PARAGRAPH></REGION></PAGECOLUMN></HIDDENTEXT></OBJECT></BODY></DjVuXML>`;
  return library(({ pathname, searchParams }) => {
    const [, api, id, name] = pathname.split("/").map(decodeURIComponent);
    if (api === "details") return "<!doctype html><html><body>An item</body></html>";
    if (api === "download")
      return name.endsWith(".xml") ? djvu : name.endsWith(".gz") ? gzipSync("second volume") : "first volume";
    if (id === "travels") return { metadata: row(id, "collection"), files: [] };
    if (api === "metadata")
      return files[id] ? { metadata: row(id), files: files[id].map((file) => ({ name: file })) } : {};
    return {
      null: { items: [row("alps"), row("film", "movies")], count: 2, total: 4, cursor: "second" },
      second: { items: [row("nile"), row("lent")], count: 2, total: 2 },
    }[searchParams.has("count") ? null : searchParams.get("cursor")];
  });
}

test("an Internet Archive collection is scraped through every fault, with each book's text", async () => {
  const [site, { run, ids, text }] = [await archive(), importer()];
  const expired = status(400, {}, JSON.stringify({ error: "invalid cursor", errorType: "InvalidArgumentException" }));
  site.trouble(/cursor/, TOO_MANY, expired, status(200, {}, '{"items":[],"count":0,"total":0}'));
  site.trouble(/metadata.alps/, BUSY);
  site.trouble(/alps_djvu/, DROPPED);
  expect(await run(`${site.origin}/details/travels`)).toMatchObject({ skipped: [] });
  expect(site.troublesLeft()).toBe(0);
  expect(ids()).toEqual(["film", "alps", "nile_nile 1", "nile_nile 2", "lent"]);
  expect([await text("alps"), await text("nile_nile 2")]).toEqual(["Snowy peaks", "second volume"]);
  expect((await run(`${site.origin}/metadata/nothing`)).skipped[0].problem).toContain("no Internet Archive item");
});

test("an Internet Archive list that ends short of its total is not taken for complete", async () => {
  const [site, { run }] = [await archive(), importer()];
  site.trouble(/cursor/, status(200, {}, '{"items":[{"identifier":"lent"}],"count":1,"total":1}'));
  expect((await run(`${site.origin}/details/travels`)).skipped).toMatchObject([
    { problem: expect.stringContaining("3 of 4 entries") },
  ]);
  expect(await run(`${site.origin}/details/travels`)).toMatchObject({ newItems: 2, skipped: [] });
});

test("loc.gov's first of January is a day only for a newspaper, and an issue without pages is a fault", async () => {
  const site = await library(({ origin, pathname }) => ({
    item: { id: origin + pathname, title: "A title", date: "1865-01-01", created_published: ["Boston, 1865."] },
    resources: [{ files: pathname.includes("ed-2") ? [] : [[]] }],
  }));
  const { run, items } = importer();
  const { skipped } = await run(
    ["book", "sn1/1865-01-01/ed-1", "sn1/1865-01-01/ed-2"].map((path) => `${site.origin}/item/${path}/?fo=json`),
  );
  expect(items()).toMatchObject([{ year: 1865, date: null }, { date: "1865-01-01" }]);
  expect(skipped).toMatchObject([{ problem: "the server listed no pages of this issue" }]);
});

test("items that always answer 503 do not keep the healthy ones after them from being fetched", async () => {
  const names = [...Array(12).keys()].map((at) => `${at < 10 ? "ill" : "well"}${at}`);
  const site = await library(({ origin, pathname, href }) => {
    if (pathname === "/all")
      return { type: "Collection", items: names.map((name) => ({ id: `${origin}/${name}`, type: "Manifest" })) };
    return pathname.startsWith("/ill") ? BUSY : manifest3(href, "A book", []);
  });
  const { run, ids } = importer();
  expect((await run(`${site.origin}/all`)).skipped).toHaveLength(10);
  expect(ids()).toEqual(["well10", "well11"]);
});

test("Europeana's annotations give their text by reference, each line once", async () => {
  const site = await library(({ origin, pathname, href }) => {
    const annotation = (level, range, y) => ({
      ...{ motivation: "sc:painting", dcType: level, resource: { "@id": `${origin}/fulltext/1${range}` } },
      on: [`${origin}/canvas/1#xywh=0,${y},500,20`],
    });
    if (pathname === "/fulltext/1") return { type: "FullTextResource", value: "Über die See\nund zurück" };
    if (pathname !== "/annopage/1")
      return manifest2(href, "Die Zeitung - 1790-05-15", [{ canvas: { otherContent: [`${origin}/annopage/1`] } }]);
    const levels = [
      ["Page", "", 0],
      ["Line", "#char=0,12", 0],
      ["Word", "#char=0,4", 0],
      ["Line", "#char=13,23", 30],
    ];
    return { "@type": "sc:AnnotationList", resources: levels.map((level) => annotation(...level)) };
  });
  const { run, items, text } = importer();
  await run(`${site.origin}/presentation/9/zeitung/manifest`);
  expect(items()).toMatchObject([{ title: "Die Zeitung", date: "1790-05-15" }]);
  expect(await text("zeitung")).toBe("Über die See\nund zurück");
  expect(site.paths().filter((path) => path === "/fulltext/1")).toHaveLength(1);
});

test("Open ONI's issues have their OCR, their day and ids of their own", async () => {
  const site = await library(({ pathname, href }) => {
    const [, , , day] = pathname.split("/");
    if (pathname.endsWith("ocr.xml")) return alto(`news of ${day}`);
    const manifest = manifest2(href, `The Herald. [${day}]`, [{}]);
    manifest.sequences[0].canvases[0].images[0].seeAlso = [
      { "@id": href.replace(".json", "/seq-1/ocr.xml"), format: "text/xml" },
    ];
    return manifest;
  });
  const [{ run, items, text }, days] = [importer(), ["1865-01-01", "1865-04-15"]];
  await run(days.map((day) => `${site.origin}/lccn/sn1/${day}/ed-1.json`));
  expect(items()).toMatchObject(days.map((date) => ({ id: `sn1_${date}_ed-1`, title: "The Herald.", date })));
  expect(await text("sn1_1865-04-15_ed-1")).toBe("news of 1865-04-15");
});

test("a loc.gov search is paged through every fault, and gives each issue once", async () => {
  const result = (day, page) => ({
    id: `${site.origin}/resource/sn1/1865-04-${day}/ed-1/?sp=${page}`,
    title: `Image ${page}`,
  });
  const site = await library(({ origin, pathname, searchParams }) => {
    if (pathname.endsWith(".xml")) return alto(`news of ${pathname.slice(1, 3)}`);
    if (searchParams.get("fo") !== "json") return "<!doctype html><html></html>";
    // A page's own address gives only that page's files, and of the others only their number.
    if (pathname.startsWith("/resource/"))
      return { item: { title: "The Herald" }, page: [], resources: [{ files: 4 }] };
    const [, day] = /1865-04-(\d\d)/.exec(pathname) ?? [];
    const item = { id: `${origin}/item/sn1/1865-04-${day}/ed-1/`, title: "The Herald", date: `1865-04-${day}` };
    if (day) return { item, resources: [{ files: [[{ mimetype: "text/xml", url: `${origin}/${day}.xml` }]] }] };
    return searchParams.has("sp")
      ? { results: [result(16, 1)], pagination: { of: 3, next: null } }
      : {
          results: [result(15, 1), result(15, 4)],
          pagination: { of: 3, next: `${origin}/collections/papers/?fo=json&sp=2` },
        };
  });
  site.trouble(/papers.\?fo=json$/, TOO_MANY);
  site.trouble(/sp=2/, status(200, {}, '{"results":[],"pagination":{"of":3}}'), BUSY);
  site.trouble(/04-16/, DROPPED);
  const { run, items, text } = importer();
  expect(await run(`${site.origin}/collections/papers/`)).toMatchObject({ read: 2, skipped: [] });
  expect(items()).toMatchObject([15, 16].map((day) => ({ id: `sn1_1865-04-${day}_ed-1`, date: `1865-04-${day}` })));
  expect(await text("sn1_1865-04-16_ed-1")).toBe("news of 16");
});

test("addresses from the browser become those of the services' APIs", () => {
  const start = (address) => decodeURIComponent(startingAddresses(new URL(address))[0].replaceAll("+", " "));
  expect(start("http://www.archive.org/details/tour00ford/page/n5/mode/2up")).toBe(
    "https://archive.org/metadata/tour00ford",
  );
  expect(
    start('https://archive.org/search?query=voyage&and[]=year:"1850"&and[]=year:"1851"&not[]=language:"French"'),
  ).toContain(
    'archive.org/services/search/v1/scrape?q=(voyage) AND (year:"1850" OR year:"1851") AND NOT (language:"French")&fields=identifier,',
  );
  expect(start("https://archive.org/download/tour/tour_djvu.txt")).toBe(
    "https://archive.org/download/tour/tour_djvu.txt",
  );
  expect(start("http://loc.gov/resource/sn1/1865-04-15/ed-1/?sp=3&st=text")).toBe(
    "https://www.loc.gov/item/sn1/1865-04-15/ed-1/?fo=json",
  );
  expect(start("https://www.loc.gov/books/?q=voyage")).toBe(
    "https://www.loc.gov/books/?q=voyage&c=100&at=results,pagination&fo=json",
  );
  expect(start("https://www.loc.gov/item/7369/manifest.json")).toBe("https://www.loc.gov/item/7369/manifest.json");
  expect(() => start("https://archive.org/search?query=voyage&sin=TXT")).toThrow("search of metadata");
});

test("a table of texts at an address gives its items, or as a catalogue its records", async () => {
  const site = await library(() => "id,title,text\na,One,over the wide sea\nb,Two,flour and some milk\n");
  const [texts, records] = [importer(), importer()];
  await texts.run(`${site.origin}/corpus.csv`);
  expect(await texts.text("b")).toBe("flour and some milk");
  await records.run(scratchFolder({ "b.txt": "my own text" }), { catalogues: [`${site.origin}/corpus.csv`] });
  expect(records.items()).toMatchObject([{ id: "b", title: "Two" }]);
});
