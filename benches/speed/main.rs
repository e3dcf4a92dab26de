//! Times the `rbc` binary, and other programs on the same input. See `docs/performance.md`.

mod editor;
mod job;
mod workloads;

use std::path::Path;
use std::time::Instant;
use std::{fs, io};

use clap::Parser;
use job::Job;
use workloads::{
    ENDLESS_SCRIPTS, SOLUTIONS, WORKLOADS, Workload, download, many_unknown_variables, simple_bot,
    untidy_script,
};

#[derive(Parser)]
struct Arguments {
    /// Measure only these parts, which `main` names
    parts: Vec<String>,
    /// A solution to compare with, for KIND message, tournament or battle
    #[arg(long, value_name = "KIND=COMMAND")]
    against: Vec<String>,
    /// The Lua to compare the scripts with
    #[arg(long, value_name = "COMMAND", default_value = "lua5.4")]
    lua: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Bench {
    arguments: Arguments,
    folder: tempfile::TempDir,
}

fn main() -> io::Result<()> {
    type Part = fn(&Bench) -> io::Result<()>;
    let parts: [(&str, Part); 12] = [
        ("contest", |bench| WORKLOADS.iter().try_for_each(|workload| bench.contest(workload))),
        ("scripts", Bench::scripts),
        ("reading", Bench::reading),
        ("debugger", Bench::debugger),
        ("league", Bench::league),
        ("sandbox", Bench::grading),
        ("downloads", Bench::downloads),
        ("editing", |bench| {
            bench.editing("check", &["check"]).and(bench.editing("fmt", &["fmt", "-"]))
        }),
        ("errors", Bench::many_errors),
        ("endless", Bench::endless_scripts),
        ("editor", |_| {
            let battles = WORKLOADS.iter().find(|it| it.kind == "battle").expect("there is one");
            editor::measure(&untidy_script(1000), &(battles.make)(5))
        }),
        ("start-up", Bench::start_up),
    ];
    let bench = Bench { arguments: Arguments::parse(), folder: tempfile::tempdir()? };
    let wanted = &bench.arguments.parts;
    let mut parts =
        parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name));
    parts.try_for_each(|(_, measure)| measure(&bench))
}

impl Bench {
    fn contest(&self, workload: &Workload) -> io::Result<()> {
        let text = (workload.make)(10);
        let mut ours = vec![(workload.name.to_owned(), self.rbc("clean", &text)?)];
        for (style, restyle) in workload.styles {
            ours.push((format!("  {style}"), self.rbc(style, &restyle(&text))?));
        }
        ours.push((
            "  error on the last line".to_owned(),
            self.rbc("faulty", &format!("{text}?\n"))?,
        ));
        let commands = self
            .arguments
            .against
            .iter()
            .filter_map(|it| it.strip_prefix(workload.kind)?.strip_prefix('='));
        let rivals: Vec<_> =
            commands.map(|it| Job { command: words(it), input: ours[0].1.input.clone() }).collect();
        compare(&ours, &rivals)?;
        workload.commands.iter().try_for_each(|command| other_command(&ours[0].1, command))?;
        growth(&self.rbc("tenth", &(workload.make)(1))?, &ours[0].1)
    }

    /// Each script in `benches/scripts`, beside its twin in Lua if that is installed.
    fn scripts(&self) -> io::Result<()> {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scripts"))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "rbc"));
        paths.sort();
        let (mut product, mut count) = (1.0, 0.0);
        for path in paths {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            let ours = [(format!("script: {name}"), self.rbc(&name, &fs::read_to_string(&path)?)?)];
            let lua =
                Job { command: words(&self.arguments.lua), input: path.with_extension("lua") };
            if let [ours, lua] = compare(&ours, lua.output().is_ok().then_some(lua).as_slice())?[..]
            {
                (product, count) = (product * lua / ours, count + 1.0);
            }
        }
        if count > 0.0 {
            println!("  the geometric mean is {:.2}×", f64::powf(product, 1.0 / count));
        }
        Ok(())
    }

    /// A long script in which each line runs once, so that reading it takes all the time.
    fn reading(&self) -> io::Result<()> {
        let text = |form: fn(usize) -> String| (0..100_000).map(form).collect::<String>();
        let ours = text(|n| format!("LET $n{} = {n} / 7 + 3 * ({n} - max(1, 2))\n", n % 99));
        let lua = text(|n| format!("n{} = {n} // 7 + 3 * ({n} - math.max(1, 2))\n", n % 99));
        let lua = Job { command: words(&self.arguments.lua), ..self.rbc("lines.lua", &lua)? };
        let ours = [("100,000 statements".to_owned(), self.rbc("lines", &ours)?)];
        compare(&ours, lua.output().is_ok().then_some(lua).as_slice()).map(drop)
    }

