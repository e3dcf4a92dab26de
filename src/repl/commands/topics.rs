//! What `:help` says about the language.

use crate::language::{Prose, msg};

/// Fits a screen of 80 × 24 with the prompts before and after it.
pub(super) const OVERVIEW: Prose = msg!(
    "\
A duel against a bot:  :fight, then lines such as  TURN 90; MOVE; SHOOT; WAIT
A battle, on a field of 120 × 120 with y upward:
  A 0 0 90             place tank A at x 0, y 0, facing up (0 is right)
  A MOVE; SHOOT        give orders: MOVE, STOP, SHOOT, TURN 90, TURN -90
  WAIT 2               let 2 seconds pass; `5 A STOP` is an order at second 5
  END                  let the shots land, and see who has won
A tournament:          ann rock bo paper, more such lines, then END
A message to decode:   START, lines of text, then END
A script:              LET $n = 3    REPEAT $n { A SHOOT }    x(A) + 10

:undo [N]   undo the last entries    :list         the statements so far
:rewind T   go back to second T      :save FILE    save them as a script
:status     describe the state       :load FILE    run a file here
:board      draw the field           :trace        the battle's events
:explain    explain the last error   :replay PAGE  the battle as a web page
:reset      start again              :quit         quit, like Ctrl-D
:debug FILE run it step by step

A line that fails changes nothing. Tab completes, and Ctrl-C cancels.
More: `:help rules`, `statements`, `functions`, `operators`, `commands`,
or any one name. 中文：`:lang zh`
"
);

/// The help between the usage of `:fight` and the names of the bots.
pub(super) const DUELS: Prose = msg!(
    "\
Each second, give any orders and then WAIT. The bot chooses its orders without
seeing yours.
  MOVE  STOP           move forward at 10 per second; stop
  TURN 90  TURN -90    turn left; turn right. TURN 180 turns around
  SHOOT                fire forward, once per second; a shot flies 20 per second
  WAIT  WAIT 3         let one second pass, or three
  SHOOT; MOVE; WAIT    all in one line
After a hit, the duel ends when the shots in flight have landed. If both tanks
survive second 30, the one that stayed nearer to the centre wins: each second
adds |x - 60| + |y - 60| to a tank's total, and the lower total wins.
`:undo` undoes a line, and `BOT Player \"mine.rbc\"` lets your own bot play.
`:fight` alone plays the last opponent again, from new positions.
"
);

pub(super) const DEBUGGER: Prose = msg!(
    "\
`:debug FILE` pauses before the file's first line. Then:
  Enter, :step [N]       run one statement, and go into calls and bots
  :next [N]              run one statement, with all its calls
  :back [N]              go back, also from an error or from the end
  :continue              run to a breakpoint, an error or the end
  :break 12              pause at line 12; or :break bot.rbc:12 IF $n > 3
  :break   :break off    list the breakpoints; remove them all
  :where                 show the running calls and the variables
  $n + 1                 show any expression's value; nothing changes
  :board  :status  :trace   show the battle as it is at this step
  :quit                  leave the debugger
"
);

pub(super) const STATEMENTS: Prose = msg!(
    "\
Cases:
  BATTLE  TOURNAMENT     open a case; the first tank or match also does
  DUEL                   open a battle of two tanks, with a league's rules
  TANK  MATCH            place a tank or play a match, using expressions
  MOVE  STOP  TURN       a tank's orders: move forward, stop, turn left
  SHOOT                  a tank's order to fire forward
  WAIT  BOT              let time pass; give a tank to a bot
  IMAGINE                run a block on a copy of the battle
  START                  open a message to decode
  END  ENDOFINPUT        close the case; end the messages of contest input
Scripts:
  LET                    declare a variable, or several
  IF  ELSE               choose a block by a condition
  REPEAT  WHILE  FOR     run a block N times, while TRUE, or for each item
  BREAK  CONTINUE        leave the loop, or go to its next iteration
  DEF  RETURN            define a function, and leave it
  PRINT                  print a value on a line
  EXPECT  TEST           fail unless a condition is TRUE; run a named test
  INCLUDE                run another file here
  SEED                   set the seed of the random numbers
`:help NAME` shows the form and an example, as in `:help FOR`.
"
);

pub(super) const OPERATORS: Prose = msg!(
    "\
From the lowest precedence to the highest:
  OR    AND    NOT      for TRUE and FALSE; OR and AND stop early
  == != < <= > >=       for one type; integers, strings and lists are ordered
  IN    NOT IN          an item of a list, a key of a map, or a substring
  + -                   + also joins two strings, lists or maps
  * / %                 -90 % 360 is 270; * also repeats a string or a list
  -n    $l[0]   $m.x    indices start at 0, and -1 is the last item
        $l[1 TO 3]      a slice, including both ends
A plain word is a string, and quotes can hold values: \"A is at {x(A)}\"
=  +=  -=  *=  change a variable or an item, as in $m.x += 1
More: `:help strings`, `lists`, `maps`, `slices`, `patterns`, `IN` or `+=`.
"
);

