//! Stands in for the sandbox on the systems that have none.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::language::tr;

pub(super) fn confine_and_execute(_: &Path, _: &[PathBuf], _: &[OsString]) -> io::Result<()> {
    Err(io::Error::other(tr!("the sandbox needs Linux on x86-64 or 64-bit Arm")))
}
