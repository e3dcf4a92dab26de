// What the page asks rbc, and what it answers. The browser tests check these types against
// what `src/playground` reads and writes.

/** Both count from 0, and `character` counts UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface Diagnostic {
  range: Range;
  isError: boolean;
  code: string;
  message: string;
  help: string | null;
  fix: { title: string; edits: TextEdit[]; isSafe: boolean } | null;
}

export interface Diagnosis {
  diagnostics: Diagnostic[];
  role: "script" | "bot" | "task";
  /** For a bot the tasks that it may answer, and for a task the bots. */
  partners: string[];
}

/** A stretch of output. One with a `place` is a diagnostic about that file and line. */
export interface Passage {
  pieces: { text: string; styles: string[] }[];
  place: [string, number] | null;
}

export interface Battle {
  label: string;
  /** Compressed, as in a league's page. */
  scene: string;
}

export interface RunResult {
  summary: string;
  isFine: boolean;
  /** The tests, or a bot's opponents. */
  points: { isFine: boolean; name: string; detail: string }[];
  battles: Battle[];
  /** An index into the battles: the first that went wrong. */
  firstShown: number;
}

export interface Reading {
  encoding: string;
  language: string;
  sample: string;
}

export interface Accesses {
  read: string[];
  written: { name: string; text: string; isPage: boolean }[];
}

export type Way = "right" | "up" | "left" | "down";
export type Rewrite = { edits: TextEdit[] } | { reason: string };

/** What changes the state of the prompt. */
export type Entry =
  | { kind: "enter"; text: string }
  | { kind: "fight"; opponent: string }
  | { kind: "drive" | "shoot"; way: Way }
  | { kind: "stop" | "wait" | "cancel" };

export type Request =
  | { kind: "run"; file: string; task?: string }
  | { kind: "checkAnswer"; input: string; output?: string }
  | { kind: "decode"; file: string; encoding?: string }
  | { kind: "encode"; file: string; encoding: string }
  | { kind: "diagnose" | "format" | "fixAll" | "needs"; file: string }
  | { kind: "decorate"; file: string; first: number; last: number }
  | { kind: "complete" | "hover"; file: string; position: Position }
  | { kind: "opponents" | "look" }
  | { kind: "completeLine"; before: string }
  | Entry;

/** By the kind of request. */
export interface Answers extends Record<Entry["kind"], Accesses> {
  run: RunResult;
  checkAnswer: RunResult;
  /** As Base64, unless the encoding lacks a character. */
  encode: string | null;
  decode: { text: string; encoding: string } | { reason: string; readings: Reading[] };
  diagnose: Diagnosis;
  format: Rewrite;
  fixAll: Rewrite;
  needs: string[];
  decorate: { colours: [Range, string][]; hints: [Position, string][] };
  complete: {
    range: Range;
    offers: { label: string; text: string; detail: string | null }[];
  };
  hover: { range: Range; code: string; text: string; example: string } | null;
  opponents: { builtIn: string[]; own: string[] };
  look: { prompt: string; scene: string | null; canSteer: boolean; standing: string[] };
  completeLine: { kept: string; choices: string[] };
}

export type Content = string | Uint8Array;

/** A worker first gets the module. A change without content removes the file. */
export type ToWorker =
  | { module: WebAssembly.Module; locale: string }
  | { changes: [string, Content | undefined][]; request: Request };

/** `passage` and `answer` are JSON. */
export type FromWorker = { passage: string } | { answer: string } | { failure: string };
