//! `expect`.

use crate::check::Expectations;
use crate::check::checker::Checker;
use crate::check::scope::{Frame, Place};
use crate::check::tree::{Expectation, Setting};
use crate::source::Span;
use crate::syntax::ast;

pub(super) struct Expect<'a> {
    position: usize,
    span: Span,
    conditions: &'a [ast::Expr],
    pub settings: &'a [ast::Definition],
}

impl<'a> Checker<'a> {
    pub(super) fn expects(&self) -> impl Iterator<Item = Expect<'a>> + use<'a> {
        self.script.declarations.iter().enumerate().filter_map(|(position, declaration)| match &declaration.kind {
            ast::DeclarationKind::Expect { conditions, settings } => {
                Some(Expect { position, span: declaration.span, conditions, settings })
            }
            _ => None,
        })
    }

    pub(in crate::check) fn expectations(&mut self) {
        for (number, expect) in self.expects().enumerate() {
            let written = match self.request.expectations {
                Expectations::Ignored => return,
                Expectations::With(chosen) if chosen != number => &[],
                _ => expect.conditions,
            };
            self.frame = Frame::at(expect.position);
            self.frame.place = Place::Expect;
            let conditions: Vec<_> =
                written.iter().map(|test| self.condition(test, "`expect` takes conditions")).collect();
            conditions.iter().for_each(|test| self.forbid_built_text(test));
            let settings = expect
                .settings
                .iter()
                .map(|setting| Setting { name: (&setting.name).into(), value: setting.value.span });
            self.module.expectations.push(Expectation { span: expect.span, conditions, settings: settings.collect() });
        }
    }
}
