import { useSyncExternalStore } from "react";

/** A value that outlasts a reload, and that components can watch. */
export class Stored<Value> {
  readonly #storage: Storage;
  readonly #name: string;
  readonly #watchers = new Set<() => void>();
  #value: Value;

  constructor(storage: Storage, name: string, initial: Value) {
    this.#storage = storage;
    this.#name = `gleaner.${name}`;
    this.#value = JSON.parse(storage.getItem(this.#name) ?? "null") ?? initial;
  }

  get = (): Value => this.#value;

  set(value: Value): void {
    this.#value = value;
    this.#storage.setItem(this.#name, JSON.stringify(value));
    for (const watcher of this.#watchers) watcher();
  }

  watch = (watcher: () => void): (() => void) => {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  };
}

export function useStored<Value>(stored: Stored<Value>): Value {
  return useSyncExternalStore(stored.watch, stored.get);
}
