import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { serveQueue } from "./worker.ts";

test("a worker refuses Redis 4 before it says that it is serving", async () => {
  const info = "# Server\r\nredis_version:4.0.14\r\nloading:0\r\n";
  const server = createServer((socket) =>
    socket
      .on("error", () => {})
      .on("data", (commands) => {
        for (const [, name] of String(commands).matchAll(/\*\d+\r\n\$\d+\r\n(\w+)/g)) {
          socket.write(/info/i.test(name) ? `$${info.length}\r\n${info}\r\n` : `-ERR unknown command '${name}'\r\n`);
        }
      }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const notices = [];
  const serving = serveQueue(
    `redis://127.0.0.1:${server.address().port}`,
    {},
    { onNotice: (notice) => notices.push(notice) },
  );
  await expect(serving).rejects.toThrow("is Redis 4.0.14, and the queue needs version 5");
  expect(notices).toEqual([]);
});
