//! Compiles a module's declarations, in order, into a model.

use super::Failure;
use super::lower::{Fault, Lowered, Lowerer, Stop};
use super::moves::Instances;
use super::terms::Term;
use crate::check::tree::{Module, OperatorId};
use crate::limits::Limit;
use crate::model::graph::Scalar;
use crate::model::{Checked, Model};
use crate::source::Diagnostic;

pub(super) struct Built {
    pub model: Model,
    /// For each action, its operator's arguments.
    pub arguments: Vec<Vec<Term>>,
    pub warnings: Vec<Diagnostic>,
}

/// Gathers the mistakes of declarations that do not depend on one another.
#[derive(Default)]
struct Mistakes {
    found: Vec<Diagnostic>,
    limit: Option<Limit>,
    is_hopeless: bool,
}

impl Mistakes {
    fn attempt<T>(
        &mut self,
        lowerer: &mut Lowerer,
        subject: &str,
        work: impl FnOnce(&mut Lowerer) -> Lowered<T>,
    ) -> Option<T> {
        if self.is_hopeless {
            return None;
        }
        lowerer.work_on(subject);
        let stop = match lowerer.in_frame([], work) {
            Ok(result) => return Some(result),
            Err(stop) => stop,
        };
        self.is_hopeless = matches!(stop, Stop::TooLarge(_) | Stop::Limit(_));
        match lowerer.failure(stop) {
            Failure::Mistakes(mistakes) => self.found.extend(mistakes),
            Failure::Limit(limit) => self.limit = Some(limit),
        }
        None
    }

    fn failure(self) -> Failure {
        match self.limit {
            Some(limit) if self.found.is_empty() => Failure::Limit(limit),
            _ => Failure::Mistakes(self.found),
        }
    }
}

pub(super) fn build(lowerer: &mut Lowerer) -> Result<Built, Failure> {
    let module = lowerer.module.clone();
    let mut mistakes = Mistakes::default();
    let built = known_part(lowerer, &module, &mut mistakes)
        .and_then(|start| varying_part(lowerer, &module, start, &mut mistakes));
    built.filter(|_| mistakes.found.is_empty() && mistakes.limit.is_none()).ok_or_else(|| mistakes.failure())
}

/// The constants and the start.
fn known_part(lowerer: &mut Lowerer, module: &Module, mistakes: &mut Mistakes) -> Option<Vec<u64>> {
    let mut spoilt = Mistakes::default();
    for constant in &module.constants {
        let subject = format!("`{}`", constant.name.text);
        let is_hopeless = !spoilt.found.is_empty();
        let value =
            (!is_hopeless).then(|| spoilt.attempt(lowerer, &subject, |this| this.lower(&constant.value))).flatten();
        let stand_in = || Fault {
            diagnostic: spoilt.found.first().cloned().unwrap_or(Diagnostic::unplaced("")),
            is_described: true,
        };
        lowerer.constants.push(value.unwrap_or_else(|| Term::Faulty(stand_in().into())));
    }
    if spoilt.limit.is_none() {
        for assertion in module.assertions.iter().filter(|assertion| !assertion.test.reads_state) {
            mistakes.attempt(lowerer, "this assertion", |this| this.assert(assertion));
        }
    }
    // An assertion often guards the constants after it, and then says best what is wrong.
    mistakes.found.retain(|mistake| spoilt.found.iter().all(|other| other.span != mistake.span));
    if mistakes.found.is_empty() && (spoilt.limit.is_some() || !spoilt.found.is_empty()) {
        *mistakes = spoilt;
    }
    if !mistakes.found.is_empty() || mistakes.limit.is_some() {
        return None;
    }
    let mut start = vec![0];
    for variable in &module.variables {
        mistakes.attempt(lowerer, &format!("`{}`", variable.name.text), |this| this.declare(variable, &mut start))?;
    }
    lowerer.enter(Some(&start));
    // Later conditions may rely on earlier ones, so the first that fails ends the testing.
    mistakes.attempt(lowerer, "this condition", |this| {
        module.constraints.iter().try_for_each(|constraint| this.require_of_start(constraint))?;
        module.assertions.iter().filter(|it| it.test.reads_state).try_for_each(|assertion| this.assert(assertion))
    });
    Some(start)
}

fn varying_part(lowerer: &mut Lowerer, module: &Module, start: Vec<u64>, mistakes: &mut Mistakes) -> Option<Built> {
    lowerer.enter(None);
    let (mut instances, unknown) = (Instances::default(), lowerer.store.clone());
    mistakes.attempt(lowerer, "this operator", |this| instances.add(this, OperatorId(0), &module.operators));
    // With the same store, the calls that were remembered still serve.
    lowerer.store = unknown;
    lowerer.faults.clear();
    let admission = mistakes.attempt(lowerer, "this condition", |this| this.checked(Lowerer::admission));
    let goal = match &module.goal {
        Some(goal) => mistakes.attempt(lowerer, "the goal", |this| this.checked(|this| this.condition(goal))),
        None => Some(Checked::safe(Scalar::FALSE)),
    };
    let heuristics: Vec<_> = (module.heuristics.iter())
        .map(|heuristic| {
            mistakes.attempt(lowerer, &format!("the heuristic `{}`", heuristic.name.text), |this| {
                let amount = this.defer(|this| this.estimate(heuristic.def))?;
                this.quantity(amount, heuristic.name.span)
            })
        })
        .collect();
    let game = match &module.game {
        Some(game) => Some(mistakes.attempt(lowerer, "this rule", |this| this.game_rules(game))?),
        None => None,
    };
    let model = Model {
        graph: lowerer.graph.clone(),
        layout: lowerer.layout.clone(),
        start,
        actions: instances.actions,
        moves: instances.moves,
        admission: admission?,
        goal: goal?,
        heuristics: heuristics.into_iter().collect::<Option<_>>()?,
        game,
    };
    Some(Built { warnings: warnings(lowerer, &model), model, arguments: instances.arguments })
}

fn warnings(lowerer: &Lowerer, model: &Model) -> Vec<Diagnostic> {
    let never_true = lowerer.can_hold.iter().filter(|&(_, &can_hold)| !can_hold).map(|(&span, _)| {
        Diagnostic::warning(
            span,
            format!("`{}` is never true: no value in the variable's base set makes it so", lowerer.quote(span)),
        )
        .help("check the constant, or widen the base set")
    });
    let never_applies = |&(id, _): &(OperatorId, _)| {
        model.actions_of(id).iter().all(|action| action.guard == Checked::safe(Scalar::FALSE))
    };
    let unused = (0..).map(OperatorId).zip(&lowerer.module.operators).filter(never_applies).map(|(_, operator)| {
        Diagnostic::warning(
            operator.name.span,
            format!("the operator `{}` is never used: none of its instances can apply", operator.name.text),
        )
        .help("a parameter's set is empty, or its conditions are false in every state")
    });
    let tabs = lowerer.grids_with_tabs.iter().map(|&span| {
        Diagnostic::warning(span, "the text of this grid has a tab, which is one square however wide it looks")
            .help("draw it with spaces")
    });
    tabs.chain(never_true).chain(unused).collect()
}
