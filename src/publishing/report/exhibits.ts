import type { PlotOptions } from "@observablehq/plot";
import { html, raw } from "hono/html";
import { type Cell, csvText } from "../../formats/table/spreadsheet-text.ts";
import { type Format, whole } from "../figures.ts";
import { plotToSvg } from "../plots/svg.ts";

/** Markup in which every value has been escaped. */
export type Markup = ReturnType<typeof html>;

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => string | Markup;
  /** Text is set flush left; everything else is a number. */
  isText?: boolean;
}

const MOST_ROWS_OPEN = 24;
const MEDIA_TYPES = { csv: "text/csv", svg: "image/svg+xml" };

export function withInterval(format: Format, value: number | null, low: number | null, high: number | null): Markup {
  if (low === null) return html`${format(value)}`;
  // A dash before an interval would be read as a minus.
  return html`${value !== null && `${format(value)} `}<small>${format(low)}–${format(high)}</small>`;
}

/** Sets and numbers a report's figures and tables, and keeps each as a file too. */
export class Exhibits {
  readonly files: Record<string, string> = {};
  #figures = 0;
  #tables = 0;

  figure(name: string, caption: string, definition: PlotOptions): Markup {
    const svg = plotToSvg(definition);
    return html`<figure>${raw(svg)}<figcaption><b>Figure ${++this.#figures}.</b> ${caption} ${this.#link(name, "svg", svg)}</figcaption></figure>`;
  }

  /** The CSV file has the rows' `fields`, unrounded. */
  table<Row extends object>(
    name: string,
    caption: string,
    rows: readonly Row[],
    columns: Column<Row>[],
    fields: string[] = Object.keys(rows[0]),
    mostOpen: number = MOST_ROWS_OPEN,
  ): Markup {
    const kind = ({ isText }: Column<Row>): string => (isText ? "text" : "number");
    const head = columns.map((column) => html`<th scope="col" class="${kind(column)}">${column.heading}</th>`);
    const body = rows.map(
      (row) => html`<tr>${columns.map((column) => html`<td class="${kind(column)}">${column.cell(row)}</td>`)}</tr>`,
    );
    const table = html`<div class="wide"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
    const shown =
      rows.length > mostOpen
        ? html`<details><summary>Show ${whole(rows.length)} rows</summary>${table}</details>`
        : table;
    const link = this.#link(name, "csv", csvText(rows as readonly Record<string, Cell>[], fields));
    return html`<figure><figcaption><b>Table ${++this.#tables}.</b> ${caption} ${link}</figcaption>${shown}</figure>`;
  }

  #link(name: string, extension: keyof typeof MEDIA_TYPES, content: string): Markup {
    // Without the mark, Excel reads UTF-8 as a Windows code page.
    const file = extension === "csv" && /[^\n -~]/.test(content) ? `\uFEFF${content}` : content;
    this.files[`${name}.${extension}`] = file;
    const address = `data:${MEDIA_TYPES[extension]};base64,${Buffer.from(file).toString("base64")}`;
    return html`<a class="save" download="${name}.${extension}" href="${address}">Save ${extension.toUpperCase()}</a>`;
  }
}

export function section(heading: string, notes: readonly string[], ...parts: (Markup | false)[]): Markup {
  return html`<section><h2>${heading}</h2>${parts}${notes.map((note) => html`<p class="note">${note}</p>`)}</section>`;
}

export function stratumColumn(by: string | undefined): Column<{ stratum: string }>[] {
  return by === undefined ? [] : [{ heading: by, cell: ({ stratum }) => stratum, isText: true }];
}

export function warning(text: string | undefined): Markup | false {
  return text !== undefined && html`<p class="warning" role="note">${text}</p>`;
}
