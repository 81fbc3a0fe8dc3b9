//! Which columns set a `param`, and to what.

use super::numbers::{Ambiguous, respelled};
use crate::analysis::Halt;
use crate::check::nearest;
use crate::check::tree::{Constant, Module, Type};
use crate::load::Setting;
use crate::source::Diagnostic;
use rustc_hash::FxHashSet;

#[derive(Debug, Clone)]
pub struct Column {
    /// As the table spells it.
    pub name: String,
    param: Option<Param>,
}

#[derive(Debug, Clone)]
struct Param {
    name: String,
    ty: Type,
}

impl Column {
    /// A column sets the `param` of its name or, where that leaves no doubt, of its name in other letter case.
    pub(super) fn named(names: &[String], module: &Module) -> Vec<Column> {
        let is_alike = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
        let column = |(position, name): (usize, &String)| {
            let exact = params(module).find(|param| *param.name.text == **name);
            let is_free = |param: &&Constant| names.iter().all(|other| **other != *param.name.text);
            let alike = || params(module).filter(|param| is_alike(&param.name.text, name)).filter(is_free);
            let is_only = || alike().count() == 1 && names.iter().filter(|other| is_alike(other, name)).count() == 1;
            let param = exact.or_else(|| alike().next().filter(|_| is_only()));
            Column {
                name: if name.is_empty() { format!("column {}", position + 1) } else { name.clone() },
                param: param.map(|param| Param { name: param.name.text.to_string(), ty: param.value.ty.clone() }),
            }
        };
        names.iter().enumerate().map(column).collect()
    }

    pub fn sets_param(&self) -> bool {
        self.param.is_some()
    }

    /// There is none for a column that passes through.
    pub(super) fn setting(&self, cell: &str) -> Option<Result<Setting, Halt>> {
        let Param { name, ty } = self.param.as_ref()?;
        if cell.is_empty() && *ty != Type::Text {
            let message = format!("the cell in column `{}` is empty", self.name);
            return Some(Err(Halt::usage(message, format!("every row needs a value for `{name}`"))));
        }
        let text = match (ty, bare_items(cell)) {
            (Type::Array(_), Some(items)) => format!("[{items}]"),
            (Type::Set(_), Some(items)) => format!("{{{items}}}"),
            (Type::Tuple(_), Some(items)) => format!("({items})"),
            (Type::Int | Type::Real, _) => match respelled(cell, ty) {
                Ok(number) => number,
                Err(Ambiguous { whole, fraction }) => {
                    let message = format!("`{cell}` in column `{}` may mean {whole} or {fraction}", self.name);
                    return Some(Err(Halt::usage(message, "write the one that is meant")));
                }
            },
            // A spreadsheet writes TRUE and FALSE.
            (Type::Bool, _) if let Ok(truth) = cell.to_lowercase().parse::<bool>() => truth.to_string(),
            _ => cell.to_owned(),
        };
        Some(Ok(Setting { name: name.clone(), text }))
    }
}

pub(super) fn params(module: &Module) -> impl Iterator<Item = &Constant> {
    module.constants.iter().filter(|constant| constant.is_param)
}

pub(super) fn repeated_name(columns: &[Column]) -> Option<&str> {
    let mut seen = FxHashSet::default();
    columns.iter().map(|column| column.name.as_str()).find(|name| !seen.insert(*name))
}

/// A warning for each column that passes through, but is named nearly like a `param` that no column sets.
pub(super) fn near_misses(columns: &[Column], module: &Module) -> Vec<Diagnostic> {
    let is_set = |name: &str| columns.iter().filter_map(|column| column.param.as_ref()).any(|it| it.name == name);
    let unset: Vec<&str> = params(module).map(|param| &*param.name.text).filter(|name| !is_set(name)).collect();
    let warning = |column: &Column| {
        let near = nearest(&column.name, unset.iter().copied())?;
        let param = params(module).find(|param| *param.name.text == *near)?;
        let message = format!("the column `{}` sets nothing, and `{near}` is the same in every row", column.name);
        Some(Diagnostic::warning(param.name.span, message).help(format!("to set it, name the column `{near}`")))
    };
    columns.iter().filter(|column| !column.sets_param()).filter_map(warning).collect()
}

/// `4, 3, 1` for `4,3,1` or `4 3 1`: several numbers or names without brackets, as data sets write a list.
fn bare_items(cell: &str) -> Option<String> {
    let is_number = |item: &str| item.parse::<f64>().is_ok();
    let is_plain = |item: &&str| is_number(item) || item.chars().all(|c| c.is_alphanumeric() || c == '_');
    let items: Vec<&str> = cell.split([',', ' ']).filter(|item| !item.is_empty()).collect();
    let is_list = (items.len() > 1 || is_number(cell)) && items.iter().all(is_plain);
    is_list.then(|| items.join(", "))
}
