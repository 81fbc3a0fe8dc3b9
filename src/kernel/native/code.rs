//! Owns generated code and calls it. This is the only module of the kernel that is `unsafe`.
//!
//! Generated code reads the state and its own tables, and writes the room that it is given. Every index into a table or
//! a state is masked or clamped, so that this holds even for words that are no state of the model.

use super::descent::RESTING;
use super::emitter::{Emitter, Parameters};
use super::moves::{AT_GOAL, NEEDS_ROOM};
use super::successor::MOST_WORDS_UNROLLED;
use crate::kernel::plan::{Block, Coverage, Cubes, DescentPlan, Evidence, Plan};
use crate::model::{Checked, Mobility, Model};
use crate::search::{Cost, Descent, Landing, Ledger, Room, Successors, Width};
use cranelift_codegen::ir::{AbiParam, types::I64};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use std::sync::{Arc, Mutex};

/// What a value's code returns where it declines. A true value that happens to equal it is only found more slowly.
const NO_VALUE: i64 = i64::MIN + 1;
/// Past this many instructions, registers are allocated in one pass, so that compiling stays linear.
const LARGE_FUNCTION: usize = 100_000;
/// Every thread is taken to have this many bytes of stack to spare.
const SMALL_FRAME: usize = 64 << 10;
/// Moves with loops have room for this many words of successors at first.
const WORDS_FOR_LOOPS: usize = 4096;
/// Code that needs more room than this for all that could apply is not made. The interpreter needs only what does apply.
const MOST_WORDS_OF_ROOM: usize = 1 << 21;

type ValueFunction = unsafe extern "C" fn(*const u64, *const u64, i64) -> i64;
type MoveFunction =
    unsafe extern "C" fn(*const u64, *const u64, *mut u64, *mut u32, *mut u64, *mut u64, u64, usize) -> i64;
type DescentFunction = unsafe extern "C" fn(*const u64, *mut Ledger) -> i64;

/// Computes one expression.
#[derive(Clone)]
pub(in crate::kernel) struct ValueCode {
    function: ValueFunction,
    holdings: Holdings,
}

/// Generates the successors of a state.
#[derive(Clone)]
pub(in crate::kernel) struct MoveCode {
    function: MoveFunction,
    holdings: Holdings,
    /// How many successors to make room for.
    room: usize,
    pub coverage: Coverage,
}

/// Goes on with a depth-first walk.
#[derive(Clone)]
pub(in crate::kernel) struct DescentCode {
    function: DescentFunction,
    holdings: Holdings,
    /// How many children to make room for.
    room: usize,
    checks_cycles: bool,
}

/// How many successors to make room for.
struct Needs {
    without_loops: usize,
    at_first: usize,
}

pub(in crate::kernel) struct Expansion {
    pub is_goal: bool,
}

/// What a function needs in order to run.
#[derive(Clone)]
struct Holdings {
    words: usize,
    /// Bytes of stack.
    frame: usize,
    tables: Arc<[u64]>,
    _memory: Arc<Mutex<Memory>>,
}

struct Memory(Option<JITModule>);

impl Holdings {
    /// Makes the call on a stack that has room for it.
    #[inline(always)]
    fn with_stack(&self, call: impl FnOnce() -> i64) -> i64 {
        if self.frame <= SMALL_FRAME {
            return call();
        }
        // Moving it here keeps the usual way from laying the arguments out in memory.
        let mut call = Some(call);
        self.with_large_stack(&mut call)
    }

    #[cold]
    fn with_large_stack(&self, call: &mut Option<impl FnOnce() -> i64>) -> i64 {
        stacker::maybe_grow(
            self.frame + SMALL_FRAME,
            self.frame + 2 * SMALL_FRAME,
            call.take().expect("it is called once"),
        )
    }
}

impl ValueCode {
    /// `None` on a processor for which there is no code generator.
    pub fn new(model: &Model, expression: Checked, evidence: &Evidence) -> Option<ValueCode> {
        let mut graph = model.graph.clone();
        let doubt = evidence.doubt(&mut graph, &mut Cubes::default(), expression.fault);
        let (address, holdings) = compile(model, graph, 3, |emitter, parameters| {
            emitter.turn_to(parameters[0]);
            emitter.mobility = Some(parameters[1]);
            emitter.return_if(doubt, NO_VALUE);
            let value = emitter.word(expression.value);
            emitter.return_value(value);
        })?;
        // SAFETY: the function has three parameters of 64 bits and the platform's convention, and pointers have 64 bits.
        Some(ValueCode { function: unsafe { std::mem::transmute::<*const u8, ValueFunction>(address) }, holdings })
    }

    /// `None` if the code declines the state.
    #[inline(always)]
    pub fn run(&self, state: &[u64], mobility: Mobility) -> Option<i64> {
        assert!(state.len() >= self.holdings.words);
        let (function, state, tables) = (self.function, state.as_ptr(), self.holdings.tables.as_ptr());
        // SAFETY: the state is long enough, and `holdings` keeps the code and its tables alive.
        let value = self.holdings.with_stack(move || unsafe { function(tables, state, mobility as i64) });
        (value != NO_VALUE).then_some(value)
    }
}

impl MoveCode {
    /// `None` on a processor for which there is no code generator, and for very many moves of a very wide state.
    pub fn new(model: &Model, plan: Plan) -> Option<MoveCode> {
        let Plan { graph, root, stops_at_goal, coverage } = plan;
        let needs = Needs::of(model, &root)?;
        let (address, holdings) = compile(model, graph, 8, |emitter, parameters| {
            emitter.moves(&root, parameters, needs.without_loops, stops_at_goal, coverage);
        })?;
        // SAFETY: the function has eight parameters of 64 bits and the platform's convention, and pointers have 64 bits.
        let function = unsafe { std::mem::transmute::<*const u8, MoveFunction>(address) };
        Some(MoveCode { function, holdings, room: needs.at_first, coverage })
    }

