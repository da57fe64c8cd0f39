import { zipOf } from "../sources/archives/archives.fixture.ts";
import { HEAD_BYTES } from "../sources/archives/bytes.ts";
import { formatOf, inputOf } from "./read-documents.ts";

export async function readBytes(bytes, name) {
  const read = await formatOf(bytes.subarray(0, HEAD_BYTES), name).load();
  const documents = [];
  for await (const document of read(inputOf(bytes, name))) documents.push(document);
  return documents;
}

export async function readOne(content, name = "file") {
  return (await readBytes(Buffer.from(content), name))[0];
}

/** One page. Each word is 90 wide and each line 50 high. */
export function altoOf(...lines) {
  const strings = (line, y) =>
    line
      .split(" ")
      .map((word, at) => `<String CONTENT="${word}" HPOS="${at * 100}" VPOS="${y}" WIDTH="90" HEIGHT="40"/>`);
  const body = lines.map((line, at) => `<TextLine>${strings(line, at * 50).join("<SP/>")}</TextLine>`).join("\n");
  return `<?xml version="1.0"?>\n<alto><Layout><Page WIDTH="1000" HEIGHT="2000"><TextBlock>${body}</TextBlock></Page></Layout></alto>`;
}

/** `pages` lists the addresses of each page's files. */
export function metsOf(pages, { mods = "", attributes = "" } = {}) {
  const file = (address, id) => `<m:file ID="${id}"><m:FLocat xlink:href="${address}"/></m:file>`;
  const pointers = (addresses, page) => addresses.map((_, at) => `<m:fptr FILEID="f${page}-${at}"/>`).join("");
  return `<m:mets xmlns:m="http://www.loc.gov/METS/" ${attributes}>
    <m:dmdSec ID="chapter"><m:mdWrap><m:xmlData><mods><titleInfo><title>A chapter</title></titleInfo></mods></m:xmlData></m:mdWrap></m:dmdSec>
    <m:dmdSec ID="whole"><m:mdWrap><m:xmlData><mods>${mods}</mods></m:xmlData></m:mdWrap></m:dmdSec>
    <m:fileSec><m:fileGrp>${pages.flatMap((addresses, page) => addresses.map((address, at) => file(address, `f${page}-${at}`))).join("")}</m:fileGrp></m:fileSec>
    <m:structMap TYPE="PHYSICAL"><m:div DMDID="whole">
      ${pages
        .map((addresses, page) => `<m:div TYPE="page" ORDER="${page + 1}">${pointers(addresses, page)}</m:div>`)
        .reverse()
        .join("")}
    </m:div></m:structMap></m:mets>`;
}

/** Fields are [tag, text], with $ for the subfield mark. */
export function marcOf(fields, { type = "nam", encoding = "utf8" } = {}) {
  const data = fields.map(([, text]) => Buffer.from(`${text.replace(/\$(?=[a-z6])/g, "\x1f")}\x1e`, encoding));
  const digits = (value, width) => String(value).padStart(width, "0");
  const start = (at) => Buffer.concat(data.slice(0, at)).length;
  const directory = `${fields.map(([tag], at) => tag + digits(data[at].length, 4) + digits(start(at), 5)).join("")}\x1e`;
  const base = 24 + directory.length;
  const leader = `${digits(base + start(data.length) + 1, 5)}${type} a22${digits(base, 5)} a 4500`;
  return Buffer.concat([Buffer.from(leader + directory), ...data, Buffer.from("\x1d")]);
}

export function marcXmlOf(id, title, more = "") {
  return `<record><leader>00000nam a2200000 a 4500</leader><controlfield tag="001">${id}</controlfield>
    <controlfield tag="008">990101s1790    gw            000 0 ger d</controlfield>
    <datafield tag="245" ind1="1" ind2="0"><subfield code="a">${title} /</subfield><subfield code="c">by nobody.</subfield></datafield>${more}</record>`;
}

