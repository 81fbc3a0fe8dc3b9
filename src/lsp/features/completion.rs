//! The words that could stand at the cursor. The editor narrows them to what has been typed.

use super::type_of;
use crate::check::symbols::{Symbol, SymbolKind as Kind};
use crate::check::{BUILT_INS, FACTS};
use crate::lsp::snapshot::Snapshot;
use crate::lsp::workspace::Workspace;
use crate::syntax::ast::DeclarationKind;
use crate::syntax::{DECLARATION_KEYWORDS, RESERVED_WORDS, STATEMENT_KEYWORDS, Token, TokenKind};
use gen_lsp_types::{CompletionItem, CompletionItemKind as ItemKind, CompletionParams};
use rustc_hash::FxHashSet;

pub fn completion(workspace: &Workspace, params: CompletionParams) -> Option<Vec<CompletionItem>> {
    let (snapshot, offset) = workspace.cursor(&params.text_document_position_params)?;
    let before: Vec<_> = snapshot.tokens_around(offset).take_while(|token| token.start < offset).collect();
    if before.last().is_some_and(|last| is_inside_prose(last, offset)) {
        return None;
    }
    let declaration = snapshot.declaration_at(offset).map(|(_, declaration)| declaration);
    let keyword = declaration.map_or("", |declaration| snapshot.analysis.sources.text(declaration.keyword));

    let outcome = &snapshot.analysis.outcome;
    let mut items = Vec::new();
    if keyword == "expect" {
        items.extend(FACTS.iter().map(|fact| item(fact.name, ItemKind::Property, Some(fact.meaning.into()))));
    }
    for symbol in outcome.symbols.all().filter(|symbol| is_in_scope(snapshot, symbol, offset)) {
        let kind = match symbol.kind {
            Kind::Param | Kind::Const => ItemKind::Constant,
            Kind::Type | Kind::Enum => ItemKind::Enum,
            Kind::EnumValue => ItemKind::EnumMember,
            Kind::Def | Kind::Heuristic | Kind::Evaluation => ItemKind::Function,
            Kind::Variable | Kind::Implied | Kind::Parameter | Kind::Local => ItemKind::Variable,
            Kind::Operator => continue,
        };
        items.push(item(&symbol.name.text, kind, type_of(symbol, &outcome.module)));
    }
    items.extend(BUILT_INS.iter().map(|known| item(known.name, ItemKind::Function, Some(known.usage.into()))));
    let statements = STATEMENT_KEYWORDS.into_iter().filter(|_| keyword == "operator");
    let keywords = statements.chain(DECLARATION_KEYWORDS).chain(RESERVED_WORDS).chain(["bool", "when", "with"]);
    let keywords = keywords.chain(matches!(keyword, "win" | "draw" | "score").then_some("stuck"));
    items.extend(keywords.map(|keyword| item(keyword, ItemKind::Keyword, None)));
    // A declaration that is half typed has no tree, so its words stand in for its local names.
    if declaration.is_some_and(|declaration| matches!(declaration.kind, DeclarationKind::Broken { .. })) {
        let words = before.iter().skip(2).filter(|token| token.is_name() && token.end() < offset);
        items.extend(words.map(|word| item(word.text, ItemKind::Variable, None)));
    }
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(item.label.clone()));
    Some(items)
}

fn item(label: &str, kind: ItemKind, detail: Option<String>) -> CompletionItem {
    CompletionItem { label: label.to_owned(), kind: Some(kind), detail, ..CompletionItem::default() }
}

fn is_inside_prose(token: &Token, offset: usize) -> bool {
    match token.kind {
        TokenKind::Comment | TokenKind::BrokenString => offset <= token.end(),
        TokenKind::String => offset < token.end(),
        _ => false,
    }
}

/// A local name is offered up to the end of its declaration.
fn is_in_scope(snapshot: &Snapshot, symbol: &Symbol, offset: usize) -> bool {
    let name = symbol.name.span;
    match symbol.kind {
        Kind::Parameter | Kind::Local => {
            snapshot.touches(symbol.declaration, offset) && !snapshot.touches(name, offset)
        }
        _ => name.file != snapshot.analysis.file || (name.end as usize) < offset,
    }
}
