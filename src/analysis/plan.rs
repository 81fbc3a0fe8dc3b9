//! Reads a plan as people save it: one move a line, or all that `solve` printed.

use crate::source::Diagnostic;

/// The caption of the start state in a printed solution.
pub const START_CAPTION: &str = "0. start";
/// Ends the line that stands for the middle of a long printed solution.
pub const ABRIDGED: &str = "more moves …";

#[derive(Debug, Clone)]
pub struct Plan<'a> {
    pub lines: Vec<PlanLine<'a>>,
}

/// A line that is not blank. Since a label may look like anything, only the model can tell what it means.
#[derive(Debug, Clone, Copy)]
pub struct PlanLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Plan<'a> {
    /// Fails for a printed solution that leaves out some of its moves.
    pub fn read(text: &'a str) -> Result<Plan<'a>, Diagnostic> {
        let lines = text.lines().zip(1..).map(|(line, number)| PlanLine { number, text: line.trim() });
        let lines: Vec<_> = lines.filter(|line| !line.text.is_empty()).collect();
        if let Some(gap) = lines.iter().find(|line| line.text.ends_with(ABRIDGED)) {
            let message =
                format!("the plan is an abridged solution: line {} stands for moves that are left out", gap.number);
            return Err(Diagnostic::unplaced(message).help("`puzzle solve --moves` prints every move"));
        }
        let is_printed =
            lines.iter().any(|line| line.columns().next().is_some_and(|first| first.text == START_CAPTION));
        Ok(Plan { lines: if is_printed { numbered_in_turn(&lines) } else { lines } })
    }
}

impl<'a> PlanLine<'a> {
    /// What may be the label, from the whole line to the line without its comment, number, quotes and separator.
    pub fn readings(self) -> Vec<&'a str> {
        let uncommented = self.text.find('#').map_or(self.text, |at| self.text[..at].trim_end());
        let before_remark = self.text.split_once(" #").map_or(self.text, |(label, _)| label.trim_end());
        let unnumbered = without_number(uncommented);
        let bare = unnumbered.trim_end_matches([',', ';']).trim_matches(['"', '`']);
        // A line copied from a printed solution goes on with its state.
        let first_column = unnumbered.split("  ").next().filter(|_| unnumbered != uncommented).unwrap_or(bare);
        let mut readings = vec![self.text, without_number(self.text), before_remark, without_number(before_remark)];
        readings.extend([uncommented, unnumbered, first_column, bare]);
        readings.dedup();
        readings.retain(|reading| !reading.is_empty());
        readings
    }

    pub fn is_comment(self) -> bool {
        self.text.starts_with('#')
    }

    fn columns(self) -> impl Iterator<Item = PlanLine<'a>> {
        let columns = self.text.split("  ").map(str::trim).filter(|text| !text.is_empty());
        columns.map(move |text| PlanLine { text, ..self })
    }
}

/// The columns that begin with `1. `, `2. ` and so on, among the drawings and remarks.
fn numbered_in_turn<'a>(lines: &[PlanLine<'a>]) -> Vec<PlanLine<'a>> {
    let mut moves = Vec::new();
    for column in lines.iter().filter(|line| !line.is_comment()).flat_map(|line| line.columns()) {
        if let Some((number, label)) = column.text.split_once(". ")
            && number.parse() == Ok(moves.len() + 1)
        {
            moves.push(PlanLine { text: label, ..column });
        }
    }
    moves
}

/// Drops a leading `12.`, `12)` or `12:`, or a list's bullet.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let label = match rest.len() < text.len() {
        true => {
            rest.strip_prefix(['.', ')', ':', '\t']).filter(|label| !label.starts_with(|c: char| c.is_ascii_digit()))
        }
        false => text.strip_prefix("- ").or_else(|| text.strip_prefix("* ")),
    };
    label.map_or(text, str::trim_start)
}