    /// Runs to the end, and then goes back in long jumps, none of which is near a stop that was shown.
    fn debugger(&self) -> io::Result<()> {
        const JUMPS: u32 = 40;
        let job = |rounds: u32, jumps: u32| {
            let script = self.folder.path().join(format!("{rounds}.rbc"));
            fs::write(
                &script,
                format!(
                    "LET $counts = [0] * 1000\nFOR $n IN 1 TO {rounds} {{\n$counts[$n % 1000] += 1\n}}\n"
                ),
            )?;
            let typed = format!(":continue\n{}", ":back 23456\n".repeat(jumps as usize));
            let mut job = self.rbc(&format!("{rounds} {jumps}"), &typed)?;
            job.command.extend(["debug".into(), script.display().to_string()]);
            job.require_success().map(|()| job)
        };
        let (forward, back) = (job(5_000_000, 0)?, job(5_000_000, JUMPS)?);
        let times = Job::race(&[&forward, &back])?;
        println!("{:26}{:7.1} ms", "debug: ten million steps", times[0] * 1e3);
        let jump = (times[1] - times[0]) / f64::from(JUMPS);
        println!("  :back takes {:.0} ms, or {:.3}× of that", jump * 1e3, jump / times[0]);
        if let Some((small, large)) = job(500_000, JUMPS)?.peak_memory()?.zip(back.peak_memory()?) {
            println!("  ten times the steps take {:.2}× the memory ({large:.1} MB)", large / small);
        }
        Ok(())
    }

    /// A class of 40 simple bots.
    fn league(&self) -> io::Result<()> {
        const DUELS: f64 = 15_600.0;
        let class = self.folder.path().join("class");
        fs::create_dir(&class)?;
        (0..40).try_for_each(|n| fs::write(class.join(format!("{n}.rbc")), simple_bot(n)))?;
        let job = |options: &str| {
            let mut job = self.rbc("empty", "")?;
            job.command.extend(["league".into(), "battle".into(), class.display().to_string()]);
            job.command.extend(words(options));
            job.require_success().map(|()| job)
        };
        let [one, two] = [1, 2].map(|jobs| job(&format!("--jobs {jobs}")));
        let ours = [("league: one job".to_owned(), one?), ("league: two jobs".to_owned(), two?)];
        let times = compare(&ours, &[])?;
        let (speed_up, duel) = (times[0] / times[1], times[0] / DUELS * 1e6);
        println!("  two jobs are {speed_up:.2}× as fast as one, which takes {duel:.0} µs a duel");
        let long = job("--jobs 2 --games 200")?;
        if let Some((small, large)) = ours[1].1.peak_memory()?.zip(long.peak_memory()?) {
            println!("  ten times the games take {:.2}× the memory ({large:.1} MB)", large / small);
        }
        Ok(())
    }

    /// A class of six in C and Python. The search is cut short, since its fixed time would hide
    /// what the sandbox costs.
    fn grading(&self) -> io::Result<()> {
        let class = self.folder.path().join("solutions");
        fs::create_dir(&class)?;
        for (number, (extension, source)) in SOLUTIONS.iter().cycle().take(6).enumerate() {
            fs::write(class.join(format!("{number}.{extension}")), source)?;
        }
        let job = |options: &str| {
            let mut job = self.rbc("empty", "")?;
            job.command.extend(["grade".into(), "message".into(), class.display().to_string()]);
            job.command.extend(words(options));
            io::Result::Ok(job)
        };
        let confined = job("--seconds 0.001")?;
        if confined.require_success().is_err() {
            println!("grade: left out, as it needs the sandbox, gcc and Python");
            return Ok(());
        }
        let open = job("--seconds 0.001 --no-sandbox")?;
        let ours = [("grade: no sandbox".to_owned(), open), ("grade".to_owned(), confined)];
        let times = compare(&ours, &[])?;
        println!("  the sandbox takes {:.2}× the time", times[1] / times[0]);
        Ok(())
    }

    /// A zip with a zip for each student, at two sizes. Each runs once, since it takes long.
    fn downloads(&self) -> io::Result<()> {
        let data = self.folder.path().join("data");
        fs::create_dir(&data)?;
        fs::write(data.join("1.in"), "START\nNS\nEND\nENDOFINPUT\n")?;
        let measure = |students| {
            let class = self.folder.path().join(format!("{students}.zip"));
            fs::write(&class, download(students)?)?;
            let mut job = self.rbc("empty", "")?;
            job.command.extend(words("grade message --no-sandbox --seconds 0.001 --data"));
            job.command.extend([&data, &class].map(|path| path.display().to_string()));
            let started = Instant::now();
            io::Result::Ok((job.peak_memory()?, started.elapsed().as_secs_f64()))
        };
        let [(few_memory, few), (many_memory, many)] = [measure(40)?, measure(400)?];
        println!("{:26}{:7.1} ms", "grade: 400 zips", many * 1e3);
        print!("  ten times the students take {:.1}× the time", many / few);
        if let Some((small, large)) = few_memory.zip(many_memory) {
            print!(" and {:.2}× the memory ({large:.1} MB)", large / small);
        }
        println!();
        Ok(())
    }

