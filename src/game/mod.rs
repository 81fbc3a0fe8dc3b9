//! Search over any two-player [`Game`]. Nothing here knows the language.
//!
//! [`solve`] is the engine's own search, [`textbook`] has the algorithms as they are taught, and [`Retrograde`] values
//! every position of a state graph.

mod engine;
mod resumed;
mod retrograde;
mod rules;
pub mod textbook;
mod trail;
mod verdict;
mod walk;
mod worth;

pub use engine::{Aim, Request, solve};
pub use resumed::Resumed;
pub use retrograde::Retrograde;
pub use rules::{Game, Payoff, Player};
pub use verdict::{Assessment, FirstMove, Verdict};
pub use worth::Worth;
