//! A line of help and an example for each keyword and action.

use crate::syntax::forms::Form;

/// A keyword or an action.
pub(crate) struct Word {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) example: &'static str,
}

impl Word {
    /// As a manual would write it.
    pub(crate) fn form(&self) -> String {
        match Form::named(self.name) {
            Some(form) => form.to_string(),
            None if self.name == "TURN" => "[time] tank TURN angle".to_owned(),
            None => format!("[time] tank {}", self.name),
        }
    }
}

const fn word(name: &'static str, summary: &'static str, example: &'static str) -> Word {
    Word { name, summary, example }
}

pub(crate) static WORDS: [Word; 30] = [
    word("BATTLE", "opens a battle, as a first tank line does", "BATTLE\nA 0 0 90\nEND"),
    word(
        "DUEL",
        "opens a battle of two tanks, by the rules of a league's duel",
        "DUEL\nA 0 0 90\nB 50 60 0\nEND",
    ),
    word("TANK", "places a tank, with computed fields", "TANK \"T{1 + 1}\" (4 * 10) 0 90"),
    word("MOVE", "drives on at 10 a second, up to the wall", "A 0 0 90\nA MOVE"),
    word("STOP", "stands still", "A 0 0 90\nA MOVE\n3 A STOP"),
    word("SHOOT", "fires ahead; a shot flies 20 a second", "A 0 0 90\nA SHOOT"),
    word("TURN", "turns left by a multiple of 90; -90 is right", "A 0 0 90\nA TURN -90; SHOOT"),
    word("WAIT", "runs the battle's clock", "A 0 0 90\nA MOVE\nWAIT 3"),
    word(
        "BOT",
        "hands a tank to a bot, by its name or \"path\"",
        "A 0 0 90\nB 60 60 0\nBOT B hunter",
    ),
    word(
        "IMAGINE",
        "runs a block on a copy of the battle, and drops the copy",
        "A 0 0 90\nIMAGINE {\n  A MOVE\n  WAIT 2\n  PRINT y(A)\n}",
    ),
    word("TOURNAMENT", "opens a tournament, as a first match does", "TOURNAMENT 3\n1 rock 2 paper"),
    word("MATCH", "plays a match, with computed fields", "MATCH ann choose([rock, paper]) bo rock"),
    word("START", "opens a message: letters move 5 back by default", "START\nMJQQT\nEND"),
    word("END", "closes the case; QUIET prints no result", "ann rock bo paper\nEND"),
    word("ENDOFINPUT", "ends a contest's messages, and does nothing", "ENDOFINPUT"),
    word("LET", "declares a variable, or several", "LET $n = 1\n$n += 1\nLET [$x, $y] = [3, 4]"),
    word("IF", "runs a block if the condition is TRUE", "IF 1 < 2 { PRINT yes } ELSE { PRINT no }"),
    word("ELSE", "follows the `}` of an IF on its line", "IF FALSE {\n} ELSE {\n  PRINT no\n}"),
    word("REPEAT", "runs a block so many times", "REPEAT 3 { PRINT random(1, 6) }"),
    word("WHILE", "runs a block while TRUE", "LET $n = 1\nWHILE $n < 99 { $n = $n * 2 }"),
    word(
        "FOR",
        "runs a block for each number, item, character or key",
        "FOR $n IN 0 TO 120 STEP 60 { PRINT $n }\nFOR $move IN [rock, paper] { PRINT $move }",
    ),
    word("BREAK", "leaves the loop", "WHILE TRUE { BREAK }"),
    word("CONTINUE", "goes to the loop's next round", "REPEAT 2 { CONTINUE }"),
    word("DEF", "defines a function", "DEF fire($tank) { $tank SHOOT }"),
    word("RETURN", "leaves the function, perhaps with a value", "DEF twice($n) { RETURN 2 * $n }"),
    word("PRINT", "prints a value on a line", "PRINT \"six sevens are {6 * 7}\""),
    word(
        "EXPECT",
        "fails unless the condition is TRUE",
        "EXPECT decode(MJQQT) == HELLO, \"the shift is 5\"",
    ),
    word(
        "TEST",
        "runs a named test; an error in it ends only the test",
        "TEST \"sums\" { EXPECT 1 + 1 == 2 }",
    ),
    word("INCLUDE", "runs another file here", "INCLUDE \"bots.rbc\""),
    word("SEED", "restarts the random numbers", "SEED 7"),
];
