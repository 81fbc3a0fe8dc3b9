//! `doc`, as Markdown and as LaTeX.

use crate::harness::{AWKWARD, Folder, external, puzzle};

#[test]
fn hanoi_in_both_formats() {
    for format in ["markdown", "latex"] {
        let run = puzzle(&["doc", "tests/cases/classics/hanoi.puz", "--format", format]).exits(0);
        insta::assert_snapshot!(format, run.stdout);
    }
}

#[test]
fn a_game_with_stages_gains_a_prime_in_each() {
    insta::assert_snapshot!(puzzle(&["doc", "tests/cases/classics/connect_four_twist.puz"]).exits(0).stdout);
}

#[test]
fn brackets_are_added_where_mathematics_would_read_otherwise() {
    let model = "
        type T = (1..3) * (1..2) - {(1, 1)}
        state n: 0..9 = 0
        state ok: bool = false
        operator go { require not n = 3; n -= n - 1; ok := n = 1 or ok }
        goal sum(p[1] for p in T) * 2 = abs(n)";
    let text = Folder::with_model(model).puzzle(&["doc", "model.puz"]).exits(0).stdout;
    let formulas = [
        "T = {1, …, 3} × {1, …, 2} ∖ {(1, 1)}",
        "¬(n = 3)",
        "n′ = n − (n − 1)",
        "ok′ = (n = 1 ∨ ok)",
        "(∑[p ∈ T] p[1]) · 2 = |n|",
    ];
    for formula in formulas {
        assert!(text.contains(formula), "{formula} is missing from\n{text}");
    }
}

#[test]
fn a_replaced_param_has_its_new_value() {
    let folder = Folder::with_model("include \"hanoi.puz\" with N = 2 + 2").copy("puzzles/hanoi.puz");
    assert!(folder.puzzle(&["doc", "model.puz"]).exits(0).stdout.contains("- N = 4\n"));
    assert!(folder.puzzle(&["doc", "model.puz", "--set", "N=5"]).exits(0).stdout.contains("- N = 5\n"));
}

#[test]
fn awkward_text_stays_text_in_markdown() {
    insta::assert_snapshot!(Folder::with_model(AWKWARD).puzzle(&["doc", "model.puz"]).exits(0).stdout);
}

/// The bodies are joined, since most of a run of pdfLaTeX goes on starting.
#[test]
fn the_latex_compiles() {
    let folder = Folder::with_model(AWKWARD);
    folder.puzzle(&["doc", "model.puz", "-o", "model.tex"]).exits(0);
    let mut all = folder.read("model.tex").replace(r"\end{document}", "");
    assert!(all.contains(r"\textless{}b\textgreater{}\textquotedbl{}a\_b\textquotedbl{} \textbackslash{}n \$x\$"));
    for name in ["funfair", "connect_four_twist", "sokoban", "nim", "sliding"] {
        let text = puzzle(&["doc", &format!("tests/cases/classics/{name}.puz"), "--format", "latex"]).exits(0).stdout;
        all += &text.split_once(r"\begin{document}").unwrap().1.replace(r"\end{document}", "");
    }
    let folder = folder.file("all.tex", all + r"\end{document}");
    if let Some(log) = external("pdflatex", &["-interaction=nonstopmode", "-halt-on-error", "all.tex"], &folder) {
        assert!(folder.path("all.pdf").exists(), "{log}");
    }
}
