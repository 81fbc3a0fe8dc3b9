//! The names that a document declares at its top level.

use super::type_of;
use crate::check::symbols::SymbolKind as Kind;
use crate::lsp::workspace::Workspace;
use gen_lsp_types::{DocumentSymbol, DocumentSymbolParams, SymbolKind};

pub fn outline(workspace: &Workspace, params: DocumentSymbolParams) -> Option<Vec<DocumentSymbol>> {
    let snapshot = workspace.snapshot(&params.text_document.uri)?;
    let outcome = &snapshot.analysis.outcome;
    let mut entries: Vec<DocumentSymbol> = Vec::new();
    for symbol in outcome.symbols.all().filter(|symbol| symbol.name.span.file == snapshot.analysis.file) {
        let kind = match symbol.kind {
            Kind::Param | Kind::Const => SymbolKind::Constant,
            Kind::Type => SymbolKind::Class,
            Kind::Enum => SymbolKind::Enum,
            Kind::Implied if &*symbol.name.text == "Player" => SymbolKind::Enum,
            Kind::EnumValue => SymbolKind::EnumMember,
            Kind::Variable => SymbolKind::Variable,
            Kind::Def | Kind::Heuristic | Kind::Evaluation => SymbolKind::Function,
            Kind::Operator => SymbolKind::Method,
            Kind::Implied | Kind::Parameter | Kind::Local => continue,
        };
        let (whole, name) = (snapshot.range(symbol.declaration), snapshot.range(symbol.name.span));
        let entry = |range| {
            let detail = type_of(symbol, &outcome.module);
            DocumentSymbol::new(symbol.name.text.to_string(), detail, kind, None, None, range, name, None)
        };
        match entries.last_mut() {
            Some(parent) if parent.range == whole => parent.children.get_or_insert_default().push(entry(name)),
            _ => entries.push(entry(whole)),
        }
    }
    Some(entries)
}
