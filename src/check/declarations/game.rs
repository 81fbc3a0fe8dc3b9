//! `players`, the end rules and `evaluation`.

use super::second;
use crate::check::checker::Checker;
use crate::check::scope::{Frame, Meaning, Place};
use crate::check::tree::{EndResult, EndRule, Evaluation, Expr, ExprKind, Game, Name, Type, Variable};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, DeclarationKind as D};

impl<'a> Checker<'a> {
    pub(super) fn players(&mut self, names: &[ast::Name], declaration: &ast::Declaration) {
        let span = declaration.span;
        if let Some(first) = &self.module.game {
            return self
                .report(second(span, "a game has one `players`", first.span).help("name both in one: `players A, B`"));
        }
        if names.len() != 2 {
            let help = "write two names, as in `players A, B`; a puzzle for one needs no `players`";
            self.error(span, format!("a game has two players, not {}", names.len()), help);
        }
        let implied = |text: &str| Name { text: text.into(), span: declaration.keyword };
        let players = self.enumeration(implied("Player"), names);
        let ty = Type::Enum(players);
        let base = Expr::new(ExprKind::EnumSet(players), Type::set(ty.clone()), span);
        let start = Expr::new(ExprKind::EnumValue(players, 0), ty.clone(), span);
        let turn = self.add_variable(Variable { name: implied("turn"), indexes: Vec::new(), base, start }, ty.clone());
        self.define(&"other".into(), Meaning::Other(players), &ty);
        self.define(&"opponent".into(), Meaning::Opponent(players, turn), &ty);
        self.module.game = Some(Game { span, players, turn, end_rules: Vec::new(), evaluations: Vec::new() });
    }

    pub(super) fn end_rule(&mut self, declaration: &ast::Declaration) {
        let keyword = self.sources.text(declaration.keyword);
        if self.game_for(declaration.keyword, &format!("`{keyword}` ends a game")).is_none() {
            return;
        }
        self.frame.place = Place::EndRule;
        let (result, when) = match &declaration.kind {
            D::Win { player, when } => (EndResult::Win(self.player(player, "`win` takes a player")), when),
            D::Score { points, player, when } => {
                let points = self.number(points, "a score is a number");
                self.forbid_built_text(&points);
                (EndResult::Score { points, player: self.player(player, "a score is for a player") }, when)
            }
            D::Draw { when } => (EndResult::Draw, when),
            _ => return,
        };
        let when = self.condition(when, "`when` takes a condition");
        self.forbid_built_text(&when);
        let Some(game) = &mut self.module.game else { return };
        let decisive = game.end_rules.iter().find(|rule| !matches!(rule.result, EndResult::Draw));
        let other_kind = decisive.filter(|rule| {
            matches!(
                (&rule.result, &result),
                (EndResult::Win(_), EndResult::Score { .. }) | (EndResult::Score { .. }, EndResult::Win(_))
            )
        });
        match other_kind.map(|rule| rule.span) {
            None => game.end_rules.push(EndRule { span: declaration.span, result, when }),
            Some(other) => self.report(
                Diagnostic::error(declaration.keyword, "a file uses `win` or `score`, not both")
                    .label(other, "the other kind is used here")
                    .help("write each win as a score, as in `score 100 for opponent when …`"),
            ),
        }
    }

    pub(super) fn evaluation(&mut self, name: &'a ast::Name, player: &ast::Expr, body: &'a ast::Expr, keyword: Span) {
        let is_in_game = self.game_for(keyword, "an `evaluation` rates the positions of a game").is_some();
        if !is_in_game {
            return self.define(&name.text, Meaning::Broken, &Type::Unknown);
        }
        let player = self.player(player, "an evaluation is for a player");
        self.frame = Frame::at(self.frame.position);
        let def = self.estimate(name, body, "an evaluation is a number");
        if let Some(game) = &mut self.module.game {
            game.evaluations.push(Evaluation { name: name.into(), player, def });
        }
    }

    /// The game, or else an error for the word at `span`, whose `purpose` needs one.
    pub(super) fn game_for(&mut self, span: Span, purpose: &str) -> Option<&Game> {
        if self.module.game.is_some() {
            return self.module.game.as_ref();
        }
        let later =
            self.script.declarations[self.frame.position..].iter().find(|later| matches!(later.kind, D::Players(_)));
        if let Some(players) = later {
            let error = Diagnostic::error(span, format!("{purpose}, but `players` is declared further down"));
            self.report(error.label(players.span, "declared here").help("move `players` to the top of the file"));
        } else if !self.progress.is_game && !self.script.has_gaps {
            let help = "declare `players A, B` at the top; a puzzle for one has a `goal` and `heuristic`s instead";
            self.error(span, format!("{purpose}, but this file has no `players`"), help);
        }
        None
    }

    fn player(&mut self, written: &ast::Expr, rule: &str) -> Expr {
        let player = self.expr(written);
        self.forbid_built_text(&player);
        let wanted = self.module.game.as_ref().map_or(Type::Unknown, |game| Type::Enum(game.players));
        if !player.ty.fits(&wanted) {
            let help = format!(
                "{}; `turn` is to move, and `opponent` is the other",
                self.how_to_write(&wanted, &player).unwrap_or_default()
            );
            self.error(player.span, format!("{rule}, and {}", self.is_a(&player)), help);
        }
        player
    }
}
