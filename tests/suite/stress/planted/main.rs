//! Solutions to the three problems as a student might write them, each with mistakes that can be
//! switched on one at a time. They share no code with rbc.
//!
//! `planted KIND` is correct, `planted KIND VARIANT` differs in that one way, and
//! `planted KIND --list` names the variants that are mistakes.

/// Declares a solution's variants: its mistakes, and other ways of being right.
macro_rules! variants {
    (wrong: $($wrong:ident)+; right: $($right:ident)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Variant { Correct, $($wrong,)+ $($right,)* }

        pub(crate) fn main(argument: Option<&str>) {
            let variant = match argument {
                None => Variant::Correct,
                Some("--list") => return println!(stringify!($($wrong)+)),
                $(Some(stringify!($wrong)) => Variant::$wrong,)+
                $(Some(stringify!($right)) => Variant::$right,)*
                Some(other) => panic!("there is no variant {other}"),
            };
            print!("{}", solve(&std::io::read_to_string(std::io::stdin()).unwrap(), variant));
        }
    };
}

mod battle;
mod field;
mod message;
mod tournament;

use std::fmt::Debug;
use std::str::{FromStr, SplitAsciiWhitespace};

struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a str {
        self.0.next().unwrap()
    }

    fn number<T: FromStr<Err: Debug>>(&mut self) -> T {
        self.word().parse().unwrap()
    }
}

fn main() {
    // Some mistakes crash in hundreds of runs, and each backtrace would take longer than the run.
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    let arguments: Vec<_> = std::env::args().collect();
    let variant = arguments.get(2).map(String::as_str);
    match arguments.get(1).map(String::as_str) {
        Some("message") => message::main(variant),
        Some("tournament") => tournament::main(variant),
        Some("battle") => battle::main(variant),
        _ => panic!("the first argument is message, tournament or battle"),
    }
}
