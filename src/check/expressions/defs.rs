//! `def`s: each is checked once as written, and once more for each list of argument types that it is called with.

use crate::check::MAX_EXPANSION;
use crate::check::checker::Checker;
use crate::check::scope::{Frame, Meaning};
use crate::check::symbols::SymbolKind;
use crate::check::tree::{Def, DefId, Expr, ExprKind, Type};
use crate::check::variation::Summary;
use crate::check::wording::counted;
use crate::source::{Diagnostic, Span, thousands};
use crate::syntax::ast;
use rustc_hash::FxHashMap;

/// An error deep in a chain of calls points at this many of them.
const MOST_CALLS_SHOWN: usize = 3;

#[derive(Debug, Default)]
pub(in crate::check) struct Defs<'a> {
    templates: Vec<Template<'a>>,
    instances: FxHashMap<(TemplateId, Vec<Summary>), DefId>,
    twins: FxHashMap<(TemplateId, Vec<Type>), DefId>,
    /// Expressions checked anew so far.
    expansion: usize,
    /// A body is being checked with nothing known of its arguments.
    is_previewing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::check) struct TemplateId(usize);

#[derive(Debug, Clone)]
struct Template<'a> {
    name: &'a ast::Name,
    parameters: &'a [ast::Name],
    body: &'a ast::Expr,
    position: usize,
    /// What is known of the result whatever the arguments. `None` if the body has an error whatever they are.
    result: Option<Summary>,
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn def(&mut self, name: &'a ast::Name, parameters: &'a [ast::Name], body: &'a ast::Expr) {
        let mistakes = self.mistakes;
        self.defs.is_previewing = !parameters.is_empty();
        let checked = self.body(parameters, parameters.iter().map(|_| Summary::fixed(Type::Unknown)).collect(), body);
        self.defs.is_previewing = false;
        let result = (self.mistakes == mistakes).then(|| checked.summary());
        let template = self.add_template(Template { name, parameters, body, position: self.frame.position, result });
        if parameters.is_empty() {
            self.add_instance(template, Vec::new(), checked);
        }
    }

    /// A `def` without parameters that gives a number: a heuristic or an evaluation.
    pub(in crate::check) fn estimate(&mut self, name: &'a ast::Name, body: &'a ast::Expr, rule: &str) -> DefId {
        let checked = self.number(body, rule);
        self.forbid_built_text(&checked);
        let (position, result) = (self.frame.position, Some(checked.summary()));
        let template = self.add_template(Template { name, parameters: &[], body, position, result });
        self.add_instance(template, Vec::new(), checked)
    }

    pub(super) fn has_parameters(&self, id: TemplateId) -> bool {
        !self.defs.templates[id.0].parameters.is_empty()
    }

    pub(super) fn call_def(&mut self, id: TemplateId, arguments: Vec<Expr>, span: Span) -> Expr {
        let template = &self.defs.templates[id.0];
        if arguments.len() != template.parameters.len() {
            self.report(wrong_argument_count(template, arguments.len(), span));
            return Expr::invalid(span);
        }
        let Some(general) = template.result.clone() else { return Expr::invalid(span) };
        let is_vague = |argument: &Expr| argument.ty.contains(&|part| *part == Type::Unknown);
        // A preview's tree is thrown away, so such a call needs no instance to refer to.
        let (def, mut result) = if self.defs.is_previewing && arguments.iter().any(is_vague) {
            (DefId(0), general)
        } else {
            let def = self.instance(id, arguments.iter().map(Expr::summary).collect(), span);
            (def, self.module.defs[def.index()].body.summary())
        };
        result.reads_state |= arguments.iter().any(|argument| argument.reads_state);
        Expr::summarised(ExprKind::Call(def, arguments), result, span)
    }

    /// Counts one more expression that is checked anew, and says whether the limit allows it.
    pub(super) fn may_expand(&mut self) -> bool {
        self.defs.expansion += 1;
        if self.defs.expansion == MAX_EXPANSION {
            let declaration = self.script.declarations.get(self.frame.position);
            let span = declaration.or(self.script.declarations.last()).map(|declaration| declaration.keyword);
            let message = format!(
                "checking {} takes more than {} expressions, which is the limit",
                self.declaration_subject(),
                thousands(MAX_EXPANSION)
            );
            let help = "a `def` is checked again for each list of argument types; call it with fewer different ones";
            self.report(Diagnostic { span, ..Diagnostic::unplaced(message).help(help) });
        }
        self.defs.expansion < MAX_EXPANSION
    }

    fn instance(&mut self, id: TemplateId, arguments: Vec<Summary>, call: Span) -> DefId {
        let key = (id, arguments);
        if let Some(&known) = self.defs.instances.get(&key) {
            return known;
        }
        let (Template { name, parameters, body, position, .. }, arguments) = (self.defs.templates[id.0].clone(), key.1);
        let caller = std::mem::replace(&mut self.frame, Frame::at(position));
        let was_previewing = std::mem::take(&mut self.defs.is_previewing);
        let errors = self.errors.len();
        self.frame.is_repeat = true;
        let checked = self.body(parameters, arguments.clone(), body);
        self.record_declaration(&name.text, name.span, SymbolKind::Def, &checked.ty);
        (self.frame, self.defs.is_previewing) = (caller, was_previewing);
        if self.errors.len() > errors {
            let remark = self.describe_call(parameters, &arguments);
            for error in self.errors[errors..].iter_mut().filter(|error| error.labels.len() < MOST_CALLS_SHOWN) {
                error.labels.push(crate::source::Label { span: call, text: remark.clone() });
            }
        }
        self.add_instance(id, arguments, checked)
    }

    fn describe_call(&self, parameters: &[ast::Name], arguments: &[Summary]) -> String {
        let described = parameters.iter().zip(arguments).map(|(parameter, argument)| {
            let origin = if argument.variation.value { " from the state" } else { "" };
            format!("`{}` is {}{origin}", parameter.text, self.a(&argument.ty))
        });
        format!("in this call, {}", described.collect::<Vec<_>>().join(", "))
    }

    fn body(&mut self, parameters: &[ast::Name], arguments: Vec<Summary>, body: &ast::Expr) -> Expr {
        for (parameter, argument) in parameters.iter().zip(arguments) {
            self.bind(parameter, SymbolKind::Parameter, argument);
        }
        self.expr(body)
    }

    fn add_template(&mut self, template: Template<'a>) -> TemplateId {
        let id = TemplateId(self.defs.templates.len());
        let ty = template.result.as_ref().map(|result| &result.ty);
        let ty = ty.filter(|ty| !ty.contains(&|part| *part == Type::Unknown)).unwrap_or(&Type::Unknown);
        self.define(&template.name.text, Meaning::Def(id), ty);
        self.defs.templates.push(template);
        id
    }

    fn add_instance(&mut self, template: TemplateId, arguments: Vec<Summary>, body: Expr) -> DefId {
        let id = DefId(self.module.defs.len() as u32);
        let types = arguments.iter().map(|argument| argument.ty.clone()).collect();
        let twin = *self.defs.twins.entry((template, types)).or_insert(id);
        let name = self.defs.templates[template.0].name.into();
        self.module.defs.push(Def { name, arity: arguments.len(), twin, body });
        self.defs.instances.insert((template, arguments), id);
        id
    }
}

fn wrong_argument_count(template: &Template, given: usize, call: Span) -> Diagnostic {
    let name = &template.name.text;
    let wanted = counted(template.parameters.len(), "argument", "arguments");
    let given = if given == 0 { "none".into() } else { given.to_string() };
    let parameters: Vec<_> = template.parameters.iter().map(|parameter| &*parameter.text).collect();
    let help = match parameters.is_empty() {
        true => format!("write `{name}` alone; an array is indexed with square brackets, `{name}[…]`"),
        false => format!("call it as `{name}({})`", parameters.join(", ")),
    };
    Diagnostic::error(call, format!("`{name}` takes {wanted}, but is given {given}"))
        .label(template.name.span, "declared here")
        .help(help)
}
