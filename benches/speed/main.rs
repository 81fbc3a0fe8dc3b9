//! Times `puzzle` as whole processes, checks every answer, and prints Markdown tables. See `benches/README.md`.

mod bench;
mod by_hand;
mod inputs;
mod job;
mod tables;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use bench::Bench;
use by_hand::Workload;

/// Time `puzzle`. The variable PUZZLE_BINARY names another build than this one.
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Arguments {
    /// Time only the rows whose TABLE/ROW contains one of these, such as `race`, `commands/fmt` or `small`
    filters: Vec<String>,

    /// Report the best of this many runs; a slow row gets fewer
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// Given by `cargo bench`, and not by `cargo test`, which tries only the small inputs.
    #[arg(long, hide = true)]
    bench: bool,

    /// Be the hand-written side of a race.
    #[arg(long, hide = true)]
    by_hand: Option<Workload>,
}

fn main() -> std::io::Result<ExitCode> {
    let mut arguments = Arguments::parse();
    if let Some(workload) = arguments.by_hand {
        println!("{}", serde_json::json!({ workload.key(): workload.solve() }));
        return Ok(ExitCode::SUCCESS);
    }
    if !arguments.bench {
        (arguments.filters, arguments.runs) = (vec!["small".into()], 1);
    }

    let binary = std::env::var_os("PUZZLE_BINARY").map_or(env!("CARGO_BIN_EXE_puzzle").into(), PathBuf::from);
    let folder = inputs::folder()?;
    let mut bench = Bench::new(std::path::absolute(binary)?, folder, arguments.filters, arguments.runs);
    tables::commands(&mut bench);
    tables::race(&mut bench, &std::env::current_exe()?);
    tables::models(&mut bench);
    tables::threads(&mut bench);
    Ok(bench.finish())
}
