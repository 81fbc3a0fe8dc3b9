//! Sorts a file's declarations into the sections of a representation.

use super::declarations::{Variable, constant, defined, variable};
use super::expressions::Setter;
use super::math::*;
use super::operators::{condition, operator, signature};
use super::vocabulary::Vocabulary;
use super::{Block, Paper, Piece, item, pieces};
use crate::analysis::{Halt, Snapshot};
use crate::compile::Program;
use crate::render::drawing::Drawing;
use crate::render::text::clipped;
use crate::syntax::ast::{Declaration, DeclarationKind as Kind, Definition, Name};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// `declarations` are those that `program` was compiled from. `fallback_title` serves if they have none.
pub fn paper(declarations: &[Declaration], program: &Program, fallback_title: &str) -> Result<Paper, Halt> {
    let known = Vocabulary::of(declarations);
    let setter = Setter { known: &known, stage: 0 };
    let mut sections = Sections { setter, program, parts: Parts::default() };
    declarations.iter().try_for_each(|declaration| sections.add(declaration))?;
    let title = clipped(program.module().title.as_deref().unwrap_or(fallback_title), 200);
    Ok(Paper { title, blocks: sections.finish() })
}

struct Sections<'a> {
    setter: Setter<'a>,
    program: &'a Program,
    parts: Parts,
}

#[derive(Default)]
struct Parts {
    constants: Vec<Block>,
    definitions: Vec<Def>,
    /// The names that the `show`s use.
    drawn_with: FxHashSet<Arc<str>>,
    base_sets: Vec<Block>,
    constraints: Vec<Block>,
    assertions: Vec<Block>,
    start: Vec<Block>,
    ends: Vec<Block>,
    signatures: Vec<Math>,
    operators: Vec<Block>,
    estimates: Vec<Block>,
}

struct Def {
    name: Arc<str>,
    line: Block,
}