export function pdfOf(...pageContents) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pageContents.length} /Kids [${pageContents.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pageContents.flatMap((content, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  return `%PDF-1.4\n${objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("")}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}

export function epubOf(more = {}) {
  return zipOf({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></container>',
    "book/all.opf": `<package><metadata><dc:title>Islands</dc:title><dc:language>en-GB</dc:language>
      <dc:date opf:event="conversion">2011</dc:date><dc:date opf:event="original-publication">1790</dc:date></metadata>
      <manifest><item id="b" href="a.xhtml" media-type="application/xhtml+xml"/><item id="a" href="the%20start.xhtml" media-type="application/xhtml+xml"/></manifest>
      <spine><itemref idref="a"/><itemref idref="b"/></spine></package>`,
    "book/a.xhtml": "<html><body><p>at dawn</p></body></html>",
    "book/the start.xhtml":
      "<html><head><title/><style>p {}</style></head><body><h1>We</h1><p>sai<i>l</i>ed&nbsp;north</p></body></html>",
    ...more,
  });
}

export const MANIFEST = {
  "@context": "http://iiif.io/api/presentation/3/context.json",
  id: "https://library.example/iiif/voyage/manifest.json",
  type: "Manifest",
  label: { de: ["Reise nach Süden"] },
  metadata: [
    { label: { de: ["Digitalisierungsdatum"] }, value: { none: ["2015"] } },
    { label: { de: ["Erscheinungsjahr"] }, value: { none: ["<span>1790</span>"] } },
    { label: { de: ["Sprache"], en: ["Language"] }, value: { de: ["Deutsch"], en: ["German"] } },
  ],
  items: [
    {
      id: "https://library.example/canvas/1",
      width: 1000,
      height: 2000,
      seeAlso: [
        { id: "https://library.example/1.txt", format: "text/plain" },
        { id: "https://library.example/1.xml", profile: "http://www.loc.gov/standards/alto/" },
      ],
      items: [
        {
          items: [
            {
              body: {
                type: "Choice",
                items: [
                  {
                    id: "https://library.example/1.jpg",
                    service: [{ id: "https://library.example/image/1/", type: "ImageService3" }],
                  },
                ],
              },
            },
          ],
        },
      ],
    },
  ],
};

const hathiRow = (id) =>
  [
    id,
    "allow",
    "pd",
    "7",
    "v.1",
    "MIU",
    "7",
    "",
    "",
    "",
    "",
    "Reise nach Süden /",
    "Berlin, 1790.",
    "bib",
    "",
    "0",
    "1790",
    "gw",
    "ger",
    "BK",
  ].join("\t");

/** The same few words in every format that holds text. */
export const TEXTS = {
  "alto.xml": altoOf("Wir fuhren", "nach Süden"),
  "page.xml": `<PcGts><Page imageWidth="1000" imageHeight="2000"><TextRegion id="r">
    <TextLine><Coords points="0,0 190,0 190,40 0,40"/><TextEquiv><Unicode>Wir fuhren</Unicode></TextEquiv></TextLine>
    <TextLine><Coords><Point x="0" y="50"/><Point x="190" y="90"/></Coords><TextEquiv><Unicode>nach Süden</Unicode></TextEquiv></TextLine>
    </TextRegion></Page></PcGts>`,
  "hocr.html": `<html><body><div class='ocr_page' title='image "a;b.png"; bbox 0 0 1000 2000'>
    <span class='ocr_header' title='bbox 0 0 190 40'><span class='ocrx_word' title='bbox 0 0 90 40; x_wconf 9'><b>Wir</b></span><span class='ocrx_word' title='bbox 100 0 190 40'>fuhren</span></span>
    <span class='ocr_line' title='baseline 0 0; bbox 0 50 190 90'>nach S&uuml;den</span></div></body></html>`,
  "abbyy.xml": `<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader6-schema-v1.xml"><page width="1000" height="2000"><block><text><par>
    <line l="0" t="0" r="190" b="40"><formatting>${[..."Wir fuhren"].map((letter, at) => `<charParams l="${at * 19}" t="0" r="${at * 19 + 19}" b="40">${letter}</charParams>`).join("\n")}</formatting></line>
    <line l="0" t="50" r="190" b="90"><formatting>nach Sü</formatting><formatting>den</formatting></line></par></text></block></page></document>`,
  "djvu.xml": `<!DOCTYPE DjVuXML PUBLIC "-//W3C//DTD DjVuXML 1.1//EN" "pubtext/DjVuXML-s.dtd"><DjVuXML><BODY><OBJECT width="1000" height="2000"><HIDDENTEXT><PARAGRAPH>
    <LINE><WORD coords="0,40,90,0,35">Wir</WORD><WORD coords="100,40,190,0">fuhren</WORD></LINE>
    <LINE><WORD coords="0,90,90,50">nach</WORD><WORD coords="100,90,190,50">Süden</WORD></LINE></PARAGRAPH></HIDDENTEXT></OBJECT></BODY></DjVuXML>`,
  "tei.xml": `<!DOCTYPE TEI.2 [<!ENTITY south "S&uuml;den">]><TEI.2><teiHeader/><text><body><pb/><l>Wir   fuhren</l><l>nach &south;</l></body></text></TEI.2>`,
  "book.rtf": String.raw`{\rtf1\ansi{\fonttbl{\f0 Times;}}{\info{\title Not this}}{\header Nor this}\f0 Wir {\b fuh}ren\line nach S\'fcden\par}`,
  "jats.xml":
    "<article><front><article-meta/></front><body><verse-line>Wir <italic>fuhren</italic></verse-line><verse-line>nach Süden</verse-line></body></article>",
  "jstor.txt": '<plain_text><page sequence="1">Wir fuhren\nnach S&#252;den</page></plain_text>',
  "gale.xml": `<GALENP><issue><id>T-1790-0104</id><pf>17900104</pf><page><article><text><text.cr><p><wd pos="0,0,90,40">Wir</wd><wd pos="100,0,190,40">fuhren</wd>
    <wd pos="0,50,90,90">nach</wd><wd pos="100,50,190,90">Süden</wd></p></text.cr></text></article></page></issue></GALENP>`,
  "row.json": JSON.stringify({ id: "a", meta: { title: "Reise" }, text: "Wir fuhren\nnach Süden" }),
  "book.html": "<!doctype html><html><title>Not this</title><p>Wir fuhren<br>nach Süden",
  "book.pdf": pdfOf("BT /F 12 Tf 10 80 Td (Wir fuhren) Tj 0 -20 Td (nach S\\374den) Tj ET").replace(
    "/Helvetica",
    "/Helvetica /Encoding /WinAnsiEncoding",
  ),
};

/** The same record in every format that holds records. */
export const RECORDS = {
  "utf8.mrc": marcOf([
    ["001", "voyage"],
    ["008", "990101s1790    gw            000 0 ger d"],
    ["245", "10$aReise nach Su\u0308den /$cvon mir."],
  ]),
  "marc8.mrc": marcOf(
    [
      ["001", "voyage"],
      ["041", "0 $agerlat"],
      ["245", "10$aReise nach S\xe8uden"],
      ["260", "  $c[1790?]"],
    ],
    { encoding: "latin1" },
  ),
  "unimarc.mrc": marcOf([
    ["001", "voyage"],
    ["101", "0 $ager"],
    ["200", "1 $aReise nach Süden"],
    ["210", "  $d1790"],
  ]),
  "marcedit.mrk":
    "=LDR  00000nam\\a2200000\\a\\4500\n=001  voyage\n=041  0\\$ager\n=245  10$aReise nach Süden\n=264  \\4$c©1999\n=264  \\1$c1790\n",
  "marc.xml": `<collection>${marcXmlOf("voyage", "Reise nach Süden")}</collection>`,
  "sru.xml": `<zs:searchRetrieveResponse><zs:records><zs:record><zs:recordData>${marcXmlOf("voyage", "Reise nach Süden").replaceAll("<", "&lt;")}</zs:recordData></zs:record></zs:records></zs:searchRetrieveResponse>`,
  "oai.xml": `<OAI-PMH><ListRecords><record><header status="deleted"><identifier>gone</identifier></header></record>
    <record><header><identifier>voyage</identifier></header><metadata><oai_dc:dc><dc:title>Reise nach Süden</dc:title><dc:date>2012-03-04T10:00:00Z</dc:date>
    <dc:date>1790</dc:date><dc:language>deu</dc:language></oai_dc:dc></metadata></record><resumptionToken completeListSize="9">a!b</resumptionToken></ListRecords></OAI-PMH>`,
  "mods.xml": `<modsCollection><mods><titleInfo type="alternative"><title>Other</title></titleInfo><titleInfo><nonSort>Reise </nonSort><title>nach Süden</title></titleInfo>
    <originInfo eventType="digitization"><dateIssued>2016</dateIssued></originInfo><originInfo><dateIssued>1790</dateIssued></originInfo>
    <language><languageTerm>ger</languageTerm></language><recordInfo><recordIdentifier>voyage</recordIdentifier></recordInfo></mods></modsCollection>`,
  "export.ris":
    "Provider: A library\r\n\r\n1.\r\nTY  - BOOK\r\nID  - voyage\r\nT1  - Reise nach\r\nSüden\r\nY1  - 1790///\r\nLA  - German\r\nER  -\r\n",
  "savedrecs.txt":
    "FN Clarivate Analytics Web of Science\nVR 1.0\nPT B\nAU Roe, A\n   Doe, B\nTI Reise nach\n   Süden\nLA German\nPY 1790\nUT WOS:voyage\nER\n\nEF",
  "export.enw": "%0 Book\n%T Reise nach Süden\n%A Roe, A\n%D 1790\n%G ger\n%F voyage\n",
  "refworks.txt": "RT Book, Whole\nID voyage\nT1 Reise nach Süden\nYR 1790\nLA German\n",
  "pubmed.nbib": "PMID- 1voyage\nDP  - 1790 Jan\nTI  - Reise nach\n      Süden\nLA  - ger\n",
  "library.bib": String.raw`@string{south = {S{\"u}den}}
@book{voyage, title = "{Reise} nach " # south, author = {Roe, A.}, year = 1790, langid = {german}}`,
  "csl.json": JSON.stringify([
    {
      id: "http://zotero.org/users/1/items/voyage",
      type: "book",
      title: "<i>Reise</i> nach Süden",
      issued: { "date-parts": [["1790"]] },
      language: "de-AT",
    },
  ]),
  "endnote.xml": `<xml><records><record><ref-type name="Book">6</ref-type><titles><title><style>Reise nach </style><style>Süden</style></title></titles>
    <dates><year><style>1790</style></year></dates><label>voyage</label><language>German</language></record></records></xml>`,
  "rows.jsonl": `${JSON.stringify({ id: "voyage", metadata: { title: "Reise nach Süden", year: 1790 }, lang: ["de"] })}\n`,
  "hathi_full.txt": `${hathiRow("mdp.voyage")}\n`,
  "manifest.json": JSON.stringify(MANIFEST),
  "archive.json": JSON.stringify({
    files: [],
    metadata: { identifier: "voyage", title: ["Reise nach Süden"], date: "1790-01-01T00:00:00Z", language: "ger" },
  }),
  "archive.jsonl": `${JSON.stringify({ identifier: "voyage", title: "Reise nach Süden", year: 1790, language: ["German"] })}\n`,
  "voyage_meta.xml":
    "<metadata><identifier>voyage</identifier><title>Reise nach Süden</title><date>1790</date><language>ger</language></metadata>",
  "loc.json": JSON.stringify({
    pagination: {},
    results: [
      { id: "http://www.loc.gov/item/voyage/", title: "Reise nach Süden /", date: "1790", language: [{ german: "" }] },
    ],
  }),
  "features.json": JSON.stringify({
    htid: "mdp.voyage",
    metadata: { title: "Reise nach Süden /", pubDate: 1790, language: ["ger"] },
    features: {
      pages: [
        { body: null },
        {
          header: { tokenPosCount: { Reise: { NN: 1 } } },
          body: { tokenPosCount: { Meer: { NN: 2, NE: 1 }, Sturm: { NN: 1 } } },
        },
      ],
    },
  }),
};

export const SAMPLES = {
  ...TEXTS,
  ...RECORDS,
  "book.epub": epubOf(),
  "unimarc.mrc": marcOf(
    [
      ["001", "u1"],
      ["100", "  $a20200101d1790    m  y0frey0103    ba"],
      ["200", "1 $aVoyage en Gr\xc1ece"],
    ],
    { encoding: "latin1" },
  ),
  "didl.xml": `<DIDL><Item><Component><Resource><dcx><title>Courant</title><issued>1618-1900</issued><date>1790-05-15</date></dcx></Resource></Component>
    <Item><Component identifier="d:1:p001:alto"><Resource filename="1_alto.xml"/></Component></Item></Item></DIDL>`,
  "1_articletext.xml": "<text><title>Bericht</title><p>Het schip</p></text>",
  "metadata.xml":
    "<trpDocMetadata><title>Reise</title><createdFromTimestamp>-5680285200000</createdFromTimestamp></trpDocMetadata>",
  "pg.rdf": `<rdf:RDF><dc:Description><dc:type>A note</dc:type></dc:Description><pgterms:ebook rdf:about="ebooks/voyage"><dcterms:title>Reise nach Süden</dcterms:title>
    <dcterms:issued>2004-05-01</dcterms:issued><dcterms:language><rdf:value>de</rdf:value></dcterms:language></pgterms:ebook></rdf:RDF>`,
  "a-ngram1.txt": "sea\t2\nstorm\t1\n",
  "texts.csv":
    'id;title;text\na;"The "Swift"; a ship";"We sailed\nto the ""south"""\nb;"Gull" at home;We stayed at home\n',
  "texts.tsv": 'id\ttitle\tyear\na\t"Reise\t1790\nb\tPredigt\t1791\n',
  "mets.xml": metsOf([["1.xml", "1.jp2"], ["2.xml"]], { mods: "<titleInfo><title>Reise</title></titleInfo>" }),
};
