//! New values for `param`s: from `include`, from the caller and from `expect`.

use crate::check::checker::Checker;
use crate::check::scope::{Frame, Meaning};
use crate::check::symbols::SymbolKind;
use crate::check::tree::{Expr, ExprKind, Type};
use crate::check::wording::listed;
use crate::check::{Expectations, Inclusion, nearest};
use crate::source::{Diagnostic, FileId, Span, with_plain_spaces};
use crate::syntax::{self, ast};
use rustc_hash::FxHashMap;

/// For each `param`, its replacements from the weakest to the strongest.
pub(in crate::check) type Replacements<'a> = FxHashMap<&'a str, Vec<Replacement<'a>>>;

#[derive(Debug, Clone, Copy)]
pub(in crate::check) enum Replacement<'a> {
    Written(&'a ast::Expr),
    /// From an `expect` that is not being tested: it is checked, and then dropped.
    Trial(&'a ast::Expr),
    /// From the caller, and not parsed until the `param`'s type is known.
    Given(FileId),
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn gather_replacements(&mut self) {
        for inclusion in &self.script.inclusions {
            self.gather_clause(&inclusion.settings, Some(inclusion), Replacement::Written);
        }
        for setting in &self.request.settings {
            match self.why_not_replaceable(setting.name, None) {
                Some(error) => self.report(Diagnostic { replacement: None, ..error }),
                None => self.replacements.entry(setting.name).or_default().push(Replacement::Given(setting.text)),
            }
        }
        for (number, expect) in self.expects().enumerate() {
            match self.request.expectations {
                Expectations::Checked => self.gather_clause(expect.settings, None, Replacement::Trial),
                Expectations::With(chosen) if chosen == number => {
                    self.gather_clause(expect.settings, None, Replacement::Written);
                }
                _ => {}
            }
        }
    }

    fn gather_clause(
        &mut self,
        clause: &'a [ast::Definition],
        within: Option<&Inclusion>,
        replacement: fn(&'a ast::Expr) -> Replacement<'a>,
    ) {
        let mut seen = FxHashMap::default();
        for ast::Definition { name, value } in clause {
            if let Some(global) = self.globals.get(&*name.text) {
                self.record_use(name, global.span);
            }
            if let Some(first) = seen.insert(&name.text, name.span) {
                let error = super::second(name.span, format!("`{}` is replaced twice in one `with`", name.text), first);
                self.report(error.help("keep one of them"));
            } else if let Some(error) = self.why_not_replaceable(&name.text, within) {
                self.report(Diagnostic { span: Some(name.span), ..error });
            } else {
                self.replacements.entry(&name.text).or_default().push(replacement(value));
            }
        }
    }

    /// An error without a place, unless `name` is a `param` (of the included file, if there is one).
    fn why_not_replaceable(&self, name: &str, within: Option<&Inclusion>) -> Option<Diagnostic> {
        let is_within = |position| within.is_none_or(|inclusion| inclusion.declarations.contains(&position));
        let found = self.globals.get(name).filter(|global| is_within(global.position));
        if let Some(global) = found {
            let role = if global.kind == SymbolKind::Const { "a `const`".into() } else { self.role(global) };
            let help = match global.kind {
                SymbolKind::Const | SymbolKind::Type => format!("declare it as `param {name} = …`"),
                _ => "declare a `param`, and use it in that declaration".into(),
            };
            let error = Diagnostic::unplaced(format!("`{name}` is {role}, and only a `param` can be replaced"));
            let is_fine = global.kind == SymbolKind::Param || matches!(global.meaning, Meaning::Broken);
            return (!is_fine).then(|| error.label(global.span, "declared here").help(help));
        }
        let mut params: Vec<_> = (self.globals.iter())
            .filter(|(_, global)| global.kind == SymbolKind::Param && is_within(global.position))
            .map(|(&name, global)| (global.position, name))
            .collect();
        params.sort_unstable();
        let names = || params.iter().map(|&(_, name)| name);
        let owner = within.map_or("the file".into(), |inclusion| format!("`{}`", inclusion.path.value));
        let error = Diagnostic::unplaced(format!("{owner} has no `param` named `{name}`"));
        (!self.script.has_gaps).then(|| match nearest(name, names()) {
            Some(near) => error.did_you_mean(near),
            None if params.is_empty() => error.help(format!("it has none at all; declare one with `param {name} = …`")),
            None => error.help(format!("it has {}", listed(names()))),
        })
    }

    /// The value in force for a `param`, and the `param`'s type.
    pub(super) fn replace(&mut self, name: &ast::Name, default: Expr) -> (Expr, Type) {
        let (mut ty, mut value) = (default.ty.clone(), default);
        for replacement in self.replacements.remove(&*name.text).unwrap_or_default() {
            self.frame = Frame::at(self.frame.position);
            let new = match replacement {
                Replacement::Written(written) | Replacement::Trial(written) => self.constant_value(name, written),
                Replacement::Given(text) => self.given_value(name, text, &ty),
            };
            match (ty.join(&new.ty), replacement) {
                (Some(_), Replacement::Trial(_)) => {}
                (Some(joined), _) => (ty, value) = (joined, new),
                (None, _) => {
                    let [old_kind, new_kind] = self.contrast(&ty, &new.ty);
                    let help = self.how_to_write(&ty, &new).unwrap_or_else(|| {
                        format!("give a value of the same type as `{}`; only sizes may differ", self.quote(value.span))
                    });
                    let message = format!("`{}` is {old_kind}, and cannot be replaced by {new_kind}", name.text);
                    self.report(Diagnostic::error(new.span, message).label(name.span, "declared here").help(help));
                }
            }
        }
        value.widen(&ty);
        (value, ty)
    }

    fn given_value(&mut self, name: &ast::Name, file: FileId, ty: &Type) -> Expr {
        let text = &self.sources.file(file).text;
        let whole = Span::new(file, 0..text.len());
        if *ty == Type::Text {
            return Expr::new(ExprKind::Text(with_plain_spaces(text).into()), Type::Text, whole);
        }
        match syntax::parse_expression(self.sources, file) {
            Ok(written) => self.constant_value(name, &written),
            Err(error) => {
                self.report(*error);
                Expr::invalid(whole)
            }
        }
    }
}
