//! Nodes as runs of words, in a form that generated code can read and write too.

use crate::limits::{Limit, Limits};
use crate::search::{Cost, Move, Width};
use std::ops::Range;

/// Each record is the parts of a [`Step`], a word for each, and then a state.
pub struct Records {
    words: Vec<u64>,
    count: usize,
}

/// A node, but for its state.
#[derive(Clone, Copy)]
pub struct Step<C> {
    pub g: C,
    pub h: C,
    pub by: Move,
    /// On the stack, the node's depth. On the trail, its slot.
    pub mark: u32,
}

/// The words of a record.
#[derive(Clone, Copy)]
pub(crate) enum Word {
    G,
    H,
    By,
    Mark,
    State,
}

impl Word {
    /// The words in a record whose state has so many.
    #[inline(always)]
    pub const fn in_all(words: usize) -> usize {
        Word::State as usize + words
    }
}

impl Records {
    /// One record, of zeros.
    pub fn new(width: impl Width) -> Records {
        Records { words: vec![0; Word::in_all(width.words())], count: 1 }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn state(&self, width: impl Width, index: usize) -> &[u64] {
        &self.words[span(width, index..index + 1)][Word::State as usize..]
    }

    #[inline(always)]
    pub fn step<C: Cost>(&self, width: impl Width, index: usize) -> Step<C> {
        let record = &self.words[span(width, index..index + 1)];
        let [g, h, by, mark] = [Word::G, Word::H, Word::By, Word::Mark].map(|which| record[which as usize]);
        Step { g: bytemuck::cast(g), h: bytemuck::cast(h), by: Move(by as u32), mark: mark as u32 }
    }

    #[inline(always)]
    pub fn set<C: Cost>(&mut self, width: impl Width, index: usize, Step { g, h, by, mark }: Step<C>, state: &[u64]) {
        let (parts, own_state) = self.words[span(width, index..index + 1)].split_at_mut(Word::State as usize);
        parts.copy_from_slice(&[bytemuck::cast(g), bytemuck::cast(h), by.0.into(), mark.into()]);
        own_state.copy_from_slice(state);
    }

    #[inline(always)]
    pub fn set_word(&mut self, width: impl Width, index: usize, which: Word, word: u64) {
        self.words[span(width, index..index + 1)][which as usize] = word;
    }

    /// Grows to `count` records, if the limits allow it.
    #[cold]
    pub fn grow(&mut self, width: impl Width, count: usize, limits: &Limits) -> Result<(), Limit> {
        limits.make_room(&mut self.words, span(width, self.count..count).len())?;
        self.words.resize(span(width, 0..count).end, 0);
        self.count = count;
        Ok(())
    }

    /// A copy of some of the records.
    pub fn part(&self, width: impl Width, indices: Range<usize>, limits: &Limits) -> Result<Records, Limit> {
        let words = &self.words[span(width, indices.clone())];
        limits.reserve_if_large(size_of_val(words))?;
        Ok(Records { words: words.to_vec(), count: indices.len() })
    }

    pub fn addresses(&mut self) -> Range<*mut u64> {
        self.words.as_mut_ptr_range()
    }
}

#[inline(always)]
fn span(width: impl Width, indices: Range<usize>) -> Range<usize> {
    indices.start * Word::in_all(width.words())..indices.end * Word::in_all(width.words())
}
