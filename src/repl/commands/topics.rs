//! What `:help` says about the language.

/// Fits a screen of 80 × 24 with the prompts before and after it.
pub(super) const OVERVIEW: &str = "\
A duel against a bot:  :fight, then lines such as  TURN 90; MOVE; SHOOT; WAIT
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

/// The help between the usage of `:fight` and the names of the bots.
pub(super) const DUELS: &str = "\
Each second, give any orders and then WAIT. The bot gives its own unseen.
  MOVE  STOP           drive ahead at 10 a second until you stop; stand still
  TURN 90  TURN -90    turn left; turn right. TURN 180 turns round
  SHOOT                fire ahead, once a second; a shot flies 20 a second
  WAIT  WAIT 3         play one second, or three
  SHOOT; MOVE; WAIT    all in one line
A hit ends the duel once the shots in flight have landed. If both tanks survive
second 30, the one that kept nearer to the centre wins: each second adds
|x - 60| + |y - 60| to a tank's sum, and the lower sum wins.
`:undo` takes a line back, and `BOT Player \"mine.rbc\"` lets your own bot play.
`:fight` alone meets the last opponent again, from a new start.
";

pub(super) const STATEMENTS: &str = "\
Cases:
  BATTLE  TOURNAMENT     open a case, as a first tank or match does
  DUEL                   open a battle of two tanks, by the rules of a league
  TANK  MATCH            place a tank or play a match, with computed fields
  MOVE  STOP  TURN       a tank's orders: drive on, stand still, turn left
  SHOOT                  a tank's order to fire ahead
  WAIT  BOT              run the battle's clock; hand a tank to a bot
  IMAGINE                run a block on a copy of the battle, and drop the copy
  START                  open a message to decode
  END  ENDOFINPUT        close the case; end a contest's messages
Scripts:
  LET                    declare a variable, or several
  IF  ELSE               choose a block by a condition
  REPEAT  WHILE  FOR     run a block so many times, while TRUE, or for each item
  BREAK  CONTINUE        leave the loop, or go to its next round
  DEF  RETURN            define a function, and leave it
  PRINT                  print a value on a line
  EXPECT  TEST           fail unless a condition is TRUE; run a named test
  INCLUDE                run another file here
  SEED                   restart the random numbers
`:help NAME` shows a form and an example, as in `:help FOR`.
";

pub(super) const OPERATORS: &str = "\
Loosest first:
  OR    AND    NOT      on TRUE and FALSE; OR and AND stop early
  == != < <= > >=       on two of one type; integers, texts and lists have order
  IN    NOT IN          an item of a list, a key of a map, a part of a text
  + -                   + also joins two texts, lists or maps
  * / %                 -90 % 360 is 270; * also repeats a text or a list
  -n    $l[0]   $m.x    items count from 0, and -1 is the last
        $l[1 TO 3]      a slice, with both ends
A bare word is text, and quoted text takes values: \"A is at {x(A)}\"
=  +=  -=  *=  change a variable or an item, as in $m.x += 1
More: `:help texts`, `lists`, `maps`, `slices`, `patterns`, `IN` or `+=`.
";

/// The names of the built-in functions, by what they are about.
pub(super) const FUNCTION_GROUPS: [(&str, &str); 8] = [
    ("battles", "time tanks shots winner alive x y facing moving"),
    ("tournaments", "wins losses draws average beats"),
    ("bots", "foes throw"),
    ("messages", "decode encode crack message"),
    ("numbers", "abs min max sum random int"),
    ("texts", "split join upper lower ord chr"),
    ("lists", "len choose sort reverse find"),
    ("maps", "keys values items get remove"),
];

/// A part of the language that is no statement or function.
pub(super) struct Concept {
    pub(super) names: &'static [&'static str],
    pub(super) form: &'static str,
    pub(super) summary: &'static str,
    pub(super) example: &'static str,
}

pub(super) static CONCEPTS: [Concept; 9] = [
    Concept {
        names: &["texts", "text"],
        form: "word    \"any text, and a {value}\"",
        summary: "its items are its characters; a backslash escapes \" \\ { } n and t",
        example: "LET $t = \"six is {2 * 3}\"\nPRINT $t[0] + \"-\" * 3\nFOR $c IN $t { PRINT $c }",
    },
    Concept {
        names: &["lists"],
        form: "[item, …]    $list[index]",
        summary: "items count from 0, and -1 is the last; a copy never changes with its original",
        example: "LET $l = [0] * 3\n$l[-1] = 7\n$l += [8]\nPRINT $l",
    },
    Concept {
        names: &["maps", "map"],
        form: "[key: value, …]    [:]    $map[key]    $map.name",
        summary: "keeps its keys in order of insertion; an assignment adds a missing key",
        example: "LET $m = [x: 10, y: 20]\n$m.z = $m.x + $m[y]\nFOR $key IN $m { PRINT $key }",
    },
    Concept {
        names: &["slices", "slice", "TO"],
        form: "$value[first TO last]",
        summary: "a part of a list or a text, with both ends, as far as there is any",
        example: "LET $t = HELLO\nPRINT $t[1 TO -2]",
    },
    Concept {
        names: &["patterns", "pattern"],
        form: "LET [$a, $b] = list    FOR [$a, $b] IN list { … }",
        summary: "takes a list apart; the lengths must agree",
        example: "LET [$x, $y] = [3, 4]\n[$x, $y] = [$y, $x]\nFOR [$key, $value] IN items([a: $x]) { PRINT $value }",
    },
    Concept {
        names: &["IN", "NOT IN"],
        form: "a IN b    a NOT IN b",
        summary: "whether a is an item of a list, a key of a map or a part of a text",
        example: "PRINT 2 IN [1, 2]\nPRINT z NOT IN [x: 1]\nPRINT ELL IN HELLO",
    },
    Concept {
        names: &["=", "+=", "-=", "*="],
        form: "$name = value    $name += value    $name -= value    $name *= value",
        summary: "changes a variable, or an item of it at any depth",
        example: "LET $m = [hits: [0, 0]]\n$m.hits[1] += 2\nPRINT $m",
    },
    Concept {
        names: &["calls", "call"],
        form: "name(value, …)    $name(value, …)",
        summary: "calls a function, or the one whose name a variable holds",
        example: "LET $f = upper\nPRINT $f(quiet)\nPRINT sort([ccc, a, bb], len)",
    },
    Concept {
        names: &["CRACK", "START CRACK"],
        form: "START CRACK",
        summary: "opens a message, and finds the shift with which it reads as English",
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
            assert!(STATEMENTS.split_whitespace().any(|word| word == name), "{name}");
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
