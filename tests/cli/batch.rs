//! `puzzle batch`

use crate::harness::{Folder, Run};
use serde_json::{Value as Json, json};

/// The least number of moves is `sum(STEPS) + N + len(NAME)`.
const COUNTER: &str = r#"param N = 0
param STEPS = [0]
param NAME = ""
const TARGET = sum(STEPS) + N + len(NAME)
state x: 0..50 = 0
operator up { require x < 50  x += 1 }
goal x = TARGET
"#;

fn batch(table: impl AsRef<[u8]>, options: &[&str]) -> Run {
    Folder::with_model(COUNTER).file("table", table).puzzle(&[&["batch", "model.puz", "table"], options].concat())
}

fn lines(run: &Run) -> Vec<Json> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn each(run: &Run, key: &str) -> Json {
    lines(run).iter().map(|line| line[key].clone()).collect()
}

#[test]
fn columns_set_params_or_pass_through() {
    let run = batch("id,N,note\n01,3,\"a, b\"\n02,1,\n", &["--json", "--set", "STEPS=[10]", "--set", "N=7"]).exits(0);
    assert_eq!(each(&run, "length"), json!([13, 11]));
    assert_eq!(lines(&run)[0]["row"], json!({"id": "01", "N": "3", "note": "a, b"}));
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let clean = "N,STEPS\n1,\"[1, 2]\"\n2,\"[3, 4]\"\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean,
        "\u{FEFF}N,STEPS\r\n1,\"[1, 2]\"\r\n\r\n2,\"[3, 4]\"",
        "N\tSTEPS\n1\t[1, 2]\n2\t[3, 4]\n",
        "sep=;\nN;STEPS;;\n1;[1, 2];;\n;;;\n2;[3, 4];;\n",
        "N | STEPS\n1 | [1, 2]\n2 | [3, 4]\n",
        "  N \t STEPS\n  1   [1, 2]\n  2\u{A0}[3, 4]  \n",
        "N, STEPS\n1, [1, 2]\n2, \"[3, 4]\"\n",
        "N and STEPS, for class\n\n\"n\",\"Steps\"\n# easy\n\"1\",\"1 2\"\n2,\"3,4\"\n",
        "n steps\n1 1,2\n2 3,4\n",
    ];
    for table in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([utf16]) {
        let run = batch(&table, &["--json"]).exits(0);
        assert_eq!(each(&run, "length"), json!([4, 9]), "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_table_without_a_header_takes_its_names_from_the_call() {
    for table in [
        "a 1,2,3 x\nb 7,8 y\n",
        "a, 1 2 3, x\nb, 4 5 6, y\n",
        "a;1,2,3;x\nb;4,5,6;y\n",
        "ID,STEPS,TAG\na,1 2 3,x\nb,4 5 6,y\n",
    ] {
        assert_eq!(each(&batch(table, &["--columns", "id,steps,tag", "--json"]).exits(0), "length"), json!([6, 15]));
    }
    let by_spaces = batch("1 3,4\n", &["--columns", "N,STEPS", "--separator", "space", "--json"]).exits(0);
    assert_eq!(each(&by_spaces, "length"), json!([8]));
}

#[test]
fn a_string_keeps_what_stands_in_its_quotes() {
    let run = batch("NAME,id\n  ab  ,1\n\" a\n \"\"b\",2\n,3\n#@#,4\n@file,5\n", &["--json"]).exits(0);
    assert_eq!(each(&run, "length"), json!([2, 6, 0, 3, 5]));
    assert_eq!(each(&run, "line"), json!([2, 3, 5, 6, 7]));
}

#[test]
fn a_bad_row_does_not_stop_the_rest() {
    let table = "id,N\na,1\nb,\"2\nc,3\nd\ne,\nf,two\ng,\"99\"\nh,1 div 0\ni,40\nj,4\n";
    let run = batch(table, &["--max-nodes", "30", "--json"]).exits(2);
    assert_eq!(each(&run, "length"), json!([1, null, 3, null, null, null, null, null, null, 4]));
    insta::assert_snapshot!(batch(table, &[]).exits(2).text());
}

#[test]
fn the_exit_status_is_that_of_the_worst_row() {
    batch("N\n1\n40\n", &["--max-nodes", "9"]).exits(3);
    batch("N\n1\n99\n", &[]).exits(1);
    assert!(batch("N\n", &[]).exits(0).stderr.contains("the table has no rows"));
}

#[test]
fn shards_and_threads_keep_the_order() {
    let table: String = (0..40).rev().fold("N\n".to_owned(), |table, n| format!("{table}{n}\n"));
    assert_eq!(each(&batch(&table, &["--json", "--threads", "5"]), "length"), json!((0..40).rev().collect::<Vec<_>>()));
    assert_eq!(each(&batch(&table, &["--json", "--shard", "2/13"]), "length"), json!([38, 25, 12]));
    assert_eq!(batch(&table, &["--json", "--shard", "50/50"]).exits(0).stdout, "");
    batch(&table, &["--shard", "0/2"]).exits(2);
}

#[test]
fn cells_stay_text_in_every_format() {
    let table = "N,length,note\n2,-2,=1+1|<b>$_\\\u{1B}[31m\n";
    let csv = batch(table, &["--format", "csv"]).exits(0).stdout;
    assert!(csv.starts_with("N,length,note,status,result_length,cost,"), "{csv}");
    assert!(csv.contains("\n2,-2,'=1+1|<b>$_\\\u{1B}[31m,solved,2,2,") && csv.contains(",up; up,"), "{csv}");
    let markdown = batch(table, &["--format", "markdown"]).exits(0).stdout;
    assert!(markdown.contains("| =1+1\\|&lt;b&gt;\\$\\_\\\\\u{FFFD}\\[31m |"), "{markdown}");
}

#[test]
fn a_table_that_cannot_be_used_is_refused_whole() {
    let calls = [
        ("", &[][..]),
        ("3 4\n5 6\n", &[]),
        ("N,N\n1,2\n", &[]),
        ("3 4\n", &["--columns", "a,b"]),
        ("3 4\n", &["--columns", "a,N,c"]),
        ("1 3,4\n", &["--columns", "N,STEPS"]),
        ("N\n1\n", &["--set", "M=1"]),
    ];
    insta::assert_snapshot!(calls.map(|(table, options)| batch(table, options).exits(2).text()).join("\n"));
}

#[test]
fn a_misspelt_column_gets_a_warning() {
    assert!(batch("N,STEP\n1,[2]\n", &[]).exits(0).stderr.contains("the column `STEP` sets nothing"));
}

#[test]
fn rows_may_be_counted_or_be_games() {
    let gallery = Folder::with_gallery();
    let queens = gallery.puzzle_with_input(&["batch", "puzzles/queens.puz", "-", "--count", "--json"], "N\n4\n5\n6\n");
    assert_eq!(each(&queens.exits(0), "count"), json!([2, 10, 4]));
    // The first player loses where the nim-sum is 0.
    let nim = gallery.puzzle_with_input(&["batch", "puzzles/nim.puz", "-", "--json"], "START\n[1, 2]\n[1, 2, 3]\n");
    assert_eq!(each(&nim.exits(0), "value"), json!([1, -1]));
}

#[test]
fn numbers_are_read_as_spreadsheets_write_them() {
    let model = "param N = 1\nparam RATE = 1.0\nstate x: 0..N = 0\noperator jump { cost RATE  x := N }\ngoal x = N";
    let table = "N;RATE\n5.0;2,5\n1E+03;5E-01\nN;RATE\n1,200,000;1,200.5\n9007199254740993;0,125\n1,200;1\n1.000;1\n";
    let folder = Folder::with_model(model).file("table", table);
    let run = folder.puzzle(&["batch", "model.puz", "table", "--json"]).exits(2);
    assert_eq!(each(&run, "cost"), json!([2.5, 0.5, 1200.5, 0.125, null, null]));
    assert_eq!(
        each(&run, "state"),
        json!([{"x": 5}, {"x": 1000}, {"x": 1_200_000}, {"x": (1u64 << 53) + 1}, null, null])
    );
    assert_eq!(lines(&run)[4]["errors"][0]["message"], "`1,200` in column `N` may mean 1200 or 1.200");
}