    /// Appends the successors of `state`, whose estimate is `estimate`, unless the code declines it.
    #[inline(always)]
    pub fn run<C: Cost>(
        &mut self,
        width: impl Width,
        state: &[u64],
        estimate: C,
        out: &mut Successors<C>,
    ) -> Option<Expansion> {
        assert!(width.words() == self.holdings.words && state.len() >= width.words());
        let (function, room) = (self.function, self.room);
        let Room { states, moves, costs, estimates } = out.room(room, width.words());
        let (state, tables, estimate) = (state.as_ptr(), self.holdings.tables.as_ptr(), bytemuck::cast(estimate));
        // SAFETY: the state is long enough, every column has room for `room` successors, a move is a `u32`, a cost is any
        // 64 bits, and `holdings` keeps the code and its tables alive.
        let result = self.holdings.with_stack(move || unsafe {
            function(tables, state, states, moves.cast(), costs.cast(), estimates.cast(), estimate, room)
        });
        if result < 0 {
            // The interpreter takes this state, and the next will have room.
            self.room <<= u8::from(result == NEEDS_ROOM);
            return None;
        }
        out.commit(result as usize >> 1);
        Some(Expansion { is_goal: result & 1 != 0 })
    }
}

impl DescentCode {
    /// Past this width, copying states outweighs all that a descent saves.
    pub const MOST_WORDS: usize = MOST_WORDS_UNROLLED;

    /// `None` where [`MoveCode::new`] is.
    pub fn new(model: &Model, DescentPlan { moves, course }: DescentPlan) -> Option<DescentCode> {
        let Plan { graph, root, coverage, .. } = moves;
        let needs = Needs::of(model, &root)?;
        let (address, holdings) = compile(model, graph, 2, |emitter, parameters| {
            emitter.descent(parameters[0], &root, course, coverage, needs.without_loops);
        })?;
        // SAFETY: the function has two parameters of 64 bits and the platform's convention, and pointers have 64 bits.
        let function = unsafe { std::mem::transmute::<*const u8, DescentFunction>(address) };
        Some(DescentCode { function, holdings, room: needs.at_first, checks_cycles: course.gait.checks_cycles })
    }

    pub fn run(&mut self, descent: &mut Descent<'_>) {
        assert!(descent.gait.checks_cycles == self.checks_cycles);
        descent.run(self.holdings.words, self.room, |ledger| {
            let (function, tables) = (self.function, self.holdings.tables.as_ptr());
            // SAFETY: the ledger describes a stack, a trail and a list of goals for states of this width, which nothing
            // else uses meanwhile, and the code checks for room in each. A trail that checks cycles has a slot for every
            // shifted hash, and its slots name only steps that it has. `holdings` keeps the code and its tables alive.
            let result = self.holdings.with_stack(|| unsafe { function(tables, ledger) });
            self.room <<= u8::from(result == NEEDS_ROOM);
            match result {
                RESTING => Landing::Between,
                AT_GOAL => Landing::Goal,
                _ => Landing::Entered,
            }
        });
    }
}

impl Needs {
    fn of(model: &Model, moves: &Block) -> Option<Needs> {
        // A successor may be written before it is known to count.
        let without_loops = moves.most_successors() + 1;
        let has_loops = model.actions.iter().any(|action| !action.loops.is_empty());
        let at_first = without_loops + if has_loops { WORDS_FOR_LOOPS / model.words() } else { 0 };
        (without_loops * model.words() <= MOST_WORDS_OF_ROOM).then_some(Needs { without_loops, at_first })
    }
}

/// Makes a function of `count` words. The first is the address of the tables; `body` gets the rest.
fn compile(
    model: &Model,
    graph: crate::model::graph::Graph,
    count: usize,
    body: impl FnOnce(&mut Emitter, &Parameters),
) -> Option<(*const u8, Holdings)> {
    let mut module = new_module("backtracking")?;
    let mut context = module.make_context();
    context.func.signature.params = vec![AbiParam::new(I64); count];
    context.func.signature.returns = vec![AbiParam::new(I64)];
    let mut scratch = FunctionBuilderContext::new();
    let (mut emitter, parameters) =
        Emitter::new(FunctionBuilder::new(&mut context.func, &mut scratch), graph, &model.layout);
    body(&mut emitter, &parameters);
    let tables = emitter.finish(module.target_config());

    if context.func.dfg.num_insts() > LARGE_FUNCTION {
        module = new_module("single_pass")?;
    }
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    // Where the system refuses executable memory, the interpreter carries on.
    let address = (defined.is_ok() && module.finalize_definitions().is_ok()).then(|| module.get_finalized_function(id));
    let memory = Arc::new(Mutex::new(Memory(Some(module))));
    let frame = context.compiled_code()?.buffer.frame_layout()?.frame_to_fp_offset as usize;
    Some((address?, Holdings { words: model.words(), frame, tables, _memory: memory }))
}

fn new_module(register_allocator: &str) -> Option<JITModule> {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("enable_verifier", verifies),
        ("regalloc_algorithm", register_allocator),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).expect("Cranelift knows these settings");
    }
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    (isa.pointer_type() == I64).then(|| JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())))
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: every copy of the function's address is beside a reference to this memory, and none is left.
            unsafe { module.free_memory() }
        }
    }
}
