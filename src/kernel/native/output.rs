//! Where the code for the moves puts successors: in the columns of a buffer, or on the stack of a walk.

use super::children::{Child, Parent};
use super::emitter::Emitter;
use super::successor::Draft;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;

#[derive(Clone, Copy)]
pub(super) struct Output {
    /// The position of the next successor.
    pub end: Variable,
    /// The room that the moves without loops may take.
    pub reserved: usize,
    /// The state's estimate, if the moves keep it up to date.
    pub estimate: Option<Value>,
    pub sink: Sink,
}

#[derive(Clone, Copy)]
pub(super) enum Sink {
    /// A position is an index.
    Columns(Columns),
    /// A position is an address.
    Stack(Parent),
}

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub states: Value,
    pub moves: Value,
    pub costs: Value,
    pub estimates: Value,
    pub room: Value,
}

/// A successor, but for its state.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub position: Value,
    pub by: Value,
    pub cost: Value,
    pub estimate: Option<Value>,
    pub standing: Standing,
}

/// Whether an offer is one more successor.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    Certain,
    /// Where this flag holds. Elsewhere it is none.
    If(Value),
    /// Where this flag holds, it takes the place of the one before.
    Amends(Value),
}

impl Emitter<'_> {
    /// Puts out the successor whose state is made by `write`.
    pub fn offer(&mut self, out: Output, offer: Offer, write: impl FnOnce(&mut Self, &mut Draft)) {
        match out.sink {
            Sink::Columns(columns) => self.fill_columns(out.end, columns, offer, write),
            Sink::Stack(parent) => {
                let Offer { position, by, cost, estimate: h, standing } = offer;
                let g = self.cost_sum(parent.course, parent.g, cost);
                self.push_child(parent, Child { position, by, g, h, standing }, write);
            }
        }
    }

    /// Whether the room that is left is less than what is reserved.
    pub fn is_full(&mut self, out: Output) -> Value {
        let end = self.code.use_var(out.end);
        match out.sink {
            Sink::Columns(columns) => {
                let needed = self.ins().iadd_imm_s(end, out.reserved as i64);
                self.ins().icmp(IntCC::UnsignedGreaterThan, needed, columns.room)
            }
            Sink::Stack(parent) => self.lacks_room(parent.ledger, end, out.reserved),
        }
    }

    fn fill_columns(
        &mut self,
        end: Variable,
        columns: Columns,
        offer: Offer,
        write: impl FnOnce(&mut Self, &mut Draft),
    ) {
        let index = offer.position;
        let address = self.element(columns.moves, index, 4);
        self.ins().istore32(MemFlagsData::trusted(), offer.by, address, 0);
        for (column, amount) in [(columns.costs, Some(offer.cost)), (columns.estimates, offer.estimate)] {
            if let Some(amount) = amount {
                let address = self.element(column, index, 8);
                self.ins().store(MemFlagsData::trusted(), amount, address, 0);
            }
        }
        let mut draft = Draft::at(self.element(columns.states, index, 8 * self.layout.words()));
        write(self, &mut draft);
        self.store_whole_draft(&mut draft);
        let count = match offer.standing {
            Standing::If(applies) => self.as_word(applies),
            Standing::Certain | Standing::Amends(_) => self.constant(1),
        };
        let len = self.add(index, count);
        self.code.def_var(end, len);
    }
}
