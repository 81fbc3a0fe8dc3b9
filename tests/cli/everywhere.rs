//! What holds in every command: options, limits, JSON and the manners of a process.

use crate::harness::{Folder, puzzle};
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const HANOI: &str = "tests/cases/classics/hanoi.puz";
/// A space without a goal that no test can exhaust.
const ENDLESS: &str = "
state x: 0..1_000_000_000 = 0
state y: 0..1_000_000_000 = 0
operator right { require x < 1_000_000_000; x += 1 }
operator up { require y < 1_000_000_000; y += 1 }
goal x + y = 2_000_000_000
expect length = 0
";

#[test]
fn a_mistake_in_the_call_is_one_json_value() {
    let answer = puzzle(&["check", HANOI, "--time-limt", "3s", "--json"]).exits(2).json();
    assert_eq!(answer["status"], "error");
    assert!(answer["errors"][0]["help"].as_str().unwrap().contains("--time-limit"));
    for call in [&["--json"][..], &["solve", "--json"], &["slove", HANOI, "--json"], &["check", "absent", "--json"]] {
        assert_eq!(puzzle(call).exits(2).json()["status"], "error");
    }
}

#[test]
fn values_of_options_are_checked() {
    let wrong = [
        ["--time-limit", "soon"],
        ["--memory-limit", "512"],
        ["--threads", "0"],
        ["--max-nodes", "-1"],
        ["--set", "N"],
    ];
    for [option, value] in wrong {
        assert!(puzzle(&["explore", HANOI, option, value]).exits(2).stderr.contains(option));
    }
}

#[test]
fn common_options_stand_before_or_after_the_command() {
    let call =
        ["--threads", "1", "--json", "explore", HANOI, "--set", "N=2", "--time-limit", "1.5m", "--memory-limit", "2G"];
    assert_eq!(puzzle(&call).exits(0).json()["states"], 9);
}

#[test]
fn the_last_setting_of_a_param_wins() {
    assert_eq!(puzzle(&["explore", HANOI, "--set", "N=2", "--set", "N=1+3", "--json"]).json()["states"], 81);
}

#[test]
fn a_value_may_come_from_a_file_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}ab\r\ncd\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with_model("param TEXT = \"\"\nparam N = 1\nstate x: 0..N = len(TEXT)")
        .file("level é.txt", utf16)
        .file("n.txt", "\u{feff}2 * 4\r\n");
    let call = ["eval", "model.puz", "(TEXT, N)", "--set", "TEXT=@level é.txt", "--set", "N=@n.txt", "--json"];
    assert_eq!(folder.puzzle(&call).exits(0).json()["value"], json!(["ab\ncd", 8]));
    assert!(folder.puzzle(&["check", "model.puz", "--set", "N=@absent"]).exits(2).stderr.contains("`absent`"));
}

#[test]
fn each_limit_leaves_each_command_undecided() {
    let folder = Folder::with_model(ENDLESS);
    for command in ["solve", "explore", "test"] {
        for (option, value, name) in
            [("--time-limit", "200ms", "time"), ("--max-nodes", "1000", "nodes"), ("--memory-limit", "40M", "memory")]
        {
            let answer = folder.puzzle(&[command, "model.puz", option, value, "--json"]).exits(3).json();
            assert_eq!((&answer["status"], &answer["limit"]), (&json!("limit"), &json!(name)), "{command}");
        }
    }
}

#[test]
fn the_time_limit_holds_while_nothing_polls_it() {
    let mut child =
        command(&["verify", HANOI, "-", "--time-limit", "100ms", "--json"]).stdin(Stdio::piped()).spawn().unwrap();
    let _open_input = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["limit"], "time");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["solve", HANOI, "--set", "N=5", "--algo", "backtrack", "--all"]).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_statistics_so_far() {
    // The warning on the `param` shows that the search is about to begin.
    let folder = Folder::with_model(&format!("param UNUSED = 1{ENDLESS}"));
    let model = folder.path("model.puz");
    for call in [&["solve"][..], &["explore", "--perft", "60"]] {
        let mut child = command(call).arg(&model).args(["--json", "--time-limit", "1m"]).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &answer["limit"]), (Some(3), &json!("interrupt")));
        assert!(answer["expanded"].is_u64(), "{answer}");
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let is_coloured = |variables: &[&str]| {
        let mut command = command(&["solve", HANOI]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn completions_name_the_commands() {
    assert!(puzzle(&["completions", "bash"]).exits(0).stdout.contains("explore"));
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
