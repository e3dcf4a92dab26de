//! A line of help and an example for each keyword and action.

use crate::language::{Prose, msg, tr};
use crate::syntax::forms::Form;

/// A keyword or an action.
pub(crate) struct Word {
    pub(crate) name: &'static str,
    pub(crate) summary: Prose,
    pub(crate) example: &'static str,
}

impl Word {
    /// The word's syntax, as a manual would write it.
    pub(crate) fn form(&self) -> String {
        match Form::named(self.name) {
            Some(form) => form.to_string(),
            None if self.name == "TURN" => tr!("[time] tank TURN angle").to_owned(),
            None => tr!("[time] tank {action}", action = self.name),
        }
    }
}

const fn word(name: &'static str, summary: Prose, example: &'static str) -> Word {
    Word { name, summary, example }
}

pub(crate) static WORDS: [Word; 30] = [
    word("BATTLE", msg!("opens a battle; the first tank line also does"), "BATTLE\nA 0 0 90\nEND"),
    word(
        "DUEL",
        msg!("opens a battle of two tanks, with the rules of a league's duel"),
        "DUEL\nA 0 0 90\nB 50 60 0\nEND",
    ),
    word(
        "TANK",
        msg!("places a tank; its fields can be expressions"),
        "TANK \"T{1 + 1}\" (4 * 10) 0 90",
    ),
    word(
        "MOVE",
        msg!("moves forward at 10 per second, until it stops or reaches the wall"),
        "A 0 0 90\nA MOVE",
    ),
    word("STOP", msg!("stops the tank"), "A 0 0 90\nA MOVE\n3 A STOP"),
    word("SHOOT", msg!("fires a shot forward, which flies at 20 per second"), "A 0 0 90\nA SHOOT"),
    word(
        "TURN",
        msg!("turns left by a multiple of 90 degrees; -90 turns right"),
        "A 0 0 90\nA TURN -90; SHOOT",
    ),
    word("WAIT", msg!("lets time pass in the battle"), "A 0 0 90\nA MOVE\nWAIT 3"),
    word(
        "BOT",
        msg!("gives a tank to a bot, by its name or \"path\""),
        "A 0 0 90\nB 60 60 0\nBOT B hunter",
    ),
    word(
        "IMAGINE",
        msg!("runs a block on a copy of the battle, and then discards the copy"),
        "A 0 0 90\nIMAGINE {\n  A MOVE\n  WAIT 2\n  PRINT y(A)\n}",
    ),
    word(
        "TOURNAMENT",
        msg!("opens a tournament; the first match also does"),
        "TOURNAMENT 3\n1 rock 2 paper",
    ),
    word(
        "MATCH",
        msg!("plays a match; its fields can be expressions"),
        "MATCH ann choose([rock, paper]) bo rock",
    ),
    word(
        "START",
        msg!("opens a message; its letters are shifted back by 5 by default"),
        "START\nMJQQT\nEND",
    ),
    word(
        "END",
        msg!("closes the case; with QUIET, no result is printed"),
        "ann rock bo paper\nEND",
    ),
    word(
        "ENDOFINPUT",
        msg!("marks the end of the messages in contest input, and does nothing else"),
        "ENDOFINPUT",
    ),
    word(
        "LET",
        msg!("declares a variable, or several"),
        "LET $n = 1\n$n += 1\nLET [$x, $y] = [3, 4]",
    ),
    word(
        "IF",
        msg!("runs a block if the condition is TRUE"),
        "IF 1 < 2 { PRINT yes } ELSE { PRINT no }",
    ),
    word(
        "ELSE",
        msg!("follows the `}` of an IF, on the same line"),
        "IF FALSE {\n} ELSE {\n  PRINT no\n}",
    ),
    word("REPEAT", msg!("runs a block a given number of times"), "REPEAT 3 { PRINT random(1, 6) }"),
    word(
        "WHILE",
        msg!("runs a block while the condition is TRUE"),
        "LET $n = 1\nWHILE $n < 99 { $n = $n * 2 }",
    ),
    word(
        "FOR",
        msg!("runs a block for each number, item, character or key"),
        "FOR $n IN 0 TO 120 STEP 60 { PRINT $n }\nFOR $move IN [rock, paper] { PRINT $move }",
    ),
    word("BREAK", msg!("leaves the loop"), "WHILE TRUE { BREAK }"),
    word("CONTINUE", msg!("goes to the loop's next iteration"), "REPEAT 2 { CONTINUE }"),
    word("DEF", msg!("defines a function"), "DEF fire($tank) { $tank SHOOT }"),
    word(
        "RETURN",
        msg!("leaves the function, optionally with a value"),
        "DEF twice($n) { RETURN 2 * $n }",
    ),
    word(
        "PRINT",
        msg!("prints a value on a line, or else an empty line"),
        "PRINT \"six sevens are {6 * 7}\"",
    ),
    word(
        "EXPECT",
        msg!("fails unless the condition is TRUE"),
        "EXPECT decode(MJQQT) == HELLO, \"the shift is 5\"",
    ),
    word(
        "TEST",
        msg!("runs a named test; an error in it ends only the test"),
        "TEST \"sums\" { EXPECT 1 + 1 == 2 }",
    ),
    word("INCLUDE", msg!("runs another file here"), "INCLUDE \"bots.rbc\""),
    word("SEED", msg!("sets the seed of the random numbers"), "SEED 7"),
];
