use super::formatter::assert_formats_faithfully;
use super::{generator, parse};
use fastrand::Rng;
use puzzle::source::{Diagnostic, Sources, Span};
use puzzle::syntax::ast::DeclarationKind;
use puzzle::syntax::{parse_expression, parse_file};
use std::fmt::Write;

/// `mistakes.txt` holds many small files, between lines of `====`.
#[test]
fn mistakes() {
    let mut report = String::new();
    for text in include_str!("mistakes.txt").replace('\r', "").split("\n====\n") {
        let mut sources = Sources::default();
        let file = sources.add("model.puz", text);
        let errors = parse_file(&sources, file).errors;
        assert!(!errors.is_empty(), "no error in:\n{text}");
        report += &annotated(&sources, text, &errors);
    }
    insta::assert_snapshot!(report);
}

#[test]
fn mistakes_in_a_lone_expression() {
    let mut report = String::new();
    for text in ["", "1 +", "1 2", "(1, 2", "x := 1", "[1, 2]]", "3,4", "goal x"] {
        let mut sources = Sources::default();
        let file = sources.add("--set N", text);
        report += &annotated(&sources, text, &[*parse_expression(&sources, file).unwrap_err()]);
    }
    insta::assert_snapshot!(report);
}

#[test]
fn a_broken_declaration_keeps_its_names_and_spares_its_neighbours() {
    let parsed = parse("const A = 1 +\nenum E { p q }\nstate x: 0..3 = 0\nstat y: bool = true\ngoal x = A");
    let outline = parsed.file.declarations.iter().map(|declaration| match &declaration.kind {
        DeclarationKind::Broken { names } => names.iter().map(|name| &*name.text).collect::<Vec<_>>().join(" "),
        _ => "whole".to_owned(),
    });
    assert_eq!(outline.collect::<Vec<_>>(), ["A", "E p q", "whole", "stat y bool", "whole"]);
    assert_eq!(parsed.errors.len(), 3);
}

#[test]
fn a_damaged_file_is_explained_or_formatted() {
    let samples = [include_str!("untidy.txt"), include_str!("../../../puzzles/hanoi.puz")];
    let mistakes: Vec<_> = include_str!("mistakes.txt").split("====").collect();
    for seed in 0..450 {
        let random = &mut Rng::with_seed(seed);
        let mut text = match seed % 3 {
            0 => generator::file(random),
            1 => random.choice(samples).unwrap().to_owned(),
            _ => mistakes[random.usize(..mistakes.len())].to_owned(),
        };
        for _ in 0..random.usize(1..4) {
            text = generator::damaged(&text, random);
        }
        let errors = parse(&text).errors;
        if errors.is_empty() {
            assert_formats_faithfully(&text);
        }
        let mut sources = Sources::default();
        let file = sources.add("--set N", text.split_once(['=', ' ']).unwrap_or_default().1);
        let lone = parse_expression(&sources, file).err();
        assert!(lone.is_none_or(|error| sources.file(file).text.get(error.span.unwrap().range()).is_some()));
        for error in errors {
            let mut spans = error.labels.iter().map(|label| label.span).chain([error.span.unwrap()]);
            assert!(spans.all(|span| text.get(span.range()).is_some()), "{error:?} in:\n{text}");
            assert!(!error.message.contains("``") || text.contains('`'), "{error:?} in:\n{text}");
        }
    }
}

/// The text, with what is said about each line under it.
fn annotated(sources: &Sources, text: &str, errors: &[Diagnostic]) -> String {
    let mut report = String::new();
    for (number, line) in text.split('\n').enumerate() {
        writeln!(report, "{line}").unwrap();
        let mut remark = |span: Span, mark: &str, remark: &str| {
            let at = sources.position(span);
            if at.line == number + 1 {
                let marks = mark.repeat(sources.text(span).chars().count().max(1));
                writeln!(report, "{}{marks} {remark}", " ".repeat(at.column - 1)).unwrap();
            }
        };
        for error in errors {
            let help = error.help.as_ref().map_or(String::new(), |help| format!("\n        help: {help}"));
            remark(error.span.unwrap(), "^", &format!("{}{help}", error.message));
            error.labels.iter().for_each(|label| remark(label.span, "-", &label.text));
        }
    }
    report + "====\n"
}
