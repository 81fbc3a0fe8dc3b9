use super::{MANIFEST, RIGHT, graded, with_exercise};
use insta::assert_snapshot;

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let folder = with_exercise().file("mine.puz", RIGHT.replace("left = 0", "left = 0 or N = 4"));
    let clean = graded(&folder, &["counting", "mine.puz"]);
    assert_eq!(clean[0]["score"], 4);
    let marked = format!("\u{FEFF}{}", MANIFEST.replace('\n', "\r\n"));
    let variants: [Vec<u8>; 5] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        MANIFEST.replace(' ', "\u{A0}").into(),
        MANIFEST.replace(" = ", "\t=\t").replace('\n', " \n\n").into(),
    ];
    for variant in variants {
        folder.write("counting/exercise.toml", variant);
        assert_eq!(graded(&folder, &["counting", "mine.puz"]), clean);
    }
}

#[test]
fn a_value_may_come_from_a_file() {
    let folder = with_exercise().file("counting/exercise.toml", MANIFEST.replace("\"77\"", "\"@n.txt\""));
    let folder = folder.file("counting/n.txt", "5\n").file("mine.puz", RIGHT.replace("left = 0", "left = 0 or N = 5"));
    assert_eq!(graded(&folder, &["counting", "mine.puz"])[0]["score"], 3);
}

#[test]
fn mistakes_are_located_and_explained() {
    let mistakes = [
        ("points = 2\nhidden", "points = 2\nhiden"),
        ("hidden = true", "hidden = \"yes\""),
        ("hidden = true", "partial_percent = 50"),
        ("hidden = true", "time_limit = \"soon\""),
        ("\"steps\"", "\"step\""),
        ("\"steps\"", "steps"),
        ("\"steps\"", "“steps”"),
        ("observe = \"seen\"\n", ""),
        ("title = \"Counting\"\n", ""),
        ("points = 2\nhidden", "points = -2\nhidden"),
        ("\"four\"", "\"three\""),
        ("[[case]]", "[case]"),
        ("N = 4", "M = 4"),
        ("N = 4", "N = \"@four.txt\""),
        ("N = 4", "N = \"4 +\""),
        ("by =", "reference = \"solution.puz\"\nby ="),
    ];
    let folder = with_exercise();
    let report = |(old, new)| {
        folder.write("counting/exercise.toml", MANIFEST.replace(old, new));
        folder.puzzle(&["exercise", "check", "counting"]).exits(2).text().replace('\\', "/")
    };
    assert_snapshot!(mistakes.map(report).join("\n"));
}
