use crate::analysis::{self, Halt, Trial};
use crate::cli::{Exit, Session, files};
use crate::limits::Limit;
use crate::load::Options;
use crate::render::text::{counted, number};
use crate::render::{self, diagnostic, style};
use crate::source::Sources;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle test hanoi.puz\n  puzzle test models/ --time-limit 1m")]
pub struct Args {
    /// .puz files, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let options = session.options()?;
    let mut tally = Tally::default();
    for path in files::models_in(&args.paths)? {
        session.set_activity(format!("testing {}", path.display()));
        let before = tally.counts;
        if let Err(halt) = test_file(&path, &options, session, &mut tally) {
            tally.halted(halt, session);
        }
        if !session.json {
            session.print(&format!("{}: {}\n", path.display(), tally.counts.since(before).for_one_file()));
        }
        if matches!(tally.limit, Some(Limit::Time | Limit::Interrupt)) {
            break;
        }
    }
    let exit = tally.counts.exit();
    session.answer(|| tally.text(), || tally.json());
    Ok(exit)
}

fn test_file(path: &Path, options: &Options, session: &Session, tally: &mut Tally) -> Result<(), Halt> {
    let document = session.document(path)?;
    let program = session.compile(&document, options)?;
    for trial in analysis::test(&document, options, &program, &session.control) {
        tally.add(trial, program.sources(), session);
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    counts: Counts,
    failures: Vec<Json>,
    /// Each mistake once, though a fault may halt every `expect` of its file.
    halts: Vec<Json>,
    limit: Option<Limit>,
}

/// Of `expect`s; a file that does not compile counts as one.
#[derive(Default, Clone, Copy)]
struct Counts {
    passed: usize,
    failed: usize,
    broken: usize,
    undecided: usize,
}

impl Tally {
    fn add(&mut self, trial: Trial, sources: &Sources, session: &Session) {
        match trial.failures {
            Ok(failures) if failures.is_empty() => self.counts.passed += 1,
            Ok(failures) => {
                self.counts.failed += 1;
                self.failures.extend(diagnostic::json(sources, &failures));
                if !session.json {
                    session.print(&(diagnostic::failures(sources, &failures) + "\n"));
                }
            }
            Err(halt) => self.halted(halt, session),
        }
    }

    fn halted(&mut self, halt: Halt, session: &Session) {
        if let Halt::Limit(limit) = halt {
            self.counts.undecided += 1;
            self.limit = Some(limit);
            return;
        }
        self.counts.broken += 1;
        let json = render::halt::json(&halt);
        if !self.halts.contains(&json) {
            self.halts.push(json);
            if !session.json {
                session.warn(&(render::halt::text(&halt) + "\n"));
            }
        }
    }

    fn text(&self) -> String {
        let Counts { passed, failed, broken, undecided } = self.counts;
        let cut = self.limit.map(|limit| {
            format!(
                "{} {}, with {} left open.\n",
                style::doubtful("Undecided:"),
                render::halt::limit_reached(limit),
                counted(undecided, "test")
            )
        });
        let style = if self.counts.exit() == Exit::Yes { style::good } else { style::bad };
        format!("\n{}{}\n", cut.unwrap_or_default(), style(format!("{passed} passed, {} failed", failed + broken)))
    }

    fn json(&self) -> Json {
        let status = match self.counts.exit() {
            Exit::Yes => "passed",
            Exit::No => "failed",
            Exit::Mistake => "error",
            Exit::Undecided => "limit",
        };
        let errors = self.halts.iter().filter_map(|halt| halt["errors"].as_array()).flatten();
        let mut object = json!({
            "status": status,
            "passed": self.counts.passed,
            "failed": self.counts.failed + self.counts.broken,
            "undecided": self.counts.undecided,
            "failures": self.failures,
            "errors": errors.collect::<Vec<_>>(),
        });
        if let Some(moves) = self.halts.iter().find_map(|halt| halt.get("moves")) {
            object["moves"] = moves.clone();
        }
        if let Some(limit) = self.limit {
            object["limit"] = json!(render::halt::limit_name(limit));
        }
        object
    }
}

impl Counts {
    fn since(self, before: Counts) -> Counts {
        Counts {
            passed: self.passed - before.passed,
            failed: self.failed - before.failed,
            broken: self.broken - before.broken,
            undecided: self.undecided - before.undecided,
        }
    }

    fn exit(self) -> Exit {
        match self {
            Counts { broken: 1.., .. } => Exit::Mistake,
            Counts { failed: 1.., .. } => Exit::No,
            Counts { undecided: 1.., .. } => Exit::Undecided,
            _ => Exit::Yes,
        }
    }

    fn for_one_file(self) -> String {
        let all = self.passed + self.failed + self.broken + self.undecided;
        match self.exit() {
            Exit::Yes if all == 0 => style::dim("no `expect`s"),
            Exit::Yes => format!("{} ({})", style::good("ok"), counted(all, "expect")),
            Exit::No => format!("{} ({} of {})", style::bad("failed"), number(self.failed), counted(all, "expect")),
            Exit::Mistake => style::bad("error"),
            Exit::Undecided => style::doubtful("undecided"),
        }
    }
}
