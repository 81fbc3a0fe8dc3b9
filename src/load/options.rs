//! What a caller may vary from one check of a document to the next.

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Of two settings for one `param`, the later wins.
    pub settings: Vec<Setting>,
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

/// What becomes of a file's `expect`s.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Expectations {
    /// All are checked, and so are the names and types in their `with` clauses, but no clause is in force.
    #[default]
    Checked,
    /// They are left out, mistakes and all.
    Ignored,
    /// The `with` clause of the one at this position in `Module::expectations` is in force, and beats the settings. The
    /// others keep their positions, but have no conditions.
    With(usize),
}
