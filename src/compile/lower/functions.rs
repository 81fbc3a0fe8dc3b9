//! The built-in functions that take a fixed number of arguments.

use super::reduction::Reducer;
use super::{Lowered, Lowerer, Order, Stop};
use crate::check::tree::{Arithmetic, Expr, Function, Type};
use crate::compile::terms::{Candidate, Kind, Set, Strings, Term, as_real};
use crate::model::graph::{Binary, Range, Scalar, Unary};
use crate::source::{Diagnostic, Span};
use std::rc::Rc;

const COMPUTING: &str = "be computed with";

impl Lowerer {
    pub(super) fn function(&mut self, function: Function, arguments: &[Expr], whole: &Expr) -> Lowered<Term> {
        let (first, span) = (&arguments[0], whole.span);
        match function {
            Function::Abs | Function::Sign | Function::Sqrt => self.of_number(function, first, span),
            Function::Floor => self.rounded(Unary::Floor, first, span),
            Function::Ceil => self.rounded(Unary::Ceil, first, span),
            Function::Round => self.rounded(Unary::Round, first, span),
            Function::Pow => self.power(first, &arguments[1], whole),
            Function::Next | Function::Prev | Function::Ord | Function::Other => {
                self.of_enum_value(function, first, span)
            }
            Function::Len | Function::Keys | Function::Values | Function::Cells | Function::Grid | Function::Int => {
                let collection = self.lower(first).and_then(|term| self.present(term, first.span, "be looked into"))?;
                self.of_collection(function, collection, arguments, span)
            }
        }
    }

    fn of_number(&mut self, function: Function, argument: &Expr, span: Span) -> Lowered<Term> {
        let (kind, number) = self.scalar(argument, COMPUTING)?;
        let less = if kind == Kind::Real { Binary::RealLess } else { Binary::Less };
        Ok(match function {
            Function::Abs if kind == Kind::Real => Term::Scalar(kind, self.graph.unary(Unary::RealAbs, number)),
            Function::Abs => {
                let is_least = self.graph.equal(number, Scalar::Const(i64::MIN));
                self.forbid_overflow(is_least, span)?;
                Term::Scalar(kind, self.graph.unary(Unary::Abs, number))
            }
            Function::Sign => {
                let (is_positive, is_negative) =
                    (self.graph.binary(less, Scalar::ZERO, number), self.graph.binary(less, number, Scalar::ZERO));
                Term::Scalar(Kind::Int, self.graph.subtract(is_positive, is_negative))
            }
            _ => {
                let is_negative = self.graph.binary(less, number, Scalar::ZERO);
                self.forbid(is_negative, |this| {
                    let message =
                        format!("{} is negative, so it has no square root", this.show(&Term::Scalar(kind, number)));
                    Diagnostic::error(span, message).help("take `abs(…)` first, or rule the negative values out")
                })?;
                let real = as_real(&mut self.graph, kind, number);
                Term::Scalar(Kind::Real, self.graph.unary(Unary::Sqrt, real))
            }
        })
    }

    fn rounded(&mut self, rounding: Unary, argument: &Expr, span: Span) -> Lowered<Term> {
        const TOO_LARGE: f64 = i64::MAX as f64;
        let (kind, number) = self.scalar(argument, COMPUTING)?;
        if kind == Kind::Int {
            return Ok(Term::Scalar(kind, number));
        }
        let whole = self.graph.unary(rounding, number);
        if self.graph.magnitude(whole) >= TOO_LARGE {
            let size = self.graph.unary(Unary::RealAbs, whole);
            let fits = self.graph.binary(Binary::RealLess, size, Scalar::real(TOO_LARGE));
            let overflows = self.graph.not(fits);
            self.forbid_overflow(overflows, span)?;
        }
        Ok(Term::Scalar(Kind::Int, self.graph.unary(Unary::ToInt, whole)))
    }

    fn power(&mut self, base: &Expr, exponent: &Expr, whole: &Expr) -> Lowered<Term> {
        let span = whole.span;
        let ((base_kind, base), (exponent_kind, exponent)) =
            (self.scalar(base, COMPUTING)?, self.scalar(exponent, COMPUTING)?);
        if whole.ty == Type::Real {
            let (base, exponent) =
                (as_real(&mut self.graph, base_kind, base), as_real(&mut self.graph, exponent_kind, exponent));
            let power = self.graph.binary(Binary::RealPower, base, exponent);
            return Ok(Term::Scalar(Kind::Real, self.finite(power, span)?));
        }
        if exponent == Scalar::Const(2) {
            return Ok(Term::Scalar(Kind::Int, self.on_ints(Arithmetic::Multiply, base, base, span)?));
        }
        let is_negative = self.graph.less(exponent, Scalar::ZERO);
        self.forbid(is_negative, |_| {
            Diagnostic::error(span, "`pow` of two ints gives an int, so the exponent cannot be negative")
                .help("make the base a real, as in `pow(2.0, -1)`")
        })?;
        let overflows = self.graph.binary(Binary::PowerOverflows, base, exponent);
        self.forbid_overflow(overflows, span)?;
        Ok(Term::Scalar(Kind::Int, self.graph.binary(Binary::Power, base, exponent)))
    }

