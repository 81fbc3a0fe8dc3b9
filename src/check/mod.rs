//! Turns syntax trees into one resolved, typed [`tree::Module`]. It knows the types of parameters, never their values.

pub mod tree;
