//! `rbc repl`.
