//! What people write for the language's words: misspellings, and the words of other languages.

use crate::diagnostic::typos;
use crate::solvers::tournament::Move;
use crate::syntax::forms::Form;
use crate::syntax::vocabulary::ACTIONS;

type Synonyms = &'static [(&'static str, &'static [&'static str])];

const KEYWORD_SYNONYMS: Synonyms = &[
    ("START", &["begin", "开始"]),
    ("END", &["结束"]),
    ("IF", &["如果"]),
    ("WAIT", &["sleep", "pause", "等待"]),
    ("LET", &["var", "set", "const", "int", "long", "bool", "string", "auto"]),
    ("REPEAT", &["loop", "重复"]),
    ("FOR", &["foreach"]),
    ("DEF", &["function", "func", "fn", "void", "int", "define"]),
    ("PRINT", &["echo", "println", "printf", "puts", "say", "write", "输出", "打印"]),
    ("EXPECT", &["assert"]),
    ("INCLUDE", &["import"]),
    ("ELSE IF", &["elif", "elsif"]),
];
const ACTION_SYNONYMS: Synonyms = &[
    ("MOVE", &["go", "goes", "drive", "drives", "forward", "advance"]),
    ("STOP", &["halt", "stand", "brake"]),
    ("SHOOT", &["fire", "fires", "attack"]),
    ("TURN", &["rotate", "rotates"]),
];
const MOVE_SYNONYMS: Synonyms =
    &[("rock", &["stone", "r"]), ("paper", &["p"]), ("scissors", &["s"])];

/// Words that make a sentence of a line, and can go without changing what it says.
const FILLERS: &[&str] = &[
    "a", "add", "against", "ahead", "and", "at", "by", "called", "create", "deg", "degrees",
    "faces", "facing", "forward", "forwards", "named", "new", "now", "of", "place", "player",
    "plays", "please", "position", "put", "s", "sec", "second", "seconds", "tank", "the", "time",
    "times", "to", "versus", "vs", "with", "x", "y",
];

/// A word of the language, and the typos that it takes to get there.
pub(super) type NearWord = (&'static str, usize);

/// The keywords that a word may have been meant as.
pub(crate) fn keywords_like(word: &str) -> Vec<NearWord> {
    // Any three words would parse after `not`, `got` or `but`, if those were taken for `BOT`.
    let may_be_bot = word != "NOT" && !word.contains(char::is_lowercase);
    let keywords = Form::all().map(Form::keyword).filter(|&keyword| keyword != "BOT" || may_be_bot);
    near(word, keywords.chain(["ELSE IF"]), KEYWORD_SYNONYMS)
}

pub(super) fn actions_like(word: &str) -> Vec<NearWord> {
    near(word, ACTIONS, ACTION_SYNONYMS)
}

pub(super) fn moves_like(word: &str) -> Vec<NearWord> {
    near(word, Move::ALL.map(Move::name), MOVE_SYNONYMS)
}

/// Nearest first. Even a short word may have one typo, since the line must then parse as well.
pub(super) fn near(
    word: &str,
    known: impl IntoIterator<Item = &'static str>,
    synonyms: Synonyms,
) -> Vec<NearWord> {
    let misspelt = known.into_iter().filter_map(|known| {
        let allowed = (known.len() / 3).max(1);
        let typos = (word.len().abs_diff(known.len()) <= allowed).then(|| typos(word, known))?;
        (typos <= allowed).then_some((known, typos))
    });
    let synonyms = synonyms.iter().filter(|(_, others)| is_one_of(word, others));
    let mut readings: Vec<_> = synonyms.map(|&(meant, _)| (meant, 1)).chain(misspelt).collect();
    readings.sort_by_key(|&(meant, typos)| (typos, meant));
    readings.dedup_by_key(|(meant, _)| *meant);
    readings
}

pub(super) fn is_filler(word: &str) -> bool {
    is_one_of(word, FILLERS)
}

/// The angle of a turn to this side.
pub(crate) fn turn_towards(word: &str) -> Option<i64> {
    look_up(word, &[("left", 90), ("right", -90), ("around", 180), ("back", 180)])
}

/// The facing of a tank that looks this way.
pub(super) fn facing_towards(word: &str) -> Option<i64> {
    let compass = [("east", 0), ("north", 90), ("west", 180), ("south", 270)];
    look_up(word, &[("right", 0), ("up", 90), ("left", 180), ("down", 270)])
        .or_else(|| look_up(word, &compass))
}

pub(super) fn look_up<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(key, _)| key.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

pub(super) fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| other.eq_ignore_ascii_case(word))
}
