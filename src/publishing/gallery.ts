import { html, raw } from "hono/html";

export interface Exhibit {
  /** The picture's file, beside the page. */
  file: string;
  name: string;
  caption: string;
  text?: string;
}

export interface Gallery {
  title: string;
  exhibits: readonly Exhibit[];
  /** The width of a picture, in CSS pixels. */
  width: number;
  links?: readonly { file: string; name: string }[];
}

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { margin: 2rem }
h1 { font: 1.6rem Georgia, serif }
main { display: flex; flex-wrap: wrap; gap: 2rem 1.5rem; align-items: start }
figure { margin: 0; width: var(--width); max-width: 100%; overflow-wrap: anywhere }
img { display: block; width: 100%; max-height: calc(1.8 * var(--width)); object-fit: cover; object-position: top; background: white; outline: 1px solid #8886 }
figcaption { margin-top: .5rem }
b { display: block; font-weight: 600 }
pre { white-space: pre-wrap; font-family: Georgia, serif }
nav { margin-bottom: 1.5rem } nav a { margin-right: 1rem }`;

/** A page of pictures, each a link to its file, that needs nothing but a browser. */
export function galleryHtml({ title, exhibits, width, links = [] }: Gallery): string {
  const figures = exhibits.map(({ file, name, caption, text }) => {
    const address = encodeURIComponent(file);
    return html`<figure><a href="${address}"><img src="${address}" alt="${name}" loading="lazy"></a>
<figcaption><b>${name}</b>${caption}${text && html`<details><summary>Text</summary><pre>${text}</pre></details>`}</figcaption></figure>\n`;
  });
  return html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${title}</title>
<style>${raw(STYLE)}</style>
<h1>${title}</h1>
<nav>${links.map(({ file, name }) => html`<a href="${file}">${name}</a>`)}</nav>
<main style="--width: ${width}px">${figures}</main></html>\n`.toString();
}
