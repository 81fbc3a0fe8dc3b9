//! The function `distinct`.

use super::aggregates::Leaf;
use super::reduction::Reducer;
use super::{Flow, Lowered, Lowerer, Order, Sequence};
use crate::check::tree::{Binders, Expr, Operands};
use crate::compile::terms::{Candidate, Items, Kind, Set, Term};
use crate::model::graph::{Binary, Range, SMALL, Scalar};
use crate::source::Span;

/// `distinct` compares up to this many values pair by pair in the graph, and more in loops.
const MOST_PAIRED: usize = 64;
/// With fewer values for each word of bits, pairs are as quick.
const FEWEST_FOR_EACH_WORD: u64 = 8;
/// The steps after which loops over the binders are given up, and the values are gathered after all.
const PATIENCE: u64 = 1_000_000;

impl Lowerer {
    pub(super) fn distinct(&mut self, operands: &Operands, whole: &Expr) -> Lowered<Scalar> {
        let (mut values, span) = (Vec::new(), whole.span);
        match operands {
            Operands::Each(item, binders) => {
                let in_loops = |this: &mut Self| this.within_steps(PATIENCE, |this| this.repeats(item, binders, whole));
                if self.can_loop()
                    && self.typical_sequences(&binders.binders)?.iter().any(|it| self.is_long_and_varying(it))
                    && let Some(repeats) = self.unless_varying(in_loops)?
                {
                    return Ok(self.graph.not(repeats));
                }
                self.each_binding(&binders.binders, binders.filter.as_deref(), Scalar::TRUE, &mut |this, present| {
                    let term = this.lower(item)?;
                    this.gather(Candidate { present, term }, span, &mut values).map(|()| Flow::Continue)
                })?;
            }
            Operands::Collection(collection) => {
                let term = self.lower(collection)?;
                self.gather_members(Candidate::sure(term), span, &mut values)?;
            }
            Operands::Several(operands) => {
                for term in self.lower_each(operands)? {
                    self.gather(Candidate::sure(term), span, &mut values)?;
                }
            }
        }
        if values.iter().all(Term::is_plain_constant) {
            return Ok((values.len() as i64 == Set::of(values).len()).into());
        }
        let repeats = self.has_repeat(values, span)?;
        Ok(self.graph.not(repeats))
    }

    /// Whether some value is counted more than once. Counting evaluates every item, so that no fault is missed.
    fn repeats(&mut self, item: &Expr, binders: &Binders, whole: &Expr) -> Lowered<Scalar> {
        let over_values = |this: &mut Self, reducer: Reducer, leaf: Leaf| {
            let body = |this: &mut Self| this.lower(item).and_then(|value| leaf(this, value));
            // One pass runs inside the other, and both bind the same names.
            let locals = this.locals[this.frame..].to_vec();
            this.in_frame(locals, |this| {
                this.reduce_bindings(reducer, &binders.binders, binders.filter.as_deref(), whole, &body)
            })
        };
        let repeat = over_values(self, Reducer::First, &|this, value| {
            let equals = over_values(this, Reducer::Sum, &|this, other| {
                Ok(Candidate::sure(Term::Scalar(Kind::Int, this.are_same_value(&value, &other, whole.span)?)))
            })?;
            let Term::Scalar(_, count) = equals.term else { return Ok(Candidate::ABSENT) };
            let is_repeat = this.graph.less(Scalar::Const(1), count);
            Ok(Candidate::when(this.graph.and(equals.present, is_repeat)))
        })?;
        Ok(repeat.present)
    }

    /// Adds a value, or each cell of an array, to `values`, as `none` where it is absent.
    fn gather(&mut self, value: Candidate, span: Span, values: &mut Vec<Term>) -> Lowered<()> {
        if value.term.is_array() {
            return self.gather_members(value, span, values);
        }
        if let (is_none, Some(term)) = value.term.optional() {
            let counts = self.graph.and_not(value.present, is_none);
            self.hold(1, span)?;
            values.extend((counts != Scalar::FALSE).then(|| Term::maybe(self.graph.not(counts), term.clone())));
        }
        Ok(())
    }

