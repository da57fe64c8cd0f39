import { once } from "node:events";
import { Agent as HttpAgent, STATUS_CODES } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import got, { type NormalizedOptions, type Options, type PlainResponse, type Request } from "got";
import { messageOf } from "../../basics/errors.ts";
import { VERSION } from "../../basics/installation.ts";
import { publicLookup } from "./private-address.ts";
import { WebError } from "./web-error.ts";

export interface Reply {
  bytes: Buffer;
  /** Where it came from, after any redirect. */
  address: string;
}

export interface Requesting {
  privateHosts: readonly string[];
  /** Awaited before the request and before each redirect. */
  awaitTurn(url: URL): Promise<void>;
  signal?: AbortSignal;
}

const MOST_BYTES = 500_000_000;
const TIMEOUT = { lookup: 20_000, connect: 20_000, secureConnect: 20_000, socket: 120_000, request: 3_600_000 };
const ATTEMPTS: Record<string, number> = {
  ...{ 429: 6, 502: 6, 503: 6, 504: 6, 408: 3, 500: 3 },
  ...{ ECONNRESET: 6, EPIPE: 6, EAI_AGAIN: 6, ERR_HTTP_CONTENT_LENGTH_MISMATCH: 6, ERR_READING_RESPONSE_STREAM: 6 },
  ...{ ETIMEDOUT: 3, ECONNREFUSED: 3, ENETUNREACH: 3, EHOSTUNREACH: 3, ENOTFOUND: 2 },
};

/** Their open connections have all passed the check, which those of Node's shared agents need not have. */
const PUBLIC_AGENTS = { http: new HttpAgent({ keepAlive: true }), https: new HttpsAgent({ keepAlive: true }) };

/** One attempt to get an address. */
export async function request(address: string, { privateHosts, awaitTurn, signal }: Requesting): Promise<Reply> {
  let url = new URL(address);
  const beforeRequest = async (options: NormalizedOptions): Promise<void> => {
    url = new URL(options.url as URL);
    const isNamed = privateHosts.includes(url.host);
    options.dnsLookup = isNamed ? undefined : (publicLookup(url) as Options["dnsLookup"]);
    options.agent = isNamed ? {} : PUBLIC_AGENTS;
    await awaitTurn(url);
  };
  const chunks: Buffer[] = [];
  let response: PlainResponse;
  let stream: Request | undefined;
  try {
    const headers = { "user-agent": `Gleaner/${VERSION} (genre search in digitised collections)`, accept: "*/*" };
    const settings = { headers, signal, timeout: TIMEOUT, throwHttpErrors: false, retry: { limit: 0 } };
    stream = got.stream(url, { ...settings, hooks: { beforeRequest: [beforeRequest] } });
    [response] = await once(stream, "response");
    let length = 0;
    for await (const chunk of stream) {
      length += chunk.length;
      if (length > MOST_BYTES) throw new WebError("it is larger than the limit of 500 MB; download it yourself");
      chunks.push(chunk);
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw connectionFault(error as NodeJS.ErrnoException, url);
  } finally {
    // Or it would go on listening to the signal.
    stream?.destroy();
  }
  const bytes = Buffer.concat(chunks);
  if (response.statusCode >= 300) throw statusFault(response, bytes, url);
  return { bytes, address: url.href };
}

function connectionFault(error: NodeJS.ErrnoException, { host }: URL): WebError {
  const own = [error, error.cause].find((cause) => cause instanceof WebError);
  if (own) return own;
  const attempts = ATTEMPTS[error.code ?? ""];
  if (!attempts) return new WebError(`it cannot be fetched (${messageOf(error)})`);
  const message = `the connection to ${host} failed (${error.code}); check the address and your network`;
  return new WebError(message, { attempts, ailingHost: host });
}

function statusFault({ statusCode: status, headers }: PlainResponse, body: Buffer, { host }: URL): WebError {
  const attempts = ATTEMPTS[status];
  const asked = headers["retry-after"] ?? "";
  const retryAfter = /^\d+$/.test(asked)
    ? Number(asked) * 1000
    : Date.parse(asked) - (Date.parse(headers.date ?? "") || Date.now());
  const advice = attempts
    ? "; run the command again later"
    : status === 401 || status === 403
      ? "; it may not serve programs, so download the files yourself and import those"
      : "";
  return new WebError(`the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trim() + advice, {
    ...{ status, body, attempts },
    isMissing: [401, 403, 404, 410].includes(status),
    retryAfter: attempts && retryAfter >= 0 ? retryAfter : undefined,
    ailingHost: attempts > 3 ? host : undefined,
  });
}
