//! One function for each kind of request.

mod completion;
mod edits;
mod hover;
mod navigation;
mod outline;
mod rename;

pub use completion::completion;
pub use edits::{formatting, quick_fixes};
pub use hover::hover;
pub use navigation::{definition, highlights, references};
pub use outline::outline;
pub use rename::{prepare_rename, rename};

use crate::check::symbols::Symbol;
use crate::check::tree::Module;
use gen_lsp_types::{CodeActionKind, TextDocumentSyncKind};
use serde_json::{Value as Json, json};

pub fn capabilities() -> Json {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": TextDocumentSyncKind::Full, "save": true},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": {"prepareProvider": true},
        "completionProvider": {},
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": [CodeActionKind::QuickFix]},
    })
}

/// `None` for an operator, and for what no use has given a type.
fn type_of(symbol: &Symbol, module: &Module) -> Option<String> {
    let types: Vec<_> = symbol.types.iter().map(|ty| module.spell(ty)).collect();
    (!types.is_empty()).then(|| types.join(" | "))
}
