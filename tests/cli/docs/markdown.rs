//! As much Markdown as the pages use: fenced blocks, headings and inline links.

use crate::harness::in_repository;

pub struct Page {
    /// Its path in the repository.
    pub name: String,
    lines: Vec<String>,
}

pub struct Block<'a> {
    pub language: &'a str,
    /// Where its opening and closing fences stand, from 0.
    pub fence: usize,
    pub end: usize,
    pub lines: Vec<String>,
}

impl Page {
    pub fn read(name: &str) -> Page {
        let text = std::fs::read_to_string(in_repository(name)).unwrap();
        Page { name: name.to_owned(), lines: text.lines().map(str::to_owned).collect() }
    }

    pub fn blocks(&self) -> Vec<Block<'_>> {
        let is_fence = |&at: &usize| self.lines[at].trim_start().starts_with("```");
        let fences: Vec<usize> = (0..self.lines.len()).filter(is_fence).collect();
        let (pairs, []) = fences.as_chunks() else { panic!("{} has a block that is not closed", self.name) };
        let block = |&[fence, end]: &[usize; 2]| {
            let (indent, language) = self.lines[fence].split_once("```").unwrap();
            let lines = self.lines[fence + 1..end].iter().map(|line| line.strip_prefix(indent).unwrap_or(line).into());
            Block { language, fence, end, lines: lines.collect() }
        };
        pairs.iter().map(block).collect()
    }

    /// Saves the page with new contents for some of its blocks, which are given in order.
    pub fn rewrite(&self, blocks: &[Block]) {
        let mut lines = self.lines.clone();
        for block in blocks.iter().rev() {
            let (indent, _) = self.lines[block.fence].split_once("```").unwrap();
            lines.splice(block.fence + 1..block.end, block.lines.iter().map(|line| format!("{indent}{line}")));
        }
        std::fs::write(in_repository(&self.name), lines.join("\n") + "\n").unwrap();
    }

    pub fn broken_links(&self) -> Vec<&str> {
        let outside_code = self.prose().flat_map(|line| line.split('`').step_by(2));
        let targets = outside_code.flat_map(|text| text.split("](").skip(1)).filter_map(|rest| rest.split(')').next());
        targets.filter(|target| !target.contains("://") && !self.reaches(target)).collect()
    }

    fn reaches(&self, target: &str) -> bool {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let (folder, own_file) = self.name.rsplit_once('/').unwrap();
        let name = format!("{folder}/{}", if file.is_empty() { own_file } else { file });
        in_repository(&name).exists() && (anchor.is_empty() || Page::read(&name).anchors().any(|each| each == anchor))
    }

    /// As GitHub makes them from the headings.
    fn anchors(&self) -> impl Iterator<Item = String> {
        self.prose().filter(|line| line.starts_with('#')).map(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
        })
    }

    fn prose(&self) -> impl Iterator<Item = &str> {
        let blocks = self.blocks();
        let is_prose = move |at: &usize| !blocks.iter().any(|block| (block.fence..=block.end).contains(at));
        (0..self.lines.len()).filter(is_prose).map(|at| self.lines[at].as_str())
    }
}
