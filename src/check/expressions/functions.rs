//! The built-in functions that take a fixed number of arguments.

use super::calls::BuiltIn;
use crate::check::checker::Checker;
use crate::check::tree::{Expr, ExprKind, Function, Type};
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn function(&mut self, function: Function, known: &BuiltIn, arguments: Vec<Expr>, span: Span) -> Expr {
        let (counts, wanted) = match function {
            Function::Pow => (2..=2, "two arguments"),
            Function::Grid => (1..=2, "a string, and perhaps a width"),
            _ => (1..=1, "one argument"),
        };
        if !counts.contains(&arguments.len()) {
            let help = match (function, &arguments[..]) {
                (Function::Round, [number, places]) => {
                    let (number, scale) = (self.quote(number.span), format!("pow(10, {})", self.quote(places.span)));
                    format!(
                        "`round({number})` gives an int; to keep decimals, write `round(({number}) * {scale}) / {scale}`"
                    )
                }
                _ => format!("write `{}`", known.usage),
            };
            return self.reject(span, format!("`{}` takes {wanted}", known.name), help);
        }
        let mistakes = self.mistakes;
        let (arguments, ty) = self.apply(function, known.name, arguments);
        if self.mistakes > mistakes {
            return Expr::invalid(span);
        }
        if let Some(fixed) = self.shape_from_declaration(function, &arguments[0], span) {
            return fixed;
        }
        Expr::new(ExprKind::Function(function, arguments), ty, span)
    }

    fn apply(&mut self, function: Function, name: &str, mut arguments: Vec<Expr>) -> (Vec<Expr>, Type) {
        use Function as F;
        let ty = match function {
            F::Abs | F::Sign | F::Sqrt | F::Floor | F::Ceil | F::Round | F::Pow => {
                let rule = format!("`{name}` takes {}", if function == F::Pow { "numbers" } else { "a number" });
                arguments = arguments.into_iter().map(|argument| self.require_number(argument, &rule)).collect();
                let has_real = arguments.iter().any(|argument| argument.ty == Type::Real);
                if function == F::Sqrt || has_real && matches!(function, F::Abs | F::Pow) {
                    Type::Real
                } else {
                    Type::Int
                }
            }
            F::Len => self.size(&arguments[0]),
            F::Keys | F::Values | F::Cells => self.array_function(function, name, &arguments[0]),
            F::Next | F::Prev | F::Ord | F::Other => self.enum_function(function, name, &arguments[0]),
            F::Grid | F::Int => {
                let text = &arguments[0];
                if !text.ty.fits(&Type::Text) {
                    let help = match function {
                        F::Grid => "give it a text block, with one line for each row".into(),
                        _ if text.ty == Type::Int => "this is an int already".into(),
                        _ => self.how_to_get_an_int(text),
                    };
                    self.error(text.span, format!("`{name}` takes a string, and {}", self.is_a(text)), help);
                }
                for width in arguments.split_off(1) {
                    arguments.push(self.require_int(width, "the width of a grid is an int"));
                }
                if function == F::Int { Type::Int } else { Type::array(Type::Int, Type::array(Type::Int, Type::Text)) }
            }
        };
        (arguments, ty)
    }

    fn size(&mut self, measured: &Expr) -> Type {
        self.forbid_changing_set(measured);
        if !matches!(measured.ty, Type::Set(_) | Type::Array(_)) && !measured.ty.fits(&Type::Text) {
            let help = match &measured.ty {
                Type::Tuple(parts) => format!("a tuple's size is fixed; this one has {} parts", parts.len()),
                _ => "one value has no size; `abs` gives a number's magnitude".into(),
            };
            self.error(
                measured.span,
                format!("`len` takes a set, an array or a string, and {}", self.is_a(measured)),
                help,
            );
        }
        Type::Int
    }

    fn array_function(&mut self, function: Function, name: &str, argument: &Expr) -> Type {
        let Type::Array(array) = &argument.ty else {
            let code = self.quote(argument.span);
            let help = match &argument.ty {
                Type::Unknown => {
                    return if function == Function::Values { Type::Unknown } else { Type::set(Type::Unknown) };
                }
                Type::Set(_) => format!("a set has members only; write `{code}` itself"),
                Type::Text if function == Function::Cells => format!("make a grid of it first: `cells(grid({code}))`"),
                Type::Text => format!("its positions are `1..len({code})`, and its characters `[c for c in {code}]`"),
                _ => "give it a list, a map or a state array".into(),
            };
            self.error(argument.span, format!("`{name}` takes an array, and {}", self.is_a(argument)), help);
            return Type::Unknown;
        };
        match function {
            Function::Values => Type::array(Type::Int, array.element.clone()),
            // The cells may lie deeper than is known.
            Function::Cells if *argument.ty.cell() == Type::Unknown => Type::set(Type::Unknown),
            Function::Cells if array.element.as_array().is_some() => {
                Type::set(Type::Tuple(argument.ty.levels().map(|level| level.key.clone()).collect()))
            }
            _ => Type::set(array.key.clone()),
        }
    }

    fn enum_function(&mut self, function: Function, name: &str, argument: &Expr) -> Type {
        if !matches!(argument.ty, Type::Enum(_)) && !argument.ty.is_open() {
            let code = self.quote(argument.span);
            let help = match (function, &argument.ty) {
                (Function::Next, Type::Int) => format!("the next number is `{code} + 1`"),
                (Function::Prev, Type::Int) => format!("the previous number is `{code} - 1`"),
                (Function::Ord, Type::Bool) => self.how_to_get_a_number(argument),
                (Function::Ord, Type::Text) => {
                    format!("find its place: `first(i for i in 1..3 where \"abc\"[i] = {code})`")
                }
                _ => "declare the values in their order, as in `enum Size { small, large }`".into(),
            };
            self.error(argument.span, format!("`{name}` takes a value of an enum, and {}", self.is_a(argument)), help);
        }
        if function == Function::Ord { Type::Int } else { argument.ty.clone() }
    }
}
