import type { Progress, Task } from "../basics/task.ts";
import type { RankingHead } from "../review/live-ranking.ts";
import { failureOf } from "./failure.ts";

/** Keeps one genre's ranking in step with its labels: one training at a time, and one more if verdicts came meanwhile. */
export class Retraining {
  /** The newest ranking. It stays in use while the next is made. */
  head?: RankingHead;
  /** Why there is no ranking for the present labels. */
  problem?: string;
  progress?: Progress;
  /** Grows whenever there is a new ranking, or a new reason why there is none. */
  turn = 0;
  readonly #rank: (task: Task) => Promise<RankingHead>;
  #running?: { state: string; ended: Promise<void> };
  #next?: { state: string; ended: Promise<void> };
  #done?: string;

  constructor(rank: (task: Task) => Promise<RankingHead>) {
    this.#rank = rank;
  }

  get isTraining(): boolean {
    return this.#running !== undefined;
  }

  /** Resolves once the ranking knows of the labels that `state` names, or of later ones. It never rejects. */
  catchUp(state: string): Promise<void> {
    if (this.#next) {
      this.#next.state = state;
      return this.#next.ended;
    }
    if (!this.#running) return this.#done === state ? Promise.resolve() : this.#start(state);
    if (this.#running.state === state) return this.#running.ended;
    const next = {
      state,
      ended: this.#running.ended.then((): Promise<void> => {
        this.#next = undefined;
        return this.#start(next.state);
      }),
    };
    this.#next = next;
    return next.ended;
  }

  /** Lets the next `catchUp` try again after a failure, whose cause may have been put right. */
  forgetFailure(): void {
    if (this.problem) this.#done = undefined;
  }

  /** Lets the next `catchUp` rank again if the ranking rests on a definition or passage that has since changed. */
  forgetUnless(startingText: string | undefined): void {
    if (!this.head?.start || this.head.start.text === startingText) return;
    this.head = this.#done = undefined;
  }

  #start(state: string): Promise<void> {
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
    };
    const ended = this.#rank({ onProgress })
      .then(
        (head) => ({ head, problem: undefined }),
        (error) => ({ head: undefined, problem: failureOf(error).message }),
      )
      .then(({ head, problem }) => {
        if (head || problem !== this.problem) this.turn++;
        this.head = head;
        this.problem = problem;
        this.#done = state;
        this.progress = this.#running = undefined;
      });
    this.#running = { state, ended };
    return ended;
  }
}
