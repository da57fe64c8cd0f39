import { type ReactNode, useState } from "react";
import { messageOf } from "../../src/basics/errors.ts";
import type { Verdict } from "../../src/labels/label.ts";
import { boxName } from "../../src/labels/same-region.ts";
import { parsePageRange } from "../../src/labels/spelling.ts";
import type { Judgement } from "../api/outbox.ts";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form } from "../parts/form.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { Problem } from "../parts/states.tsx";
import { LastAction } from "./last-action.tsx";
import type { RemarkTarget } from "./remark-fields.tsx";
import { RemarkFields } from "./remark-fields.tsx";

export type Answer = Pick<Judgement, "pageRange" | "lookAlike"> & { verdict: Verdict };

interface VerdictBarProps {
  of: "book" | "page";
  /** Absent while there is nothing on the screen to judge. */
  onJudge?: (answer: Answer) => void;
  target?: RemarkTarget;
  /** Takes the place of Undo while something is begun but not stored. */
  onDiscard?: () => void;
  /** Takes the place of asking for pages, while a passage is selected. */
  onPartly?: () => void;
  /** Further buttons. */
  children?: ReactNode;
}

export function VerdictBar({ of, onJudge, target, onDiscard, onPartly, children }: VerdictBarProps): ReactNode {
  const [isAskingPages, setAskingPages] = useState(false);
  const judge = (answer: Answer): void => {
    onJudge?.(answer);
    setAskingPages(false);
  };
  const button = (verdict: Verdict, onPress: () => void = () => judge({ verdict })): ReactNode => (
    <KeyButton name={verdict[0]} verdict={verdict} onPress={onJudge && onPress}>
      {VERDICT_NAMES[verdict]}
    </KeyButton>
  );
  return (
    <section className="verdict-bar" aria-label="Verdict">
      {button("yes")}
      {of === "book" && button("partly", onPartly ?? (() => setAskingPages(true)))}
      {button("no")}
      {of === "page" && (
        <KeyButton name="l" verdict="no" onPress={onJudge && (() => judge({ verdict: "no", lookAlike: true }))}>
          Look-alike
        </KeyButton>
      )}
      {button("unsure")}
      {children}
      {target && <RemarkFields key={`${target.unit} ${boxName(target.box)}`} {...target} />}
      <LastAction onDiscard={onDiscard} />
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
          hint="Such as 12-40, 55. Leave it empty if you do not know. To mark the very words, select them in the reader (R) first."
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
