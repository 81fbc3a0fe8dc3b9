//! Reads `exercise.toml`.

mod fields;

use super::{Case, Demands, Level, Rubric};
use crate::analysis::Halt;
use crate::limits;
use crate::source::{Diagnostic, Sources, Span};
use fields::{Field, Fields, Read};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

pub const MANIFEST_FILE: &str = "exercise.toml";

const MAX_CASES: usize = 1000;
const DEFAULT_PARTIAL_PERCENT: f64 = 60.0;
const DEFAULT_ALLOWANCE: Allowance = Allowance { time: Duration::from_secs(10), bytes: 512 << 20 };

const KEYS: &[&str] = &[
    "title",
    "reference",
    "statement",
    "starter",
    "by",
    "observe",
    "heuristic",
    "partial_percent",
    "time_limit",
    "memory_limit",
    "case",
];
const CASE_KEYS: &[&str] =
    &["name", "set", "points", "hidden", "time_limit", "memory_limit", "admissible", "consistent", "max_expanded"];

#[derive(Debug)]
pub struct Manifest {
    pub sources: Sources,
    pub rubric: Rubric,
    pub reference: FileName,
    pub statement: FileName,
    pub starter: FileName,
    pub cases: Vec<Case>,
    /// Where each case begins.
    pub case_spans: Vec<Span>,
}

/// A path from the exercise's folder.
#[derive(Debug)]
pub struct FileName {
    pub path: String,
    /// There is none if the usual name is assumed.
    pub span: Option<Span>,
}

/// Gives the text of the file that a value such as `"@maze.txt"` names, or the reason why not.
type ReadFile<'a> = &'a dyn Fn(&str) -> Result<String, String>;

#[derive(Clone, Copy)]
struct Allowance {
    time: Duration,
    bytes: u64,
}

impl Manifest {
    /// Messages call the text `name`.
    pub fn parse(name: &str, text: &str, read_file: ReadFile) -> Result<Manifest, Halt> {
        // Text that is pasted from a web page or a word processor has spaces that TOML does not know.
        let text = text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
        let mut sources = Sources::default();
        let file = sources.add(name, text.as_str());
        let read = || Manifest::read(&Fields::new(&fields::parse(&text, file)?, file, KEYS)?, &sources, read_file);
        read().map_err(|error| Halt::mistakes(&sources, vec![*error]))
    }

    fn read(top: &Fields, sources: &Sources, read_file: ReadFile) -> Read<Manifest> {
        let (rubric, allowance) = (rubric(top)?, DEFAULT_ALLOWANCE.with(top)?);
        let listed = top.require("case", "[[case]]")?;
        let tables = listed.tables(CASE_KEYS)?;
        if !(1..=MAX_CASES).contains(&tables.len()) {
            return Err(
                listed.error(format!("there are {} cases", tables.len()), format!("give from 1 to {MAX_CASES}"))
            );
        }
        let (mut cases, mut names) = (Vec::new(), BTreeSet::new());
        for (fields, number) in tables.iter().zip(1..) {
            let case = case(fields, number, allowance, read_file)?;
            if !names.insert(case.name.clone()) {
                let span = fields.get("name").map_or(fields.span, |name| name.span);
                let error = Diagnostic::error(span, format!("two cases are named \"{}\"", case.name));
                return Err(error.help("give each case a name of its own").into());
            }
            cases.push(case);
        }
        Ok(Manifest {
            sources: sources.clone(),
            rubric,
            reference: FileName::read(top, "reference", "reference.puz")?,
            statement: FileName::read(top, "statement", "statement.md")?,
            starter: FileName::read(top, "starter", "starter.puz")?,
            cases,
            case_spans: tables.iter().map(|fields| fields.span).collect(),
        })
    }
}

fn rubric(top: &Fields) -> Read<Rubric> {
    let title = top.require("title", "title = \"Water jugs\"")?.text()?;
    let level = top.require("by", "by = \"steps\"")?;
    let by = Level::named(&level.text()?)
        .ok_or_else(|| level.error("there is no such level", "write \"moves\", \"steps\", \"answers\" or \"facts\""))?;
    let observe = top.get("observe").map(Field::name).transpose()?.filter(|_| by.observes());
    if by.observes() && observe.is_none() {
        let help = "add `observe = \"NAME\"`, with a `def` that says what can be seen of a state";
        return Err(level.error(format!("the level `{}` needs `observe`", by.name()), help));
    }
    let partial = top.get("partial_percent").map(|field| field.number(100.0)).transpose()?;
    let heuristic = top.get("heuristic").map(Field::name).transpose()?;
    Ok(Rubric { title, by, observe, heuristic, partial_percent: partial.unwrap_or(DEFAULT_PARTIAL_PERCENT) })
}

fn case(fields: &Fields, number: usize, usual: Allowance, read_file: ReadFile) -> Read<Case> {
    let Allowance { time, bytes } = usual.with(fields)?;
    let flag = |key| fields.get(key).map_or(Ok(false), Field::flag);
    let mut set = BTreeMap::new();
    for field in fields.get("set").map(Field::entries).transpose()?.unwrap_or_default() {
        let text = field.expression()?;
        let named = text.strip_prefix('@').map(read_file).transpose();
        let named = named.map_err(|reason| field.error(reason, "what follows the `@` names a file beside this one"))?;
        set.insert(field.key.to_owned(), named.unwrap_or(text));
    }
    Ok(Case {
        name: fields.get("name").map_or(Ok(format!("case {number}")), Field::text)?,
        set,
        points: fields.get("points").map_or(Ok(1.0), |field| field.number(1e6))?,
        hidden: flag("hidden")?,
        milliseconds: time.as_millis().try_into().unwrap_or(u64::MAX),
        bytes,
        demands: Demands {
            admissible: flag("admissible")?,
            consistent: flag("consistent")?,
            max_expanded: fields.get("max_expanded").map(Field::count).transpose()?,
        },
    })
}

impl Allowance {
    fn with(self, fields: &Fields) -> Read<Allowance> {
        Ok(Allowance {
            time: fields.get("time_limit").map_or(Ok(self.time), |field| field.measure(limits::duration))?,
            bytes: fields.get("memory_limit").map_or(Ok(self.bytes), |field| field.measure(limits::size))?,
        })
    }
}

impl FileName {
    fn read(top: &Fields, key: &str, usual: &str) -> Read<FileName> {
        let field = top.get(key);
        Ok(FileName { path: field.map_or(Ok(usual.to_owned()), Field::text)?, span: field.map(|field| field.span) })
    }
}
