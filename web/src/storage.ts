// What the browser keeps. It may refuse to keep anything, or be full.

/** Every later release must read what is stored under it. */
const PREFIX = "rbc/1/";
/** In characters. A browser keeps about five million in all. */
export const LONGEST_KEPT = 1_000_000;

export class Store {
  readonly #storage: () => Storage;

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  keys(): string[] {
    const keys = this.#attempt((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  get(key: string): string | undefined {
    return this.#attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined;
  }

  /** Tells whether the text is kept. If not, the one before stays. */
  set(key: string, text: string): boolean {
    const write = (storage: Storage): boolean => (storage.setItem(PREFIX + key, text), true);
    return text.length <= LONGEST_KEPT && (this.#attempt(write) ?? false);
  }

  remove(key: string): void {
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
  }

  /** Calls `listener` when another tab has changed a key. */
  watch(listener: (key: string, value: string | undefined) => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), newValue ?? undefined);
    });
  }

  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.#storage());
    } catch {
      return undefined;
    }
  }
}

export const browserStore = new Store(() => localStorage);
/** It lasts over a reload, and ends with its tab. */
export const tabStore = new Store(() => sessionStorage);
