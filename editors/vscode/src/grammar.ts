// The TextMate grammar, which `package.ts` writes out as JSON. `editors/vim/syntax/rbc.vim` has the
// same rules, and both are tested on `editors/tests/highlighting.txt`.

interface Rule {
  name?: string;
  contentName?: string;
  match?: string;
  begin?: string;
  end?: string;
  captures?: Record<number, Rule>;
  beginCaptures?: Record<number, Rule>;
  endCaptures?: Record<number, Rule>;
  patterns?: Rule[];
  include?: string;
}

interface Grammar extends Rule {
  scopeName: string;
  repository?: Record<string, Rule>;
}

const { raw } = String;

/** One of the words, whole and in this letter case. */
const exactly = (words: string) => raw`(?:${words.trim().split(/\s+/).join("|")})(?!\w)`;
const anyCase = (words: string) => `(?i:${exactly(words)})`;

const KEYWORDS = `
  BATTLE BREAK CONTINUE DEF ELSE END ENDOFINPUT EXPECT FOR IF INCLUDE LET MATCH PRINT REPEAT RETURN
  SEED START TANK TOURNAMENT WAIT WHILE`;

const FUNCTIONS = `
  abs alive average beats choose chr crack decimal decode draws encode facing find foes get int
  items join keys len losses lower max message min moving ord pad_left pad_right random read remove
  replace reverse shots shuffle sort split sum tanks throw time trim type upper values winner wins
  x y`;

const ACTION = anyCase("MOVE STOP SHOOT TURN");
const MOVE = anyCase("rock paper scissors");

const NAME = raw`[[:alpha:]_]\w*`;
const GAP = raw`[\s,]+`;
const LINE_END = raw`(?=\s*(?:#|$))`;
const STATEMENT_START = raw`(?:^|(?<=[{}]))\s*`;
/** Rules for keywords take the blanks after them, so that a keyword is no such operand. */
const AFTER_OPERAND = raw`(?<=[\w)\]"])`;

const COMMENT = "comment.line.number-sign";
const KEYWORD = "keyword.control";
const NUMBER = "constant.numeric";
const TANK = "entity.name.type";
const MESSAGE = "string.unquoted.message.rbc";

/** The scopes of a pattern's groups, in order. */
function scopes(...names: string[]): Record<number, Rule> {
  return Object.fromEntries(names.map((name, index) => [index + 1, { name: `${name}.rbc` }]));
}

function token(match: string, ...names: string[]): Rule {
  return { match, captures: scopes(...names) };
}

const comment = token("(#.*)", COMMENT);

const endOfMessage = {
  end: raw`^\s*(${anyCase("END")}(?:\s+${anyCase("QUIET")})?)[^\S\n]*(#.*)?$`,
  endCaptures: scopes(KEYWORD, COMMENT),
};

const message: Rule = {
  begin:
    raw`^\s*(?i:(START(?:\s+CRACK|(?:\s+ENCODE)?(?:\s+SHIFT\s*([-+]?\d+))?)))` +
    raw`[^\S\n]*(#.*)?$`,
  beginCaptures: scopes(KEYWORD, NUMBER, COMMENT),
  // The inner rule takes the first line, which is text even if it says END, and runs to the last.
  patterns: [
    {
      begin: "^(.*)$",
      beginCaptures: { 1: { name: MESSAGE } },
      contentName: MESSAGE,
      ...endOfMessage,
    },
  ],
  end: raw`(?!\G)(?<=.)$`,
};

// In a counted case any word can name a tank, so data lines come before keywords.
const dataLines = [
  token(raw`^\s*(${NAME})(?=(?:${GAP}\d+){3}[\s,;]*(?:#|$))`, TANK),
  token(raw`${STATEMENT_START}(?!${anyCase(KEYWORDS)})(${NAME})(?=(?:${GAP}[-+]?\d+){3})`, TANK),
  token(raw`${STATEMENT_START}(\d+)${GAP}(${NAME})(?=${GAP}${ACTION})`, NUMBER, TANK),
  token(raw`${STATEMENT_START}(?!${anyCase(KEYWORDS)})(${NAME})(?=${GAP}${ACTION})`, TANK),
];

