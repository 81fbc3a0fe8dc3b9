//! Code that keeps only the successors that pass a sieve, and a tally of all.

use super::emitter::Emitter;
use super::successor::Draft;
use super::tables::CONSTANT;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

#[derive(Clone, Copy)]
pub(super) struct Sifting {
    /// The address of the state to leave out.
    parent: Value,
    /// How much `f` may rise.
    allowance: Value,
    generated: Variable,
    /// Negative once `f` has fallen along any move.
    rises: Variable,
}

impl Sifting {
    pub fn new(emitter: &mut Emitter, parent: Value, allowance: Value) -> Sifting {
        let [generated, rises] = [(); 2].map(|()| emitter.code.declare_var(I64));
        Sifting { parent, allowance, generated, rises }
    }

    pub fn begin(self, emitter: &mut Emitter) {
        let zero = emitter.constant(0);
        emitter.code.def_var(self.generated, zero);
        emitter.code.def_var(self.rises, zero);
    }

    /// 1 if the move `applies`, which is 0 or 1, and its successor passes; else 0. Along the move `f` rises by `rise`.
    pub fn passes(self, emitter: &mut Emitter, draft: &Draft, rise: Value, applies: Value) -> Value {
        let (generated, rises) = (emitter.code.use_var(self.generated), emitter.code.use_var(self.rises));
        let generated = emitter.add(generated, applies);
        let is_certain = emitter.constant_in(applies).is_some();
        let counted = if is_certain { rise } else { emitter.ins().imul(rise, applies) };
        let rises = if emitter.constant_in(rises) == Some(0) { counted } else { emitter.ins().bor(rises, counted) };
        emitter.code.def_var(self.generated, generated);
        emitter.code.def_var(self.rises, rises);

        let mut difference = None;
        for word in 0..emitter.layout.words() as u32 {
            let (own, parents) =
                (emitter.draft_word(draft, word), emitter.ins().load(I64, CONSTANT, self.parent, 8 * word as i32));
            let bits = emitter.ins().bxor(own, parents);
            difference = Some(difference.map_or(bits, |so_far| emitter.ins().bor(so_far, bits)));
        }
        let differs = emitter.ins().icmp_imm_s(IntCC::NotEqual, difference.expect("a state has a word"), 0);
        let is_within = emitter.ins().icmp(IntCC::SignedLessThanOrEqual, rise, self.allowance);
        let passes = emitter.ins().band(differs, is_within);
        let passes = emitter.as_word(passes);
        if is_certain { passes } else { emitter.ins().band(passes, applies) }
    }

    /// Adds to `doubled`, twice the successors that were kept, 1 if `f` has fallen and 2^32 for each that was generated.
    pub fn result(self, emitter: &mut Emitter, doubled: Value) -> Value {
        let (generated, rises) = (emitter.code.use_var(self.generated), emitter.code.use_var(self.rises));
        let (high, low) = (emitter.affine(generated, 1 << 32, 0), emitter.ins().ushr_imm_s(rises, 63));
        let result = emitter.add(doubled, low);
        emitter.add(result, high)
    }
}
