//! Turns compiled programs into findings. It knows nothing of the terminal.

mod halt;
pub use halt::{Halt, Mistakes, Scene};

mod labels;
pub use labels::labels;

mod prepare;
pub use prepare::{Prepared, prepare};

mod snapshot;
pub use snapshot::Snapshot;