const statements = [
  token(raw`${STATEMENT_START}(${anyCase("DEF")})\s+(${NAME})`, KEYWORD, "entity.name.function"),
  token(raw`${STATEMENT_START}(${anyCase("TANK")})${GAP}(${NAME})(?![\w(])`, KEYWORD, TANK),
  token(raw`${STATEMENT_START}(?i:(ELSE\s+IF|END\s+QUIET))(?!\w)\s*`, KEYWORD),
  token(raw`${STATEMENT_START}(${anyCase(KEYWORDS)})\s*`, KEYWORD),
  // These four are not reserved, so what follows decides.
  token(raw`${STATEMENT_START}(${anyCase("DUEL")})(?=\s*(?:[#}]|$))`, KEYWORD),
  token(raw`${STATEMENT_START}(${anyCase("IMAGINE")})(?=\s*\{)`, KEYWORD),
  token(raw`${STATEMENT_START}(${anyCase("TEST")})(?=\s*"|\s[^#]*\{)\s*`, KEYWORD),
  token(
    raw`${STATEMENT_START}(${anyCase("BOT")})${GAP}(?![-+\d\s,]|${MOVE})(?:(${NAME})(?![\w(]))?(?!${LINE_END})`,
    KEYWORD,
    TANK,
  ),
  token(raw`(?:${AFTER_OPERAND}${GAP}|;\s*)(${ACTION})\s*`, "support.function.action"),
];

/** An unclosed bracket ends before a line that is plainly a statement. */
function brackets(open: string, close: string): Rule {
  const end = raw`${close}|^(?=\s*(?:\}|${exactly(KEYWORDS)}(?!\s*[:,\])])))`;
  return { begin: open, end, patterns: [{ include: "#expression" }] };
}

const text: Rule = {
  name: "string.quoted.double.rbc",
  begin: '"',
  end: '"|$',
  patterns: [
    token(raw`(\\["\\{}nt])`, "constant.character.escape"),
    token(raw`(\\.)`, "invalid.illegal.escape"),
    {
      name: "meta.embedded.line.rbc",
      begin: raw`(\{)`,
      end: raw`(\})|$`,
      captures: scopes("punctuation.definition.template-expression"),
      patterns: [{ include: "#expression" }],
    },
  ],
};

const expression = [
  comment,
  text,
  brackets(raw`\(`, raw`\)`),
  brackets(raw`\[`, raw`\]`),
  token(`([$]${NAME})`, "variable.other"),
  token(raw`\.(${NAME})`, "variable.other.property"),
  token(raw`(\d+)(?!\w)`, NUMBER),
  token(raw`(${anyCase("TRUE FALSE")})`, "constant.language"),
  token(raw`(${anyCase("AND OR NOT")}(?:\s+${anyCase("IN")})?)\s*`, "keyword.operator.wordlike"),
  token(raw`${AFTER_OPERAND}\s+(${anyCase("IN TO STEP")})\s*`, "keyword.operator.wordlike"),
  token(raw`(${exactly(FUNCTIONS)})(?=\()`, "support.function"),
  token(raw`(${NAME})(?=\()`, "entity.name.function"),
  token(`(${MOVE})`, "constant.language"),
  token("([-+*/%<>=]|!=)", "keyword.operator"),
  // Taken whole, so that no rule matches the end of a longer word.
  { match: raw`\w+` },
];

export const grammars: Grammar[] = [
  {
    scopeName: "source.rbc",
    patterns: [message, ...dataLines, ...statements, { include: "#expression" }],
    repository: { expression: { patterns: expression } },
  },
  { scopeName: "source.rbc-contest", patterns: [{ include: "source.rbc" }] },
];
