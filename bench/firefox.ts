// Drives an unchanged Firefox by WebDriver BiDi. Playwright needs a build of its own, or a newer one than Debian's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** As much of a browser as a short walk needs. */
export interface Tab {
  goto(address: string): Promise<unknown>;
  /** The expression must give JSON. */
  evaluate(expression: string): Promise<unknown>;
  press(key: string): Promise<unknown>;
  doubleClick(x: number, y: number): Promise<unknown>;
  dragDown(x: number, y: number, by: number): Promise<unknown>;
}

interface Reply {
  id?: number;
  message?: string;
  result: { context: string; result?: { value?: string } };
}

const ENTER = "\uE007";

export async function openFirefox(profile: string): Promise<Tab & { close(): Promise<unknown> }> {
  mkdirSync(profile);
  // Without names to look up, it cannot call its makers.
  writeFileSync(join(profile, "user.js"), 'user_pref("network.dns.disabled", true);');
  const flags = ["--headless", "--profile", profile, "--remote-debugging-port", "0"];
  const firefox = spawn("firefox-esr", flags, { stdio: ["ignore", "ignore", "pipe"] });
  process.once("exit", () => firefox.kill());
  const address = await new Promise<string>((resolve) =>
    firefox.stderr.on("data", (text) => /ws:\/\/\S+/.exec(text)?.map(resolve)),
  );
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  const waiting: ((reply: Reply) => void)[] = [];
  socket.addEventListener("message", ({ data }) => {
    const reply: Reply = JSON.parse(data);
    if (reply.id !== undefined) waiting[reply.id](reply);
  });
  async function send(method: string, params: object): Promise<Reply["result"]> {
    const reply = await new Promise<Reply>((resolve) =>
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
    );
    if (reply.message) throw new Error(reply.message);
    return reply.result;
  }
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.setViewport", { context, viewport: { width: 1280, height: 720 } });
  const perform = (type: string, ...actions: object[]): Promise<unknown> =>
    send("input.performActions", { context, actions: [{ type, id: type, actions }] });
  const moveTo = (x: number, y: number): object => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const down = { type: "pointerDown", button: 0 };
  const up = { type: "pointerUp", button: 0 };
  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression) {
      const asked = { expression: `JSON.stringify(${expression})`, target: { context }, awaitPromise: false };
      return JSON.parse((await send("script.evaluate", asked)).result?.value ?? "null");
    },
    press(key) {
      const value = key === "Enter" ? ENTER : key;
      return perform("key", { type: "keyDown", value }, { type: "keyUp", value });
    },
    doubleClick: (x, y) => perform("pointer", moveTo(x, y), down, up, { type: "pause", duration: 120 }, down, up),
    dragDown: (x, y, by) => perform("pointer", moveTo(x, y), down, moveTo(x, y + by / 2), moveTo(x, y + by), up),
    close() {
      socket.close();
      firefox.kill();
      return once(firefox, "exit");
    },
  };
}
