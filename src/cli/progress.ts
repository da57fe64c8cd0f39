import type { Progress, Task } from "../basics/task.ts";

/** A terminal's line is redrawn; a log gets a new line now and then. Quick work shows nothing. */
const INTERVAL_MS = { terminal: 200, log: 10_000 };

let isLineDrawn = false;

export function clearProgress(): void {
  if (isLineDrawn) process.stderr.write("\r\x1b[K");
  isLineDrawn = false;
}

/** Text from files could otherwise move the cursor or recolour the terminal. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\n\t\f])\p{Cc}/gu, " ");
}

/** Writes a message to standard error. */
export function tell(message: string): void {
  clearProgress();
  process.stderr.write(`${withoutControls(message)}\n`);
}

function describeProgress({ step, done, total }: Progress, msPerUnit: number): string {
  if (!total) return `${step}: ${done}`;
  const seconds = Math.ceil(((total - done) * msPerUnit) / 1000);
  const minutes = Math.round(seconds / 60);
  const left = seconds < 90 ? `${seconds} s` : minutes < 90 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
  return `${step}: ${Math.floor((100 * done) / total)}%${Number.isFinite(seconds) ? `, ${left} left` : ""}`;
}

export function terminalTask(): Task {
  const interval = process.stderr.isTTY ? INTERVAL_MS.terminal : INTERVAL_MS.log;
  let began: (Progress & { time: number }) | undefined;
  let shown = performance.now();
  return {
    onNotice: tell,
    onProgress(progress: Progress): void {
      const now = performance.now();
      if (began?.step !== progress.step || progress.done < began.done) began = { ...progress, time: now };
      if (now - shown < interval) return;
      shown = now;
      const line = describeProgress(progress, (now - began.time) / (progress.done - began.done));
      isLineDrawn = process.stderr.isTTY === true;
      process.stderr.write(isLineDrawn ? `\r\x1b[K${line}` : `${line}\n`);
    },
  };
}
