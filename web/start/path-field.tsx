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
  onChosen?: () => void;
}

const ENTRIES_AT_ONCE = 300;

let lastFolder = "";

/** A path on the server's disk. The browser's own file dialog would give the file's content, but never its path. */
export function PathField({ label, hint, takesFolder, onChosen, ...input }: PathFieldProps): ReactNode {
  const [path, setPath] = useState("");
  const [isChoosing, setChoosing] = useState(false);
  const choose = (chosen: string): void => {
    setPath(chosen);
    setChoosing(false);
    onChosen?.();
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
  const [{ path, containing, most }, setWanted] = useState({ path: start, containing: "", most: ENTRIES_AT_ONCE });
  const setPath = (folder: string): void => setWanted({ path: folder, containing: "", most: ENTRIES_AT_ONCE });
  const { data: folder, error } = useQuery({
    queryKey: ["folder", path, containing, most],
    queryFn: () => answer(api.folder.$get({ query: { path: path || undefined, containing, most } })),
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
      <input
        type="search"
        aria-label="Part of the name"
        placeholder="Part of the name"
        value={containing}
        onChange={({ target }) => setWanted({ path, containing: target.value, most: ENTRIES_AT_ONCE })}
      />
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
        {folder && folder.more > 0 && (
          <li>
            <button type="button" onClick={() => setWanted({ path, containing, most: 2 * most })}>
              Show more of the other {whole(folder.more)}
            </button>
          </li>
        )}
        {folder?.entries.length === 0 && (
          <li className="muted">{containing ? "No name here has that in it." : "This folder is empty."}</li>
        )}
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
