//! The language server, as an editor sees it. In a text, `$0` marks the cursor.

mod diagnostics;
mod editing;
mod editor;
mod reading;
