//! What a student is told about each case.

use crate::analysis::Halt;
use crate::exercise::{Author, Grade, Key, Mark, Setback, Verdict};
use crate::render::text::{clipped, printable};
use crate::render::{difference, halt};

/// Thousands of submissions are held at once, and Gradescope refuses a huge result.
const MAX_FEEDBACK_LINES: usize = 120;
const MAX_GIST_COLUMNS: usize = 160;

/// One case, as a student may see it.
pub struct Entry<'a> {
    /// A hidden case has only a number, since its name may tell what it sets.
    pub name: String,
    pub mark: &'a Mark,
    pub score: f64,
    pub max_score: f64,
    /// Empty if there is nothing to say.
    pub text: String,
}

pub fn mark(result: Result<(), Setback>) -> Mark {
    let Err(setback) = result else { return Mark::bare(Verdict::Accepted) };
    let (gist, text) = match &setback {
        Setback::Wrong(objection) => (objection.gist.clone(), format!("  {}", difference::objection(objection))),
        Setback::Compiling(Halt::Limit(limit)) | Setback::Running(Halt::Limit(limit)) => {
            let reached = halt::limit_reached(*limit);
            (
                reached.to_owned(),
                format!("  Undecided: {reached}.\n  help: `puzzle explore` shows how many states there are\n"),
            )
        }
        Setback::Compiling(stop @ Halt::Mistakes(mistakes)) | Setback::Running(stop @ Halt::Mistakes(mistakes)) => {
            let message = mistakes.errors().next().map_or("", |first| &first.message);
            let file = mistakes.sources.files().next().map(|(_, file)| format!("`{}`", file.name));
            let shared = file.map_or(message.to_owned(), |file| {
                message.replace(&format!("in {file}: "), "").replace(&file, "the file")
            });
            (shared, halt::text(stop))
        }
    };
    let lines: String = plain(&text).split_inclusive('\n').take(MAX_FEEDBACK_LINES).collect();
    Mark { verdict: Verdict::from(&setback), gist: Some(clipped(&gist, MAX_GIST_COLUMNS)), feedback: Some(lines) }
}

/// The author's note gives the reason.
pub fn nothing_to_run(author: &Author) -> Mark {
    let gist = author.note.as_ref().map(|note| clipped(note, MAX_GIST_COLUMNS));
    Mark { gist, ..Mark::bare(Verdict::CompileError) }
}

pub fn of(mark: &Mark) -> &str {
    mark.feedback.as_deref().unwrap_or_default()
}

/// Feedback that an earlier case gave too is not repeated.
pub fn entries<'a>(key: &Key, grade: &'a Grade) -> Vec<Entry<'a>> {
    let (mut entries, mut hidden) = (Vec::<Entry>::new(), 0);
    for (mark, keyed) in grade.marks.iter().zip(&key.cases) {
        let case = &keyed.case;
        hidden += usize::from(case.hidden);
        let name = if case.hidden { format!("hidden case {hidden}") } else { clipped(&case.name, 200) };
        let settings = case.set.iter().map(|(name, text)| format!("{name} = {}", clipped(text, 100)));
        let settings = settings.collect::<Vec<_>>().join(", ");
        let text = match entries.iter().find(|earlier| earlier.mark.feedback == mark.feedback) {
            _ if mark.feedback.is_none() => String::new(),
            Some(earlier) => format!("  As in \"{}\".\n", earlier.name),
            None if settings.is_empty() => of(mark).to_owned(),
            None => format!("  With {settings}:\n\n{}", of(mark)),
        };
        entries.push(Entry { name, mark, score: mark.share_of(case.points), max_score: case.points, text });
    }
    entries
}

/// Without colours, or anything else that a terminal would obey.
pub fn plain(text: &str) -> String {
    let characters = anstream::adapter::strip_str(text).flat_map(str::chars);
    characters.map(|character| if character == '\n' { character } else { printable(character) }).collect()
}