    fn of_enum_value(&mut self, function: Function, argument: &Expr, span: Span) -> Lowered<Term> {
        let (kind, position) = self.scalar(argument, "stand for a value of an enum")?;
        let Kind::Enum(id) = kind else { return Err(self.unexpected(argument.span, "a value of an enum")) };
        let positions = Range::below(self.module.enums[id.index()].values.len() as i64);
        let (step, end, which, name) = match function {
            Function::Ord => return Ok(Term::Scalar(Kind::Int, self.graph.add(position, Scalar::Const(1)))),
            Function::Other => return Ok(Term::Scalar(kind, self.graph.not(position))),
            Function::Next => (1, positions.high, "last", "next"),
            _ => (-1, positions.low, "first", "prev"),
        };
        let is_at_the_end = self.graph.equal(position, Scalar::Const(end));
        self.forbid(is_at_the_end, |this| {
            let (value, written) = (this.show(&Term::Scalar(kind, position)), this.quote(argument.span));
            let owner = &this.module.enums[id.index()];
            let other_end = &owner.values[(positions.high - end) as usize].text;
            let message =
                format!("`{value}` is the {which} value of `{}`, and `{name}` does not wrap round", owner.name.text);
            Diagnostic::error(span, message)
                .help(format!("to wrap round, write `if {written} = {value} then {other_end} else {name}({written})`"))
        })?;
        let neighbour = self.graph.add(position, Scalar::Const(step));
        Ok(Term::Scalar(kind, self.graph.clamp(neighbour, positions)))
    }

    fn of_collection(&mut self, function: Function, collection: Term, arguments: &[Expr], span: Span) -> Lowered<Term> {
        if self.has_varying_keys(&collection) || matches!(&collection, Term::Pick(_) if !collection.is_array()) {
            return self
                .by_case(&collection, span, &mut |this, option| this.of_collection(function, option, arguments, span));
        }
        Ok(match (function, &collection) {
            (Function::Len, Term::Set(set)) => Term::int(set.len()),
            (Function::Len, Term::Tuple(parts)) => Term::int(parts.len() as i64),
            (Function::Len, Term::VaryingSet(_)) => {
                let members = self.sequence(collection, Order::Written, span)?;
                let count =
                    self.reduce(Reducer::Sum, &members, true, span, &mut |_, _| Ok(Candidate::sure(Term::int(1))))?;
                self.choose(vec![Term::int(0), count.term], count.present)?
            }
            (Function::Len, _) => Term::int(self.keys(&collection, span)?.len()),
            (Function::Keys, _) => Term::Set(self.keys(&collection, span)?),
            (Function::Values, _) => Term::list(self.elements(&collection, span)?),
            (Function::Cells, _) => Term::Set(self.cells(&collection, &arguments[0].ty, span)?),
            (_, &Term::Scalar(Kind::Text, Scalar::Const(text))) => {
                let text = self.strings.text(text);
                if function == Function::Int {
                    spelt_number(&text, span)?
                } else {
                    self.grid(&text, arguments.get(1), span)?
                }
            }
            _ => return Err(self.unexpected(arguments[0].span, "a string")),
        })
    }

    fn cells(&mut self, array: &Term, ty: &Type, span: Span) -> Lowered<Rc<Set>> {
        let mut paths = Vec::new();
        self.gather_paths(array, ty, &mut Vec::new(), &mut paths, span)?;
        Ok(Set::of_distinct(paths).into())
    }

    fn gather_paths(
        &mut self,
        array: &Term,
        ty: &Type,
        path: &mut Vec<Term>,
        paths: &mut Vec<Term>,
        span: Span,
    ) -> Lowered<()> {
        let keys = self.keys(array, span)?;
        for (key, element) in keys.iter().zip(self.elements(array, span)?) {
            path.push(key);
            if let Type::Array(outer) = ty
                && let Type::Array(_) = outer.element
            {
                let row = self.force(element)?;
                self.gather_paths(&row, &outer.element, path, paths, span)?;
            } else {
                self.hold(1 + path.len() as u64, span)?;
                paths.push(if let [only] = &path[..] { only.clone() } else { Term::Tuple(path[..].into()) });
            }
            path.pop();
        }
        Ok(())
    }

    fn grid(&mut self, text: &str, width: Option<&Expr>, span: Span) -> Lowered<Term> {
        if text.contains('\t') {
            self.grids_with_tabs.insert(span);
        }
        let rows: Vec<Vec<char>> = match width {
            None => text.lines().map(|line| line.chars().collect()).collect(),
            Some(width) => {
                let columns = self.scalar(width, "be a width")?.1.constant().ok_or(Stop::Varies(width.span))?;
                let characters: Vec<char> = text.chars().collect();
                if columns <= 0 || characters.len() as i64 % columns != 0 {
                    let message =
                        format!("a text of {} characters cannot be cut into whole rows of {columns}", characters.len());
                    return Err(Stop::fault(
                        Diagnostic::error(span, message).help("its length must be a multiple of the width"),
                    ));
                }
                characters.chunks(columns as usize).map(<[char]>::to_vec).collect()
            }
        };
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        self.hold((rows.len() * (columns + 1)) as u64, span)?;
        let keys: Rc<Set> = Set::positions(columns as i64).into();
        let padded = |row: Vec<char>| {
            row.into_iter().chain(std::iter::repeat(' ')).take(columns).map(Strings::character).collect()
        };
        Ok(Term::list(rows.into_iter().map(|row| Term::array(keys.clone(), padded(row))).collect()))
    }
}

fn spelt_number(text: &str, span: Span) -> Lowered<Term> {
    text.trim().parse().map(Term::int).map_err(|_| {
        let message =
            format!("{} does not spell a whole number", crate::model::Value::Text(super::export::shorten(text).into()));
        Stop::fault(
            Diagnostic::error(span, message).help("`int` reads digits with an optional sign; test the text first"),
        )
    })
}
