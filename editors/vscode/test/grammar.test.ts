import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

import { grammars } from "../src/grammar";

const LETTERS = Object.entries({
  "support.function.action": "a",
  "keyword.control": "k",
  "keyword.operator.wordlike": "k",
  "entity.name.type": "t",
  "entity.name.function": "f",
  "support.function": "b",
  "constant.numeric": "n",
  "constant.language": "c",
  "constant.character": "e",
  punctuation: "e",
  variable: "v",
  string: "s",
  comment: "#",
});

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(
    () => ({
      createOnigScanner: (patterns) => new OnigScanner(patterns),
      createOnigString: (text) => new OnigString(text),
    }),
  ),
  loadGrammar: (scope) =>
    Promise.resolve(
      parseRawGrammar(JSON.stringify(grammars.find((it) => it.scopeName === scope)), "a.json"),
    ),
});

for (const { scopeName } of grammars) {
  test(`${scopeName} colours the sample as marked`, async () => {
    const grammar = await registry.loadGrammar(scopeName);
    assert(grammar);
    const lines = readFileSync("../tests/highlighting.txt", "utf8").split("\n");
    const wrong = [];
    let state = INITIAL;
    for (const [index, line] of lines.entries()) {
      if (!line.startsWith("|")) continue;
      const source = line.slice(2);
      const { tokens, ruleStack } = grammar.tokenizeLine(source, state);
      state = ruleStack;
      const marks = tokens.map(({ startIndex, endIndex, scopes }) => {
        const letter = LETTERS.find(([prefix]) => scopes.at(-1)?.startsWith(prefix))?.[1];
        return source.slice(startIndex, endIndex).replace(/\S/g, letter ?? ".");
      });
      if (source && `  ${marks.join("")}` !== lines[index + 1])
        wrong.push(line, `  ${marks.join("")}`);
    }
    assert.deepEqual(wrong, []);
    assert.equal(state.depth, 1);
  });
}
