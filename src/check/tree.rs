//! The resolved, typed tree: what the checker gives the compiler.
//!
//! Includes are spliced in, parameters hold their replacements, and every name is an index.

use super::variation::Variation;
use crate::source::Span;
use std::sync::Arc;

macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_types! {
    EnumId,
    ConstantId,
    VariableId,
    /// One `def`, checked for one list of argument types.
    DefId,
    OperatorId,
    /// A place in the frame of the enclosing declaration or `def`, numbered from 0 in each. No two locals of one
    /// frame share a slot.
    Slot,
}

#[derive(Debug, Clone, Default)]
pub struct Module {
    pub title: Option<String>,
    pub enums: Vec<Enum>,
    /// `param`s, `const`s and `type`s, in the order of declaration.
    pub constants: Vec<Constant>,
    /// In the order of declaration; a game's `turn` is among them.
    pub variables: Vec<Variable>,
    pub defs: Vec<Def>,
    pub constraints: Vec<Condition>,
    pub assertions: Vec<Condition>,
    pub operators: Vec<Operator>,
    pub goal: Option<Expr>,
    pub heuristics: Vec<Heuristic>,
    pub solution: SolutionKind,
    pub shows: Vec<Expr>,
    pub game: Option<Game>,
    pub expectations: Vec<Expectation>,
    /// The expressions that the caller asked to have checked at the end of the file, in the caller's order.
    pub queries: Vec<Expr>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

/// Whether a value may be `none` is not part of its type: misusing `none` is a fault, not an error.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Int,
    Real,
    Text,
    Enum(EnumId),
    /// The literal `none`. It fits wherever a bool, number, string, enum value or tuple does.
    None,
    /// The members of `{}` and `[]`, or an expression that is already in error. It fits anywhere.
    Unknown,
    Tuple(Arc<[Type]>),
    Set(Arc<Type>),
    Array(Arc<ArrayType>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ArrayType {
    pub key: Type,
    pub element: Type,
    /// Written with its keys, so that `in` would be ambiguous.
    pub is_map: bool,
}

#[derive(Debug, Clone)]
pub struct Enum {
    pub name: Name,
    pub values: Vec<Name>,
}

#[derive(Debug, Clone)]
pub struct Constant {
    pub name: Name,
    pub is_param: bool,
    /// For a replaced `param`, the replacement. It never reads the state.
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct Variable {
    pub name: Name,
    pub indexes: Vec<Index>,
    pub base: Expr,
    pub start: Expr,
}

/// One index of a state array. Either all of an array's indexes have a pattern, and its start is one cell's value,
/// or none has, and its start is an array of its shape or one value for every cell.
#[derive(Debug, Clone)]
pub struct Index {
    pub pattern: Option<Pattern>,
    pub set: Expr,
}

#[derive(Debug, Clone)]
pub struct Def {
    pub name: Name,
    /// The arguments are slots `0..arity`.
    pub arity: usize,
    /// The first instance of this `def` whose arguments have the same types. For equal arguments both give the same.
    pub twin: DefId,
    pub body: Expr,
}

/// A `constraint`, `assert` or `require`.
#[derive(Debug, Clone)]
pub struct Condition {
    pub name: Option<String>,
    pub test: Expr,
}

#[derive(Debug, Clone)]
pub struct Heuristic {
    pub name: Name,
    pub def: DefId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum SolutionKind {
    #[default]
    Path,
    State,
}

#[derive(Debug, Clone)]
pub struct Operator {
    pub name: Name,
    pub parameters: Binders,
    /// Never empty. `then` separates them.
    pub stages: Vec<Vec<Statement>>,
}

#[derive(Debug, Clone)]
pub enum Statement {
    Require(Condition),
    Let(Pattern, Expr),
    Cost(Expr),
    Label(Expr),
    /// `again` arrives as `turn := turn`.
    Effect(Effect),
    /// `else if` is an `If` alone in `otherwise`.
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    For(Binders, Vec<Statement>),
}

#[derive(Debug, Clone)]
pub struct Effect {
    pub span: Span,
    pub variable: VariableId,
    /// One key for each level of the variable that is indexed, however the indexes were written.
    pub keys: Vec<Expr>,
    pub kind: EffectKind,
    pub value: Expr,
    /// The text of `value` names `variable`, as in `n := n + 1`.
    pub names_target: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EffectKind {
    Assign,
    Add,
    Subtract,
}

#[derive(Debug, Clone)]
pub struct Game {
    /// The `players` declaration.
    pub span: Span,
    pub players: EnumId,
    pub turn: VariableId,
    pub end_rules: Vec<EndRule>,
    pub evaluations: Vec<Evaluation>,
}

impl Game {
    /// Whether it ends by `score` rules, and not by `win` rules.
    pub fn has_scores(&self) -> bool {
        self.end_rules.iter().any(|rule| matches!(rule.result, EndResult::Score { .. }))
    }
}

#[derive(Debug, Clone)]
pub struct EndRule {
    pub span: Span,
    pub result: EndResult,
    pub when: Expr,
}

#[derive(Debug, Clone)]
pub enum EndResult {
    Win(Expr),
    Draw,
    Score { points: Expr, player: Expr },
}

#[derive(Debug, Clone)]
pub struct Evaluation {
    pub name: Name,
    pub player: Expr,
    pub def: DefId,
}

#[derive(Debug, Clone)]
pub struct Expectation {
    pub span: Span,
    /// Meant for the module as checked with `settings` in force.
    pub conditions: Vec<Expr>,
    /// Its `with` clause.
    pub settings: Vec<Setting>,
}

/// `N = 4` in a `with` clause.
#[derive(Debug, Clone)]
pub struct Setting {
    pub name: Name,
    pub value: Span,
}

/// `x, y in S` arrives as two binders.
#[derive(Debug, Clone, Default)]
pub struct Binders {
    pub binders: Vec<Binder>,
    pub filter: Option<Box<Expr>>,
}

#[derive(Debug, Clone)]
pub struct Binder {
    pub pattern: Pattern,
    /// A set, an array or a string.
    pub source: Expr,
}

#[derive(Debug, Clone)]
pub enum Pattern {
    Ignore,
    Bind(Name, Slot),
    Tuple(Vec<Pattern>),
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
    /// Its value may differ from state to state: it names a variable, `stuck`, or a local or `def` that does.
    pub reads_state: bool,
    pub(super) variation: Variation,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Bool(bool),
    Int(i64),
    Real(f64),
    Text(Arc<str>),
    None,
    /// A value of an enum, by its position from 0.
    EnumValue(EnumId, u32),
    /// The set of an enum's values.
    EnumSet(EnumId),
    BoolSet,
    Template(Vec<TemplatePart>),

    Constant(ConstantId),
    Variable(VariableId),
    Local(Slot),
    Call(DefId, Vec<Expr>),
    Stuck,
    Fact(Fact),

    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    List(Vec<Expr>),
    Map(Vec<Entry>),
    SetOf(Box<Expr>, Binders),
    ArrayOf(Box<Expr>, Binders),
    MapOf(Box<Entry>, Binders),
    Range(Box<Expr>, Box<Expr>),
    /// `S?`
    Optional(Box<Expr>),
    /// One level of an array, a character of a string or a part of a tuple. `a[i, j]` on a nested array arrives as two
    /// of these and on an array keyed by pairs as one with a tuple; `a[p]` with a pair `p` on a nested array is a
    /// `Path`.
    Index(Box<Expr>, Box<Expr>),
    /// A nested array indexed by a tuple, one part for each level.
    Path(Box<Expr>, Box<Expr>),

    /// Turns ints into reals wherever `ty` has a real and the operand's type an int, through tuples, sets and arrays.
    /// Arithmetic, comparisons and functions take mixed numbers without it.
    Widen(Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Implies(Box<Expr>, Box<Expr>),
    Iff(Box<Expr>, Box<Expr>),
    /// A first operand and what follows it, grouped to the left. It is flat so that a long sum is not a deep tree.
    /// Sets and strings use these operators too; a run of `*` on sets gives flat tuples.
    Arithmetic(Box<Expr>, Vec<Step<Arithmetic>>),
    Compare(Box<Expr>, Vec<Step<Comparison>>),
    /// `not in` arrives inside a `Not`.
    In(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Let(Pattern, Box<Expr>, Box<Expr>),
    Forall(Binders, Box<Expr>),
    Exists(Binders, Box<Expr>),
    Aggregate(Aggregate, Operands),
    Function(Function, Vec<Expr>),
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub key: Expr,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct Step<Operation> {
    pub operation: Operation,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregate {
    Sum,
    Count,
    Min,
    Max,
    Xor,
    Distinct,
    First,
}

#[derive(Debug, Clone)]
pub enum Operands {
    /// `e for binders`
    Each(Box<Expr>, Binders),
    /// One set, string or array; a nested array is read through.
    Collection(Box<Expr>),
    Several(Vec<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Abs,
    Sign,
    Sqrt,
    Floor,
    Ceil,
    Round,
    Pow,
    Len,
    Keys,
    Values,
    Cells,
    Next,
    Prev,
    Ord,
    Grid,
    Int,
    /// `other(p)`; `opponent` arrives as `other(turn)`.
    Other,
}

#[derive(Debug, Clone)]
pub enum Fact {
    States,
    Transitions,
    Goals,
    Length,
    Cost,
    /// By position in [`Module::heuristics`].
    Admissible(usize),
    Consistent(usize),
    Value,
    Winner,
    Perft(Box<Expr>),
}
