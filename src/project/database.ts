import { createRequire } from "node:module";
import type { DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import { inSlices } from "../basics/collections.ts";

export type SqlValue = string | number | Uint8Array | null;

/** SQLite keeps a database of this name in memory, and what outgrows its cache in a file that nothing else can open. */
export const TEMPORARY = "";

const LOCK_WAIT_MS = 60_000;
const KEYS_PER_QUERY = 2000;

/** One SQLite connection, which prepares each statement once. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(path: string, options: { readOnly?: boolean } = {}) {
    const sqlite: typeof import("@photostructure/sqlite") = createRequire(import.meta.url)("@photostructure/sqlite");
    this.#connection = new sqlite.DatabaseSync(path, { timeout: LOCK_WAIT_MS, ...options });
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Returns the key of the row inserted, if any. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** The first column of the first row. */
  value<Value extends SqlValue>(sql: string, ...values: SqlValue[]): Value | undefined {
    const row = this.get<Record<string, Value>>(sql, ...values);
    return row && Object.values(row)[0];
  }

  /**
   * `expression` for every row of `from` (a FROM clause and what follows it), gathered inside SQLite. On long
   * results this is several times quicker than making an object of each row.
   */
  gather<Value>(expression: string, from: string, ...values: SqlValue[]): Value[] {
    return this.gatherColumns<Value>([expression], from, ...values)[0];
  }

  /** Like `gather`, with one list for each expression. */
  gatherColumns<Value = number>(expressions: readonly string[], from: string, ...values: SqlValue[]): Value[][] {
    const lists = expressions.map((expression, at) => `json_group_array(${expression}) AS list${at}`);
    const row = this.get(`SELECT ${lists} FROM (SELECT * FROM ${from})`, ...values) as object;
    return Object.values(row).map((list) => JSON.parse(list));
  }

  /** One row of `columns` (name to SQL) for each key that `join` finds as `wanted.value`, in the keys' order. */
  lookUp<Row>(keys: readonly number[], join: string, columns: Record<string, string>): Row[] {
    const names = Object.keys(columns);
    const lists = ["wanted.key", ...Object.values(columns)].map((sql, at) => `json_group_array(${sql}) AS list${at}`);
    const sql = `SELECT ${lists} FROM json_each(?) AS wanted CROSS JOIN ${join}`;
    const rows = new Array<Row>(keys.length);
    for (const places of inSlices(withNeighbours(keys), KEYS_PER_QUERY)) {
      const json = this.get(sql, JSON.stringify(places.map((at) => keys[at]))) as Record<string, string>;
      const [found, ...values] = Object.values(json).map((list) => JSON.parse(list));
      for (let at = 0; at < found.length; at++) {
        const row: Record<string, unknown> = {};
        for (let column = 0; column < names.length; column++) row[names[column]] = values[column][at];
        rows[places[found[at]]] = row as Row;
      }
    }
    return rows.filter(Boolean);
  }

  /** Makes a function callable from SQL. */
  define<Input extends SqlValue>(name: string, compute: (value: Input) => SqlValue): void {
    this.#connection.function(name, { deterministic: true }, compute);
  }

  /** All of `work` is stored, or none of it. A call inside another joins that one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } finally {
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
    }
  }

  /** Runs `work` in a transaction and stores none of it, to see what it would do. */
  dryRun<Result>(work: () => Result): Result {
    this.exec("BEGIN IMMEDIATE");
    try {
      return work();
    } finally {
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
    }
  }

  close(): void {
    if (!this.#connection.isOpen) return;
    try {
      // The library keeps the file open until its statements are collected, so SQLite would leave the log unmerged.
      this.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // A full disk or a read-only connection cannot merge it; the next to open the file reads the log.
    }
    this.#statements.clear();
    this.#connection.close();
  }

  #prepared(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** The places of `keys`, those of near keys together, so that each part of a table is read from its file once. */
function withNeighbours(keys: readonly number[]): number[] {
  const groups: number[][] = [];
  for (let at = 0; at < keys.length; at++) {
    const group = Math.floor(keys[at] / KEYS_PER_QUERY);
    groups[group] ??= [];
    groups[group].push(at);
  }
  return groups.flat();
}

/** Makes the library let go of closed databases now, which it otherwise does at some later garbage collection. */
export async function releaseClosedDatabases(): Promise<void> {
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([import("node:v8"), import("node:vm")]);
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  await new Promise(setImmediate);
}

const SQLITE = { READONLY: 8, IOERR: 10, CORRUPT: 11, FULL: 13, CANTOPEN: 14, NOTADB: 26 };

function sqliteCodeOf(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

/** Whether SQLite found the file itself unsound, as opposed to locked, read-only or on a full disk. */
export function isDamage(error: unknown): boolean {
  return [SQLITE.CORRUPT, SQLITE.NOTADB].includes(sqliteCodeOf(error));
}

/** Whether a write failed because the place is read-only or its disk is full. */
export function isUnwritable(error: unknown): boolean {
  return (
    [SQLITE.READONLY, SQLITE.IOERR, SQLITE.FULL, SQLITE.CANTOPEN].includes(sqliteCodeOf(error)) ||
    ["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException).code ?? "")
  );
}
