use super::INDENT;
use super::printer::{Doc, Gap, Printer};
use crate::syntax::ast::{Block, Condition, Statement, StatementKind};
use crate::syntax::with_stack;
use pretty::DocAllocator;

impl<'a> Printer<'a> {
    /// A space and the block. One of a single line stays so if the group round it fits.
    pub fn block(&mut self, block: &Block) -> Doc<'a> {
        let before = self.gap(Gap::Space);
        let edge = match &block.statements[..] {
            [] => return before + self.empty_brackets(),
            [only] if !has_block(only) && self.is_one_line(block.span) => Gap::SpaceOrBreak,
            _ => Gap::Break,
        };
        let opener = self.token();
        let mut body = self.arena.nil();
        for (position, statement) in block.statements.iter().enumerate() {
            body += self.gap(if position == 0 { edge } else { Gap::Paragraph }) + self.statement(statement);
        }
        before + opener + body.nest(INDENT) + self.closing(edge) + self.token()
    }

    /// With its keyword.
    pub fn condition(&mut self, condition: &Condition) -> Doc<'a> {
        match condition.name {
            Some(_) => self.word() + self.token() + self.token() + self.after_sign(&condition.test),
            None => self.word() + self.hanging(&condition.test),
        }
    }

    fn statement(&mut self, statement: &Statement) -> Doc<'a> {
        with_stack(|| match &statement.kind {
            StatementKind::Require(condition) => self.condition(condition),
            StatementKind::Let(pattern, value) => self.binding(pattern, value),
            StatementKind::Cost(value) | StatementKind::Label(value) => self.word() + self.hanging(value),
            StatementKind::Again | StatementKind::Then => self.token(),
            StatementKind::Effect(effect) => {
                self.expression(&effect.target) + self.spaced() + self.after_sign(&effect.value)
            }
            StatementKind::If { branches, otherwise } => {
                let mut doc = self.arena.nil();
                for (position, branch) in branches.iter().enumerate() {
                    if position > 0 {
                        doc += self.spaced() + self.gap(Gap::Space);
                    }
                    doc += self.word() + self.hanging(&branch.condition) + self.block(&branch.body);
                }
                if let Some(block) = otherwise {
                    doc += self.spaced() + self.block(block);
                }
                doc.group()
            }
            StatementKind::For(binders, body) => {
                (self.word() + self.hanging_binders(binders) + self.block(body)).group()
            }
        })
    }
}

fn has_block(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::If { .. } | StatementKind::For(..))
}
