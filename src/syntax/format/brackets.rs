//! Lists of things, in brackets and out of them.

use super::INDENT;
use super::printer::{Doc, Gap, Printer};
use crate::syntax::ast::{Entry, Expr, ExprKind, Name};
use pretty::DocAllocator;

/// A member of a collection.
#[derive(Clone, Copy)]
pub enum Member<'t> {
    Value(&'t Expr),
    Entry(&'t Entry),
    EnumValue(&'t Name),
}

impl<'a> Printer<'a> {
    /// A collection keeps its author's rows. One that has none and is too long gets some.
    pub fn collection(&mut self, members: &[Member]) -> Doc<'a> {
        let has_rows = members.iter().any(|member| self.starts_line(member.start()));
        let edge = match members.first() {
            None => return self.empty_brackets(),
            _ if has_rows => Gap::Break,
            Some(Member::EnumValue(_)) => Gap::SpaceOrBreak,
            Some(_) => Gap::TightOrBreak,
        };
        let was_in_rows = self.in_rows;
        self.in_rows |= has_rows;
        let all_small = members.iter().all(|member| member.is_small());
        let margin = self.margin_of_numbers(members);
        let doc = self.enclosed(edge, |printer| {
            let mut doc = printer.arena.nil();
            for (position, &member) in members.iter().enumerate() {
                let padding = margin.zip(printer.indentation(member.start())).map_or(0, |(margin, own)| own - margin);
                let padding = printer.weightless(" ".repeat(padding));
                doc += if position == 0 {
                    padding + printer.member(member, has_rows)
                } else if printer.starts_line(member.start()) {
                    printer.token() + printer.gap(Gap::Paragraph) + padding + printer.member(member, has_rows)
                } else if has_rows && all_small {
                    printer.token() + printer.column_gap(Gap::Space) + printer.member(member, has_rows)
                } else {
                    let comma = printer.token();
                    let next = printer.column_gap(Gap::SpaceOrBreak) + printer.member(member, has_rows);
                    comma + if has_rows || all_small { next.group() } else { next }
                };
            }
            doc + printer.last_comma()
        });
        self.in_rows = was_in_rows;
        doc
    }

    /// Arguments, indexes or the parts of a tuple: on one line, or one on each.
    pub fn arguments<T>(&mut self, items: &[T], item: fn(&mut Self, &T) -> Doc<'a>) -> Doc<'a> {
        if items.is_empty() {
            return self.empty_brackets();
        }
        self.enclosed(Gap::TightOrBreak, |printer| {
            let mut doc = item(printer, &items[0]);
            for next in &items[1..] {
                doc += printer.token() + printer.column_gap(Gap::SpaceOrBreak) + item(printer, next);
            }
            if items.len() > 1 { doc + printer.last_comma() } else { doc }
        })
    }

    /// Atoms in brackets, on one line.
    pub fn unbroken(&mut self, atoms: &[Expr]) -> Doc<'a> {
        let opener = self.token();
        let mut inside = self.arena.nil();
        for (position, atom) in atoms.iter().enumerate() {
            inside +=
                if position == 0 { self.column_gap(Gap::Tight) } else { self.token() + self.column_gap(Gap::Space) };
            inside += self.expression(atom);
        }
        opener + inside.nest(INDENT) + self.closing(Gap::Tight) + self.token()
    }

    /// Items between commas, as many on a line as fit.
    pub fn filled<T>(&mut self, items: &[T], item: fn(&mut Self, &T) -> Doc<'a>) -> Doc<'a> {
        let mut doc = item(self, &items[0]);
        for next in &items[1..] {
            doc += self.token() + (self.gap(Gap::SpaceOrBreak) + item(self, next)).group().nest(INDENT);
        }
        doc
    }

    pub fn enclosed(&mut self, edge: Gap, inside: impl FnOnce(&mut Self) -> Doc<'a>) -> Doc<'a> {
        let opener = self.token();
        let first_gap = if edge == Gap::TightOrBreak { self.column_gap(edge) } else { self.gap(edge) };
        (opener + (first_gap + inside(self)).nest(INDENT) + self.closing(edge) + self.token()).group()
    }

    pub fn empty_brackets(&mut self) -> Doc<'a> {
        self.token() + self.closing(Gap::Tight) + self.token()
    }

    pub fn entry(&mut self, entry: &Entry) -> Doc<'a> {
        self.expression(&entry.key) + self.token() + self.column_gap(Gap::Space) + self.hanging(&entry.value)
    }

    fn member(&mut self, member: Member, in_row: bool) -> Doc<'a> {
        match member {
            // A row of a matrix stays whole, however long.
            Member::Value(Expr { kind: ExprKind::List(cells), span })
                if in_row && self.is_one_line(*span) && cells.iter().all(is_atom) =>
            {
                self.unbroken(cells)
            }
            Member::Value(value) => self.expression(value),
            Member::Entry(entry) => self.entry(entry),
            Member::EnumValue(_) => self.token(),
        }
    }

    fn last_comma(&self) -> Doc<'a> {
        self.arena.text(",").flat_alt(self.arena.nil())
    }

    /// Where the widest number of the first column starts, if the author has right-aligned that column.
    fn margin_of_numbers(&self, members: &[Member]) -> Option<usize> {
        let mut ends = None;
        let mut margin = self.indentation(members[0].start())?;
        for member in members.iter().filter(|member| self.starts_line(member.start())) {
            let Member::Value(value) = member else { return None };
            let indentation = self.indentation(member.start())?;
            let end = indentation + value.span.range().len();
            if !is_atom(value) || *ends.get_or_insert(end) != end {
                return None;
            }
            margin = margin.min(indentation);
        }
        Some(margin)
    }
}

impl Member<'_> {
    fn start(self) -> u32 {
        match self {
            Member::Value(value) | Member::Entry(Entry { key: value, .. }) => value.span.start,
            Member::EnumValue(name) => name.span.start,
        }
    }

    fn is_small(self) -> bool {
        let is_small = |value: &Expr| match &value.kind {
            ExprKind::Tuple(parts) => parts.iter().all(is_atom),
            _ => is_atom(value),
        };
        match self {
            Member::Value(value) => is_small(value),
            Member::Entry(entry) => is_small(&entry.key) && is_small(&entry.value),
            Member::EnumValue(_) => true,
        }
    }
}

pub fn is_atom(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Negate(operand) => matches!(operand.kind, ExprKind::Int(_) | ExprKind::Real(_)),
        ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::Real(_)
        | ExprKind::Text(_)
        | ExprKind::None
        | ExprKind::Name(_) => true,
        _ => false,
    }
}
