//! Hover, navigation and the outline.

use super::editor::Editor;
use serde_json::{Value as Json, json};

const JUGS: &str = "\
# Litres in the *big* jug.
param BIG = 2 + 3
const SIZES = [BIG, 3]
type Many = 1..1000
enum Jug { Big, Small }

state water[Jug]: 0..BIG = 0 # litres
def twice(x) = 2 * x

# Fills one to the brim.
operator fill(jug in Jug) {
    let room = SIZES[ord(jug)] - water[jug]
    water[jug] += room
}

goal water[Big] = twice(2)
expect length = none
";

#[test]
fn hover() {
    let mut report = String::new();
    for word in ["BIG", "SIZES", "Many", "Small", "water", "twice", "fill", "room", "ord", "length", "goal"] {
        let mut text = JUGS.to_owned();
        text.insert_str(JUGS.rfind(word).unwrap() + 1, "$0");
        let hover = Editor::on(&text).ask("hover", Json::Null).unwrap();
        report += &format!("== {word}\n{}\n", hover["contents"]["value"].as_str().unwrap_or("nothing"));
    }
    insta::assert_snapshot!(report);
}

#[test]
fn definitions_are_found_across_includes() {
    let mut editor = Editor::with_disk(&[("parts/rules.puz", "\n\nparam N = 3")]);
    for (text, expected) in [
        ("include \"parts/rules.puz\"\nconst M = N$0", "rules.puz:3 N"),
        ("include \"parts/rules.puz\" with $0N = 4", "rules.puz:3 N"),
        ("include \"parts/ru$0les.puz\"", "rules.puz:1 "),
        ("enum E { a }\nconst M = [\n$0a for\na in 1..3]", "model.puz:4 a"),
        ("const A = 1\nconst B = (\nconst C = f\"😀{$0A}\"", "model.puz:1 A"),
    ] {
        editor.write("model.puz", text);
        let location = editor.ask("definition", Json::Null).unwrap();
        assert_eq!(editor.describe(&location), expected, "{text}");
    }
}

#[test]
fn references_are_found_in_every_open_file() {
    let mut editor = Editor::with_disk(&[]);
    editor.write("model.puz", "include \"rules.puz\"\ndef uncalled(x) = x + N");
    editor.write("rules.puz", "param $0N = 3\nconst M = N # N\nexpect true with N = 4");
    let found = editor.ask("references", json!({"context": {"includeDeclaration": false}})).unwrap();
    let found: Vec<_> = found.as_array().unwrap().iter().map(|location| editor.describe(location)).collect();
    assert_eq!(found, ["model.puz:2 N", "rules.puz:2 N", "rules.puz:3 N"]);
    assert_eq!(editor.ask("documentHighlight", Json::Null).unwrap().as_array().unwrap().len(), 3);
}

#[test]
fn the_outline_lists_declarations_with_enum_values_inside() {
    fn names(entries: &Json) -> Vec<&str> {
        entries.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
    }
    let outline = Editor::on(JUGS).ask("documentSymbol", Json::Null).unwrap();
    assert_eq!(names(&outline), ["BIG", "SIZES", "Many", "Jug", "water", "twice", "fill"]);
    assert_eq!(names(&outline[3]["children"]), ["Big", "Small"]);
}
