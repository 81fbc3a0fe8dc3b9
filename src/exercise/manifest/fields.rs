//! TOML tables and values, with errors that point at them.

use crate::check::nearest;
use crate::model::Value;
use crate::source::{Diagnostic, FileId, Span};
use crate::syntax;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type Read<T> = Result<T, Box<Diagnostic>>;

/// A table whose keys are all known.
pub struct Fields<'a> {
    pub span: Span,
    fields: Vec<Field<'a>>,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'a str,
    /// Of the value.
    pub span: Span,
    key_span: Span,
    value: &'a DeValue<'a>,
}

pub fn parse(text: &str, file: FileId) -> Read<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(text).map_err(|error| {
        let range = error.span().unwrap_or_default();
        let line = text.split('\n').nth(text[..range.start].matches('\n').count()).unwrap_or_default();
        let help = match line {
            _ if line.contains(['“', '”', '„', '‘', '’']) => "write straight quotes (\"), not curly ones",
            _ if line.contains('\\') => "text with a backslash goes in single quotes, as in 'models\\jugs.puz'",
            _ if line.trim() == "[case]" => "each case begins with `[[case]]`, in double brackets",
            _ if error.message().contains("duplicate") => "give each key once; a new case begins with `[[case]]`",
            _ => "each line is `key = value`, with text in quotes, as in `by = \"steps\"`",
        };
        Diagnostic::error(Span::new(file, range), format!("this is not valid TOML: {}", error.message())).help(help)
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

impl<'a> Fields<'a> {
    pub fn new(table: &'a Spanned<DeValue<'a>>, file: FileId, known: &[&str]) -> Read<Fields<'a>> {
        let span = Span::new(file, table.span());
        let fields = Field { key: "case", span, key_span: span, value: table.get_ref() }.entries()?;
        let Some(stray) = fields.iter().find(|field| !known.contains(&field.key)) else {
            return Ok(Fields { span, fields });
        };
        let help = match nearest(stray.key, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if super::KEYS.contains(&stray.key) => "move this line above the first `[[case]]`".to_owned(),
            None if super::CASE_KEYS.contains(&stray.key) => "move this line below a `[[case]]`".to_owned(),
            None => format!("the keys here are {}", known.join(", ")),
        };
        Err(Diagnostic::error(stray.key_span, format!("`{}` is not a key here", stray.key)).help(help).into())
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields.iter().find(|field| field.key == key).copied()
    }

    pub fn require(&self, key: &str, example: &str) -> Read<Field<'a>> {
        let help = || format!("add a line such as `{example}`; the keys of the whole exercise come before its cases");
        self.get(key)
            .ok_or_else(|| Diagnostic::error(self.span, format!("the exercise has no `{key}`")).help(help()).into())
    }
}

impl<'a> Field<'a> {
    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error(self.span, message).help(help).into()
    }

    pub fn text(self) -> Read<String> {
        self.value.as_str().map(str::to_owned).ok_or_else(|| self.mistyped("text", "\"…\""))
    }

    /// A name as a `.puz` file has them.
    pub fn name(self) -> Read<String> {
        let text = self.text()?;
        let is_name = syntax::tokens(&text, 0).next().is_some_and(|token| token.is_name() && token.text == text);
        if is_name { Ok(text) } else { Err(self.mistyped("one name", "\"NAME\"")) }
    }

    pub fn flag(self) -> Read<bool> {
        self.value.as_bool().ok_or_else(|| self.mistyped("true or false, without quotes", "true"))
    }

    pub fn number(self, most: f64) -> Read<f64> {
        let number = self.numeral().and_then(|text| text.parse().ok()).filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| self.mistyped(&format!("a number from 0 to {most}"), "50"))
    }

    pub fn count(self) -> Read<u64> {
        self.numeral().and_then(|text| text.parse().ok()).ok_or_else(|| self.mistyped("a whole number", "1000"))
    }

    /// An amount with a unit.
    pub fn measure<T>(self, parse: fn(&str) -> Result<T, String>) -> Read<T> {
        let text = self.numeral().map_or_else(|| self.text(), Ok)?;
        parse(&text).map_err(|advice| self.error(format!("`{}` cannot be `{text}`", self.key), advice))
    }

    /// Text as it is, and any other value as the language writes it.
    pub fn expression(self) -> Read<String> {
        match self.value {
            DeValue::String(text) => Ok(text.to_string()),
            _ => self.literal(),
        }
    }

    /// In the order of the text.
    pub fn entries(self) -> Read<Vec<Field<'a>>> {
        let table = self.value.as_table().ok_or_else(|| self.mistyped("a table", "{ N = \"4\" }"))?;
        let span = |range| Span::new(self.span.file, range);
        let mut fields: Vec<_> = (table.iter())
            .map(|(key, value)| Field {
                key: key.get_ref(),
                span: span(value.span()),
                key_span: span(key.span()),
                value: value.get_ref(),
            })
            .collect();
        fields.sort_by_key(|field| field.key_span);
        Ok(fields)
    }

    pub fn tables(self, known: &[&str]) -> Read<Vec<Fields<'a>>> {
        let help = format!("begin each one with `[[{}]]`, in double brackets", self.key);
        let tables = self.value.as_array().ok_or_else(|| self.error(format!("`{}` must be a list", self.key), help))?;
        tables.iter().map(|table| Fields::new(table, self.span.file, known)).collect()
    }

    fn literal(self) -> Read<String> {
        Ok(match self.value {
            DeValue::String(text) => Value::Text(text.as_ref().into()).to_string(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| Field { value: item.get_ref(), ..self }.literal());
                format!("[{}]", items.collect::<Read<Vec<_>>>()?.join(", "))
            }
            _ => self.numeral().ok_or_else(|| self.mistyped("an expression in quotes", "\"{A: 1, B: 2}\""))?,
        })
    }

    fn numeral(self) -> Option<String> {
        match self.value {
            DeValue::Integer(whole) => Some(i64::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string()),
            DeValue::Float(real) => Some(real.as_str().to_owned()),
            _ => None,
        }
    }

    fn mistyped(self, wanted: &str, example: &str) -> Box<Diagnostic> {
        self.error(format!("`{}` must be {wanted}", self.key), format!("for example, `{} = {example}`", self.key))
    }
}
