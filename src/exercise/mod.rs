//! Compares models, and grades them against an exercise. It knows nothing of the terminal or the file system.
//!
//! A reference is reduced to its [`Behaviour`], which is plain data, and every other file is held to that. So the same
//! code serves `diff`, an instructor who has the reference, and a student who has only a handout.

mod behaviour;
mod chart;
mod compare;
mod diff;
mod grade;
mod heuristic;
mod key;
mod labels;
mod manifest;
mod mutants;
mod observation;
pub mod package;
mod review;
mod roster;
mod rubric;
mod space;
mod subject;
mod trial;
mod work;

pub use behaviour::{Behaviour, Level};
pub use compare::{Difference, Kind, Objection};
pub use diff::diff;
pub use grade::{Grade, Gradebook, Mark, Mistake, Verdict};
pub use key::{Key, KeyedCase};
pub use manifest::{FileName, MANIFEST_FILE, Manifest};
pub use mutants::{Mutant, mutants};
pub use review::{Concern, Mutation, Review};
pub use roster::{Author, Content, Roster, Submission, Upload, is_model};
pub use rubric::{Case, Demands, Rubric};
pub use subject::Subject;
pub use trial::{Setback, trial};
pub use work::Work;
