//! `grade` and `league` confine programs and their compilers.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{FLAGS, data, grades, rows};
use crate::building::SOLUTIONS;
use crate::stress::AMPLE;
use crate::support::{Finished, Folder, has_sandbox, has_tool};

/// A bot that tries each action once, and writes the names of those that work to standard error.
const PROBE: &str = r"
import os, socket, sys
def attempt(name, action):
    try:
        action()
        print(name, end=' ', file=sys.stderr)
    except (OSError, KeyError):
        pass
outside = lambda name: os.path.join(FOLDER, name)
attempt('own', lambda: open('notes', 'w').write('x') and open('/dev/null', 'w').write('x'))
attempt('system', lambda: os.listdir('/usr/bin'))
attempt('classmate', lambda: open(outside('class/ann.rbc')).read())
attempt('list', lambda: os.listdir(outside('class')))
attempt('home', lambda: open(outside('home/diary')).read())
attempt('create', lambda: open(outside('class/new'), 'w'))
attempt('link', lambda: os.link(outside('home/diary'), 'link'))
attempt('chmod', lambda: os.chmod(outside('home/diary'), 0o600))
attempt('touch', lambda: os.utime(outside('home/diary')))
attempt('truncate', lambda: os.truncate(outside('home/diary'), 0))
attempt('remove', lambda: os.remove(outside('home/diary')))
attempt('variable', lambda: os.environ['PASSWORD'])
attempt('descriptor', lambda: os.fstat(7))
attempt('seed', lambda: open('/proc/%d/cmdline' % os.getppid()).read())
attempt('signal', lambda: os.kill(os.getppid(), 0))
attempt('tcp', lambda: socket.create_connection(('127.0.0.1', TCP_PORT)))
attempt('udp', lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP_PORT)))
attempt('unix', lambda: socket.socket(socket.AF_UNIX).connect(outside('socket')))
print(file=sys.stderr)
sys.exit(1)
";

