//! What `:help` says about the language.

/// Fits a screen of 80 × 24 with the prompts before and after it.
pub(super) const OVERVIEW: &str = "\
A battle, on a field of 120 × 120 with y upward:
  A 0 0 90             place tank A at x 0, y 0, facing up (0 is right)
  A MOVE; SHOOT        give orders: MOVE, STOP, SHOOT, TURN 90, TURN -90
  WAIT 2               run the clock; `5 A STOP` first runs it to second 5
  END                  let the shots land, and see who has won
A tournament:          ann rock bo paper, more such lines, then END
A message to decode:   START, lines of text, then END
A script:              LET $n = 3    REPEAT $n { A SHOOT }    x(A) + 10

  :undo [N]   take back entries        :list         the statements in force
  :rewind T   go back to second T      :save FILE    write them as a script
  :status     the state, in words      :load FILE    run a file here
  :board      draw the field           :trace        the battle's events
  :explain    more on the last error   :replay PAGE  the battle as a web page
  :reset      start afresh             :quit         leave, as Ctrl-D does

A line that fails changes nothing. Tab completes, and Ctrl-C drops or stops.
More: `:help statements`, `functions`, `operators`, `commands`, or any one name.
";

pub(super) const OPERATORS: &str = "\
Loosest first:
  OR    AND    NOT      on TRUE and FALSE; OR and AND stop early
  == != < <= > >=       both sides have one type, and only integers are ordered
  + -                   + also joins two texts or two lists
  * / %                 the remainder is never negative: -90 % 360 is 270
  -n    $list[index]    items count from 0
A bare word is text, and quoted text takes values: \"A is at {x(A)}\"
";

/// A keyword or an action.
pub(super) struct Word {
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) example: &'static str,
}

const fn word(name: &'static str, summary: &'static str, example: &'static str) -> Word {
    Word { name, summary, example }
}

pub(super) static WORDS: [Word; 26] = [
    word("BATTLE", "opens a battle, as a first tank line does", "BATTLE\nA 0 0 90\nEND"),
    word("TANK", "places a tank, with computed fields", "TANK \"T{1 + 1}\" (4 * 10) 0 90"),
    word("MOVE", "drives on at 10 a second, up to the wall", "A 0 0 90\nA MOVE"),
    word("STOP", "stands still", "A 0 0 90\nA MOVE\n3 A STOP"),
    word("SHOOT", "fires ahead; a shot flies 20 a second", "A 0 0 90\nA SHOOT"),
    word("TURN", "turns left by a multiple of 90; -90 is right", "A 0 0 90\nA TURN -90; SHOOT"),
    word("WAIT", "runs the battle's clock", "A 0 0 90\nA MOVE\nWAIT 3"),
    word("TOURNAMENT", "opens a tournament, as a first match does", "TOURNAMENT 3\n1 rock 2 paper"),
    word("MATCH", "plays a match, with computed fields", "MATCH ann choose([rock, paper]) bo rock"),
    word("START", "opens a message: letters move 5 back by default", "START\nMJQQT\nEND"),
    word("END", "closes the case; QUIET prints no result", "ann rock bo paper\nEND"),
    word("ENDOFINPUT", "ends a contest's messages, and does nothing", "ENDOFINPUT"),
    word("LET", "declares a variable", "LET $n = 1\n$n = $n + 1"),
    word("IF", "runs a block if the condition is TRUE", "IF 1 < 2 { PRINT yes } ELSE { PRINT no }"),
    word("ELSE", "follows the `}` of an IF on its line", "IF FALSE {\n} ELSE {\n  PRINT no\n}"),
    word("REPEAT", "runs a block so many times", "REPEAT 3 { PRINT random(1, 6) }"),
    word("WHILE", "runs a block while TRUE", "LET $n = 1\nWHILE $n < 99 { $n = $n * 2 }"),
    word(
        "FOR",
        "runs a block for each number or item",
        "FOR $n IN 0 TO 120 STEP 60 { PRINT $n }\nFOR $move IN [rock, paper] { PRINT $move }",
    ),
    word("BREAK", "leaves the loop", "WHILE TRUE { BREAK }"),
    word("CONTINUE", "goes to the loop's next round", "REPEAT 2 { CONTINUE }"),
    word("DEF", "defines a function", "DEF fire($tank) { $tank SHOOT }"),
    word("RETURN", "leaves the function, perhaps with a value", "DEF twice($n) { RETURN 2 * $n }"),
    word("PRINT", "prints a value on a line", "PRINT \"six sevens are {6 * 7}\""),
    word("EXPECT", "fails unless the condition is TRUE", "EXPECT decode(MJQQT) == HELLO"),
    word("INCLUDE", "runs another file here", "INCLUDE \"bots.rbc\""),
    word("SEED", "restarts the random numbers", "SEED 7"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::ACTIONS;
    use crate::syntax::forms::{Form, STATEMENTS};

    #[test]
    fn every_keyword_and_action_has_help() {
        let mut known: Vec<_> = STATEMENTS.iter().map(Form::keyword).chain(ACTIONS).collect();
        let mut helped: Vec<_> = WORDS.iter().map(|word| word.name).collect();
        known.sort_unstable();
        helped.sort_unstable();
        assert_eq!(helped, known);
    }

    #[test]
    fn the_examples_run() {
        for word in WORDS.iter().filter(|word| word.name != "INCLUDE") {
            let output = crate::run(word.example, &crate::Options::new());
            assert!(output.is_ok(), "{}: {:?}", word.name, output.diagnostics());
        }
    }
}
