//! Finds the new states of several lists on all threads, so that one thread need only copy them out in order.
//!
//! The places of the lists are numbered through, and each list begins at a multiple of 64.

use super::bucket::Bucket;
use super::index::{Index, Roll, Vacancy};
use super::part::{Part, RUN, Run};
use super::remainders::Remainders;
use super::words::{nth, nth_mut};
use crate::limits::Limit;
use crate::search::Width;
use crate::search::run::Crew;

/// The states that have been entered in a table, and have yet to be copied out.
#[derive(Default)]
pub struct Claims {
    by_part: Vec<Claim>,
    /// A bit for each place. The first `handed_over` words are done with.
    is_new: Vec<u64>,
    handed_over: usize,
}

/// Aligned so that no two threads write to one line of the cache.
#[repr(align(128))]
struct Claim {
    is_new: Vec<u64>,
    run: Box<Run>,
    /// These two are for an index only.
    newcomers: Vec<Newcomer>,
    states: Vec<u64>,
}

struct Newcomer {
    place: usize,
    vacancy: Vacancy,
}

/// The ids past the known states stand, for the time being, for the newcomers of one part.
struct Provisional<'a, W> {
    width: W,
    known: &'a [u64],
    count: usize,
    first_place: usize,
    is_new: &'a mut [u64],
    newcomers: &'a mut Vec<Newcomer>,
    states: &'a mut Vec<u64>,
}

impl Claims {
    pub fn are_pending(&self) -> bool {
        self.handed_over < self.is_new.len()
    }

    pub fn stake_in_index(
        &mut self,
        width: impl Width,
        index: &mut Index,
        known: &[u64],
        lists: &[&[u64]],
        crew: &Crew,
    ) -> Result<(), Limit> {
        let count = known.len() / width.words();
        let add_all = |part: &mut Part<Bucket>, first_place, list: &[u64], claim: &mut Claim| {
            let Claim { is_new, run, newcomers, states } = claim;
            let mut roll = Provisional { width, known, count, first_place, is_new, newcomers, states };
            part.add_all(width, list, &mut roll, run);
        };
        self.stake(index.parts(crew.size()), width.words(), lists, crew, add_all)?;

        // Now that the order of all is known, each thread gives its own their lasting ids.
        let first_id = |id: &mut u32, bits: &u64| Some(std::mem::replace(id, *id + bits.count_ones()));
        let (is_new, first_ids) = (&self.is_new, Vec::from_iter(self.is_new.iter().scan(count as u32, first_id)));
        crew.deal(index.parts(crew.size()).zip(&self.by_part), |(mut part, claim)| {
            for &Newcomer { place, vacancy } in &claim.newcomers {
                let earlier = is_new[place / 64] & !(u64::MAX << (place % 64));
                part.fill(vacancy, first_ids[place / 64] + earlier.count_ones());
            }
            Ok(())
        })
    }

    pub fn stake_in_remainders(&mut self, set: &mut Remainders, lists: &[&[u64]], crew: &Crew) -> Result<(), Limit> {
        self.stake(set.parts(crew.size()), 1, lists, crew, |part, first_place, list, claim| {
            let bits = &mut claim.is_new[first_place / 64..];
            part.add_all(list, &mut claim.run, (), move |(), place, is_new| {
                bits[place / 64] |= u64::from(is_new) << (place % 64);
            });
        })
    }

    /// Appends the new states of the next `list` to the first `len` of `states`, and returns how many there are then.
    pub fn hand_over(&mut self, width: impl Width, list: &[u64], states: &mut [u64], mut len: usize) -> usize {
        for (stretch, &word) in list.chunks(64 * width.words()).zip(&self.is_new[self.handed_over..]) {
            let mut bits = word;
            while bits != 0 {
                nth_mut(width, states, len).copy_from_slice(nth(width, stretch, bits.trailing_zeros() as usize));
                (len, bits) = (len + 1, bits & (bits - 1));
            }
            self.handed_over += 1;
        }
        len
    }

    /// `add_all` gets at most [`RUN`] states of a list at a time, with the place of the first.
    #[inline(always)]
    fn stake<P: Send>(
        &mut self,
        parts: impl ExactSizeIterator<Item = P> + Send,
        words: usize,
        lists: &[&[u64]],
        crew: &Crew,
        add_all: impl Fn(&mut P, usize, &[u64], &mut Claim) + Sync,
    ) -> Result<(), Limit> {
        self.by_part.resize_with(parts.len(), Claim::new);
        crew.deal(parts.zip(&mut self.by_part), |(mut part, claim)| {
            claim.clear();
            for states in lists.iter().flat_map(|list| list.chunks(RUN * words)) {
                let first_word = claim.is_new.len();
                claim.is_new.resize(first_word + states.len().div_ceil(64 * words), 0);
                add_all(&mut part, 64 * first_word, states, claim);
            }
            Ok(())
        })?;
        self.is_new.clone_from(&self.by_part[0].is_new);
        for claim in &self.by_part[1..] {
            self.is_new.iter_mut().zip(&claim.is_new).for_each(|(all, own)| *all |= own);
        }
        self.handed_over = 0;
        Ok(())
    }
}

impl Claim {
    fn new() -> Claim {
        Claim { is_new: Vec::new(), run: Run::new(), newcomers: Vec::new(), states: Vec::new() }
    }

    fn clear(&mut self) {
        self.is_new.clear();
        self.newcomers.clear();
        self.states.clear();
    }
}

impl<W: Width> Roll for Provisional<'_, W> {
    #[inline(always)]
    fn state(&self, id: u32) -> &[u64] {
        let id = id as usize;
        let (known, newcomer) = ((self.known, id), (&self.states[..], id.wrapping_sub(self.count)));
        let (states, index) = std::hint::select_unpredictable(id < self.count, known, newcomer);
        nth(self.width, states, index)
    }

    #[inline(always)]
    fn enrol(&mut self, place: usize, state: &[u64], vacancy: Vacancy) -> u32 {
        let place = self.first_place + place;
        self.is_new[place / 64] |= 1 << (place % 64);
        self.newcomers.push(Newcomer { place, vacancy });
        self.states.extend_from_slice(state);
        (self.count + self.newcomers.len() - 1) as u32
    }
}
