//! A model that is ready to be compared.

use super::observation::Form;
use crate::analysis::{self, Halt, Scene, Snapshot};
use crate::check::tree::{Expr, ExprKind};
use crate::compile::{Failure, Program};
use crate::limits::Limits;
use crate::load::{Document, Expectations, Options, Query, Setting};
use crate::model::Value;
use crate::search::Path;
use crate::source::{Diagnostic, Span};

const QUERY_ORIGIN: &str = "the observation";

/// A program, with the `def` that says what can be seen of its states.
pub struct Subject {
    pub program: Program,
    /// What messages call its file.
    pub name: String,
    observe: Option<String>,
}

impl Subject {
    /// Its `expect`s are ignored.
    pub fn new(
        document: &Document,
        settings: &[Setting],
        observe: Option<&str>,
        limits: &Limits,
    ) -> Result<Self, Halt> {
        let name = document.name().to_owned();
        let queries = observe.iter().map(|&def| Query { origin: QUERY_ORIGIN.into(), text: def.into() }).collect();
        let options =
            Options { settings: settings.to_vec(), queries, expectations: Expectations::Ignored, ..Options::default() };
        match analysis::prepare(document, &options, limits) {
            Ok(prepared) => Ok(Subject { program: prepared.program, name, observe: observe.map(str::to_owned) }),
            Err(halt) => Err(blaming_the_file(halt, &name)),
        }
    }

    pub fn is_game(&self) -> bool {
        self.program.module().game.is_some()
    }

    /// The name of the observed `def`, at the levels that have one.
    pub(super) fn observed_name(&self) -> &str {
        self.observe.as_deref().expect("this level observes")
    }

    pub(super) fn observed(&self) -> &Expr {
        self.program.module().queries.first().expect("this level observes")
    }

    /// Where the observed name is declared.
    pub(super) fn observed_span(&self) -> Span {
        let module = self.program.module();
        match self.observed().kind {
            ExprKind::Call(def, _) => module.defs[def.index()].name.span,
            ExprKind::Variable(variable) => module.variables[variable.index()].name.span,
            _ => self.observed().span,
        }
    }

    pub(super) fn observe(&self, state: &[u64]) -> Result<Value, Failure> {
        self.program.evaluate(self.observed(), state)
    }

    /// What to tell the author if the observation in `state` cannot be compared with the reference's.
    pub(super) fn misfit(&self, state: &[u64], form: &Form) -> Option<String> {
        let name = self.observed_name();
        (!form.fits(&self.observe(state).ok()?)).then(|| match form {
            Form::Single => format!("`{name}` must be a single value, not a tuple, a set or an array"),
            Form::Set => format!("`{name}` must be a set"),
            _ => format!("`{name}` must have the form {form}"),
        })
    }

    pub(super) fn scene(&self, path: &Path) -> Result<Scene, Halt> {
        let moves = analysis::labels(&self.program, path)?;
        Ok(Scene { moves, state: Snapshot::take_anyway(&self.program, path.last()) })
    }
}

/// A missing `param` or `def` has no place, and with two files at hand the reader must be told which one lacks it.
fn blaming_the_file(mut halt: Halt, file: &str) -> Halt {
    let Halt::Mistakes(mistakes) = &mut halt else { return halt };
    for error in &mut mistakes.diagnostics {
        match error.span.map(|span| mistakes.sources.file(span.file)) {
            None => error.message = format!("in `{file}`: {}", error.message),
            Some(query) if query.name == QUERY_ORIGIN => {
                let def = &query.text;
                let help = match &error.replacement {
                    Some(near) => format!("it has `{near}`; the name must be exactly `{def}`"),
                    None => format!("add `def {def} = …`, without parameters, to say what can be seen of a state"),
                };
                *error = Diagnostic::unplaced(format!("`{file}` has no `def` named `{def}` to observe")).help(help);
            }
            Some(_) => {}
        }
    }
    halt
}
