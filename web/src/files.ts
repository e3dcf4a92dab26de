// The user's files. Each is stored under its own key, so two tabs can work on two files.

import { notify } from "./notice";
import { t } from "./player";
import { browserStore, LONGEST_KEPT } from "./storage";

const KEY = "file/";

export type NamedText = [name: string, text: string];

/** Names may have folders, as in `hunt/task.rbc`. */
export function isFileName(name: string): boolean {
  const isPart = (part: string): boolean => /^[^\p{C}\\]+$/u.test(part) && !/^\.\.?$/.test(part);
  return name.length <= 200 && name === name.trim() && name.split("/").every(isPart);
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export class Files {
  readonly #texts = new Map<string, string>();
  /** Those that a reload would lose. */
  readonly #unkept = new Set<string>();
  readonly #listeners: (() => void)[] = [];

  constructor() {
    for (const key of browserStore.keys()) this.#load(key);
    browserStore.watch((key) => this.#load(key));
    addEventListener("beforeunload", (event) => {
      if (this.#unkept.size > 0) event.preventDefault();
    });
  }

  get all(): ReadonlyMap<string, string> {
    return this.#texts;
  }

  get names(): string[] {
    return [...this.#texts.keys()].sort();
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  set(name: string, text: string): void {
    this.#texts.set(name, text);
    if (browserStore.set(KEY + name, text)) {
      this.#unkept.delete(name);
    } else if (!this.#unkept.has(name)) {
      this.#unkept.add(name);

      notify(
        text.length > LONGEST_KEPT
          ? t(
              "This browser cannot keep {name} after a reload. It is too long. Use File, Save to disk.",
              { name },
            )
          : t(
              "This browser cannot keep {name} after a reload. Its storage is full or off. Use File, Save to disk.",
              { name },
            ),
      );
    }
    this.#tell();
  }

  remove(name: string): void {
    this.#texts.delete(name);
    this.#unkept.delete(name);
    browserStore.remove(KEY + name);
    this.#tell();
  }

  /** Tells whether it could. The old name goes first, since the storage may have no room for both. */
  rename(old: string, name: string): boolean {
    const [text, stored] = [this.#texts.get(old) ?? "", browserStore.get(KEY + old)];
    browserStore.remove(KEY + old);
    if (stored !== undefined && !browserStore.set(KEY + name, stored)) {
      browserStore.set(KEY + old, stored);
      notify(t("{old} keeps its name, because this browser's storage is full.", { old }));
      return false;
    }
    this.set(name, text);
    this.remove(old);
    return true;
  }

  /**
   * Adds files and replaces none, and gives the name that the first one has got. Files that may
   * name each other move into a folder together.
   */
  add(files: NamedText[]): string {
    for (let copy = 1; ; copy += 1) {
      const renamed = files.map(([name, text]): NamedText => {
        if (copy === 1) return [name, text];
        if (files.length > 1) return [`copy-${copy}/${name}`, text];
        return [name.replace(/(\.[^./]*)?$/, `-${copy}$&`), text];
      });
      if (renamed.every(([name, text]) => (this.#texts.get(name) ?? text) === text)) {
        for (const [name, text] of renamed) this.set(name, text);
        return renamed[0]?.[0] ?? "";
      }
    }
  }

  #load(key: string): void {
    const [name, text] = [key.slice(KEY.length), browserStore.get(key)];
    if (!key.startsWith(KEY) || this.#unkept.has(name)) return;
    if (text === undefined) this.#texts.delete(name);
    else this.#texts.set(name, text);
    this.#tell();
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