    fn gather_members(&mut self, collection: Candidate, span: Span, values: &mut Vec<Term>) -> Lowered<()> {
        let sequence = self.sequence(collection.term, Order::Written, span)?;
        for position in 0..self.bound(&sequence) {
            let member = self.written_out(&sequence, position, span)?;
            let present = self.graph.and(collection.present, member.present);
            self.when(member.present, |this| {
                let term = this.force(member.term)?;
                this.gather(Candidate { present, term }, span, values)
            })?;
        }
        Ok(())
    }

    fn has_repeat(&mut self, values: Vec<Term>, span: Span) -> Lowered<Scalar> {
        let count = values.len();
        if let Some(repeats) = self.repeats_by_bits(&values) {
            return Ok(repeats);
        }
        if count <= MOST_PAIRED || !self.can_loop() {
            let pairs = (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            let repeats = pairs.map(|(earlier, later)| self.are_same_value(&values[earlier], &values[later], span));
            let repeats = repeats.collect::<Lowered<Vec<_>>>()?;
            return Ok(self.graph.any(repeats));
        }
        let values = Items::new(values);
        let positions = Sequence::Set(Set::run(Kind::Int, 0, count as i64).into());
        // Claiming many copies makes both levels loops.
        let copies = std::mem::replace(&mut self.copies, u64::MAX);
        let repeat = self.reduce(Reducer::First, &positions, true, span, &mut |this, later| {
            let later = this.scalar_of(later, span, "be a position")?.1;
            let value = values.at(&mut this.graph, later);
            let earlier =
                Sequence::Run { kind: Kind::Int, low: Scalar::ZERO, count: later, hull: this.graph.range(later) };
            this.reduce(Reducer::First, &earlier, true, span, &mut |this, earlier| {
                let earlier = this.scalar_of(earlier, span, "be a position")?.1;
                let other = values.at(&mut this.graph, earlier);
                this.are_same_value(&value, &other, span).map(Candidate::when)
            })
        });
        self.copies = copies;
        Ok(repeat?.present)
    }

    /// Gives each small int a bit. The sum of the bits differs from their `xor` exactly if one comes twice.
    ///
    /// Values that each read one cell are left to be paired, since the kernel makes tables of those.
    fn repeats_by_bits(&mut self, values: &[Term]) -> Option<Scalar> {
        let as_int = |value: &Term| match value.optional() {
            (is_none, Some(&Term::Scalar(Kind::Int, int))) => Some((is_none, int)),
            _ => None,
        };
        let ints: Vec<(Scalar, Scalar)> = values.iter().map(as_int).collect::<Option<_>>()?;
        let graph = &mut self.graph;
        let reads_several =
            |&&(_, int): &&(Scalar, Scalar)| int.node().is_some_and(|it| graph.info(it).cells.count_ones() > 1);
        let hull = ints.iter().map(|&(_, int)| graph.range(int)).reduce(Range::hull)?;
        let bits = 62 - ints.len().ilog2();
        let words = hull.len().div_ceil(bits.into());
        if hull.len() > SMALL || (ints.iter().filter(reads_several).count() as u64) < FEWEST_FOR_EACH_WORD * words {
            return None;
        }
        let repeats = (0..words).map(|word| {
            let bit =
                |position: u64| if position / u64::from(bits) == word { 1 << (position % u64::from(bits)) } else { 0 };
            let table = graph.add_table(&Vec::from_iter((0..hull.len()).map(bit)));
            let masks = ints.iter().map(|&(is_none, int)| {
                let mask = graph.lookup(table, hull.low, int);
                graph.select(is_none, Scalar::ZERO, mask)
            });
            let masks: Vec<Scalar> = masks.collect();
            let odd = masks.iter().fold(Scalar::ZERO, |odd, &mask| graph.binary(Binary::Xor, odd, mask));
            let sum = graph.sum(masks);
            graph.less(odd, sum)
        });
        let repeats: Vec<Scalar> = repeats.collect();
        Some(graph.any(repeats))
    }

    fn are_same_value(&mut self, one: &Term, other: &Term, span: Span) -> Lowered<Scalar> {
        self.spend(1, span)?;
        let ((is_none, Some(one)), (other_is_none, Some(other))) = (one.optional(), other.optional()) else {
            return Ok(Scalar::FALSE);
        };
        let (same, either_none) = (self.equal(one, other, span)?, self.graph.or(is_none, other_is_none));
        Ok(self.graph.and_not(same, either_none))
    }
}
