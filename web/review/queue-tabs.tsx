import { type ReactNode, useState } from "react";
import { counted } from "../../src/basics/wording.ts";
import { whole } from "../../src/publishing/figures.ts";
import type { QueueName } from "../../src/review/queues.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { useKeys } from "../frame/keys.ts";
import { addressOf, go, Link } from "../frame/route.tsx";
import { Dialog } from "../parts/dialog.tsx";

export const QUEUE_NAMES: Record<QueueName, string> = {
  model: "Candidates",
  search: "Catalogue search",
  sample: "Random sample",
  second: "Second opinion",
  conflicts: "Conflicts",
  unsure: "Unsure",
  doubts: "Doubted labels",
};

/** `left` is how many the open queue holds. */
export function QueueTabs({ queue, left }: { queue?: QueueName; left?: number }): ReactNode {
  const { pulse, isConnected } = useApp();
  const genre = useGenre();
  const [isDefining, setDefining] = useState(false);
  const { awaiting, second, conflict, unsure, found, read } = pulse?.tally ?? {};
  const counts: Partial<Record<QueueName, number>> = { sample: awaiting, second, conflicts: conflict, unsure };
  if (queue === "search") counts.search = left;
  const lasting = ["model", "search", "sample", queue];
  const shown = (Object.keys(QUEUE_NAMES) as QueueName[]).filter((name) => lasting.includes(name) || counts[name]);
  const addressFor = (name: QueueName): string => addressOf("review", { queue: name });
  useKeys({
    q: () => go(addressFor(shown[(shown.indexOf(queue as QueueName) + 1) % shown.length])),
    d: () => setDefining(true),
  });
  return (
    <div className="queue-tabs">
      <nav aria-label="Queues">
        {shown.map((name) => (
          <Link key={name} to={addressFor(name)} aria-current={name === queue ? "page" : undefined}>
            {QUEUE_NAMES[name]}{" "}
            {Boolean(counts[name]) && <span className="count">{whole(counts[name] as number)}</span>}
          </Link>
        ))}
      </nav>
      <span className="learning" data-on={Boolean(isConnected && pulse?.model.isTraining && found)}>
        Learning
      </span>
      {read !== undefined && (
        <span className="tally">
          <strong>{whole(found ?? 0)}</strong> found in {genre.noun === "page" ? counted(read, "page") : whole(read)}{" "}
          judged
        </span>
      )}
      <button type="button" className="quiet" onClick={() => setDefining(true)}>
        Definition <kbd>D</kbd>
      </button>
      {isDefining && (
        <Dialog title={`What counts as ${genre.name}`} onClose={() => setDefining(false)}>
          <p className="prose">
            {genre.definition || "Nobody has written a definition yet. The owner can add one under Project."}
          </p>
        </Dialog>
      )}
    </div>
  );
}
