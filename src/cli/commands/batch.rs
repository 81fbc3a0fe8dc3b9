use crate::analysis::batch::{Batch, Layout, Row, Separator, Table, in_order};
use crate::analysis::{Conclusion, Halt};
use crate::cli::format_args::{FormatArgs, print_table};
use crate::cli::method_args::MethodArgs;
use crate::cli::{Exit, Session, read_input};
use crate::limits::Limit;
use crate::render::batch::{Outcome, Results, Tally};
use crate::render::sheet::Format;
use crate::search::{Control, Progress};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::RwLock;

/// The first rows set the widths of the columns.
const ROWS_MEASURED: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  puzzle batch water_jugs.puz jugs.csv
  puzzle batch rush_hour.puz rush.txt --columns moves,board,states --format csv > results.csv
  puzzle batch sudoku.puz sudokus.tsv --count --time-limit 2s --shard 3/8 --json

`--time-limit` and `--max-nodes` hold for each row, not for all together; `--memory-limit` holds for all.
Exit status: 2 some row has an error, else 1 some row is unsolvable, else 3 some row is undecided, else 0.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// CSV, TSV or space-separated text; a column named like a `param` sets it; `-` is standard input
    table: PathBuf,
    /// The names of the columns, for a table without a header
    #[arg(long, value_name = "NAME,…")]
    columns: Option<String>,
    /// What stands between the cells [default: what fits the table]
    #[arg(long, value_name = "NAME", value_parser = separators())]
    separator: Option<Separator>,
    /// Solve only the I-th of every N rows, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    pub format: FormatArgs,
    #[command(flatten)]
    method: MethodArgs,
}

#[derive(Debug, Clone, Copy)]
struct Shard {
    skipped: usize,
    step: usize,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let format = args.format.format(session)?;
    let (document, options) = (session.document(&args.file)?, session.options()?);
    let checked = document.check(&options)?;
    let method = args.method.method(&checked.module)?;
    let text = read_input(&args.table)?;
    let names = args.columns.map(|names| names.split(',').map(|name| name.trim().to_owned()).collect());
    let table = Table::read(&text, &Layout { names, separator: args.separator }, &checked.module)?;
    let warnings = [&checked.warnings[..], &args.method.search.misfits(), &table.warnings].concat();
    session.report_warnings(&checked.sources, &warnings);

    let Shard { skipped, step } = args.shard.unwrap_or(Shard { skipped: 0, step: 1 });
    let rows = || table.rows().skip(skipped).step_by(step);
    let sample: Vec<Row> = rows().take(ROWS_MEASURED).collect();
    let results = format.map(|format| Results::new(format, &table.columns, &method, &sample));
    let print = |lines: &str| print_table(session, format.unwrap_or(Format::Csv), lines);
    print(&results.as_ref().map(Results::header).unwrap_or_default());

    let batch = Batch { document: &document, options: &options, columns: &table.columns, method: &method };
    let crew = Crew::new(batch, sample.len(), session);
    let work = |row: Row| {
        let outcome = crew.solve(&row);
        (
            outcome.conclusion,
            match &results {
                Some(results) => results.line(&row, outcome),
                None => format!("{}\n", outcome.json(&table.columns, &row)),
            },
        )
    };
    let (mut tally, mut exit) = (Tally::default(), Exit::Yes);
    in_order(rows().take_while(|_| !session.is_interrupted()), crew.workers, work, |(conclusion, line)| {
        print(&line);
        tally.add(conclusion);
        exit = exit.max(conclusion.into());
        session.set_activity(format!("row {}", tally.rows() + 1));
    });

    session.conclude();
    let summary = tally.text(session.began.elapsed());
    match format {
        Some(Format::Text) => session.print(&format!("\n{summary}")),
        Some(_) => session.warn(&summary),
        None => {}
    }
    Ok(if session.is_interrupted() { exit.max(Exit::Undecided) } else { exit })
}

/// Shares the threads and the memory among the rows.
struct Crew<'a> {
    batch: Batch<'a>,
    session: &'a Session,
    workers: usize,
    threads_each: Option<NonZeroUsize>,
    /// Each row reads it while it runs; one that must run alone writes it.
    memory: RwLock<()>,
}

impl<'a> Crew<'a> {
    fn new(batch: Batch<'a>, rows: usize, session: &'a Session) -> Crew<'a> {
        let threads = session.control.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let workers = threads.min(rows).max(1);
        Crew { batch, session, workers, threads_each: NonZeroUsize::new(threads / workers), memory: RwLock::new(()) }
    }

    /// A row that runs out of memory is tried again alone, since its neighbours may be to blame.
    fn solve(&self, row: &Row) -> Outcome {
        let attempt = || {
            let control = self.session.control_for_one_run();
            let control = Control { threads: self.threads_each, progress: Progress::default(), ..control };
            Outcome::of(self.batch.solve(row, &control))
        };
        let outcome = {
            let _shared = self.memory.read();
            attempt()
        };
        if self.workers > 1 && outcome.conclusion == Conclusion::Undecided(Some(Limit::Memory)) {
            let _alone = self.memory.write();
            return attempt();
        }
        outcome
    }
}

fn separators() -> impl TypedValueParser<Value = Separator> {
    let named = |name: String| Separator::ALL.into_iter().find(|each| each.name() == name).expect("clap checked it");
    PossibleValuesParser::new(Separator::ALL.map(Separator::name)).map(named)
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(one, all)| one.trim().parse().ok().zip(all.trim().parse().ok()));
    match numbers {
        Some((one @ 1.., step)) if one <= step => Ok(Shard { skipped: one - 1, step }),
        _ => Err("expected I/N with I from 1 to N, such as 3/8".to_owned()),
    }
}
