//! Turns compiled programs into findings. It knows nothing of the terminal.

mod halt;
pub use halt::{Halt, Mistakes, Scene};

mod labels;
pub use labels::labels;

mod prepare;
pub use prepare::{Prepared, prepare};

mod snapshot;
pub use snapshot::Snapshot;

pub mod audit;

pub mod batch;

mod blockage;
pub use blockage::{Blockage, Cause};

mod census;
pub use census::{Census, explore, perft};

mod diagram;
pub use diagram::{Arrow, Diagram, Reachable, Vertex};

mod expectations;
pub use expectations::{Trial, test};

mod facts;
pub use facts::{Facts, worth};

mod plan;
pub use plan::{ABRIDGED, Plan, PlanLine, START_CAPTION};

mod players;
pub use players::player_name;

mod reasons;
pub use reasons::{blocked, falsified, quoted, readings, shortened};

mod run;
pub use run::{Conclusion, GameMethod, GameRun, Method, Run};

mod solve;
pub use solve::{Finding, Request, Status, solve, solve_each, solve_from};

mod space;
pub use space::{estimates, exceeds, state_graph};

pub mod trace;

mod unsolvable;
pub use unsolvable::{Explanation, Nearest, explain_unsolvable};

mod verify;
pub use verify::{Judgement, Verification, verify};

mod walk;
pub use walk::{Choice, Refusal, Walk};

pub mod games;