/// The names of the built-in functions, by what they are about.
pub(super) const FUNCTION_GROUPS: [(Prose, &str); 9] = [
    (msg!("battles"), "time tanks shots winner alive x y facing moving"),
    (msg!("tournaments"), "wins losses draws average beats"),
    (msg!("bots"), "foes throw"),
    (msg!("messages"), "decode encode crack message"),
    (msg!("numbers"), "abs min max sum random int decimal"),
    (msg!("strings"), "split join trim replace upper lower ord chr pad_left pad_right"),
    (msg!("lists"), "len choose shuffle sort reverse find"),
    (msg!("maps"), "keys values items get remove"),
    (msg!("other"), "read type"),
];

/// A part of the language that is no statement or function.
pub(super) struct Concept {
    pub(super) names: &'static [&'static str],
    pub(super) form: Prose,
    pub(super) summary: Prose,
    pub(super) example: &'static str,
}

pub(super) static CONCEPTS: [Concept; 9] = [
    Concept {
        names: &["strings", "string", "texts", "text"],
        form: msg!("word    \"any text, and a {value}\""),
        summary: msg!("a string's items are its characters; a backslash escapes \" \\ { } n and t"),
        example: "LET $t = \"six is {2 * 3}\"\nPRINT $t[0] + \"-\" * 3\nFOR $c IN $t { PRINT $c }",
    },
    Concept {
        names: &["lists"],
        form: msg!("[item, …]    $list[index]"),
        summary: msg!(
            "indices start at 0, and -1 is the last; changing a copy never changes the original"
        ),
        example: "LET $l = [0] * 3\n$l[-1] = 7\n$l += [8]\nPRINT $l",
    },
    Concept {
        names: &["maps", "map"],
        form: msg!("[key: value, …]    [:]    $map[key]    $map.name"),
        summary: msg!("keeps its keys in insertion order; an assignment adds a missing key"),
        example: "LET $m = [x: 10, y: 20]\n$m.z = $m.x + $m[y]\nFOR $key IN $m { PRINT $key }",
    },
    Concept {
        names: &["slices", "slice", "TO"],
        form: msg!("$value[first TO last]"),
        summary: msg!(
            "a part of a list or a string, including both ends; indices past the end are ignored"
        ),
        example: "LET $t = HELLO\nPRINT $t[1 TO -2]",
    },
    Concept {
        names: &["patterns", "pattern"],
        form: msg!("LET [$a, $b] = list    FOR [$a, $b] IN list { … }"),
        summary: msg!("unpacks a list into variables; the lengths must be equal"),
        example: "LET [$x, $y] = [3, 4]\n[$x, $y] = [$y, $x]\nFOR [$key, $value] IN items([a: $x]) { PRINT $value }",
    },
    Concept {
        names: &["IN", "NOT IN"],
        form: msg!("item IN list    item NOT IN list"),
        summary: msg!(
            "whether a list has the item, a map has the key, or a string has the substring"
        ),
        example: "PRINT 2 IN [1, 2]\nPRINT z NOT IN [x: 1]\nPRINT ELL IN HELLO",
    },
    Concept {
        names: &["=", "+=", "-=", "*="],
        form: msg!("$name = value    $name += value    $name -= value    $name *= value"),
        summary: msg!("changes a variable, or an item of it at any depth"),
        example: "LET $m = [hits: [0, 0]]\n$m.hits[1] += 2\nPRINT $m",
    },
    Concept {
        names: &["calls", "call"],
        form: msg!("name(value, …)    $name(value, …)"),
        summary: msg!("calls a function, or the function whose name is in a variable"),
        example: "LET $f = upper\nPRINT $f(quiet)\nPRINT sort([ccc, a, bb], len)",
    },
    Concept {
        names: &["CRACK", "START CRACK"],
        form: msg!("START CRACK"),
        summary: msg!("opens a message, and finds the shift that turns it into English"),
        example: "START CRACK\nTLLA TL HA AOL IYPKNL\nEND",
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::builtins::Builtin;
    use crate::editor::ide::WORDS;
    use crate::syntax::ACTIONS;
    use crate::syntax::forms::Form;

    #[test]
    fn every_keyword_and_action_has_help() {
        let mut known: Vec<_> = Form::all().map(Form::keyword).chain(ACTIONS).collect();
        let mut helped: Vec<_> = WORDS.iter().map(|word| word.name).collect();
        known.sort_unstable();
        helped.sort_unstable();
        assert_eq!(helped, known);
        for name in known {
            assert!(STATEMENTS.text().split_whitespace().any(|word| word == name), "{name}");
        }
    }

    #[test]
    fn every_function_is_in_one_group() {
        let mut known: Vec<_> = Builtin::ALL.iter().map(|builtin| builtin.name()).collect();
        let mut grouped: Vec<_> =
            FUNCTION_GROUPS.iter().flat_map(|group| group.1.split(' ')).collect();
        known.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, known);
    }

    #[test]
    fn the_examples_run() {
        let words = WORDS.iter().filter(|word| word.name != "INCLUDE").map(|word| word.example);
        for example in words.chain(CONCEPTS.iter().map(|concept| concept.example)) {
            let output = crate::run(example, &crate::Options::new());
            assert!(output.is_ok(), "{example}: {:?}", output.diagnostics());
        }
    }
}
