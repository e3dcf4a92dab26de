// The user's files. Each is stored under its own key, so two tabs can work on two files.

import { notify } from "./notice";
import { t } from "./player";
import { browserStore, LONGEST_KEPT } from "./storage";

const KEY = "file/";

const NOTES_KEY = "notes/";
/** It holds the latest renaming, by which other tabs tell it from a deletion. */
const RENAMING_KEY = "renaming";

export type NamedText = [name: string, text: string];

/** What is kept about a file besides its text. */
export interface Notes {
  /** The task or the answer that it runs with. It is empty if the user has chosen none. */
  partner?: string;
  /** The partner was chosen while the file was a task. */
  isPartnerAnswer?: boolean;
  /** How it was written on the disk. */
  disk?: DiskFormat;
}

export interface DiskFormat {
  encoding: string;
  hasMark: boolean;
  lineEnd: string;
}

export type NewFile = [name: string, text: string, notes?: Notes];

/** Whoever shows a file. */
export interface Viewer {
  readonly file: string;
  followRenaming: (name: string) => void;
}

/** Names may have folders, as in `hunt/task.rbc`. */
export function isFileName(name: string): boolean {
  const isPart = (part: string): boolean => /^[^\p{C}\\]+$/u.test(part) && !/^\.\.?$/.test(part);
  return name.length <= 200 && name === name.trim() && name.split("/").every(isPart);
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export class Files {
  viewer: Viewer | undefined;
  readonly #texts = new Map<string, string>();
  readonly #notes = new Map<string, Notes>();
  /** Those that a reload would lose. */
  readonly #unkept = new Set<string>();
  /** By file, the notice that another tab has deleted it. */
  readonly #deletions = new Map<string, HTMLElement>();
  readonly #listeners: (() => void)[] = [];

  constructor() {
    for (const key of browserStore.keys()) this.#load(key);
    browserStore.watch((key, value) => this.#followOtherTab(key, value));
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

  notesOn(name: string): Notes {
    return this.#notes.get(name) ?? {};
  }

  note(name: string, notes: Notes): void {
    this.#notes.set(name, { ...this.notesOn(name), ...notes });
    browserStore.set(NOTES_KEY + name, JSON.stringify(this.notesOn(name)));
  }

  set(name: string, text: string): void {
    this.#texts.set(name, text);
    this.#deletions.get(name)?.remove();
    if (browserStore.set(KEY + name, text)) {
      this.#unkept.delete(name);
      // Another tab may have deleted the file with its notes.
      if (this.#notes.has(name) && !browserStore.get(NOTES_KEY + name)) this.note(name, {});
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
    this.#notes.delete(name);
    for (const key of [KEY, NOTES_KEY]) browserStore.remove(key + name);
    this.#tell();
  }

  /** Tells whether it could. The old name goes first, since the storage may have no room for both. */
  rename(old: string, name: string): boolean {
    const [text, stored] = [this.#texts.get(old) ?? "", browserStore.get(KEY + old)];
    const announce = (...names: string[]): boolean =>
      browserStore.set(RENAMING_KEY, JSON.stringify([...names, Date.now()]));
    announce(old, name);
    browserStore.remove(KEY + old);
    if (stored !== undefined && !browserStore.set(KEY + name, stored)) {
      // The text gets its room back before anything else can take it.
      this.set(old, text);
      announce(name, old);
      notify(t("{old} keeps its name, because this browser's storage is full.", { old }));
      return false;
    }
    this.note(name, this.notesOn(old));
    for (const [other, { partner }] of this.#notes) {
      if (partner === old) this.note(other, { partner: name });
    }
    this.set(name, text);
    if (this.viewer?.file === old) this.viewer.followRenaming(name);
    this.remove(old);
    return true;
  }

  /**
   * Adds files and replaces none, and gives the name that the first one has got. Files that may
   * name each other move into a folder together.
   */
  add(files: NewFile[]): string {
    for (let copy = 1; ; copy += 1) {
      const renamed = (name: string): string => {
        if (copy === 1) return name;
        return files.length > 1
          ? `copy-${copy}/${name}`
          : name.replace(/(\.[^./]*)?$/, `-${copy}$&`);
      };
      if (files.some(([name, text]) => (this.#texts.get(renamed(name)) ?? text) !== text)) continue;
      for (const [name, text, notes] of files) {
        const hasPartner = files.some(([other]) => other === notes?.partner);
        if (notes) this.note(renamed(name), notes);
        if (hasPartner) this.note(renamed(name), { partner: renamed(notes?.partner ?? "") });
        this.set(renamed(name), text);
      }
      return renamed(files[0]?.[0] ?? "");
    }
  }

  #load(key: string): void {
    const value = browserStore.get(key);
    if (key.startsWith(NOTES_KEY)) {
      this.#notes.set(key.slice(NOTES_KEY.length), JSON.parse(value ?? "{}") as Notes);
    }
    const name = key.slice(KEY.length);
    if (!key.startsWith(KEY) || this.#unkept.has(name)) return;
    if (value === undefined) this.#texts.delete(name);
    else this.#texts.set(name, value);
    this.#tell();
  }

  /** The file on show stays on show, whatever the other tab does to it. */
  #followOtherTab(key: string, value: string | undefined): void {
    const file = this.viewer?.file ?? "";
    const text = this.#texts.get(file) ?? "";
    if (key === RENAMING_KEY) {
      const [old, name] = JSON.parse(value ?? "[]") as string[];
      if (old !== file || name === undefined) return;
      this.#texts.set(name, text);
      this.viewer?.followRenaming(name);
      this.#load(KEY + old);
      notify(t("{old} was renamed to {name} in another tab.", { old, name }));
    } else if (key !== KEY + file) {
      if (key !== NOTES_KEY + file || value !== undefined) this.#load(key);
    } else if (browserStore.get(key) === undefined) {
      if (value !== undefined) return;
      const keep = (): void => this.set(file, this.#texts.get(file) ?? text);
      const notice = notify(
        t("{file} was deleted in another tab. It is lost unless you keep or edit it here.", {
          file,
        }),
        [t("Keep it"), keep],
      );
      this.#deletions.set(file, notice);
    } else {
      if (browserStore.get(key) !== text) notify(t("{file} was changed in another tab.", { file }));
      this.#load(key);
    }
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
