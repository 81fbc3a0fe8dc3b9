//! A set of states in the order of their coming, filled a batch at a time.

use super::block::{Block, prefetch};
use super::index::{Index, RUN};
use super::remainders::Remainders;
use super::words::nth;
use crate::limits::{Limit, Limits};
use crate::search::{Fixed, Wide, Width};

/// A bitmap takes the index's place as soon as it is at most this many times as large.
const BITMAP_PREMIUM: usize = 2;
/// Words of a bitmap that stay in the cache without being fetched ahead.
const CACHED_WORDS: usize = 1 << 16;

/// Unlike a [`StateTable`](super::StateTable) it cannot tell a state's id, which lets states of few bits take less room.
pub struct Visited {
    words: usize,
    state_bits: usize,
    states: Block<u64>,
    len: usize,
    members: Members,
}

enum Members {
    Narrow(Remainders),
    Hashed(Index),
    Bitmap(Block<u64>),
}

impl Visited {
    pub fn new(words: usize, state_bits: usize) -> Visited {
        Visited { words, state_bits, states: Block::new(), len: 0, members: Members::Hashed(Index::new()) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// All the states, one after another.
    #[inline]
    pub fn states(&self) -> &[u64] {
        &self.states[..self.len * self.words]
    }

    #[inline]
    pub fn state(&self, index: usize) -> &[u64] {
        nth(Wide(self.words), &self.states, index)
    }

    /// Appends those of `states` that are new, in order.
    pub fn add_all(&mut self, states: &[u64], limits: &Limits) -> Result<(), Limit> {
        match self.words {
            1 => self.add_runs(Fixed::<1>, states, limits),
            2 => self.add_runs(Fixed::<2>, states, limits),
            3 => self.add_runs(Fixed::<3>, states, limits),
            4 => self.add_runs(Fixed::<4>, states, limits),
            words => self.add_runs(Wide(words), states, limits),
        }
    }

    fn add_runs(&mut self, width: impl Width, states: &[u64], limits: &Limits) -> Result<(), Limit> {
        for run in states.chunks(RUN * width.words()) {
            let most = self.len + run.len() / width.words();
            self.states.reach(most * width.words(), limits)?;
            let capacity = match &self.members {
                Members::Narrow(set) => set.capacity(),
                Members::Hashed(index) => index.capacity(),
                Members::Bitmap(_) => usize::MAX,
            };
            if capacity < most {
                self.grow(width, most, limits)?;
            }
            self.len = match &mut self.members {
                Members::Narrow(set) => set.add_all(&mut self.states, self.len, run),
                Members::Hashed(index) => index.add_all(width, &mut self.states, self.len, run),
                Members::Bitmap(bitmap) => mark_all(bitmap, &mut self.states, self.len, run),
            };
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, width: impl Width, count: usize, limits: &Limits) -> Result<(), Limit> {
        let states = &self.states[..self.len * self.words];
        let bitmap_words = 1_usize.checked_shl(self.state_bits.saturating_sub(6) as u32).unwrap_or(usize::MAX);
        if self.words == 1 && bitmap_words <= BITMAP_PREMIUM * Index::bytes_for(count) / 8 {
            self.members = Members::Bitmap(Block::new());
            limits.reserve_if_large(8 * bitmap_words)?;
            let mut bitmap = Block::zeroed(bitmap_words)?;
            states.iter().for_each(|&state| bitmap[(state >> 6) as usize] |= 1 << (state & 63));
            self.members = Members::Bitmap(bitmap);
        } else if self.words == 1 && Remainders::would_serve(self.state_bits, count) {
            // The old set goes first, so that the two never exist side by side.
            self.members = Members::Hashed(Index::new());
            self.members = Members::Narrow(Remainders::new(self.state_bits, states, count, limits)?);
        } else if let Members::Hashed(index) = &mut self.members {
            index.rebuild(width, states, count, limits)?;
        }
        Ok(())
    }
}

/// As [`Index::add_all`], for a bitmap.
fn mark_all(bitmap: &mut [u64], states: &mut [u64], mut len: usize, run: &[u64]) -> usize {
    if bitmap.len() > CACHED_WORDS {
        run.iter().for_each(|&state| prefetch(bitmap, (state >> 6) as usize));
    }
    for &state in run {
        let (word, bit) = (&mut bitmap[(state >> 6) as usize], 1 << (state & 63));
        states[len] = state;
        len += usize::from(*word & bit == 0);
        *word |= bit;
    }
    len
}
