// What a file is, as far as its text tells.

export type Game = "battle" | "tournament";

const HEADER = String.raw`\d+[ \t]+\d+\s+`;
const TANK = String.raw`\S+([ \t]+\d*0){2}[ \t]+(0|90|180|270)`;
const MATCH = String.raw`\d+[ \t]+(rock|paper|scissors)[ \t].*`;
const CONTEST_START = new RegExp(
  String.raw`^\s*(START|(${HEADER})+((?!\d)${TANK}|${MATCH}))[ \t]*(\r?\n|$)`,
);

/** Whether the text starts as input for one of the three problems. Many other files end in `.in`. */
export function isContestInput(text: string): boolean {
  return CONTEST_START.test(text);
}

/** The game that a bot plays, or nothing if the text uses nothing that only bots have. */
export function gameOfBot(text: string): Game | undefined {
  const code = text.replace(/"(\\.|[^"\\\n])*"|#.*/g, "");
  const calls = (name: string) =>
    new RegExp(String.raw`(?<![\w$])${name}\(`).test(code) &&
    !new RegExp(String.raw`\bDEF\s+${name}\b`, "i").test(code);
  // An included file may declare or define any name, and a bot includes none.
  if (/^\s*INCLUDE\b/im.test(code)) return undefined;
  if (calls("throw")) return "tournament";
  const declaresMe = /\b(LET|FOR|DEF)\s((?!\sIN\s)[^={\n])*\$me\b/i.test(code);
  return calls("foes") || (/\$me\b/.test(code) && !declaresMe) ? "battle" : undefined;
}
