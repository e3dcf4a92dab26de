// Runs rbc off the main thread, one request after another.

import { initSync, Rbc } from "../generated/rbc.js";
import type { FromWorker, ToWorker } from "./protocol";

let rbc: Rbc | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

function take(message: ToWorker): void {
  if ("module" in message) {
    initSync({ module: message.module });
    rbc = new Rbc((passage: string) => send({ passage }));
    rbc.answer(JSON.stringify({ kind: "setLanguage", locale: message.locale }));
  } else if (rbc) {
    for (const [name, content] of message.changes) {
      rbc.setFile(name, typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
    send({ answer: rbc.answer(JSON.stringify(message.request)) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    take(data);
  } catch (error) {
    send({ failure: String(error) });
  }
});
