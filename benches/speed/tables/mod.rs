//! The tables, one a file. Each prints its rows as they are timed.

mod commands;
mod markdown;
mod models;
mod race;
mod threads;

pub use commands::commands;
pub use models::models;
pub use race::race;
pub use threads::threads;
