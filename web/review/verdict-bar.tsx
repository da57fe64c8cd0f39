import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../src/basics/errors.ts";
import type { Verdict } from "../../src/labels/label.ts";
import { parsePageRange } from "../../src/labels/spelling.ts";
import type { Judgement } from "../api/outbox.ts";
import { useKeys } from "../frame/keys.ts";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form } from "../parts/form.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { Problem } from "../parts/states.tsx";
import { arrival } from "./actions.ts";
import { LastAction } from "./last-action.tsx";

export type Opinion = Pick<Judgement, "note" | "pageRange" | "lookAlike"> & { verdict: Verdict };

interface VerdictBarProps {
  of: "book" | "page";
  /** Absent while there is nothing on the screen to judge. */
  onJudge?: (opinion: Opinion) => void;
  /** Further buttons. */
  children?: ReactNode;
}

export function VerdictBar({ of, onJudge, children }: VerdictBarProps): ReactNode {
  const note = useRef<HTMLInputElement>(null);
  const [isAskingPages, setAskingPages] = useState(false);
  const judge = (opinion: Opinion): void => {
    const field = note.current as HTMLInputElement;
    onJudge?.({ ...opinion, note: field.value || undefined });
    field.value = "";
    field.blur();
    setAskingPages(false);
  };
  const button = (verdict: Verdict, onPress: () => void = () => judge({ verdict })): ReactNode => (
    <KeyButton name={verdict[0]} verdict={verdict} onPress={onJudge && onPress}>
      {VERDICT_NAMES[verdict]}
    </KeyButton>
  );
  const leaveNote = (event: KeyboardEvent<HTMLInputElement>): void => {
    if ((event.key === "Enter" || event.key === "Escape") && !event.nativeEvent.isComposing) event.currentTarget.blur();
  };
  useKeys({ c: () => note.current?.focus() });
  return (
    <section className="verdict-bar" aria-label="Verdict">
      {button("yes")}
      {of === "book" && button("partly", () => setAskingPages(true))}
      {button("no")}
      {of === "page" && (
        <KeyButton name="l" verdict="no" onPress={onJudge && (() => judge({ verdict: "no", lookAlike: true }))}>
          Look-alike
        </KeyButton>
      )}
      {button("unsure")}
      {children}
      <label className="note">
        <input
          ref={note}
          aria-label="Note"
          placeholder="Note"
          maxLength={20_000}
          defaultValue={arrival().note}
          onKeyDown={leaveNote}
        />
        <kbd aria-hidden>C</kbd>
      </label>
      <LastAction />
      {isAskingPages && (
        <PagesDialog
          onClose={() => setAskingPages(false)}
          onGiven={(pageRange) => judge({ verdict: "partly", pageRange })}
        />
      )}
    </section>
  );
}

function PagesDialog({ onGiven, onClose }: { onGiven: (range?: string) => void; onClose: () => void }): ReactNode {
  const [problem, setProblem] = useState<string>();
  const submit = ({ pages }: Record<string, string>): void => {
    try {
      onGiven(/^(all)?$/i.test(pages) ? pages || undefined : parsePageRange(pages));
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <Dialog title="Partly" onClose={onClose}>
      <Form onSubmit={submit}>
        <Field
          label="On which pages?"
          hint="Such as 12-40, 55. Leave it empty if you do not know."
          action={
            <button type="submit" className="primary">
              Save <kbd>Enter</kbd>
            </button>
          }
        >
          <input name="pages" autoComplete="off" />
        </Field>
        <Problem of={problem} />
      </Form>
    </Dialog>
  );
}
