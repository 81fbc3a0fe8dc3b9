//! Brackets that do not pair up.

use super::passage::indentation;
use super::scene::Scene;
use super::words::{closer_of, ends_value, is_assignment, is_closer, is_opener};
use crate::source::{Diagnostic, Span};
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::DECLARATION_KEYWORDS;

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    let pairing = Pairing::of(scene);
    stray(scene, &pairing).or_else(|| unclosed(scene, &pairing))
}

fn stray(scene: &Scene, pairing: &Pairing) -> Option<Diagnostic> {
    let closer = pairing.stray.iter().copied().find(|&at| at >= scene.at)?;
    if closer == scene.at {
        let is_at_fault = scene.expects_closer() || !scene.expects_value();
        return is_at_fault.then(|| match scene.opener().filter(|at| pairing.unclosed.contains(at)) {
            Some(opener) => wrong_closer(scene, opener),
            None => stray_closer(scene, closer),
        });
    }
    // What stands between a missing opener and its closer seldom parses.
    let lacks_block = scene.word(closer) == "}" && (scene.expects(Rule::OPEN_BRACE) || scene.starts_line(closer));
    let is_near = closer < scene.line_end(scene.at) || scene.keyword() != "operator";
    (scene.at > 0 && pairing.unclosed.is_empty() && is_near && !lacks_block).then(|| stray_closer(scene, closer))
}

fn unclosed(scene: &Scene, pairing: &Pairing) -> Option<Diagnostic> {
    let opener = scene.opener()?;
    let is_like_opener = |at| scene.word(at) == scene.word(opener) && is_block(scene, at) == is_block(scene, opener);
    let unclosed = pairing.unclosed.iter().copied().rfind(|&at| at < scene.at && is_like_opener(at))?;
    if is_block(scene, opener) {
        return unclosed_block(scene, unclosed);
    }
    // In `f(g(x then y)` the `)` pairs with `g(`, but it is that one which lacks its closer.
    (scene.expects_closer() || is_assignment(scene.found())).then(|| unclosed_bracket(scene, unclosed.max(opener)))
}

/// The brackets of a passage that have no partner.
#[derive(Default)]
struct Pairing {
    unclosed: Vec<usize>,
    stray: Vec<usize>,
}

impl Pairing {
    fn of(scene: &Scene) -> Pairing {
        const KINDS: [&str; 3] = [")", "]", "}"];
        let kind = |word: &str| {
            KINDS.iter().position(|&closer| closer == if is_opener(word) { closer_of(word) } else { word })
        };
        let tokens = &scene.passage.tokens;
        // For each kind, how many more are opened than closed.
        let mut surplus = [0; 3];
        for (kind, token) in tokens.iter().filter_map(|token| Some((kind(token.text)?, token))) {
            surplus[kind] += if is_opener(token.text) { 1 } else { -1 };
        }
        let margin = |at: usize| indentation(scene.passage.text, tokens[at].start);
        let mut pairing = Pairing::default();
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (at, closing) in (0..tokens.len()).filter_map(|at| Some((at, kind(tokens[at].text)?))) {
            if !is_closer(tokens[at].text) {
                open.push((at, closing));
                continue;
            }
            // A closer that starts a line belongs to an opener that is indented no further.
            while let Some((top, kind)) = open.pop_if(|&mut (top, kind)| {
                surplus[kind] > 0
                    && (kind != closing && surplus[closing] >= 0 || scene.starts_line(at) && margin(top) > margin(at))
            }) {
                surplus[kind] -= 1;
                pairing.unclosed.push(top);
            }
            if open.pop_if(|&mut (_, kind)| kind == closing).is_none() {
                pairing.stray.push(at);
                surplus[closing] += 1;
                // One that was typed for another closes it all the same.
                if let Some((top, kind)) = open.pop_if(|&mut (_, kind)| surplus[kind] > 0) {
                    surplus[kind] -= 1;
                    pairing.unclosed.push(top);
                }
            }
        }
        pairing.unclosed.extend(open.iter().map(|&(at, _)| at));
        pairing.unclosed.sort_unstable();
        pairing
    }
}

/// Whether the bracket opens statements, not a set.
pub fn is_block(scene: &Scene, opener: usize) -> bool {
    let follows_head = opener > 0 && (scene.is(opener - 1, ends_value) || scene.word(opener - 1) == "else");
    scene.keyword() == "operator" && scene.word(opener) == "{" && follows_head
}

fn wrong_closer(scene: &Scene, opener: usize) -> Diagnostic {
    let (open, close) = (scene.word(opener), closer_of(scene.word(opener)));
    scene
        .error(format!("`{}` cannot close `{open}`", scene.found()))
        .label(scene.span_of(opener), format!("this `{open}` is still open"))
        .help(format!("write `{close}`"))
        .replacement(close)
}

fn stray_closer(scene: &Scene, closer: usize) -> Diagnostic {
    let close = scene.word(closer);
    let open = ["(", "[", "{"].into_iter().find(|open| closer_of(open) == close).unwrap_or("{");
    Diagnostic::error(scene.span_of(closer), format!("this `{close}` closes nothing"))
        .help(format!("add the `{open}` that is missing before it, or remove it"))
}

fn unclosed_bracket(scene: &Scene, opener: usize) -> Diagnostic {
    let (open, close) = (scene.word(opener), closer_of(scene.word(opener)));
    let stop = if is_assignment(scene.found()) { scene.line_start(scene.at).max(opener + 1) } else { scene.at };
    let error = Diagnostic::error(scene.span_of(opener), format!("this `{open}` is never closed"));
    let error = error.help(format!("add the missing `{close}`"));
    let last = stop - 1;
    let is_telling = last > opener && !(is_closer(scene.word(last)) && scene.starts_line(last));
    if is_telling { error.label(scene.span_of(last), "it is still open after this") } else { error }
}

fn unclosed_block(scene: &Scene, opener: usize) -> Option<Diagnostic> {
    let ends_here = scene.token(scene.at).is_none() && scene.expects(Rule::CLOSE_BRACE);
    let keyword = if ends_here {
        scene.passage.next.as_ref()
    } else if scene.expects(Rule::ASSIGN) && DECLARATION_KEYWORDS.contains(&scene.previous()) {
        scene.token(scene.back(1))
    } else {
        return None;
    };
    let Some(keyword) = keyword else {
        let error = Diagnostic::error(scene.span_of(opener), "this `{` is never closed");
        return Some(error.help("add a `}` after the block's last statement"));
    };
    let message = format!("a `}}` is missing: `{}` starts a declaration, but a block is still open", keyword.text);
    let error = Diagnostic::error(Span::new(scene.passage.file, keyword.range()), message);
    Some(
        error
            .label(scene.span_of(opener), "this `{` is never closed")
            .help("add a `}` after the block's last statement"),
    )
}
