import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { type Server, within } from "./connection.ts";
import { BEAT_MS, beat, type Member, newMember } from "./presence.ts";

/** A coordinator's view of the server and its workers. */
export class Roster {
  readonly self: Member = newMember("coordinator");
  #workers: Member[] = [];
  #trouble?: { message: string; since: number };
  readonly #server: Server;
  readonly #patienceMs: number;
  readonly #task: Task;

  constructor(server: Server, patienceMs: number, task: Task) {
    [this.#server, this.#patienceMs, this.#task] = [server, patienceMs, task];
  }

  get threads(): number {
    return this.#workers.reduce((sum, { threads }) => sum + threads, 0);
  }

  refuse(id: string, reason: string, name = this.#workers.find((worker) => worker.id === id)?.name ?? id): void {
    if (!(id in this.self.refused)) this.#task.onNotice?.(`Refused the worker on ${name}: ${reason}`);
    this.self.refused[id] = reason;
  }

  /** Whether the server answers. Throws once work has waited too long for it, or for a worker. */
  async update(isWorkWaiting: boolean): Promise<boolean> {
    const { redis, name } = this.#server;
    const members =
      redis.status === "ready" ? await within(5 * BEAT_MS, beat(redis, this.self)).catch(() => {}) : undefined;
    if (members) this.#admit(members.filter(({ role }) => role === "worker"));
    const refusals = Object.keys(this.self.refused).length > 0 ? " that can be used" : "";
    const message = !members
      ? `The server at ${name} has stopped answering. Start it again.`
      : this.#workers.length === 0
        ? `There is no worker${refusals}. Start one on each machine with: gleaner worker --redis ${name}`
        : undefined;
    this.#endure(isWorkWaiting ? message : undefined);
    return members !== undefined;
  }

  #admit(workers: Member[]): void {
    for (const { id, name, build } of workers) {
      if (build === this.self.build) continue;
      this.refuse(
        id,
        `its version is ${build}, but the coordinator's is ${this.self.build}. Install the same on both.`,
        name,
      );
    }
    const usable = workers.filter(({ id }) => !(id in this.self.refused));
    const hasChanged = usable.length !== this.#workers.length;
    this.#workers = usable;
    if (hasChanged && usable.length > 0) {
      this.#task.onNotice?.(`Using ${counted(usable.length, "worker")} with ${counted(this.threads, "thread")}.`);
    }
  }

  #endure(message: string | undefined): void {
    if (message === undefined) this.#trouble = undefined;
    else if (message !== this.#trouble?.message) {
      this.#trouble = { message, since: performance.now() };
      this.#task.onNotice?.(message);
    } else if (performance.now() - this.#trouble.since > this.#patienceMs) {
      throw new GleanerError(
        `Gave up after ${this.#patienceMs / 1000} s. ${message}\nThen run the command again. To wait longer, add --wait SECONDS.`,
      );
    }
  }
}
