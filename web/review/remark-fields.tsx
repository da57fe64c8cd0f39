import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import type { Remark } from "../../src/labels/remarks.ts";
import { boxName, boxOf } from "../../src/labels/same-region.ts";
import { parseTags } from "../../src/labels/spelling.ts";
import { useApp } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { useBeforeLeaving } from "../parts/before-leaving.ts";
import { useActions, usePending } from "./actions.ts";

/** What a note and tags are written on. */
export interface RemarkTarget {
  unit: number;
  box?: Box & { verdict?: string };
  subject: string;
  /** What the server holds for the unit and its boxes. */
  remarks: Record<string, Remark>;
}

type Texts = Record<keyof Remark, string>;

/** A note and tags. Each is saved as soon as the reader leaves it, with or without a verdict. */
export function RemarkFields({ unit, box, subject, remarks }: RemarkTarget): ReactNode {
  const { submit } = useActions();
  const known = useApp().status?.tally?.tags ?? [];
  const pending = usePending().findLast(({ remark }) => remark?.unit === unit && boxName(remark.box) === boxName(box));
  const { note = "", tags = [] } = pending?.remark ?? remarks[boxName(box)] ?? {};
  const [typed, setTyped] = useState<Texts>();
  // Leaving the field and leaving the screen can come in one moment, and must save once.
  const unsaved = useRef<Texts>(undefined);
  const texts = typed ?? { note, tags: tags.join(", ") };
  const noteField = useRef<HTMLInputElement>(null);
  const tagsField = useRef<HTMLInputElement>(null);

  const type = (changed: Partial<Texts>): void => {
    unsaved.current = { ...texts, ...changed };
    setTyped(unsaved.current);
  };
  const save = (): void => {
    if (!unsaved.current) return;
    const remark = {
      unit,
      box: box && boxOf(box),
      isOpen: box && !box.verdict,
      note: unsaved.current.note,
      tags: parseTags([unsaved.current.tags]),
    };
    unsaved.current = undefined;
    submit({ subject, units: [unit], judgements: [], remark });
    setTyped(undefined);
  };
  const leave = (event: KeyboardEvent<HTMLInputElement>): void => {
    if ((event.key === "Enter" || event.key === "Escape") && !event.nativeEvent.isComposing) event.currentTarget.blur();
  };
  useBeforeLeaving(save);
  useKeys({ c: () => noteField.current?.focus(), g: () => tagsField.current?.focus() });
  const earlierTags = texts.tags.replace(/[^,]*$/, "");
  return (
    <>
      <label className="note">
        <input
          ref={noteField}
          aria-label="Note"
          placeholder={box ? "Note on this box" : "Note"}
          maxLength={20_000}
          value={texts.note}
          onChange={({ target }) => type({ note: target.value })}
          onKeyDown={leave}
          onBlur={save}
        />
        <kbd aria-hidden>C</kbd>
      </label>
      <label className="note tags">
        <input
          ref={tagsField}
          aria-label="Tags"
          placeholder="Tags"
          title="Such as a sub-genre, or the reason for a no. Put commas between them."
          list="known-tags"
          autoComplete="off"
          maxLength={200}
          value={texts.tags}
          onChange={({ target }) => type({ tags: target.value })}
          onKeyDown={leave}
          onBlur={save}
        />
        <kbd aria-hidden>G</kbd>
      </label>
      <datalist id="known-tags">
        {known.map(({ tag }) => (
          <option key={tag} value={`${earlierTags} ${tag}`.trim()} />
        ))}
      </datalist>
    </>
  );
}
