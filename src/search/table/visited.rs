//! A set of states in the order of their coming, filled a batch at a time.

use super::block::Block;
use super::claims::Claims;
use super::index::{Index, Roll, Vacancy};
use super::part::{RUN, Run};
use super::prefetch::prefetch;
use super::remainders::Remainders;
use super::words::{nth, nth_mut};
use crate::limits::{Limit, Limits};
use crate::search::run::Crew;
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
    /// The words of `states` whose pages have been made ready.
    warm: usize,
    members: Members,
    run: Box<Run>,
    claims: Claims,
}

enum Members {
    Narrow(Remainders),
    Hashed(Index),
    Bitmap(Block<u64>),
}

/// Evaluates `body` with `width` bound to a [`Width`] of so many words, which is fixed if they are few.
macro_rules! with_width {
    ($words:expr, |$width:ident| $body:expr) => {
        with_width!($words, $width, $body, 1, 2, 3, 4)
    };
    ($words:expr, $width:ident, $body:expr, $($few:literal),+) => {
        match $words {
            $($few => { let $width = Fixed::<$few>; $body })+
            words => { let $width = Wide(words); $body }
        }
    };
}

impl Visited {
    /// A set of one state.
    pub fn new(start: &[u64], state_bits: usize) -> Visited {
        let (words, members) = (start.len(), Members::Hashed(Index::new()));
        let states = Block::from(start.to_vec());
        Visited { words, state_bits, states, len: 1, warm: 0, members, run: Run::new(), claims: Claims::default() }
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
    pub fn add_all(&mut self, states: &[u64], crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        with_width!(self.words, |width| match self.claims.are_pending() {
            true => self.add_claimed(width, states, crew, limits),
            false => self.add_runs(width, states, crew, limits),
        })
    }

    /// Not while earlier lists are yet to be added, nor for a bitmap: marking a bit is no slower than being told of it.
    pub fn can_foresee(&self) -> bool {
        !self.claims.are_pending() && !matches!(self.members, Members::Bitmap(_))
    }

    /// Does on all threads most of the work of adding `lists`. They must be the next to be added, each whole and in order.
    pub fn foresee(&mut self, lists: &[&[u64]], crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        let most = self.len + lists.iter().map(|list| list.len()).sum::<usize>() / self.words;
        with_width!(self.words, |width| {
            self.make_room(width, most, crew, limits)?;
            let known = &self.states[..self.len * self.words];
            match &mut self.members {
                Members::Narrow(set) => self.claims.stake_in_remainders(set, lists, crew),
                Members::Hashed(index) => self.claims.stake_in_index(width, index, known, lists, crew),
                Members::Bitmap(_) => Ok(()),
            }
        })
    }

    fn add_claimed(&mut self, width: impl Width, list: &[u64], crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        self.extend(list.len(), crew, limits)?;
        self.len = self.claims.hand_over(width, list, &mut self.states, self.len);
        Ok(())
    }

    fn add_runs(&mut self, width: impl Width, list: &[u64], crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        for run in list.chunks(RUN * width.words()) {
            let most = self.len + run.len() / width.words();
            self.extend(run.len(), crew, limits)?;
            self.make_room(width, most, crew, limits)?;
            let (states, len) = (&mut self.states[..], self.len);
            self.len = match &mut self.members {
                Members::Narrow(set) => set.whole().add_all(run, &mut self.run, len, move |len, place, is_new| {
                    states[len] = run[place];
                    len + usize::from(is_new)
                }),
                Members::Hashed(index) => {
                    let mut roll = Final { width, states, len };
                    index.whole().add_all(width, run, &mut roll, &mut self.run);
                    roll.len
                }
                Members::Bitmap(bitmap) => mark_all(bitmap, run, states, len),
            };
        }
        Ok(())
    }

    /// Makes room in the list of states for so many more words.
    #[inline(always)]
    fn extend(&mut self, words: usize, crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        let used = self.len * self.words;
        self.states.reach(used + words, limits)?;
        if used + words > self.warm && crew.size() > 1 {
            self.warm = self.states.warm_up(used.max(self.warm), crew)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, width: impl Width, count: usize, crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        let capacity = match &self.members {
            Members::Narrow(set) => set.capacity(),
            Members::Hashed(index) => index.capacity(),
            Members::Bitmap(_) => usize::MAX,
        };
        if capacity < count { self.grow(width, count, crew, limits) } else { Ok(()) }
    }

    /// A set of another kind takes the place of the old one before it is filled, so the two never exist side by side.
    #[cold]
    fn grow(&mut self, width: impl Width, count: usize, crew: &Crew, limits: &Limits) -> Result<(), Limit> {
        let states = &self.states[..self.len * self.words];
        let bitmap_words = 1_usize.checked_shl(self.state_bits.saturating_sub(6) as u32).unwrap_or(usize::MAX);
        match &mut self.members {
            _ if self.words == 1 && bitmap_words <= BITMAP_PREMIUM * Index::bytes_for(count) / 8 => {
                self.members = Members::Bitmap(Block::new());
                limits.reserve_if_large(8 * bitmap_words)?;
                let mut bitmap = Block::zeroed(bitmap_words)?;
                states.iter().for_each(|&state| bitmap[(state >> 6) as usize] |= 1 << (state & 63));
                self.members = Members::Bitmap(bitmap);
            }
            Members::Narrow(set) => set.grow(count, crew, limits)?,
            Members::Hashed(index) if self.words > 1 || !Remainders::would_serve(self.state_bits, count) => {
                index.rebuild(width, states, count, crew, limits)?;
            }
            _ => {
                self.members = Members::Hashed(Index::new());
                self.members = Members::Narrow(Remainders::new(self.state_bits, states, count, crew, limits)?);
            }
        }
        Ok(())
    }
}

/// The first `len` of `states`, which has room for more.
struct Final<'a, W> {
    width: W,
    states: &'a mut [u64],
    len: usize,
}

impl<W: Width> Roll for Final<'_, W> {
    #[inline(always)]
    fn state(&self, id: u32) -> &[u64] {
        nth(self.width, self.states, id as usize)
    }

    #[inline(always)]
    fn enrol(&mut self, _: usize, state: &[u64], _: Vacancy) -> u32 {
        nth_mut(self.width, self.states, self.len).copy_from_slice(state);
        self.len += 1;
        self.len as u32 - 1
    }
}

/// Appends the new ones among `list` to the first `len` of `states`, and returns how many there are then.
fn mark_all(bitmap: &mut [u64], list: &[u64], states: &mut [u64], mut len: usize) -> usize {
    if bitmap.len() > CACHED_WORDS {
        list.iter().for_each(|&state| prefetch(bitmap, (state >> 6) as usize));
    }
    for &state in list {
        let (word, bit) = (&mut bitmap[(state >> 6) as usize], 1 << (state & 63));
        states[len] = state;
        len += usize::from(*word & bit == 0);
        *word |= bit;
    }
    len
}
