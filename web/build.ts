// Usage: build.ts PAGE.html. Puts the markup, styles, scripts, examples and rbc into one file.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { deflateSync } from "node:zlib";

import { type BuildOptions, buildSync } from "esbuild";

import { translationsFor } from "./catalogue";
import type { ExampleGroup } from "./src/examples";

const MAX_BYTES = 4_000_000;

/** The licences of the bundled packages ask that their texts go with the page. */
const licences = new Set<string>();

function read(path: string): string {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2023",
    ...options,
    metafile: true,
    write: false,
  });
  for (const file of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
    if (folder) licences.add(read(`${folder}/LICENSE`));
  }
  return outputFiles.map((file) => file.text).join("");
}

/** The first sentence of a script's opening comment. */
function about(path: string): string {
  const sentence = /^# (.+?)\.\s/.exec(read(path))?.[1];
  if (!sentence) throw new Error(`${path} does not start with a sentence about it`);
  return sentence;
}

/** Marks a sentence for the catalogue. The page translates it when it shows it. */
const t = (english: string): string => english;

function examples(): unknown[] {
  const dataOf = (path: string): string[] =>
    Array.from(
      read(path).matchAll(/\bread\("(.+?)"\)/g),
      ([, name]) => `${dirname(path)}/${name ?? ""}`,
    );
  const alone = (path: string): ExampleGroup["examples"][number] => ({
    title: basename(path, ".rbc"),
    about: about(path),
    files: [path, ...dataOf(path)].map((file) => [basename(file), read(file)]),
  });
  const inFolder = (folder: string): ExampleGroup["examples"] =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".rbc"))
      .map((name) => alone(`${folder}/${name}`));
  const inBothLanguages = (folder: string, name: string): unknown => ({
    en: read(`${folder}/${name}`),
    zh: read(`${folder}/zh/${name}`),
  });
  const introduction = (name: string): unknown => ({
    ...alone(`examples/${name}`),
    files: [[name, inBothLanguages("examples", name)]],
  });
  const exercises = readdirSync("../scripts/exercise")
    .filter((name) => name !== "zh")
    .map((name) => ({
      title: name,
      about: about(`../scripts/exercise/${name}/task.rbc`),
      files: [
        [`${name}/task.rbc`, inBothLanguages("../scripts/exercise", `${name}/task.rbc`)],
        [`${name}/mine.rbc`, inBothLanguages("../scripts/exercise", `${name}/starter.rbc`)],
      ],
    }));
  return [
    { title: t("Start here"), examples: ["welcome.rbc", "my-bot.rbc"].map(introduction) },
    { title: t("Scripts"), examples: inFolder("../scripts") },
    { title: t("Exercises"), examples: exercises },
    { title: t("Tank bots"), examples: inFolder("../scripts/bots/battle") },
    { title: t("Rock-paper-scissors bots"), examples: inFolder("../scripts/bots/tournament") },
  ];
}

const script = bundle("src/main.ts", {
  define: {
    WORKER_SCRIPT: JSON.stringify(bundle("src/worker.ts")),
    BUNDLED_EXAMPLES: JSON.stringify(JSON.stringify(examples())),
  },
});
if (/<\/script|<!--/i.test(script)) throw new Error("the script would end its element");
const parts: Record<string, string> = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundle("style/main.css", { target: "esnext" }),
  translations: JSON.stringify(translationsFor("web/")).replaceAll("<", "\\u003c"),
  player: read("replay/player.html"),
  module: deflateSync(readFileSync("generated/rbc_bg.wasm"), { level: 9 }).toString("base64"),
  licences: [read("../LICENSE"), ...licences].join("\n"),
};
const page = read("page.html").replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
  const part = parts[name];
  if (part === undefined) throw new Error(`the page has no part ${name}`);
  return part;
});

const [path, bytes] = [process.argv[2], Buffer.byteLength(page)];
if (!path) throw new Error("name the page to write");
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, more than ${MAX_BYTES}`);
mkdirSync(dirname(path), { recursive: true });
writeFileSync(path, page);
console.log(`${path}: ${bytes} bytes`);
