// One instance of rbc in a worker.

import { decompressed, fromBase64 } from "./compression";
import { byId, language, t } from "./player";
import type { Answers, Content, FromWorker, Passage, Request, ToWorker } from "./protocol";

declare const WORKER_SCRIPT: string;

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
/** All workers share it, so it is compiled once. */
const compiled = decompressed(fromBase64(byId("module", HTMLScriptElement).text)).then(
  async (bytes) => WebAssembly.compile(await bytes.arrayBuffer()),
);

/** What a request fails with if the user has stopped it. */
export class Stopped extends Error {}

interface Job {
  print: ((passage: Passage) => void) | undefined;
  resolve: (answer: string) => void;
  reject: (error: Error) => void;
}

export class Engine {
  #worker: Worker | undefined;
  /** The files that the worker holds. */
  #files = new Map<string, Content>();
  /** The first is running. */
  #jobs: Job[] = [];

  get isBusy(): boolean {
    return this.#jobs.length > 0;
  }

  /** rbc sees just these files. `print` takes the output as it comes. */
  async ask<R extends Request>(
    request: R,
    files: ReadonlyMap<string, Content>,
    print?: (passage: Passage) => void,
  ): Promise<Answers[R["kind"]]> {
    const names = new Set([...files.keys(), ...this.#files.keys()]);
    const changes = [...names]
      .filter((name) => files.get(name) !== this.#files.get(name))
      .map((name): [string, Content | undefined] => [name, files.get(name)]);
    this.#files = new Map(files);
    const answer = await new Promise<string>((resolve, reject) => {
      this.#jobs.push({ print, resolve, reject });
      this.#send(() => ({ changes, request }));
    });
    return JSON.parse(answer) as Answers[R["kind"]];
  }

  /** Notes a file that rbc has written itself. */
  noteFile(name: string, text: string): void {
    this.#files.set(name, text);
  }

  /** Ends the worker, which is the one way to stop it or to free its memory. All state is lost. */
  stop(reason: Error = new Stopped()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#files.clear();
    for (const job of this.#jobs.splice(0)) job.reject(reason);
  }

  #send(message: (module: WebAssembly.Module) => ToWorker): void {
    const worker = this.#worker ?? this.#start();
    compiled.then(
      (module) => worker.postMessage(message(module)),
      (error: unknown) => {
        this.stop(
          new Error(
            t("this browser cannot run rbc; try a newer one ({error})", { error: String(error) }),
          ),
        );
      },
    );
  }

  #start(): Worker {
    const worker = (this.#worker = new Worker(script));
    const take = (message: FromWorker): void => {
      if (worker !== this.#worker) return;
      if ("passage" in message) this.#jobs[0]?.print?.(JSON.parse(message.passage) as Passage);
      else if ("answer" in message) this.#jobs.shift()?.resolve(message.answer);
      else
        this.stop(
          new Error(
            t("rbc has run out of memory, or crashed ({error})", { error: message.failure }),
          ),
        );
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => take(data);
    worker.onerror = ({ message }) => take({ failure: message });
    this.#send((module) => ({ module, locale: language }));
    return worker;
  }
}
