//! How fast `explore` walks the models of `benches/models`, on one thread.

use super::markdown::{Table, milliseconds};
use crate::bench::Bench;
use crate::job::field;

pub fn models(bench: &mut Bench) {
    let mut table =
        Table::new("Plainly written models", ["Model", "States", "Transitions", "Time", "Transitions a second"]);
    let mut rates = Vec::new();
    for line in include_str!("../../models/scaled.tsv").lines() {
        let [file, states, settings] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("`{line}` should be a file, its states and its settings, separated by tabs");
        };
        let answer = field("states", states.parse::<u64>().expect("the second column is a count"));
        let job = bench.puzzle(&format!("explore benches/models/{file} {settings} --threads 1 --json"), answer);
        if let Some([run]) = bench.time(&format!("models/{file}"), [job]) {
            let transitions = run.count("transitions");
            let rate = transitions as f64 / run.time.as_secs_f64();
            table.row([file, states, &transitions.to_string(), &milliseconds(&run), &millions(rate)]);
            rates.push(rate);
        }
    }
    if rates.len() > 1 {
        let mean = (rates.iter().map(|rate| rate.ln()).sum::<f64>() / rates.len() as f64).exp();
        table.row(["Geometric mean", "", "", "", &millions(mean)]);
    }
}

fn millions(number: f64) -> String {
    format!("{:.1} million", number / 1e6)
}
