//! Rock-Paper-Scissors Tournament.

use std::fmt::Write;

use crate::Words;

variants! {
    wrong: DrawsCount ZeroForNoResult DashForNoWins Truncates NoEmptyLine LossesKept
        RoomFor99Players StopsAtOnePlayer ByteCounters ReadsOneDigit ScissorsBeatRock
        SortsAsText PrintsAsTheyAppear;
    right: RoundsHalfUp
}

fn solve(input: &str, variant: Variant) -> String {
    let mut words = Words(input.split_ascii_whitespace());
    let mut output = String::new();
    let room = if variant == Variant::RoomFor99Players { 100 } else { 101 };
    let (mut wins, mut losses) = (vec![0; room], vec![0; room]);
    loop {
        let players: usize = words.number();
        if players == 0 || players == 1 && variant == Variant::StopsAtOnePlayer {
            return output;
        }
        wins.fill(0);
        if variant != Variant::LossesKept {
            losses.fill(0);
        }
        let mut seen = Vec::new();
        for _ in 0..words.number::<usize>() * players * (players - 1) / 2 {
            let [first, second] = [(); 2].map(|()| (player(words.word(), variant), words.word()));
            for ((one, shows), (other, answers)) in [(first, second), (second, first)] {
                if !seen.contains(&one) {
                    seen.push(one);
                }
                if beats(shows, answers, variant) {
                    wins[one] += 1;
                    losses[other] += 1;
                } else if shows == answers && variant == Variant::DrawsCount {
                    losses[one] += 1;
                }
            }
        }
        if !output.is_empty() && variant != Variant::NoEmptyLine {
            output.push('\n');
        }
        let mut numbers: Vec<_> = (1..=players).collect();
        if variant == Variant::SortsAsText {
            numbers.sort_by_key(usize::to_string);
        } else if variant == Variant::PrintsAsTheyAppear && players > 1 {
            numbers = seen;
        }
        for player in numbers {
            writeln!(output, "{}", average(wins[player], losses[player], variant)).unwrap();
        }
    }
}

fn player(word: &str, variant: Variant) -> usize {
    if variant == Variant::ReadsOneDigit { &word[..1] } else { word }.parse().unwrap()
}

fn beats(shows: &str, answers: &str, variant: Variant) -> bool {
    match (shows, answers) {
        ("paper", "rock") | ("scissors", "paper") => true,
        ("rock", "scissors") => variant != Variant::ScissorsBeatRock,
        ("scissors", "rock") => variant == Variant::ScissorsBeatRock,
        _ => false,
    }
}

fn average(wins: u32, losses: u32, variant: Variant) -> String {
    let wins = if variant == Variant::ByteCounters { wins % 256 } else { wins };
    let decided = wins + losses;
    let average = match variant {
        Variant::ZeroForNoResult if decided == 0 => 0.0,
        _ if decided == 0 || wins == 0 && variant == Variant::DashForNoWins => return "-".into(),
        Variant::Truncates => f64::from(1000 * wins / decided) / 1000.0,
        Variant::RoundsHalfUp => f64::from((2000 * wins + decided) / (2 * decided)) / 1000.0,
        _ => f64::from(wins) / f64::from(decided),
    };
    format!("{average:.3}")
}
