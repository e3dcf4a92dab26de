// Builds the extension in `target/vscode`, and packs it as `target/dist/rbc.vsix`.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

import { createVSIX } from "@vscode/vsce";
import { buildSync } from "esbuild";
import { po } from "gettext-parser";

import { grammars } from "./src/grammar";

const target = resolve(__dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
const built = join(target, "vscode");

/** The licences of the packages that these files belong to. */
function licences(files: string[]): string {
  const packages = new Set(
    files.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const texts = [...packages].map((folder) => {
    const name = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file)) ?? "LICENSE";
    return `==== ${basename(folder)} ====\n\n${readFileSync(join(folder, name), "utf8")}`;
  });
  return texts.join("\n");
}

rmSync(built, { recursive: true, force: true });
const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outdir: built,
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
writeFileSync(join(built, "ThirdPartyNotices.txt"), licences(Object.keys(metafile.inputs)));
for (const grammar of grammars) {
  writeFileSync(join(built, `${grammar.scopeName}.json`), JSON.stringify(grammar, null, 2));
}
for (const file of [
  "package.json",
  "package.nls.json",
  "language-configuration.json",
  "README.md",
  "../../LICENSE",
]) {
  copyFileSync(file, join(built, basename(file)));
}
const catalogue = po.parse(readFileSync("../../src/language/zh_CN.po")).translations[""] ?? {};
const own = Object.values(catalogue).filter(({ comments }) =>
  comments?.reference?.includes("editors/vscode/"),
);
const chinese = Object.fromEntries(own.map(({ msgid, msgstr }) => [msgid, msgstr[0]]));
const manifest = JSON.parse(readFileSync("package.nls.json", "utf8")) as Record<string, string>;
const chineseManifest = Object.entries(manifest).map(([key, english]) => [key, chinese[english]]);
writeFileSync(
  join(built, "package.nls.zh-cn.json"),
  JSON.stringify(Object.fromEntries(chineseManifest)),
);
mkdirSync(join(built, "l10n"));
writeFileSync(join(built, "l10n/bundle.l10n.zh-cn.json"), JSON.stringify(chinese));
writeFileSync(join(built, ".vscodeignore"), "");

mkdirSync(join(target, "dist"), { recursive: true });
void createVSIX({
  cwd: built,
  packagePath: join(target, "dist/rbc.vsix"),
  dependencies: false,
  allowMissingRepository: true,
});
