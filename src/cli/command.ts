import type { Command, Option } from "commander";
import type { Task } from "../basics/task.ts";
import type { Runner } from "../jobs/job.ts";
import type { Project } from "../project/project.ts";
import { clearProgress, terminalTask } from "./progress.ts";

export interface GlobalOptions {
  project?: string;
  json?: boolean;
  threads?: number;
}

/** What a command's action is given. `args` holds a list for a variadic argument. */
export interface Call<Args, Options> {
  args: Args;
  options: Options & GlobalOptions & { runner?: Runner };
  task: Task;
}

interface Description {
  /** Such as "rank <genre>". */
  usage: string;
  summary: string;
  /** What follows "gleaner". */
  examples: string[];
  options?: Option[];
}

interface QueueFlags {
  redis?: string;
  wait?: number;
}

async function runnerOn(redis: string, options: QueueFlags & GlobalOptions, task: Task): Promise<Runner> {
  return (await import("../jobs/queue/queue-runner.ts")).queueRunner(redis, options, task);
}

/** Adds a command that needs no project. With `--redis`, its jobs run on the queue. */
export function addCommand<Args extends unknown[], Options = object>(
  parent: Command,
  { usage, summary, examples, options = [] }: Description,
  action: (call: Call<Args, Options>) => Promise<void>,
): Command {
  const command = parent.command(usage).description(summary);
  for (const option of options) command.addOption(option);
  command.addHelpText("after", `\nExample:\n${examples.map((example) => `  gleaner ${example}`).join("\n")}`);
  return command.action(async () => {
    const options = command.optsWithGlobals<Options & GlobalOptions & QueueFlags>();
    const task = terminalTask();
    const runner = options.redis === undefined ? undefined : await runnerOn(options.redis, options, task);
    try {
      await action({ args: command.processedArgs as Args, options: { ...options, runner }, task });
    } finally {
      clearProgress();
      await runner?.close();
    }
  });
}

/** Opens the project named by -C, or else the nearest, for as long as `use` takes. */
export async function withProject<Result>(
  options: GlobalOptions,
  use: (project: Project) => Promise<Result>,
): Promise<Result> {
  const { closing, nearestProjectFolder, openProject } = await import("../project/open.ts");
  return closing(openProject(options.project ?? nearestProjectFolder("."), options), use);
}

export function addProjectCommand<Args extends unknown[], Options = object>(
  parent: Command,
  description: Description,
  action: (call: Call<Args, Options> & { project: Project }) => Promise<void>,
): Command {
  return addCommand<Args, Options>(parent, description, (call) =>
    withProject(call.options, async (project) => {
      const takesGenre = /^\S+ <genre>/.test(description.usage);
      if (takesGenre)
        await (await import("../labels/prepare-genre.ts")).prepareGenre(project, call.args[0] as string, call.task);
      await action({ ...call, project });
    }),
  );
}

/** Adds a command that only gathers others, such as `labels`. */
export function addGroup(parent: Command, name: string, summary: string, example: string): Command {
  return parent.command(name).description(summary).addHelpText("after", `\nExample:\n  gleaner ${example}`);
}
