//! Writes a file as the shell's `>` would, except that a failure or Ctrl-C leaves either the old
//! contents or the new ones.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::file_set::FileSet;
use super::interrupt::uninterrupted;

/// More symbolic links than any system follows.
const LINK_LIMIT: usize = 256;

/// Refuses to replace one of `inputs`. A command that rewrites its input on purpose leaves it out.
pub(crate) fn write(path: &Path, contents: &[u8], inputs: &FileSet) -> io::Result<()> {
    let output = FileSet::at(path);
    inputs.protect_from(&output)?;
    // Opening `/dev/stdout` anew would write over what a redirection has put there.
    if output.overlaps(&FileSet::of_stdout()) {
        return io::stdout().write_all(contents).and_then(|()| io::stdout().flush());
    }
    if output.overlaps(&FileSet::of(Handle::stderr())) {
        return io::stderr().write_all(contents);
    }
    if follow_links(path).any(|step| names_descriptor(&step)) {
        return File::options().append(true).open(path)?.write_all(contents);
    }
    let target = follow_links(path).last().unwrap_or_default();
    match File::options().write(true).open(path) {
        // Windows has no metadata for `NUL`.
        Ok(file) if file.metadata().is_ok_and(|metadata| metadata.is_file()) => {
            uninterrupted(|| replace(file, &target, contents))
        }
        Ok(mut device) => device.write_all(contents),
        Err(error) if error.kind() == io::ErrorKind::NotFound => uninterrupted(|| {
            let mut temporary = temporary_beside(&target)?;
            temporary.write_all(contents).and_then(|()| sync(temporary.as_file()))?;
            temporary.persist(target)?;
            Ok(())
        }),
        Err(error) => Err(error),
    }
}

/// Finds the usual reasons for which [`write()`] would fail, before long work. It changes nothing.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        // Opening a FIFO would block.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Ok(()),
        Err(_) if path.to_string_lossy().ends_with(path::is_separator) => {
            Err(io::ErrorKind::IsADirectory.into())
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let target = follow_links(path).last().unwrap_or_default();
            uninterrupted(|| temporary_beside(&target).map(drop))
        }
        _ => File::options().write(true).open(path).map(drop),
    }
}

/// Whether it is a path such as `/dev/fd/3`.
fn names_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.is_some() && folder == fs::canonicalize("/dev/fd").ok()
}

/// The path, and then what each symbolic link names. The last need not exist.
fn follow_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(LINK_LIMIT)
}

/// Renames a new file over the old one, unless that is impossible or would change more than the
/// contents.
fn replace(old: File, target: &Path, contents: &[u8]) -> io::Result<()> {
    if let Ok(mut new) = temporary_beside(target)
        && new.as_file().set_permissions(old.metadata()?.permissions()).is_ok()
        && has_same_attributes(&old, new.as_file())?
    {
        new.write_all(contents).and_then(|()| sync(new.as_file()))?;
        // Windows replaces no file that is open.
        drop(old);
        if new.persist(target).is_ok() {
            return Ok(());
        }
    }
    overwrite(target, contents)
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    // Unlike tempfile's own way, this gives the permissions of any new file.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Compares the owner, the number of hard links and the size of the list of extended attributes,
/// which hold any access control list.
#[cfg(unix)]
fn has_same_attributes(old: &File, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let attributes = |file: &File| {
        #[cfg(target_os = "linux")]
        let extended = rustix::fs::flistxattr(file, &mut [0_u8; 0]).ok();
        #[cfg(not(target_os = "linux"))]
        let extended = ();
        file.metadata().map(|metadata| (metadata.uid(), metadata.gid(), metadata.nlink(), extended))
    };
    Ok(attributes(old)? == attributes(new)?)
}

/// Only the number of hard links is compared. A new file gets the permissions of its folder.
#[cfg(windows)]
fn has_same_attributes(old: &File, _: &File) -> io::Result<bool> {
    Ok(winapi_util::file::information(old)?.number_of_links() <= 1)
}

/// The file grows first, so that a full disk shows before any old byte has changed.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.metadata()?.len();
    let shared = contents.len().min(old_length.try_into().unwrap_or(usize::MAX));
    let (start, growth) = contents.split_at(shared);
    // A file that may not be read is still written.
    let backup = fs::read(path).unwrap_or_default();
    write_at(&mut file, old_length, growth)
        .and_then(|()| write_at(&mut file, 0, start))
        .and_then(|()| file.set_len(contents.len() as u64))
        .and_then(|()| sync(&file))
        .inspect_err(|_| {
            _ = file.set_len(old_length);
            _ = write_at(&mut file, 0, &backup);
        })
}

fn write_at(file: &mut File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

/// Some file systems report a full disk only now, and some cannot be synced at all.
fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| match error.kind() {
        io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}
