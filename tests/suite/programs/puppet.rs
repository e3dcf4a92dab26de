//! A program that misbehaves on any system. Its arguments are steps, which it takes in turn.
//!
//! It writes line ends as text mode does on Windows, as CRLF.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

fn main() -> io::Result<()> {
    let mut words = env::args().skip(1);
    while let Some(step) = words.next() {
        let mut argument = || words.next().expect("the step takes an argument");
        match step.as_str() {
            "say" => print!("{}\r\n", argument()),
            "warn" => eprint!("{}\r\n", argument()),
            "exit" => process::exit(u32::from_str_radix(&argument(), 16).unwrap().cast_signed()),
            "abort" => process::abort(),
            "hang" => thread::sleep(Duration::from_secs(1000)),
            "flood" => _ = io::copy(&mut io::repeat(b'y'), &mut io::stdout())?,
            "solve" => solve(Command::new(argument()))?,
            "throw" => throw(&argument())?,
            "leave-child" => leave_child(&argument())?,
            // The lock lasts as long as the process.
            "lock" => Box::leak(Box::new(File::open(argument())?)).lock_shared()?,
            other => panic!("there is no step {other}"),
        }
    }
    Ok(())
}

/// Passes on the answers of another program.
fn solve(mut solver: Command) -> io::Result<()> {
    let answers = solver.stdin(Stdio::inherit()).output()?.stdout;
    io::stdout().write_all(String::from_utf8_lossy(&answers).replace('\n', "\r\n").as_bytes())
}

/// Plays one move throughout a series.
fn throw(gesture: &str) -> io::Result<()> {
    loop {
        print!("{gesture}\r\n");
        if io::stdin().read_line(&mut String::new())? == 0 {
            return Ok(());
        }
    }
}

/// Starts a process that never ends, and waits until that has locked the file.
fn leave_child(file: &str) -> io::Result<()> {
    let mut child = Command::new(env::current_exe()?);
    child.args(["lock", file, "say", "ready", "hang"]).stdout(Stdio::piped());
    child.spawn()?.stdout.unwrap().read_exact(&mut [0])
}