impl Sections<'_> {
    fn add(&mut self, declaration: &Declaration) -> Result<(), Halt> {
        let Sections { setter, program, ref mut parts } = *self;
        let of = |expr| setter.formula(expr);
        let set_of = |name: &str, values: &[Name]| {
            let values = Math::list(values.iter().map(|value| setter.name(&value.text)));
            item(pieces![math![Math::name(name), EQUAL, OPEN_SET, values, CLOSE_SET]])
        };
        let of_state = |name: &Name| math![Token::Function(name.text.clone()), Math::name("s").bracketed()];
        match &declaration.kind {
            Kind::Param(definition) | Kind::Const(definition) | Kind::Type(definition) => {
                parts.constants.extend(constant(definition, declaration, setter, program)?);
            }
            Kind::Enum { name, values } => parts.constants.push(set_of(&name.text, values)),
            Kind::Players(players) => {
                parts.constants.push(set_of("Player", players));
                parts.base_sets.push(item(pieces![math![Math::name("turn"), IN, Math::name("Player")]]));
                parts.start.push(item(pieces![math![Math::name("turn"), EQUAL, setter.name(&players[0].text)]]));
            }
            Kind::Def { name, parameters, body } => {
                let names = Math::list(parameters.iter().map(|parameter| setter.name(&parameter.text)));
                let call = math![Token::Function(name.text.clone()), names.bracketed()];
                let head = if parameters.is_empty() { Math::name(&name.text) } else { call };
                parts.definitions.push(Def { name: name.text.clone(), line: defined(head, body, setter) });
            }
            Kind::State(state) => {
                let Variable { base_set, start } = variable(state, setter);
                parts.base_sets.push(item(pieces![base_set]));
                parts.start.push(item(pieces![start]));
            }
            Kind::Constraint(constraint) => parts.constraints.push(condition(constraint, setter)),
            Kind::Assert(assertion) => parts.assertions.push(condition(assertion, setter)),
            Kind::Operator(declared) => {
                parts.signatures.push(signature(declared, setter));
                parts.operators.extend(operator(declared, setter));
            }
            Kind::Goal(goal) => parts.ends.push(item(pieces![subset("G", of(goal))])),
            Kind::Win { player, when } => {
                parts.ends.push(item(pieces!["If ", of(when), ", the winner is ", of(player), "."]))
            }
            Kind::Draw { when } => parts.ends.push(item(pieces!["If ", of(when), ", it is a draw."])),
            Kind::Score { points, player, when } => {
                parts.ends.push(item(pieces!["If ", of(when), ", it is worth ", of(points), " to ", of(player), "."]));
            }
            Kind::Heuristic(Definition { name, value }) => parts.estimates.push(defined(of_state(name), value, setter)),
            Kind::Evaluation { name, player, body } => {
                parts.estimates.push(item(pieces!["To ", of(player), ": ", math![of_state(name), EQUAL, of(body)]]));
            }
            Kind::Show(shown) => parts.drawn_with.extend(of(shown).mentions()),
            Kind::Title(_) | Kind::Solution(_) | Kind::Expect { .. } | Kind::Include { .. } | Kind::Broken { .. } => {}
        }
        Ok(())
    }

    fn finish(self) -> Vec<Block> {
        let Sections { setter, program, mut parts } = self;
        let definitions = parts.take_definitions();
        let (is_game, name) = (program.module().game.is_some(), Math::name);
        let tuple = Math::list(["S", "start", if is_game { "E" } else { "G" }, "O"].map(name));
        let subject = if is_game { "The game is " } else { "The problem is " };
        let mut blocks = vec![Block::Paragraph(pieces![subject, math![OPEN_ANGLE, tuple, CLOSE_ANGLE], "."])];
        let mut section = |heading, opening: Vec<Piece>, body: Vec<Block>| {
            if !body.is_empty() {
                blocks.push(Block::Section(heading));
                blocks.extend((!opening.is_empty()).then_some(Block::Paragraph(opening)));
                blocks.extend(body);
            }
        };
        section("Sets and constants", Vec::new(), parts.constants);

        let variables = Math::list(setter.known.variables.iter().copied().map(name)).bracketed();
        let space = pieces![name("S"), " is the set of all ", math![name("s"), EQUAL, variables], " such that"];
        parts.base_sets.extend(parts.constraints);
        section("State space", space, parts.base_sets);
        section("Definitions", Vec::new(), definitions);
        section("Assertions", Vec::new(), parts.assertions);

        let start = Snapshot::take_anyway(program, program.model().start());
        parts.start.extend((!start.shows.is_empty()).then(|| Block::Drawing(Drawing::of(&start).plain_lines())));
        section("Start state", pieces!["In ", math![name("start"), IN, name("S")], ","], parts.start);
        if is_game {
            let mut opening =
                pieces![name("E"), " is the set of states in which a rule applies. The first such rule decides. "];
            opening.extend(pieces!["There, ", name("opponent"), " is the player other than ", name("turn"), ", and "]);
            opening.extend(pieces![name("stuck"), " says that no operator is applicable."]);
            section("End of the game", opening, parts.ends);
        } else {
            let none = parts.ends.is_empty().then(|| item(pieces![math![name("G"), EQUAL, EMPTY]]));
            section("Goal states", Vec::new(), parts.ends.into_iter().chain(none).collect());
        }

        let mut opening = pieces![name("O"), " consists of ", Math::list(parts.signatures), ". "];
        opening.extend(pieces!["A primed variable belongs to the successor, which must lie in ", name("S"), ". "]);
        opening.push(Piece::from(match is_game {
            true => "The turn passes unless an equation sets it, and all else stays as it was.",
            false => "What no equation sets stays as it was. A move costs 1 unless its cost is given.",
        }));
        section("Operators", opening, parts.operators);
        section(if is_game { "Evaluations" } else { "Heuristics" }, Vec::new(), parts.estimates);
        blocks
    }
}

impl Parts {
    /// Those that serve only to draw a state are no part of the representation.
    fn take_definitions(&mut self) -> Vec<Block> {
        let Parts { constants, base_sets, constraints, assertions, start, ends, operators, estimates, .. } = &*self;
        let others = [constants, base_sets, constraints, assertions, start, ends, operators, estimates];
        let mut needed: FxHashSet<Arc<str>> = others.into_iter().flatten().flat_map(Block::mentions).collect();
        let mut kept = Vec::new();
        while let Some(Def { name, line }) = self.definitions.pop() {
            if needed.contains(&name) || !self.drawn_with.contains(&name) {
                needed.extend(line.mentions());
                kept.push(line);
            } else {
                self.drawn_with.extend(line.mentions());
            }
        }
        kept.reverse();
        kept
    }
}

fn subset(name: &str, test: Math) -> Math {
    math![Math::name(name), EQUAL, OPEN_SET, Math::name("s"), IN, Math::name("S"), SUCH_THAT, test, CLOSE_SET]
}
