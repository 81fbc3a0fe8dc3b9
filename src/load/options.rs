//! What a caller may vary from one check of a document to the next.

use crate::check::Expectations;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Of two settings for one `param`, the later wins.
    pub settings: Vec<Setting>,
    /// Settings from a row of a table, which beat the others.
    pub cells: Vec<Setting>,
    /// They arrive in `Module::queries`, in this order.
    pub queries: Vec<Query>,
    pub expectations: Expectations,
}

/// A replacement for a `param`, as `--set NAME=TEXT` gives it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    /// An expression, except that a string `param` takes plain text.
    pub text: String,
}

/// An expression that is checked at the end of the file. Like a `show`, it may build strings from the state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    /// What messages call the text, such as `the expression` or `--observe`.
    pub origin: String,
    pub text: String,
}
