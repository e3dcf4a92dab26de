//! `--jobs`, and the threads that it sets.
//!
//! A command flattens [`JobsFlag`] into its arguments, and runs its parallel iterators inside
//! `self.jobs.pool()?.install(…)`.

use std::io;
use std::num::NonZero;
use std::thread::available_parallelism;

use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::failure::Failure;
use super::flags::count_up_to;
use crate::language::tr;

/// Twice that of a main thread on Linux, so a script that runs there runs here.
const STACK_SIZE: usize = 16 << 20;

#[derive(Args)]
pub(super) struct JobsFlag {
    /// How many jobs to run at a time; by default the number of cores
    #[arg(long, short, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = count_up_to(256_u16))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub(super) fn pool(&self) -> Result<ThreadPool, Failure> {
        let cores = || available_parallelism().map_or(1, NonZero::get);
        ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or_else(cores, usize::from))
            .stack_size(STACK_SIZE)
            .build()
            .map_err(|error| Failure::io(tr!("cannot start the jobs"), &io::Error::other(error)))
    }
}
