//! The names that Moodle and Canvas give to what they export.

use std::collections::BTreeSet;

pub const MOODLE_MARK: &str = "_assignsubmission_";

/// A file or a folder that is known to be a certain student's.
#[derive(Debug)]
pub struct Exported {
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// What the student called the file. It is empty for a folder.
    pub original: String,
    /// Canvas counts these up, so the greater is the later.
    pub attachment: Option<u64>,
}

impl Exported {
    pub fn parse(entry: &str) -> Option<Exported> {
        Exported::moodle(entry).or_else(|| Exported::canvas(entry))
    }

    /// No attachment has two files, so names such as `hw_2_1_ann.puz` and `hw_2_1_bo.puz` are not from Canvas.
    pub fn parse_all<'a>(entries: impl Iterator<Item = &'a str>) -> Vec<Option<Exported>> {
        let exports: Vec<_> = entries.map(Exported::parse).collect();
        let mut seen = BTreeSet::new();
        let is_canvas =
            exports.iter().flatten().all(|it| it.attachment.is_none() || seen.insert((it.id.clone(), it.attachment)));
        exports.into_iter().map(|export| export.filter(|it| is_canvas || it.attachment.is_none())).collect()
    }

    /// `Full Name_ID_assignsubmission_file`, and perhaps `_ORIGINAL`.
    fn moodle(entry: &str) -> Option<Exported> {
        let (student, rest) = entry.split_once(MOODLE_MARK)?;
        let (name, id) = student.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let original = rest.split_once('_').map_or("", |(_, original)| original);
        Some(Exported { name: name.into(), id: id.into(), is_late: false, original: original.into(), attachment: None })
    }

    /// `lastfirst[_LATE]_USERID_ATTACHMENTID_ORIGINAL`; typed text and links have no attachment.
    fn canvas(entry: &str) -> Option<Exported> {
        let parts: Vec<_> = entry.split('_').collect();
        let at = 1 + parts[1..].iter().position(|part| is_number(part))?;
        let (attachment, original) = match &parts[at + 1..] {
            typed @ (["text.html"] | ["link.html"]) => (None, typed),
            [attachment, original @ ..] if !original.is_empty() => (Some(attachment.parse().ok()?), original),
            _ => return None,
        };
        let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
        let name = parts[..at - usize::from(is_late)].join("_");
        Some(Exported { name, id: parts[at].into(), is_late, original: original.join("_"), attachment })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
