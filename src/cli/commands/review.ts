import type { Command } from "commander";
import type { ServeOptions } from "../../server/serve.ts";
import { addCommand } from "../command.ts";
import { filterOptions, modelOptions, option, wholeNumber } from "../options.ts";
import { printJson, printText } from "../output.ts";
import { tell } from "../progress.ts";

/** Inside a project, a name is a genre's, as in every other command. Elsewhere it is a folder's. */
async function whatIsMeant(name?: string, named?: string): Promise<{ folder: string; genre?: string }> {
  const { isProjectFolder, nearestProjectFolder } = await import("../../project/open.ts");
  if (named) return { folder: named, genre: name };
  if (name && isProjectFolder(name)) return { folder: name };
  try {
    return { folder: nearestProjectFolder("."), genre: name };
  } catch (noProject) {
    if (name) return { folder: name };
    throw noProject;
  }
}

const STOPPING_MS = 1500;

/** `process.exit` would end the server's threads in mid-query, which aborts noisily. The signal itself ends them cleanly. */
function stopOnSignals(close: () => Promise<void>): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.removeAllListeners(signal).once(signal, () => {
      const end = (): void => {
        // Temporary folders go on this event, which a signal does not bring.
        process.emit("exit", 0);
        process.kill(process.pid, signal === "SIGHUP" ? "SIGTERM" : signal);
      };
      setTimeout(end, STOPPING_MS);
      close().finally(end);
    });
  }
}

export function addReviewCommand(program: Command): void {
  addCommand<[string | undefined], ServeOptions & { open: boolean }>(
    program,
    {
      usage: "review [folder|genre]",
      summary: "Start the workbench in the browser, and print its address. A folder that holds no project gets one.",
      examples: ["review travel-study", "review --share --by century"],
      options: [
        option(
          "--port <n>",
          "the port; 0 takes any that is free (default: the project's last, at first 4817)",
          wholeNumber(0, 65_535),
        ),
        option(
          "--share [address]",
          "let guests review, each by their own link: on every network, at one name or address of this machine, or behind a proxy at https://NAME",
        ),
        option("--new-secret", "make the address that was printed before stop working"),
        option("--no-open", "do not open the browser"),
        ...modelOptions(),
        ...filterOptions(),
      ],
    },
    async ({ args: [name], options, task }) => {
      const { initProject, isProjectFolder } = await import("../../project/open.ts");
      const { serveWorkbench } = await import("../../server/serve.ts");
      const { folder, genre } = await whatIsMeant(name, options.project);
      if (!isProjectFolder(folder)) tell(`Made the project ${folder}.`);
      const { address, sharedAt, close } = await serveWorkbench(
        initProject(folder, options),
        { ...options, genre },
        task,
      );
      stopOnSignals(close);
      if (options.json) printJson({ address, sharedAt });
      else printText(`${address}\n`);
      if (sharedAt.length > 0)
        tell(
          `Shared at ${sharedAt.join(" and ")}${sharedAt[0].startsWith("https:") ? "" : ", unencrypted"}. Make each guest's link under Team.`,
        );
      tell("The workbench is running at that address. Keep it to yourself. Stop with Ctrl+C.");
      if (options.open && process.stdout.isTTY) await (await import("open")).default(address).catch(() => {});
    },
  );
}
