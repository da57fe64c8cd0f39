import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serialize } from "node:v8";
import { type Job as QueuedJob, Worker } from "bullmq";
import { GleanerError, messageOf } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { jobPath, type Runner } from "../job.ts";
import { scratchFolder } from "../scratch.ts";
import { threadRunner } from "../threads.ts";
import { connect, type Server, within } from "./connection.ts";
import { unpack } from "./parcel.ts";
import { BEAT_MS, beat, isPresent, leave, type Member, newMember } from "./presence.ts";
import { type Answer, answersKey, isReadable, type Order, PREFIX, queueName } from "./protocol.ts";

/** Jobs run on threads, so this one is always free to renew its locks, and they can be short. */
const LOCKS = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 2 };
const UNCOLLECTED_SECONDS = 120;

/** Takes jobs from the queue at `address` until the task is aborted. Throws if a coordinator refuses this worker. */
export async function serveQueue(address: string, options: { threads?: number } = {}, task: Task = {}): Promise<void> {
  const { threads = availableParallelism() } = options;
  const server = await connect(address);
  const self = newMember("worker", threads);
  // Downloads are kept here, since only the coordinator may write the project.
  const runner = threadRunner(threads, {
    GLEANER_DOWNLOADS: process.env.GLEANER_DOWNLOADS || scratchFolder("downloads"),
  });
  await beat(server.redis, self);
  // One job more than there are threads, so that none waits for the network.
  const settings = { connection: server.redis, prefix: PREFIX, concurrency: threads + 1, drainDelay: 1, ...LOCKS };
  const worker = new Worker<Order>(queueName(self.build), (job) => work(job, server, self, runner), settings);
  worker.on("error", () => {});
  worker.on("failed", (job, error) => task.onNotice?.(`A job (${job?.name}) failed: ${messageOf(error)}`));
  task.onNotice?.(`Gleaner ${self.build} is serving ${server.name} with ${counted(threads, "thread")}.`);
  try {
    await stayPresent(server, self, task);
  } finally {
    await within(BEAT_MS, Promise.allSettled([leave(server.redis, self), worker.close(true)]));
    server.redis.disconnect();
    await runner.close();
  }
}

async function work(
  { id = "", name, data }: QueuedJob<Order>,
  { redis }: Server,
  self: Member,
  runner: Runner,
): Promise<void> {
  const [isWanted, input] = await Promise.all([isPresent(redis, data.coordinator), unpack(redis, data.input)]);
  // A coordinator that was killed leaves jobs behind. One that is alive sends again what gets no answer.
  if (!isWanted || input === undefined) return;
  if (!readdirSync(dirname(jobPath(""))).includes(`${name}.js`)) throw new Error("there is no such job");
  const unseen = data.paths.find((path) => !isReadable(path));
  const answer: Answer = unseen ? { id, worker: self.id, unseen } : { id, output: await runner.run({ name }, input) };
  const key = answersKey(data.coordinator);
  await Promise.all([redis.rpush(key, serialize(answer)), redis.expire(key, UNCOLLECTED_SECONDS)]);
}

async function stayPresent({ redis, name }: Server, self: Member, task: Task): Promise<void> {
  for (let wasConnected = true; !task.signal?.aborted; ) {
    const members = redis.status === "ready" ? await within(5 * BEAT_MS, beat(redis, self)).catch(() => {}) : undefined;
    const refusing = members?.find(({ refused }) => self.id in refused);
    if (refusing)
      throw new GleanerError(`The coordinator on ${refusing.name} refused this worker: ${refusing.refused[self.id]}`);
    if (wasConnected !== Boolean(members)) {
      task.onNotice?.(members ? `The server at ${name} is back.` : `The server at ${name} is gone. Waiting for it.`);
    }
    wasConnected = Boolean(members);
    await sleep(BEAT_MS, undefined, { signal: task.signal }).catch(() => {});
  }
}
