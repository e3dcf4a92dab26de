//! Works out which files and folders a confined program may read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::Installation;

/// The installation prefixes of the system itself.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// What compilers and runtimes need besides. `/proc` is left out, since it shows rbc's own command
/// line with its seed.
const SYSTEM_PATHS: [&str; 13] = [
    "/usr/share",
    "/usr/local/share",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
/// How the names start that may be read in `/etc`. If root runs rbc, the rest includes passwords.
const SETTINGS: [&str; 11] = [
    "clang",
    "crypto-policies",
    "java",
    "ld.so",
    "ld-musl",
    "localtime",
    "nsswitch.conf",
    "passwd",
    "perl",
    "python",
    "timezone",
];
/// The folders of an installation prefix that hold programs and libraries.
const CODE_FOLDERS: [&str; 5] = ["bin", "lib", "lib32", "lib64", "libexec"];

/// The canonical paths at or below which a program may read.
pub(super) fn paths(installation: &Installation, private: &[PathBuf]) -> Vec<PathBuf> {
    let own = installation.paths.iter().chain(&installation.packages).cloned();
    // A link and its target may lie in different installations, as in a Python environment.
    let files = installation.paths.iter().filter(|path| path.is_file());
    let files = files.flat_map(|file| [Some(file.clone()), fs::canonicalize(file).ok()]).flatten();
    let prefixes: BTreeSet<_> = (files.filter_map(|file| prefix_of(&file)))
        .chain(SYSTEM_PREFIXES.map(PathBuf::from))
        .collect();
    let libraries = folders_in("LD_LIBRARY_PATH").filter(|folder| is_code_folder(folder));
    let settings = entries(Path::new("/etc"))
        .filter(|path| SETTINGS.iter().any(|start| name_of(path).starts_with(start)));
    let roots: BTreeSet<_> = (prefixes.iter().flat_map(|prefix| installed_in(prefix)))
        .chain(own.chain(libraries).chain(settings).chain(SYSTEM_PATHS.map(PathBuf::from)))
        .flat_map(fs::canonicalize)
        .collect();
    roots.into_iter().flat_map(|root| without_private(root, private)).collect()
}

/// The folders for `PATH`. A compiler would choose a linker that it may not run if it found one.
pub(super) fn search_path(installation: &Installation, readable: &[PathBuf]) -> Vec<PathBuf> {
    let own = installation.paths.first().and_then(|command| command.parent()).map(PathBuf::from);
    let is_readable = |folder: &PathBuf| {
        let is_granted = |path: PathBuf| readable.iter().any(|root| path.starts_with(root));
        fs::canonicalize(folder).is_ok_and(is_granted)
    };
    own.into_iter().chain(folders_in("PATH").filter(is_readable)).collect()
}

/// For example, `/opt/gcc` for `/opt/gcc/bin/gcc`.
fn prefix_of(file: &Path) -> Option<PathBuf> {
    file.ancestors().find(|folder| is_code_folder(folder))?.parent().map(PathBuf::from)
}

/// A prefix is not granted whole, because it may be the home folder or `~/.local`.
fn installed_in(prefix: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(prefix).filter(|path| {
        // GCC keeps its own linker and headers in a folder such as `x86_64-conda-linux-gnu`.
        let name = name_of(path);
        let is_for_gcc = name.starts_with(env::consts::ARCH) && name.contains("-linux");
        is_code_folder(path) || is_for_gcc || matches!(name, "include" | "pyvenv.cfg")
    })
}

/// Landlock grants a folder with all that is in it, so a folder that holds a private path is
/// replaced by its other entries.
fn without_private(root: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    if private.contains(&root) {
        Vec::new()
    } else if private.iter().any(|path| path.starts_with(&root)) {
        let entries = entries(&root).filter(|entry| !entry.is_symlink());
        entries.flat_map(|entry| without_private(entry, private)).collect()
    } else {
        vec![root]
    }
}

fn is_code_folder(path: &Path) -> bool {
    CODE_FOLDERS.contains(&name_of(path))
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The absolute paths in a variable such as `PATH`.
fn folders_in(variable: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let folders: Vec<_> = env::split_paths(&env::var_os(variable).unwrap_or_default()).collect();
    folders.into_iter().filter(|folder| folder.is_absolute())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_code_of_an_installation_is_readable() {
        let folder = tempfile::tempdir().unwrap();
        let home = fs::canonicalize(folder.path()).unwrap();
        for file in ["bin/cc", "lib/libc.a", "lib/course/data/1.out", "lib/course/a", "notes/a"] {
            fs::create_dir_all(home.join(file).parent().unwrap()).unwrap();
            fs::write(home.join(file), "").unwrap();
        }
        let installation = Installation { paths: vec![home.join("bin/cc")], packages: Vec::new() };
        let readable = paths(&installation, &[home.clone(), home.join("lib/course/data")]);
        let in_home: BTreeSet<_> =
            readable.iter().filter_map(|path| path.strip_prefix(&home).ok()).collect();
        assert_eq!(in_home, ["bin", "bin/cc", "lib/course/a", "lib/libc.a"].map(Path::new).into());
    }
}
