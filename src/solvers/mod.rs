//! The rules of the three problems. Nothing here knows of scripts, spans or I/O.

pub(crate) mod battle;
pub(crate) mod caesar;
pub(crate) mod crack;
pub(crate) mod tournament;
