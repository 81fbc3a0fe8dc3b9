//! The graph in the language of Graphviz: a node for each state, and an edge for each move.

use super::{ACCENT, Faces, Lettering, Tone, extent, score};
use crate::analysis::{Arrow, Diagram};
use crate::render::text::{amount, clipped};

/// Graphviz reads no quoted string beyond 16 kB.
const CHARACTERS_IN_A_STRING: usize = 2000;

pub fn dot(diagram: &Diagram, lettering: Lettering) -> String {
    let title = diagram.title.iter().map(|title| clipped(title, 200));
    let caption = title.chain([extent(diagram)]).collect::<Vec<_>>().join("\n");
    let mut text =
        format!("digraph states {{\n  graph [label={}, labelloc=t, fontname=Helvetica];\n", quoted(&caption, r"\n"));
    text += "  node [shape=box, style=\"rounded,filled\", fontname=Courier];\n";
    text += "  edge [fontname=Helvetica, fontsize=10];\n";
    let score = score(diagram);
    for (index, (state, face)) in diagram.states.iter().zip(Faces::of(diagram, lettering).each).enumerate() {
        let mut lines = face.plain_lines();
        lines.extend(score(state).map(|worth| format!("value {worth}")));
        let label = if lines.len() > 1 { lines.join("\n") + "\n" } else { lines.concat() };
        let tone = Tone::of(state);
        text += &format!("  s{index} [label={}, fillcolor=\"{}\"", quoted(&label, r"\l"), tone.fill());
        if let Some(meaning) = tone.meaning(diagram) {
            text += &format!(", tooltip={}", quoted(&meaning, ""));
        }
        let marks = [
            (index == 0, ", penwidth=3, xlabel=\"start\""),
            (state.is_goal, ", peripheries=2"),
            (state.is_cut, ", style=\"rounded,filled,dashed\""),
        ];
        text.extend(marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)));
        text += "];\n";
    }
    let lettering = Lettering { costs: lettering.costs && diagram.has_costs(), ..lettering };
    text.extend(diagram.moves.iter().map(|arrow| edge(arrow, lettering)));
    text + "}\n"
}

fn edge(arrow: &Arrow, lettering: Lettering) -> String {
    let name = lettering.moves.then(|| clipped(&arrow.label, 200));
    let cost = lettering.costs.then(|| format!("cost {}", amount(arrow.cost)));
    let label = quoted(&name.into_iter().chain(cost).collect::<Vec<_>>().join("\n"), r"\n");
    let mark = if arrow.is_marked { format!(", color=\"{ACCENT}\", penwidth=3") } else { String::new() };
    format!("  s{} -> s{} [label={label}{mark}];\n", arrow.from, arrow.to)
}

/// In a label Graphviz obeys backslashes, and also HTML's entities.
fn quoted(text: &str, line_end: &str) -> String {
    let mut quoted = String::from('"');
    for (character, count) in text.chars().zip(1usize..) {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '&' => quoted += "&amp;",
            '\n' => quoted += line_end,
            _ => quoted.push(character),
        }
        if count.is_multiple_of(CHARACTERS_IN_A_STRING) {
            quoted += "\" + \"";
        }
    }
    quoted + "\""
}
