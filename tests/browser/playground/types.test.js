// The types that the pages declare fit the JSON that rbc really reads and writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { folderWith, rbc } from "../support.js";
import { ROOT } from "./support.js";

const BATTLE = `A 0 0 90\nB 0 60 0\nC 120 120 0\nBOT C hunter\nA SHOOT  # ${"long ".repeat(60)}\nB TURN 90; MOVE\nWAIT 90\nEND\n`;
const FILES = {
  "a.rbc": `${BATTLE}TEST t { PRINT  1 }\nINCLUDE "b.rbc"\n`,
  "b.rbc": "LET $n = 1\n",
  "bad.rbc": "PRNT 1\n",
  "bot.rbc": "$me SHOOT\nPRINT 1 / 0\n",
  "gbk.rbc": Buffer.from([0xcc, 0xb9]),
};
const [file, position] = ["a.rbc", { line: 4, character: 3 }];
const REQUESTS = [
  ...["a.rbc", "bad.rbc"].flatMap((it) => ["run", "diagnose", "format", "fixAll", "needs"].map((kind) => ({ kind, file: it }))),
  { kind: "run", file: "bot.rbc", task: file },
  { kind: "checkAnswer", input: file, output: "b.rbc" },
  { kind: "decode", file },
  { kind: "decode", file: "gbk.rbc" },
  { kind: "encode", file, encoding: "gbk" },
  { kind: "decorate", file, first: 0, last: 9 },
  { kind: "complete", file, position },
  { kind: "hover", file, position },
  { kind: "opponents" },
  { kind: "fight", opponent: "sitter" },
  { kind: "drive", way: "up" },
  { kind: "shoot", way: "left" },
  ...["stop", "wait", "cancel", "look"].map((kind) => ({ kind })),
  { kind: "enter", text: ":save saved.rbc" },
  { kind: "completeLine", before: ":he" },
];

/** Each as its type and its value. */
async function playgroundSamples() {
  const { initSync, Rbc } = await import(pathToFileURL(join(ROOT, "web/generated/rbc.js")));
  initSync({ module: readFileSync(join(ROOT, "web/generated/rbc_bg.wasm")) });
  const samples = [];
  const engine = new Rbc((passage) => samples.push(["Passage", JSON.parse(passage)]));
  for (const [name, content] of Object.entries(FILES)) engine.setFile(name, Buffer.from(content));
  for (const request of REQUESTS) {
    const answer = JSON.parse(engine.answer(JSON.stringify(request)));
    samples.push(["Request", request], [`Answers["${request.kind}"]`, answer]);
  }
  return samples;
}

function dataOfPage(words, cwd) {
  const [, json] = rbc(words, { cwd }).match(/id="(?:scenes|league)">(.*)<\/script>/);
  return JSON.parse(json, (_, value) => value?.en ?? value);
}

test("every request, answer, scene and league has its declared type", async () => {
  const cwd = folderWith(FILES);
  const from = (path) => JSON.stringify(join(ROOT, path));
  const samples = [
    ...(await playgroundSamples()),
    ["Scene[]", dataOfPage(["replay", file, "-o", "-"], cwd)],
    ["League", dataOfPage(["league", "battle", "bot.rbc", "--games", "2", "--page", "-"], cwd)],
  ];
  const kinds = REQUESTS.map(({ kind }) => `"${kind}"`).join(" | ");
  const source = [
    `import type { Answers, Passage, Request } from ${from("web/src/protocol")};`,
    `import type { Scene } from ${from("web/replay/script/scene.js")};`,
    `import type { League } from ${from("web/replay/league/data.js")};`,
    `export const isEachKindTried = (kind: Request["kind"]): ${kinds} => kind;`,
    ...samples.map(([type, value]) => `void (${JSON.stringify(value)} satisfies ${type});`),
  ];
  const folder = folderWith({ "samples.ts": source.join("\n") });
  const options = "--noEmit --strict --allowJs --skipLibCheck --target es2023 --module preserve".split(" ");
  const compiler = join(ROOT, "tests/browser/node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [compiler, ...options, "samples.ts"], { cwd: folder, encoding: "utf8" });
  for (const it of [cwd, folder]) rmSync(it, { recursive: true });
  assert.deepEqual([stdout, status], ["", 0]);
});
