//! What the exit status tells a script.

use crate::analysis::{Conclusion, Halt};

/// In order of weight: the status of several results is the greatest of theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Solved, valid, equivalent, passed.
    Yes,
    /// A limit or a bound cut the work short.
    Undecided,
    /// Proved unsolvable, invalid, different, failed.
    No,
    /// A mistake in a file or in the call, or a fault.
    Mistake,
}

impl Exit {
    pub fn code(self) -> i32 {
        match self {
            Exit::Yes => 0,
            Exit::No => 1,
            Exit::Mistake => 2,
            Exit::Undecided => 3,
        }
    }
}

impl From<Conclusion> for Exit {
    fn from(conclusion: Conclusion) -> Exit {
        match conclusion {
            Conclusion::Answered => Exit::Yes,
            Conclusion::Unsolvable => Exit::No,
            Conclusion::Undecided(_) => Exit::Undecided,
            Conclusion::Mistake => Exit::Mistake,
        }
    }
}

impl From<&Halt> for Exit {
    fn from(halt: &Halt) -> Exit {
        Conclusion::from(halt).into()
    }
}
