//! What a name is: its type, its value if it is a constant, and the comment above its declaration.

use super::type_of;
use crate::check::symbols::{Symbol, SymbolKind};
use crate::check::tree::{ConstantId, Expr, ExprKind, Function, Module, Type};
use crate::check::{BUILT_INS, FACTS};
use crate::compile::Program;
use crate::load::Analysis;
use crate::lsp::diagnostics::compile_limits;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::workspace::Workspace;
use crate::model::Value;
use crate::source::{Span, cut_short};
use crate::syntax::{TokenKind, tokens};
use gen_lsp_types::{Hover, HoverParams, MarkupContent, MarkupKind};
use std::time::Duration;

const EVALUATION_TIME: Duration = Duration::from_millis(200);
/// Of a larger collection only the size is shown.
const MOST_MEMBERS: i64 = 100;
const MOST_CHARACTERS: usize = 400;

pub fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let (snapshot, offset) = workspace.cursor(&params.text_document_position_params)?;
    let (span, value) = match snapshot.symbol_at(offset) {
        Some((span, symbol)) => (span, of_symbol(&snapshot.analysis, symbol)),
        None => of_built_in(snapshot, offset)?,
    };
    Some(Hover {
        contents: MarkupContent { kind: MarkupKind::Markdown, value }.into(),
        range: Some(snapshot.range(span)),
    })
}

fn of_built_in(snapshot: &Snapshot, offset: usize) -> Option<(Span, String)> {
    let mut nearby = snapshot.tokens_around(offset).take_while(|token| token.start <= offset);
    let word = nearby.find(|token| token.is_name() && offset <= token.end())?;
    let is_in_expect = snapshot.tokens_around(offset).next()?.text == "expect";
    let is_called = tokens(snapshot.text(), word.end()).next().is_some_and(|next| next.text == "(");
    let facts = FACTS.iter().filter(|_| is_in_expect).map(|fact| (fact.name, fact.usage, fact.meaning));
    let functions = BUILT_INS.iter().filter(|_| is_called).map(|known| (known.name, known.usage, known.meaning));
    let (_, usage, meaning) = facts.chain(functions).find(|&(name, ..)| name == word.text)?;
    Some((Span::new(snapshot.analysis.file, word.range()), format!("```puz\n{usage}\n```\n\n{meaning}")))
}

fn of_symbol(analysis: &Analysis, symbol: &Symbol) -> String {
    let name = &*symbol.name.text;
    let declaration = analysis.sources.text(symbol.declaration);
    let keyword = tokens(declaration, 0).next().map_or("", |keyword| keyword.text);
    let mut heading = match symbol.kind {
        SymbolKind::EnumValue | SymbolKind::Parameter | SymbolKind::Local | SymbolKind::Implied => name.to_owned(),
        _ => format!("{keyword} {name}{}", parameters(analysis, symbol)),
    };
    heading.extend(type_of(symbol, &analysis.outcome.module).map(|ty| format!(": {ty}")));
    heading.extend(value_of(analysis, symbol).map(|value| format!(" = {value}")));
    if matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Enum) && !declaration.contains('\n') {
        heading += &format!("\n{}", shortened(declaration));
    }
    let remark = match (symbol.kind, name) {
        (SymbolKind::Parameter | SymbolKind::Local, _) => String::new(),
        (SymbolKind::Implied, "turn") => "The player who is to move.".into(),
        (SymbolKind::Implied, "opponent") => "The player who is not to move: `other(turn)`.".into(),
        (SymbolKind::Implied, "other") => "`other(p)` is the player who is not `p`.".into(),
        _ => comments(analysis, symbol.declaration),
    };
    format!("```puz\n{heading}\n```\n\n{remark}").trim_end().to_owned()
}

fn parameters(analysis: &Analysis, owner: &Symbol) -> String {
    let is_own = |symbol: &&Symbol| symbol.kind == SymbolKind::Parameter && symbol.declaration == owner.declaration;
    let described = analysis.outcome.symbols.all().filter(is_own).map(|parameter| {
        let ty = type_of(parameter, &analysis.outcome.module).map(|ty| format!(": {ty}"));
        format!("{}{}", parameter.name.text, ty.unwrap_or_default())
    });
    let described: Vec<_> = described.collect();
    if described.is_empty() { String::new() } else { format!("({})", described.join(", ")) }
}

/// Compiles the constants up to this one and nothing else, so neither a huge model nor a later error stands in the way.
fn value_of(analysis: &Analysis, symbol: &Symbol) -> Option<String> {
    let whole = &analysis.outcome.module;
    let position =
        whole.constants.iter().position(|constant| constant.name == symbol.name).filter(|_| symbol.is_sound)?;
    let (enums, defs, constants) = (whole.enums.clone(), whole.defs.clone(), whole.constants[..=position].to_vec());
    let module = Module { enums, defs, constants, ..Module::default() };
    let program = Program::compile(module.into(), analysis.sources.clone(), &compile_limits(EVALUATION_TIME)).ok()?;
    let evaluate = |expr: &Expr| program.evaluate(expr, program.model().start()).ok();

    let (ty, span) = (whole.constants[position].value.ty.clone(), symbol.name.span);
    let constant = Expr::new(ExprKind::Constant(ConstantId(position as u32)), ty, span);
    if matches!(constant.ty, Type::Set(_) | Type::Array(_)) {
        let size = Expr::new(ExprKind::Function(Function::Len, vec![constant.clone()]), Type::Int, span);
        if let Some(Value::Int(size @ MOST_MEMBERS..)) = evaluate(&size) {
            return Some(format!(
                "… ({size} {})",
                if matches!(constant.ty, Type::Set(_)) { "members" } else { "elements" }
            ));
        }
    }
    Some(shortened(&evaluate(&constant)?.to_string()))
}

fn shortened(text: &str) -> String {
    cut_short(text, MOST_CHARACTERS)
}

/// The comment lines directly above a declaration, and the comment at its end, as Markdown.
fn comments(analysis: &Analysis, declaration: Span) -> String {
    let text = &analysis.sources.file(declaration.file).text;
    let mut above = text[..declaration.start as usize].rsplit('\n').map(str::trim);
    let starts_its_line = above.next().is_some_and(str::is_empty);
    let mut lines: Vec<_> = above.take_while(|line| starts_its_line && line.starts_with('#')).collect();
    lines.reverse();
    let end = declaration.end as usize;
    let after = tokens(text, end).find(|token| token.text != ";");
    lines.extend(
        after.filter(|it| it.kind == TokenKind::Comment && !text[end..it.start].contains('\n')).map(|it| it.text),
    );
    lines.iter().map(|line| as_markdown(line.trim_start_matches('#').trim())).collect::<Vec<_>>().join("\n")
}

/// Only `code` keeps a meaning.
fn as_markdown(line: &str) -> String {
    let has_pairs = line.matches('`').count().is_multiple_of(2);
    let mut is_code = false;
    let mut escaped = String::new();
    for character in line.chars() {
        is_code ^= character == '`' && has_pairs;
        if !is_code && r"\*_<>[]#|~&".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
