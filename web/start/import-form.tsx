import type { ReactNode } from "react";
import { counted } from "../../src/basics/wording.ts";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { useApp } from "../frame/app-context.ts";
import { Field, Form } from "../parts/form.tsx";
import { Notices, Problem, Waiting } from "../parts/states.tsx";
import { PathField } from "./path-field.tsx";

export function ImportForm({ onBegun }: { onBegun?: () => void }): ReactNode {
  const isRunning = useApp().status?.importing?.isRunning;
  const begin = useRequest(
    async ({
      source,
      catalogue,
      idColumn,
      titleColumn,
      textColumn,
      bookPerFolder,
      keepCopies,
    }: Record<string, string>) => {
      if (!source && !catalogue) throw new Error("Name a folder, a catalogue or both.");
      const json = {
        sources: [source || catalogue],
        catalogues: source && catalogue ? [catalogue] : [],
        idColumn,
        titleColumn,
        textColumn,
        bookPerFolder: Boolean(bookPerFolder),
        keepCopies: Boolean(keepCopies),
      };
      return answer(api.import.$post({ json }));
    },
    onBegun,
  );
  return (
    <Form onSubmit={begin.send}>
      <PathField
        name="source"
        label="Folder of books or pages"
        takesFolder
        hint="Text, OCR, TEI, PDF, Word, page images, tables of texts, or archives of them. The files stay where they are."
      />
      <PathField
        name="catalogue"
        label="Catalogue, if you have one"
        hint="A spreadsheet, MARC file or export from Zotero or EndNote that gives titles, authors and years. Given alone, it describes all that you have imported."
      />
      <details>
        <summary>More settings</summary>
        <div className="stack">
          <label className="check">
            <input type="checkbox" name="bookPerFolder" /> Each folder of page files is one book
          </label>
          <label className="check">
            <input type="checkbox" name="keepCopies" /> Keep copies of one text as items of their own
          </label>
          <Field label="The catalogue’s column of titles" hint="Only if Gleaner does not recognise it.">
            <input name="titleColumn" />
          </Field>
          <Field label="The table’s column of texts" hint="Only if Gleaner does not recognise it.">
            <input name="textColumn" />
          </Field>
          <Field label="The catalogue’s column that names the files" hint="Only if Gleaner does not recognise it.">
            <input name="idColumn" />
          </Field>
        </div>
      </details>
      <Problem of={begin.error} />
      <div className="actions">
        <button type="submit" className="primary" disabled={isRunning}>
          Import
        </button>
      </div>
    </Form>
  );
}

/** How far the import is, or how it ended. */
export function ImportReport(): ReactNode {
  const importing = useApp().status?.importing;
  const stop = useRequest(() => answer(api.import.$delete()));
  if (!importing) return null;
  const { isRunning, progress, summary, problem, notices, moreNotices } = importing;
  return (
    <>
      {isRunning && <Waiting on="Looking through the files" progress={progress} onStop={() => stop.send()} />}
      <Problem of={problem} />
      {summary && (
        <p role="status" className="muted">
          Read {counted(summary.read, "file")} and added {counted(summary.newItems, "item")}.
          {summary.unchanged > 0 && ` ${counted(summary.unchanged, "file")} had been read before.`}
          {summary.skipped > 0 && ` Skipped ${counted(summary.skipped, "file")}.`}
        </p>
      )}
      {notices.length > 0 && (
        <details open={notices.length < 6}>
          <summary>{counted(notices.length + moreNotices, "thing")} to know</summary>
          <Notices of={moreNotices > 0 ? [...notices, "Skipped files are listed under Sources."] : notices} />
        </details>
      )}
    </>
  );
}
