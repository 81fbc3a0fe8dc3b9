//! The scratch folder in which every job runs: the repository's models, and large inputs that are made here.

use std::fs;
use std::io::Result;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use walkdir::WalkDir;

pub fn folder() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for models in ["puzzles", "tests/cases/classics", "tests/cases/models", "benches/models"] {
        copy(models, folder.path())?;
    }
    let read = |path: &str| fs::read_to_string(folder.path().join(path));
    let write = |path: &str, text: &str| fs::write(folder.path().join(path), text);

    let long_model = chain_of_switches(2000);
    write("long.puz", &long_model)?;
    write("short.lsp", &editing_session(&read("puzzles/hanoi.puz")?))?;
    write("long.lsp", &editing_session(&long_model))?;
    write("3-discs.txt", &hanoi_plan(3, ['A', 'B', 'C']))?;
    write("17-discs.txt", &hanoi_plan(17, ['A', 'B', 'C']))?;
    write("3-jugs.tsv", &jug_table(3))?;
    write("1000-jugs.tsv", &jug_table(1000))?;

    fs::create_dir(folder.path().join("class"))?;
    let answer = read("puzzles/exercises/hanoi/answers/stacks.puz")?;
    for student in 1..=200 {
        write(&format!("class/student-{student:03}.puz"), &format!("# Submission {student}\n{answer}"))?;
    }
    Ok(folder)
}

fn copy(part_of_repository: &str, to: &Path) -> Result<()> {
    let from = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in WalkDir::new(from.join(part_of_repository)) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).expect("the walk stays in the repository"));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// A formatted model with a variable and an operator for each switch, seven lines in all.
fn chain_of_switches(switches: u32) -> String {
    let switch = |this: u32| {
        let before = this - 1;
        format!(
            "state on{this}: bool = false\n\n\
             operator press{this} {{\n    require on{before} and not on{this}\n    on{this} := true\n}}\n\n"
        )
    };
    let chain: String = (1..=switches).map(switch).collect();
    format!("puzzle \"Switches\"\n\nstate on0: bool = true\n\n{chain}goal on{switches}\n")
}

/// What an editor sends to open a file, and then to leave.
fn editing_session(text: &str) -> String {
    let document = json!({"uri": "untitled:model.puz", "languageId": "puz", "version": 1, "text": text});
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
        json!({"id": 2, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": document["uri"]}}}),
        json!({"id": 3, "method": "shutdown"}),
        json!({"method": "exit"}),
    ];
    let framed = messages.map(|mut message| {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    });
    framed.concat()
}

fn hanoi_plan(discs: u32, [from, spare, to]: [char; 3]) -> String {
    if discs == 0 {
        return String::new();
    }
    let (clear, cover) = (hanoi_plan(discs - 1, [from, to, spare]), hanoi_plan(discs - 1, [spare, from, to]));
    format!("{clear}move({discs}, {to})\n{cover}")
}

/// Every row can be solved, because its two capacities have no common divisor.
fn jug_table(rows: u32) -> String {
    let rows: String = (3..3 + rows).map(|small| format!("[{}, {small}]\t{}\n", small + 1, small / 2)).collect();
    format!("CAPACITY\tTARGET\n{rows}")
}
