import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import samples from "../../tests/contest-input.json";
import { gameOfBot, isContestInput } from "../src/recognition";

test("only input for the three problems is contest input", () => {
  assert.deepEqual([...samples.contest, ...samples.other].filter(isContestInput), samples.contest);
});

test("the bots in scripts/ are known by their game, and the other scripts are no bots", () => {
  const folder = "../../scripts";
  const scripts = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((it) =>
    it.endsWith(".rbc"),
  );
  assert(scripts.length > 10);
  for (const script of scripts) {
    const isAnswer = /^exercise.*(solution|starter)/.test(script);
    const game = isAnswer ? "battle" : /^bots.(battle|tournament)/.exec(script)?.[1];
    assert.equal(gameOfBot(readFileSync(join(folder, script), "utf8")), game, script);
  }
});

test("a script's own names, comments and texts do not make it a bot", () => {
  for (const script of [
    "let $me = Fox\n$me MOVE",
    "DEF throw($a) { }\nthrow(1)",
    'PRINT "foes()" # $me',
    "$men MOVE",
  ]) {
    assert.equal(gameOfBot(script), undefined, script);
  }
  assert.equal(gameOfBot("LET $x = x($me)"), "battle");
  assert.equal(gameOfBot("FOR $n IN 1 TO x($me) { WAIT 1 }"), "battle");
});
