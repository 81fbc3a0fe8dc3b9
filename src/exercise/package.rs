//! What goes into a handout and into a Gradescope autograder.

use super::Key;

/// The file that holds a [`Key`].
pub const KEY_FILE: &str = "handout.json";

const SETUP: &str = "\
#!/bin/sh
# The grader is one static program, so there is nothing to install.
chmod +x \"$(dirname \"$0\")/puzzle\"
";

const RUN_AUTOGRADER: &str = "\
#!/bin/sh
# Gradescope unpacks the zip to /autograder/source, and runs a copy of this script from /autograder.
set -eu
cd \"$(dirname \"$0\")\"
[ -d source ] || cd ..
mkdir -p results
exec source/puzzle grade source/cases.json submission --format gradescope --output results/results.json
";

/// A file in a zip.
#[derive(Debug)]
pub struct Member {
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

/// `given` are the statement and the starter, by their paths. All lies in a folder called `name`.
pub fn handout(name: &str, key: &Key, given: Vec<(String, String)>) -> Vec<Member> {
    let files = given.into_iter().chain([(KEY_FILE.to_owned(), key.without_hidden_cases().to_json())]);
    files
        .map(|(path, text)| Member { path: format!("{name}/{path}"), bytes: text.into(), is_executable: false })
        .collect()
}

/// `program` is a static build of `puzzle`.
pub fn autograder(key: &Key, program: Vec<u8>) -> Vec<Member> {
    let member = |path: &str, bytes, is_executable| Member { path: path.to_owned(), bytes, is_executable };
    vec![
        member("setup.sh", SETUP.into(), true),
        member("run_autograder", RUN_AUTOGRADER.into(), true),
        member("puzzle", program, true),
        member("cases.json", key.to_json().into(), false),
    ]
}

/// Whether the file is a program for x86-64 Linux that asks for no dynamic loader.
pub fn is_static_linux_program(file: &[u8]) -> bool {
    const ELF_64_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    const X86_64: usize = 62;
    const LOADER_SEGMENT: usize = 3;
    let number = |at: usize, bytes: usize| {
        Some(
            file.get(at..at.checked_add(bytes)?)?
                .iter()
                .rev()
                .fold(0, |high: usize, &low| high << 8 | usize::from(low)),
        )
    };
    let (Some(machine), Some(table), Some(size), Some(segments)) =
        (number(18, 2), number(32, 8), number(54, 2), number(56, 2))
    else {
        return false;
    };
    let kind = |segment: usize| number(table.checked_add(segment * size)?, 4);
    file.starts_with(ELF_64_LITTLE_ENDIAN)
        && machine == X86_64
        && segments > 0
        && (0..segments).all(|segment| kind(segment).is_some_and(|kind| kind != LOADER_SEGMENT))
}
