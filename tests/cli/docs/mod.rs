//! Holds README.md and the pages in `docs/` to the product.
//!
//! A `puz` block is a whole file that must pass its `expect`s; if it opens with `# name.puz`, later commands on its page
//! find it under that name. A `console` block is a [`transcript`]. With `UPDATE_DOCS=1`, output that no longer matches
//! is rewritten in the page.

mod markdown;
mod transcript;

use crate::harness::{Folder, files_in};
use markdown::{Block, Page};
use rayon::prelude::*;

#[test]
fn every_block_runs_as_shown() {
    let complaints: Vec<String> = pages().par_iter().flat_map(run_blocks).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
}

#[test]
fn every_relative_link_resolves() {
    let broken =
        |page: &Page| page.broken_links().iter().map(|link| format!("{}: {link}", page.name)).collect::<Vec<_>>();
    assert_eq!(pages().iter().flat_map(broken).collect::<Vec<_>>(), [""; 0]);
}

fn pages() -> Vec<Page> {
    [files_in(".", "md"), files_in("docs", "md")].concat().iter().map(|name| Page::read(name)).collect()
}

fn run_blocks(page: &Page) -> Vec<String> {
    let folder = Folder::with_gallery();
    let mut complaints = Vec::new();
    let mut mended = Vec::new();
    for block in page.blocks() {
        let complaint = match block.language {
            "puz" => test_model(&folder, &block),
            "console" => transcript::replay(&folder, &block.lines).map(|real| {
                let complaint = format!("the real output is\n{}", real.join("\n"));
                mended.push(Block { lines: real, ..block });
                complaint
            }),
            _ => None,
        };
        complaints.extend(complaint.map(|complaint| format!("{}:{}: {complaint}", page.name, block.fence + 1)));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() && !mended.is_empty() {
        page.rewrite(&mended);
    }
    complaints
}

fn test_model(folder: &Folder, block: &Block) -> Option<String> {
    let stated = block.lines.first().and_then(|line| line.strip_prefix("# ")).filter(|name| name.ends_with(".puz"));
    let name = stated.unwrap_or("unnamed.puz");
    folder.write(name, block.lines.join("\n") + "\n");
    let run = folder.puzzle(&["test", name]);
    (run.status != Some(0)).then(|| run.text())
}