    /// A command that reads a long script, at two sizes.
    fn editing(&self, name: &str, arguments: &[&str]) -> io::Result<()> {
        let job = |lines| {
            let mut job = self.rbc(&format!("{lines} lines"), &untidy_script(lines))?;
            job.command.extend(arguments.iter().map(|&it| it.to_owned()));
            job.require_success().map(|()| job)
        };
        let times = Job::race(&[&job(10_000)?, &job(100_000)?])?;
        for (size, time) in ["10,000", "100,000"].iter().zip(&times) {
            println!("{:26}{:7.1} ms", format!("{name}: {size} lines"), time * 1e3);
        }
        println!("  ten times the size takes {:.1}× the time", times[1] / times[0]);
        Ok(())
    }

    fn many_errors(&self) -> io::Result<()> {
        let job = |count| {
            let mut job = self.rbc(&format!("{count} errors"), &many_unknown_variables(count))?;
            job.command.extend(words("check --format json --max-errors 0"));
            io::Result::Ok(job)
        };
        let times = Job::race(&[&job(10_000)?, &job(40_000)?])?;
        println!("{:26}{:7.1} ms", "check: 40,000 errors", times[1] * 1e3);
        println!("  four times the size takes {:.1}× the time", times[1] / times[0]);
        Ok(())
    }

    /// Each runs once, since it takes seconds. A ratio far from 1 means that a cost of work is wrong.
    fn endless_scripts(&self) -> io::Result<()> {
        let mut first = None;
        for (name, script) in ENDLESS_SCRIPTS {
            let time = self.rbc("endless", script)?.time()?;
            let ratio = time / *first.get_or_insert(time);
            println!(
                "{:26}{:7.1} ms{ratio:8.2}× the first",
                format!("endless: {name}"),
                time * 1e3
            );
        }
        Ok(())
    }

    /// The script has an error, so that the translations are needed.
    fn start_up(&self) -> io::Result<()> {
        let job = |language| {
            let mut job = self.rbc("mistake", "PRNT 1")?;
            job.command.extend(["--lang", language].map(str::to_owned));
            io::Result::Ok(job)
        };
        let times = Job::race(&[&self.rbc("empty", "")?, &job("en")?, &job("zh")?])?;
        let names = ["start-up", "  an error in English", "  an error in Chinese"];
        for (name, time) in names.iter().zip(&times) {
            println!("{name:26}{:7.1} ms{:8.2}× the first", time * 1e3, time / times[0]);
        }
        Ok(())
    }

    fn rbc(&self, name: &str, text: &str) -> io::Result<Job> {
        let input = self.folder.path().join(name);
        fs::write(&input, text)?;
        Ok(Job { command: vec![env!("CARGO_BIN_EXE_rbc").to_owned()], input })
    }
}

/// Prints a row for each of our jobs, and gives all the times. All the jobs must print the same.
fn compare(ours: &[(String, Job)], rivals: &[Job]) -> io::Result<Vec<f64>> {
    let jobs: Vec<_> = ours.iter().map(|(_, job)| job).chain(rivals).collect();
    let expected = jobs[0].output()?;
    for job in &jobs {
        if job.output()? != expected {
            let message =
                format!("`{}` prints something else for {}", job.command[0], job.input.display());
            return Err(io::Error::other(message));
        }
    }
    let times = Job::race(&jobs)?;
    for ((name, _), time) in ours.iter().zip(&times) {
        print!("{name:26}{:7.1} ms", time * 1e3);
        for (rival, theirs) in rivals.iter().zip(&times[ours.len()..]) {
            print!("{:8.2}× as fast as {}", theirs / time, rival.command[0]);
        }
        println!();
    }
    Ok(times)
}

fn other_command(plain: &Job, arguments: &str) -> io::Result<()> {
    let command = [plain.command.clone(), words(arguments)].concat();
    let job = Job { command, input: plain.input.clone() };
    job.require_success()?;
    let times = Job::race(&[plain, &job])?;
    let (time, ratio) = (times[1] * 1e3, times[1] / times[0]);
    println!("  {arguments:24}{time:7.1} ms{ratio:8.2}× the time of a plain run");
    Ok(())
}

fn growth(tenth: &Job, whole: &Job) -> io::Result<()> {
    let times = Job::race(&[tenth, whole])?;
    print!("  ten times the size takes {:.1}× the time", times[1] / times[0]);
    if whole.input.metadata()?.len() > 1 << 20
        && let Some((small, large)) = tenth.peak_memory()?.zip(whole.peak_memory()?)
    {
        print!(" and {:.2}× the memory ({large:.1} MB)", large / small);
    }
    println!();
    Ok(())
}

fn words(command: &str) -> Vec<String> {
    command.split(' ').map(str::to_owned).collect()
}
