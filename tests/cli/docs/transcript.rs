//! Lines that begin with `$ `, each followed by what it prints. A line `…` stands for any lines; timings and the
//! spaces that align columns are not compared.
//!
//! There is no shell, so that this runs on Windows too: a command is a pipeline of `puzzle`, `cat`, `echo` and
//! `printf`, which may end in `> FILE`.

use crate::harness::{Folder, without_timings};

/// Runs the commands. If any prints something else than is shown, returns the transcript as it should be.
pub fn replay(folder: &Folder, lines: &[String]) -> Option<Vec<String>> {
    let mut real = Vec::new();
    for exchange in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        let command = exchange[0].strip_prefix("$ ").unwrap_or_else(|| panic!("not a command: {}", exchange[0]));
        let printed = run(folder, command);
        if matches(&comparable(&exchange[1..].join("\n")), &comparable(&printed)) {
            real.extend_from_slice(exchange);
        } else {
            real.push(exchange[0].clone());
            real.extend(printed.trim_end().lines().map(|line| line.trim_end().to_owned()));
        }
    }
    (real != lines).then_some(real)
}

/// What a terminal would show: standard error, and then standard output.
fn run(folder: &Folder, command: &str) -> String {
    let words = shlex::split(command).unwrap_or_else(|| panic!("a quote is not closed: {command}"));
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (mut errors, mut output) = (String::new(), String::new());
    let (pipeline, destination) = match &words[..] {
        [pipeline @ .., ">", file] => (pipeline, Some(file)),
        pipeline => (pipeline, None),
    };
    for stage in pipeline.split(|&word| word == "|") {
        output = match stage {
            ["puzzle", arguments @ ..] => {
                let run = folder.puzzle_with_input(arguments, &output);
                errors += &run.stderr;
                run.stdout
            }
            ["cat", file] => folder.read(file),
            ["echo", words @ ..] => words.join(" ") + "\n",
            ["printf", text] => text.replace("\\n", "\n").replace("\\t", "\t"),
            _ => panic!("a console block cannot run `{command}`; use an sh block"),
        };
    }
    if let Some(file) = destination {
        folder.write(file, std::mem::take(&mut output));
    }
    errors + &output
}

fn comparable(text: &str) -> Vec<String> {
    let line = |line: &str| {
        let mut line = without_timings(&line.split_whitespace().collect::<Vec<_>>().join(" ")).replace('\\', "/");
        while let Some((before, after)) = line.split_once("\"seconds\":") {
            line = format!("{before}TIME{}", after.trim_start_matches(|letter| !",}".contains(letter)));
        }
        line
    };
    text.trim_end().lines().map(line).collect()
}

fn matches(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line == "…" => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn a_transcript_must_show_all_that_is_printed_or_mark_the_gap() {
    let holds = |shown: &str| {
        let text = format!("$ printf 'a\\nb 2 ms\\nc' > text\n$ cat text\n{shown}");
        replay(&Folder::new(), &text.lines().map(str::to_owned).collect::<Vec<_>>()).is_none()
    };
    assert_eq!(["a\nb  1.5 s\nc", "…\nc", "a\n…", "…\na\n…\nc\n…"].map(holds), [true; 4]);
    assert_eq!(["", "a\nc", "…\na", "a\nb 2\nc", "…\nc\nd"].map(holds), [false; 5]);
}
