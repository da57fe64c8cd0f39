import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { scratchProject } from "../../../test/gleaner.fixture.ts";
import { listItems } from "../../catalogue/items.ts";
import { itemText } from "../../content/item-text.ts";
import { importSources } from "../import-sources.ts";

export const status =
  (code, headers = {}, body = "") =>
  (response) =>
    response.writeHead(code, headers).end(body);
export const TOO_MANY = status(429, { "retry-after": "0" });
export const BUSY = status(503, { "retry-after": "0" }, "<html><body>Try later</body></html>");
export const EMPTY = status(200);
export const DROPPED = (response) => {
  response.writeHead(200, { "content-length": 5000 }).write("{", () => response.destroy());
};

/**
 * A server on a free loopback port. `answer(url)` gives text, bytes, JSON, a function that writes the response, or
 * nothing for 404. `trouble(pattern, ...faults)` puts faults before the answers to the matching requests.
 */
export async function library(answer) {
  const [requests, troubles] = [[], []];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, time: Date.now() });
    const fault = troubles
      .find(({ pattern, faults }) => faults.length > 0 && pattern.test(request.url))
      ?.faults.shift();
    const reply = fault ?? (await answer(new URL(request.url, origin))) ?? status(404);
    if (typeof reply === "function") reply(response);
    else response.end(typeof reply === "string" || Buffer.isBuffer(reply) ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return {
    ...{ origin, port, requests, stop },
    paths: () => requests.map(({ path }) => path),
    trouble: (pattern, ...faults) => troubles.push({ pattern, faults }),
    troublesLeft: () => troubles.flatMap(({ faults }) => faults).length,
  };
}

export function importer(project = scratchProject()) {
  const notices = [];
  return {
    ...{ project, notices },
    run: (sources, options = {}, task = {}) =>
      importSources(
        project,
        [sources].flat(),
        { detectLanguage: false, ...options },
        { onNotice: (notice) => notices.push(notice), ...task },
      ),
    items: () => listItems(project),
    ids: () => listItems(project).map(({ id }) => id),
    text: (id) => itemText(project, id),
  };
}

export function alto(text) {
  const words = text
    .split(" ")
    .map((word, at) => `<String CONTENT="${word}" HPOS="${at * 90}" VPOS="10" WIDTH="80" HEIGHT="20"/>`);
  return `<?xml version="1.0"?><alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Layout><Page WIDTH="1000" HEIGHT="1500">
    <PrintSpace><TextBlock><TextLine>${words.join("<SP/>")}</TextLine></TextBlock></PrintSpace></Page></Layout></alto>`;
}

/** Each page is `{ image, text, canvas }`: a body, the address of its ALTO, and more for its canvas. */
export function manifest3(id, title, pages) {
  const items = pages.map(({ image, text, canvas }, at) => ({
    ...{ id: `${id}/canvas/${at + 1}`, type: "Canvas", width: 1000, height: 1500 },
    items: [
      {
        type: "AnnotationPage",
        items: [{ type: "Annotation", motivation: "painting", body: { type: "Image", ...image } }],
      },
    ],
    seeAlso: text && [
      {
        id: text,
        type: "Dataset",
        format: "application/xml",
        profile: "http://www.loc.gov/standards/alto/v3/alto.xsd",
      },
    ],
    ...canvas,
  }));
  return {
    "@context": "http://iiif.io/api/presentation/3/context.json",
    id,
    type: "Manifest",
    label: { en: [title] },
    items,
  };
}

export function manifest2(id, title, pages) {
  const canvases = pages.map(({ text, canvas }, at) => ({
    ...{ "@id": `${id}/canvas/${at + 1}`, "@type": "sc:Canvas", width: 1000, height: 1500 },
    images: [{ "@type": "oa:Annotation", resource: { "@id": `${id}/${at + 1}.jpg`, "@type": "dctypes:Image" } }],
    seeAlso: text && { "@id": text, format: "text/xml", profile: "http://www.loc.gov/standards/alto/" },
    ...canvas,
  }));
  const context = "http://iiif.io/api/presentation/2/context.json";
  return {
    "@context": context,
    "@id": id,
    "@type": "sc:Manifest",
    label: title,
    sequences: [{ "@type": "sc:Sequence", canvases }],
  };
}
