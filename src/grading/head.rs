//! Reads the start of a file that anybody may have handed in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::source::require_regular_file;

/// Reads at most `limit` bytes. Only a regular file is opened, since a FIFO would block.
pub(super) fn read_head(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    require_regular_file(path)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
