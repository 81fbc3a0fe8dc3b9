use super::INDENT;
use super::brackets::Member;
use super::printer::{Doc, Gap, Printer};
use crate::syntax::ast::{DeclarationKind, Definition, Expr, File, Operator, State};
use pretty::DocAllocator;

impl<'a> Printer<'a> {
    pub fn file(&mut self, file: &File) -> Doc<'a> {
        let mut doc = self.preamble();
        for declaration in &file.declarations {
            doc += self.declaration(&declaration.kind) + self.gap(Gap::Paragraph);
        }
        doc
    }

    fn declaration(&mut self, declaration: &DeclarationKind) -> Doc<'a> {
        match declaration {
            DeclarationKind::Title(_) | DeclarationKind::Solution(_) => self.word() + self.token(),
            DeclarationKind::Param(definition)
            | DeclarationKind::Const(definition)
            | DeclarationKind::Type(definition)
            | DeclarationKind::Heuristic(definition) => self.word() + self.definition(definition),
            DeclarationKind::Enum { values, .. } => {
                self.word() + self.word() + self.collection(&values.iter().map(Member::EnumValue).collect::<Vec<_>>())
            }
            DeclarationKind::Def { parameters, body, .. } => {
                let mut head = self.word() + self.token();
                if self.peek() == "(" {
                    head += self.arguments(parameters, |printer, _| printer.token());
                }
                head + self.clause(body)
            }
            DeclarationKind::State(state) => self.state(state),
            DeclarationKind::Constraint(condition) | DeclarationKind::Assert(condition) => self.condition(condition),
            DeclarationKind::Operator(operator) => self.operator(operator),
            DeclarationKind::Goal(value) | DeclarationKind::Show(value) => self.word() + self.hanging(value),
            DeclarationKind::Include { settings, .. } => self.word() + self.token() + self.settings(settings),
            DeclarationKind::Expect { conditions, settings } => {
                self.word() + self.filled(conditions, Self::hanging) + self.settings(settings)
            }
            DeclarationKind::Players(names) => self.word() + self.filled(names, |printer, _| printer.token()),
            DeclarationKind::Win { player, when } => self.word() + self.hanging(player) + self.clause(when),
            DeclarationKind::Draw { when } => self.token() + self.clause(when),
            DeclarationKind::Score { points, player, when } => {
                self.word() + self.hanging(points) + self.clause(player) + self.clause(when)
            }
            DeclarationKind::Evaluation { player, body, .. } => {
                self.word() + self.token() + self.clause(player) + self.clause(body)
            }
            DeclarationKind::Broken { .. } => unreachable!("a file with errors is not formatted"),
        }
    }

    /// `= e`, `when e` or `for e`
    fn clause(&mut self, value: &Expr) -> Doc<'a> {
        self.spaced() + self.after_sign(value)
    }

    fn definition(&mut self, definition: &Definition) -> Doc<'a> {
        self.token() + self.clause(&definition.value)
    }

    fn settings(&mut self, settings: &[Definition]) -> Doc<'a> {
        if settings.is_empty() {
            return self.arena.nil();
        }
        (self.gap(Gap::SpaceOrBreak) + self.word() + self.filled(settings, Self::definition)).nest(INDENT).group()
    }

    fn state(&mut self, state: &State) -> Doc<'a> {
        let mut doc = self.word() + self.token();
        for index in &state.indexes {
            doc += if self.peek() == "," { self.word() } else { self.token() };
            if let Some(pattern) = &index.pattern {
                doc += self.pattern(pattern) + self.spaced() + self.gap(Gap::Space);
            }
            doc += self.hanging(&index.set);
            if self.peek() == "]" {
                doc += self.token();
            }
        }
        doc + self.token() + self.after_sign(&state.base) + self.clause(&state.start)
    }

    fn operator(&mut self, operator: &Operator) -> Doc<'a> {
        let mut head = self.word() + self.token();
        if !operator.parameters.binders.is_empty() {
            head += self.enclosed(Gap::TightOrBreak, |printer| printer.binders(&operator.parameters).group());
        } else if self.peek() == "(" {
            head += self.empty_brackets();
        }
        (head + self.block(&operator.body)).group()
    }
}
