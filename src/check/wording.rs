//! How messages speak of types and quote the author's code.

use super::checker::Checker;
use super::tree::{Arithmetic, Expr, ExprKind, Module, Step, Type};
use crate::source::Span;
use crate::syntax::declaration_subject;

/// Longer code is not quoted in a message.
const LONGEST_QUOTE: usize = 70;

impl Checker<'_> {
    /// The code at `span` on one line, or `…` if it is long.
    pub(super) fn quote(&self, span: Span) -> String {
        let text = self.sources.text(span);
        let has_comment = text.contains('#') && text.contains('\n');
        if text.len() > 4 * LONGEST_QUOTE || has_comment {
            return "…".into();
        }
        let line = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        if line.chars().count() > LONGEST_QUOTE { "…".into() } else { line }
    }

    /// The code of `expr`, in brackets if an operator beside it could take it apart.
    pub(super) fn quote_operand(&self, expr: &Expr) -> String {
        use ExprKind as K;
        let is_loose = matches!(
            expr.kind,
            K::And(_) | K::Or(_) | K::Implies(..) | K::Iff(..) | K::If(..) | K::Let(..) | K::Forall(..) | K::Exists(..)
        );
        let code = self.quote(expr.span);
        if is_loose { format!("({code})") } else { code }
    }

    /// The code at `span` as the subject of a sentence.
    pub(super) fn subject(&self, span: Span) -> String {
        match self.quote(span) {
            code if code == "…" || code.is_empty() => "this".into(),
            code => format!("`{code}`"),
        }
    }

    /// The declaration that is being checked, as the subject of a sentence.
    pub(super) fn declaration_subject(&self) -> String {
        let keyword = self.script.declarations.get(self.frame.position).map(|declaration| declaration.keyword);
        let named = |span: Span| declaration_subject(&self.sources.file(span.file).text, span.start as usize);
        keyword.map_or("this expression".into(), named)
    }

    /// The help for `[i]` where one value is wanted: its array's name is lost, or the brackets were meant to group.
    pub(super) fn stray_brackets(&self, expr: &Expr) -> Option<String> {
        let ExprKind::List(elements) = &expr.kind else { return None };
        let [only] = &elements[..] else { return None };
        let code = self.quote(only.span);
        Some(format!("square brackets alone make a list; index an array with `name[{code}]`, or group with `({code})`"))
    }

    /// The help for `[1..3]` where a set is wanted.
    pub(super) fn bracketed_set(&self, expr: &Expr) -> Option<String> {
        let ExprKind::List(elements) = &expr.kind else { return None };
        let [set @ Expr { ty: Type::Set(_), .. }] = &elements[..] else { return None };
        Some(format!("`{}` is a set already; leave out the square brackets", self.quote(set.span)))
    }

    /// The help for `0-3` where a set is wanted.
    pub(super) fn dashed_range(&self, expr: &Expr) -> Option<String> {
        let ExprKind::Arithmetic(low, steps) = &expr.kind else { return None };
        let [Step { operation: Arithmetic::Subtract, operand: high }] = &steps[..] else { return None };
        let (low_code, high_code) = (self.quote(low.span), self.quote(high.span));
        matches!(low.kind, ExprKind::Int(0 | 1)).then(|| format!("a range has two dots: `{low_code}..{high_code}`"))
    }

    /// As in "`x + 1` is a number".
    pub(super) fn is_a(&self, expr: &Expr) -> String {
        format!("{} is {}", self.subject(expr.span), self.a(&expr.ty))
    }

    /// As in "a set of numbers".
    pub(super) fn a(&self, ty: &Type) -> String {
        match ty {
            Type::None => "`none`".into(),
            _ => {
                let noun = self.noun(ty, "");
                let starts_with_vowel = noun.trim_start_matches('`').starts_with(|c| "aeiouAEIOU".contains(c));
                format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
            }
        }
    }

    /// As in "sets of numbers".
    pub(super) fn plural(&self, ty: &Type) -> String {
        self.noun(ty, "s")
    }

    /// Two types that do not go together, in words that tell them apart.
    pub(super) fn contrast(&self, left: &Type, right: &Type) -> [String; 2] {
        match [self.a(left), self.a(right)] {
            [same, other] if same == other => [left, right].map(|ty| format!("`{}`", self.module.spell(ty))),
            different => different,
        }
    }

    fn noun(&self, ty: &Type, s: &str) -> String {
        match ty {
            Type::Bool => format!("bool{s}"),
            Type::Int => format!("number{s}"),
            Type::Real => format!("real number{s}"),
            Type::Text => format!("string{s}"),
            Type::Enum(id) if s.is_empty() => format!("`{}`", self.module.enums[id.index()].name.text),
            Type::Enum(id) => format!("`{}` values", self.module.enums[id.index()].name.text),
            Type::None | Type::Unknown => format!("value{s}"),
            Type::Tuple(parts) => {
                let kind = match parts.len() {
                    2 => format!("pair{s}"),
                    3 => format!("triple{s}"),
                    length => format!("{length}-tuple{s}"),
                };
                match parts.iter().all(|part| *part == parts[0]) {
                    true => format!("{kind} of {}", self.plural(&parts[0])),
                    false => format!("{kind} `{}`", self.module.spell(ty)),
                }
            }
            Type::Set(member) => format!("set{s} of {}", self.plural(member)),
            Type::Array(array) => {
                format!("{}{s} of {}", if array.is_map { "map" } else { "array" }, self.plural(&array.element))
            }
        }
    }
}

impl Module {
    /// A type in short notation, such as `array[int] of (int, Peg)`.
    pub fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "bool".into(),
            Type::Int => "int".into(),
            Type::Real => "real".into(),
            Type::Text => "string".into(),
            Type::Enum(id) => self.enums[id.index()].name.text.to_string(),
            Type::None => "none".into(),
            Type::Unknown => "any".into(),
            Type::Tuple(parts) => {
                format!("({})", parts.iter().map(|part| self.spell(part)).collect::<Vec<_>>().join(", "))
            }
            Type::Set(member) => format!("set of {}", self.spell(member)),
            Type::Array(array) => {
                let kind = if array.is_map { "map" } else { "array" };
                format!("{kind}[{}] of {}", self.spell(&array.key), self.spell(&array.element))
            }
        }
    }
}

/// As in "1 index" and "2 indexes".
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    match count {
        0 => format!("no {many}"),
        1 => format!("one {one}"),
        _ => format!("{count} {many}"),
    }
}

/// As in "`a`, `b` and `c`". A long list is cut short.
pub(super) fn listed<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    const LONGEST: usize = 8;
    let mut names: Vec<_> = names.into_iter().take(LONGEST + 1).map(|name| format!("`{name}`")).collect();
    if let Some(cut) = names.get_mut(LONGEST) {
        *cut = "more".into();
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
