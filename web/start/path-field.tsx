import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field } from "../parts/form.tsx";
import { Problem } from "../parts/states.tsx";

interface PathFieldProps {
  name: string;
  label: string;
  hint: string;
  takesFolder?: boolean;
  required?: boolean;
}

let lastFolder = "";

/** A path on the server's disk. The browser's own file dialog would give the file's content, but never its path. */
export function PathField({ label, hint, takesFolder, ...input }: PathFieldProps): ReactNode {
  const [path, setPath] = useState("");
  const [isChoosing, setChoosing] = useState(false);
  const choose = (chosen: string): void => {
    setPath(chosen);
    setChoosing(false);
  };
  return (
    <>
      <Field
        label={label}
        hint={hint}
        action={
          <button type="button" onClick={() => setChoosing(true)}>
            Choose…
          </button>
        }
      >
        {/* Windows puts quotes around a copied path. */}
        <input
          {...input}
          value={path}
          spellCheck={false}
          onChange={({ target }) => setPath(target.value.replace(/^"(.*)"$/, "$1"))}
        />
      </Field>
      {isChoosing && (
        <Dialog title={label} onClose={() => setChoosing(false)}>
          <FolderList start={path || lastFolder} takesFolder={takesFolder} onChoose={choose} />
        </Dialog>
      )}
    </>
  );
}

function FolderList({
  start,
  takesFolder,
  onChoose,
}: {
  start: string;
  takesFolder?: boolean;
  onChoose: (path: string) => void;
}): ReactNode {
  const [path, setPath] = useState(start);
  const { data: folder, error } = useQuery({
    queryKey: ["folder", path],
    queryFn: () => answer(api.folder.$get({ query: { path: path || undefined } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const choose = (chosen: string): void => {
    lastFolder = (takesFolder ? folder?.parent : folder?.path) ?? "";
    onChoose(chosen);
  };
  return (
    <div className="stack">
      <div className="spread">
        <p className="path">{folder?.path ?? path}</p>
        <button type="button" onClick={() => setPath(folder?.parent ?? "")}>
          ↑ Up
        </button>
      </div>
      <Problem of={error} />
      <ul className="folder-list">
        {folder?.entries.map((entry) => (
          <li key={entry.path}>
            <button
              type="button"
              className="quiet"
              data-folder={entry.isFolder}
              onClick={() => (entry.isFolder ? setPath : choose)(entry.path)}
            >
              {entry.name}
            </button>
          </li>
        ))}
        {folder && folder.more > 0 && <li className="muted">and {whole(folder.more)} more</li>}
        {folder?.entries.length === 0 && <li className="muted">This folder is empty.</li>}
      </ul>
      {takesFolder && folder && (
        <div className="actions">
          <button type="button" className="primary" onClick={() => choose(folder.path)}>
            Use this folder
          </button>
        </div>
      )}
    </div>
  );
}
