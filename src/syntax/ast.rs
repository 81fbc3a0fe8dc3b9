//! The untyped tree: what a file says, before anyone knows what its names mean.
//!
//! Brackets and the places of operators are kept. Chains of operators are flat, so the depth of a tree is within a
//! small multiple of [`MAX_NESTING`](super::MAX_NESTING).

use crate::source::Span;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct File {
    pub declarations: Vec<Declaration>,
}

#[derive(Debug, Clone)]
pub struct Declaration {
    pub kind: DeclarationKind,
    /// From its keyword to its last token, without a `;`.
    pub span: Span,
    pub keyword: Span,
}

#[derive(Debug, Clone)]
pub enum DeclarationKind {
    /// `puzzle "…"` or `game "…"`.
    Title(Text),
    Param(Definition),
    Const(Definition),
    Type(Definition),
    Enum {
        name: Name,
        values: Vec<Name>,
    },
    /// `def f = e` and `def f() = e` both have no parameters.
    Def {
        name: Name,
        parameters: Vec<Name>,
        body: Expr,
    },
    State(State),
    Constraint(Condition),
    Assert(Condition),
    Operator(Operator),
    Goal(Expr),
    Heuristic(Definition),
    Solution(SolutionKind),
    Show(Expr),
    Include {
        path: Text,
        settings: Vec<Definition>,
    },
    Expect {
        conditions: Vec<Expr>,
        settings: Vec<Definition>,
    },
    /// One name or more: the checker insists on two.
    Players(Vec<Name>),
    Win {
        player: Expr,
        when: Expr,
    },
    Draw {
        when: Expr,
    },
    Score {
        points: Expr,
        player: Expr,
        when: Expr,
    },
    Evaluation {
        name: Name,
        player: Expr,
        body: Expr,
    },
    /// Text with a syntax error, which has been reported. [`Declaration::keyword`] is its first word. It seems to
    /// declare `names`, so a use of one of them deserves no second error.
    Broken {
        names: Vec<Name>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

/// A string literal, with its escapes resolved.
#[derive(Debug, Clone)]
pub struct Text {
    pub value: Arc<str>,
    pub span: Span,
}

/// `name = value`, in a declaration or a `with` clause.
#[derive(Debug, Clone)]
pub struct Definition {
    pub name: Name,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct State {
    pub name: Name,
    /// `a[I, J]` and `a[I][J]` both have two.
    pub indexes: Vec<Index>,
    pub base: Expr,
    pub start: Expr,
}

/// `I` or `i in I`. The checker insists that all of an array's indexes are named, or none.
#[derive(Debug, Clone)]
pub struct Index {
    pub pattern: Option<Pattern>,
    pub set: Expr,
}

/// What follows `constraint`, `assert` or `require`.
#[derive(Debug, Clone)]
pub struct Condition {
    pub name: Option<Text>,
    pub test: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolutionKind {
    Path,
    State,
}

#[derive(Debug, Clone)]
pub struct Operator {
    pub name: Name,
    pub parameters: Binders,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// From `{` to `}`.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

/// Any statement parses in any block: the checker says where each may stand.
#[derive(Debug, Clone)]
pub enum StatementKind {
    Require(Condition),
    Let(Pattern, Expr),
    Cost(Expr),
    Label(Expr),
    Again,
    /// `then`, between two stages.
    Then,
    Effect(Effect),
    /// `if … else if …`, with one branch or more.
    If {
        branches: Vec<Branch>,
        otherwise: Option<Block>,
    },
    For(Binders, Block),
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub struct Effect {
    /// A [`ExprKind::Name`], inside any number of [`ExprKind::Index`].
    pub target: Expr,
    pub kind: EffectKind,
    /// The `:=`, `+=` or `-=`.
    pub symbol: Span,
    pub value: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EffectKind {
    Assign,
    Add,
    Subtract,
}

#[derive(Debug, Clone, Default)]
pub struct Binders {
    pub binders: Vec<Binder>,
    pub filter: Option<Box<Expr>>,
}

/// `x in S`; `x, y in S` has two patterns.
#[derive(Debug, Clone)]
pub struct Binder {
    pub patterns: Vec<Pattern>,
    pub source: Expr,
}

#[derive(Debug, Clone)]
pub enum Pattern {
    Ignore(Span),
    Name(Name),
    /// Two parts or more.
    Tuple(Vec<Pattern>, Span),
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Bool(bool),
    /// Never negative.
    Int(i64),
    Real(f64),
    /// A string or a text block.
    Text(Arc<str>),
    None,
    Template(Vec<TemplatePart>),
    Name(Name),

    /// `(e)`
    Group(Box<Expr>),
    /// Two parts or more.
    Tuple(Vec<Expr>),
    /// `{}` is an empty set.
    Set(Vec<Expr>),
    List(Vec<Expr>),
    Map(Vec<Entry>),
    SetOf(Box<Expr>, Binders),
    ArrayOf(Box<Expr>, Binders),
    MapOf(Box<Entry>, Binders),

    /// `a[i, j]`, with one index or more.
    Index(Box<Expr>, Vec<Expr>),
    Call(Name, Vec<Expr>),
    /// `f(e for binders)`
    CallEach(Name, Box<Expr>, Binders),

    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// A run of `+ -`, or a run of `* / div mod`, grouped to the left.
    Arithmetic(Box<Expr>, Vec<Step<Arithmetic>>),
    Range(Box<Expr>, Box<Expr>),
    /// `S?`
    Optional(Box<Expr>),
    /// One step or more; `!=` is never part of a longer chain.
    Compare(Box<Expr>, Vec<Step<Comparison>>),
    In {
        member: Box<Expr>,
        negated: bool,
        collection: Box<Expr>,
    },
    /// Two operands or more.
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The span is the arrow's.
    Implies(Box<Expr>, Span, Box<Expr>),
    Iff(Box<Expr>, Span, Box<Expr>),

    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Let(Pattern, Box<Expr>, Box<Expr>),
    Forall(Binders, Box<Expr>),
    Exists(Binders, Box<Expr>),
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub key: Expr,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct Step<Operation> {
    pub operation: Operation,
    /// The operator, as its author spelt it.
    pub symbol: Span,
    pub operand: Expr,
}

#[derive(Debug, Clone)]
pub enum TemplatePart {
    Text(String),
    Value { value: Expr, signed: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Div,
    Mod,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Pattern {
    pub fn span(&self) -> Span {
        match self {
            Pattern::Name(Name { span, .. }) | Pattern::Ignore(span) | Pattern::Tuple(_, span) => *span,
        }
    }
}

impl Expr {
    /// The expression inside any brackets that only group.
    pub fn ungrouped(&self) -> &Expr {
        let mut inside = self;
        while let ExprKind::Group(inner) = &inside.kind {
            inside = inner;
        }
        inside
    }
}
