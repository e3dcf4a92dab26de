//! Unpacks a zip that anybody may have made, within limits and into a scratch folder.
//!
//! Only plain files and folders are made, and all of them below that folder. Only code and other zips
//! get their whole contents, so a student's video or build cache costs nothing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;
use zip::read::ZipFile;
use zip::result::ZipError;

use super::decoding::NameDecoder;
use super::kind::SubmissionKind;
use super::place::is_ignored;
use crate::diagnostic::{grouped, io_reason, quoted};
use crate::grading::program::{Signals, is_header, scratch_folder};
use crate::language::tr;
use crate::source::{Encoding, INTERRUPTED, is_script, is_source, is_zip, require_regular_file};

/// The flag with which an entry says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;
/// The most parts that an entry's path may have.
const MAX_PATH_DEPTH: usize = 50;
/// So many bytes of any file are unpacked, which is enough to recognise an executable.
const HEAD_LENGTH: u64 = 4;

/// What may still be unpacked. Sizes are in bytes.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// How many zips may lie inside each other.
    pub(super) depth: usize,
    entries: usize,
    code: u64,
    /// This is also for executables, which are far larger than their sources.
    zips: u64,
}

impl Allowance {
    /// For all the zips of one student together. No single file may be larger, in any zip.
    pub(super) const STUDENT: Self =
        Self { depth: 3, entries: 20_000, code: 16 << 20, zips: 128 << 20 };
    /// For a whole class's zip, without what is inside the students' own zips.
    pub(super) const DOWNLOAD: Self =
        Self { depth: 3, entries: 200_000, code: 1 << 30, zips: 8 << 30 };
}

pub(super) struct Unpacked {
    pub(super) folder: TempDir,
    /// The reason for each entry that could not be unpacked, by the path that it would have had.
    pub(super) rejected: BTreeMap<PathBuf, String>,
}

/// The error says why the zip as a whole cannot be read.
pub(super) fn unpack(
    zip: &Path,
    encoding: Encoding,
    allowance: &mut Allowance,
) -> Result<Unpacked, String> {
    let unreadable = |error| tr!("cannot read the file: {reason}", reason = io_reason(&error));
    let file = require_regular_file(zip).and_then(|()| File::open(zip)).map_err(unreadable)?;
    // Opening a zip takes memory in proportion to its size.
    if file.metadata().map_err(unreadable)?.len() > allowance.zips.max(Allowance::STUDENT.zips) {
        return Err(too_large_zip());
    }
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| reason(&error))?;
    let is_wanted = |name: &&[u8]| {
        !safe_parts(&String::from_utf8_lossy(name)).0.iter().any(|part| is_ignored(part.as_ref()))
    };
    let count = archive.file_names_raw().filter(is_wanted).count();
    allowance.entries = allowance
        .entries
        .checked_sub(count)
        .ok_or_else(|| tr!("the zip has too many files: {count}", count = grouped(count)))?;
    let decoder = NameDecoder::new(archive.file_names_raw(), encoding);
    let mut unpacked = Unpacked {
        folder: scratch_folder().map_err(|error| cannot_unpack(&error))?,
        rejected: BTreeMap::new(),
    };
    for index in 0..archive.len() {
        if Signals::is_interrupted() {
            return Err(INTERRUPTED.into());
        }
        let entry = archive.by_index_data(index).map_err(|error| reason(&error))?;
        let name = match entry.flags().as_u16() & UTF8_FLAG {
            0 => decoder.name(entry.name_raw()),
            _ => String::from_utf8_lossy(entry.name_raw()).into_owned(),
        };
        let (parts, is_enclosed) = safe_parts(&name);
        let path: PathBuf = unpacked.folder.path().join(PathBuf::from_iter(&parts));
        let result = if name == "/" {
            continue;
        } else if !is_enclosed {
            Err(tr!("the zip has the path {path}, which leads out of it", path = quoted(&name)))
        } else if parts.is_empty() || parts.iter().any(|part| is_ignored(part.as_ref())) {
            continue;
        } else if parts.len() > MAX_PATH_DEPTH {
            Err(tr!("the zip has folders more than {limit} levels deep", limit = MAX_PATH_DEPTH))
        } else if entry.is_symlink() {
            Err(tr!(
                "the zip has the symbolic link {path}, which rbc does not follow",
                path = quoted(&name)
            ))
        } else if name.ends_with(['/', '\\']) {
            fs::create_dir_all(&path).map_err(|error| cannot_unpack(&error))
        } else {
            let entry = archive.by_index(index).map_err(|error| reason(&error));
            entry.and_then(|entry| write_file(entry, &path, allowance))
        };
        if let Err(reason) = result {
            let path = if parts.is_empty() { path.join("_") } else { path };
            unpacked.rejected.insert(path, reason);
        }
    }
    Ok(unpacked)
}

/// The parts of a name that lead downwards, and whether it has no others. Windows separates them by `\`.
fn safe_parts(name: &str) -> (Vec<&str>, bool) {
    let is_drive = |part: &str| part.ends_with(':') || cfg!(windows) && part.contains(':');
    // Windows drops the dots and spaces at the end of a name.
    let leads_out = |part: &&str| part.trim_end_matches(['.', ' ']).is_empty() || is_drive(part);
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let (outward, downward): (Vec<_>, _) = parts.partition(leads_out);
    (downward, outward.is_empty() && !name.starts_with(['/', '\\']))
}

fn write_file(
    mut entry: ZipFile<'_, impl Read>,
    path: &Path,
    allowance: &mut Allowance,
) -> Result<(), String> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        0o600 | entry.unix_mode().unwrap_or(0) & 0o100,
    );
    let created = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| options.write(true).create_new(true).open(path));
    let mut file = created.map_err(|error| cannot_unpack(&error))?;
    let declared_size = entry.size();
    let mut copy = |length| {
        io::copy(&mut entry.by_ref().take(length), &mut file).map_err(|error| {
            // Errors of the disk come from the system, and those of the data from the decompressor.
            if error.raw_os_error().is_some() { cannot_unpack(&error) } else { damaged() }
        })
    };
    let head = copy(HEAD_LENGTH)?;
    let (left, limit, too_large): (_, _, fn() -> String) =
        if is_source(path) || is_header(path) || is_script(path) {
            (&mut allowance.code, Allowance::STUDENT.code, too_much_code)
        } else if is_zip(path) || SubmissionKind::Solution.accepts(path) {
            (&mut allowance.zips, Allowance::STUDENT.zips, too_large_zip)
        } else {
            return Ok(());
        };
    if declared_size > limit.min(*left) {
        return Err(too_large());
    }
    *left -= declared_size;
    // Reading up to the end checks the checksum.
    if head + copy(declared_size + 1)? == declared_size { Ok(()) } else { Err(damaged()) }
}

fn reason(error: &ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            tr!("the zip is protected by a password").to_owned()
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => tr!(
            "the zip is encrypted or compressed in a way that rbc cannot read; unpack it by hand"
        )
        .to_owned(),
        _ => damaged(),
    }
}

fn damaged() -> String {
    tr!("the zip is damaged, or is not really a zip").to_owned()
}

fn cannot_unpack(error: &io::Error) -> String {
    tr!("cannot unpack the zip: {reason}", reason = io_reason(error))
}

fn too_large_zip() -> String {
    tr!(
        "the zip exceeds the limit of {limit} MiB for a student",
        limit = Allowance::STUDENT.zips >> 20
    )
}

fn too_much_code() -> String {
    tr!(
        "the code in the zip exceeds the limit of {limit} MiB for a student",
        limit = Allowance::STUDENT.code >> 20
    )
}
