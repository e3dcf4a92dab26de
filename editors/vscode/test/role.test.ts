import assert from "node:assert/strict";
import { test } from "node:test";

import { roleOf } from "../src/role";

const RBC = process.env.RBC ?? "../../target/debug/rbc";

test("rbc tells what a text is for", async () => {
  for (const [text, role] of [
    ["2 2\r\nFox 30 0 90\r\nOwl 30 90 0\r\n", "contest-input"],
    ["$me SHOOT", "battle-bot"],
    ["throw(rock)", "tournament-bot"],
    ["LET $me = Fox\n$me MOVE", "other"],
  ] as const) {
    assert.equal(await roleOf(RBC, text), role, text);
  }
});

test("a program that fails gives no role", async () => {
  assert.equal(await roleOf(process.execPath, "x".repeat(1_000_000)), "");
});