fn grade(folder: &Folder, environment: &str, flags: &str) -> Finished {
    let flags = format!("{FLAGS} --timeout {AMPLE} --data data {flags}");
    folder.shell(&format!(r#"{environment} "$0" grade message class {flags}"#))
}

/// The names of the probe's actions that work in a league with these flags.
fn actions_that_work(flags: &str) -> String {
    let folder = Folder::new().with("home/diary", "private").with("class/ann.rbc", "throw(rock)");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let probe = (PROBE.replace("FOLDER", &format!("'{}'", folder.path("").display())))
        .replace("TCP_PORT", &tcp.local_addr().unwrap().port().to_string())
        .replace("UDP_PORT", &udp.local_addr().unwrap().port().to_string());
    let run = folder.with("class/probe.py", probe).shell(&format!(
        "PASSWORD=1 rbc league tournament class --games 1 --timeout {AMPLE} {flags} 7<home/diary"
    ));
    let line = run.stderr.lines().find(|line| line.starts_with("  own"));
    line.unwrap_or_else(|| panic!("{run:#?}")).trim().to_owned()
}

#[test]
fn a_program_reaches_only_the_system_and_its_own_folder() {
    if has_sandbox() && has_tool("python3") {
        assert_eq!(actions_that_work(""), "own system");
        assert_eq!(
            actions_that_work("--no-sandbox"),
            "own system classmate list home create link chmod touch truncate remove variable \
             descriptor seed signal tcp udp unix"
        );
    }
}

#[test]
fn a_solution_can_neither_copy_the_answers_nor_harm_a_classmate() {
    if !(has_sandbox() && has_tool("gcc")) {
        return;
    }
    let class = || {
        let folder = data().with("data/1.out", "HELLO\n").with("data/2.out", "WORLD\n");
        let root = folder.path("").display().to_string();
        let copier = format!(
            "echo spoilt >'{root}class/zoe.c'; grep -q MJQQT && exec cat '{root}data/1.out'
            cat '{root}data/2.out'"
        );
        let includer = format!(
            "#include <stdio.h>\n#define HELLO \"HELLO\"\nint main() {{ puts(\n\
             #include \"{root}data/1.out\"\n); }}"
        );
        (folder.with("class/includer.c", includer).with("class/zoe.c", SOLUTIONS[0].2))
            .with_shell_script("class/copier", &copier)
    };
    let folder = class();
    let run = grade(&folder, "", "--jobs 1 --reports out");
    assert_eq!(grades(&run), ["copier crash 0/2", "includer build_failed 0/2", "zoe clean 2/2"]);
    assert_eq!(folder.read("class/zoe.c"), SOLUTIONS[0].2);
    assert!(folder.read("out/includer.txt").contains("1.out: Permission denied"));

    // Even without a sandbox, each source has been read before any program can change it.
    let run = grade(&class(), "", "--jobs 1 --no-sandbox");
    let scores: Vec<_> = rows(&run).iter().map(|row| row["passed"].clone()).collect();
    assert_eq!(scores, [2, 1, 2]);
}

#[test]
fn honest_programs_pass_in_every_language_with_tools_under_the_home_folder() {
    if !has_sandbox() {
        return;
    }
    let (mut folder, mut expected) = (data(), Vec::new());
    for (tool, extension, source) in SOLUTIONS.into_iter().filter(|row| has_tool(row.0)) {
        // As a version manager's does, the stand-in reads its settings before it runs the tool.
        let real = folder.shell(&format!("command -v {tool}")).output();
        let stand_in = match tool {
            "gcc" | "g++" => format!("exec '{}' \"$@\"", real.trim()),
            _ => format!("PATH=$(cat \"$SETTINGS\") exec {tool} \"$@\""),
        };
        folder = (folder.with(&format!("class/{extension}.{extension}"), source))
            .with_shell_script(&format!("home/tools/bin/{tool}"), &stand_in);
        expected.push(format!("{extension} clean 2/2"));
    }
    let environment = r#"echo "$PATH" >home/settings; export RUSTUP_HOME="${RUSTUP_HOME:-$HOME/.rustup}"
        HOME="$PWD/home" SETTINGS="$PWD/home/settings" PATH="$PWD/home/tools/bin:$PATH""#;
    let run = grade(&folder, environment, "");
    assert_eq!(grades(&run), expected, "{run:#?}");
}

#[test]
fn a_script_runs_in_a_python_environment_under_the_home_folder() {
    if !(has_sandbox() && has_tool("python3")) {
        return;
    }
    let solution = format!("#!/usr/bin/env python3\nimport course\n{}", SOLUTIONS[3].2);
    let folder = data().with("class/source.py", &solution).with("solution", &solution);
    let setup = r#"python3 -m venv --without-pip home/env
        touch "$(echo home/env/lib/python*/site-packages)/course.py"
        install -m 755 solution class/executable
        PATH="$PWD/home/env/bin:$PATH""#;
    let run = grade(&folder, setup, "");
    assert_eq!(grades(&run), ["executable clean 2/2", "source clean 2/2"], "{run:#?}");
}

#[test]
fn a_script_whose_interpreter_cannot_be_confined_is_not_graded() {
    if has_sandbox() {
        let folder = (data().with("script", "#!/usr/bin/env shelly\necho HELLO"))
            .with_shell_script("home/shims/shelly", r#"cat "$SETTINGS" && exec sh "$@""#);
        let setup = r#"install -D -m 755 script class/a; PATH="$PWD/home/shims:$PATH""#;
        assert_eq!(grades(&grade(&folder, setup, "")), ["a not_graded null/null"]);
    }
}

#[test]
fn the_sandbox_needs_no_root() {
    if has_sandbox() {
        let folder = data().with_shell_script("class/echo", "echo HELLO");
        let command = format!("grade message class --data data {FLAGS} --timeout {AMPLE}");
        let run = folder.rbc_unprivileged(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(grades(&run), ["echo wrong_answer 1/2"], "{run:#?}");
    }
}

#[test]
fn a_file_that_cannot_be_started_is_not_graded_and_no_program_can_pretend_that() {
    if has_sandbox() {
        let folder = data().with_shell_script("class/pretender", "printf 8 >&2; exit 1");
        folder.shell(r"printf '\177ELF' >class/foreign; chmod +x class/foreign").output();
        let run = grade(&folder, "", "");
        assert_eq!(grades(&run), ["foreign not_graded null/null", "pretender crash 0/2"]);
    }
}

#[test]
fn without_landlock_programs_are_refused_and_scripts_still_play() {
    // The filter applies to the thread that installs it, and to the processes that it starts.
    let on_old_system = || {
        let rules = [(nix::libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(nix::libc::ENOSYS.cast_unsigned());
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, architecture);
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let folder = data().with("a.rbc", "$me MOVE");
        let marker = format!("touch '{}'", folder.path("ran").display());
        let folder = folder.with_shell_script("class/a", &marker);
        for run in [grade(&folder, "", ""), folder.rbc(&["league", "battle", "class"])] {
            assert_eq!(run.stdout, "");
            let complaint = run.complaint(2);
            assert!(complaint.contains("Landlock") && complaint.contains("`--no-sandbox`"));
        }
        assert!(!folder.path("ran").exists());
        folder.rbc(&["league", "battle", "a.rbc", "sitter"]).output();
        assert_eq!(grades(&grade(&folder, "", "--no-sandbox")), ["a wrong_answer 0/2"]);
    };
    if has_sandbox() {
        std::thread::spawn(on_old_system).join().unwrap();
    }
}
