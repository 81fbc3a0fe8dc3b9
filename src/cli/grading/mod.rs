//! The files and processes behind `exercise` and `grade`.

mod folder;
mod handout;
mod uploads;
mod workers;

pub use folder::ExerciseFolder;
pub use handout::{read_handout, write_zip};
pub use uploads::{is_zip, read_upload};
pub use workers::{Extent, Job, Workers};
