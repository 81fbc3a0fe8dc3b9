//! Finds the new states of several lists on all threads, so that one thread need only copy them out in order.

use super::bucket::Bucket;
use super::index::{Index, Roll, Vacancy};
use super::part::{Part, RUN, Run};
use super::remainders::Remainders;
use super::words::{nth, nth_mut};
use crate::limits::Limit;
use crate::search::Width;
use crate::search::run::Crew;

/// How many newcomers ahead a bucket is fetched.
const AHEAD: usize = 16;

/// The states that have been entered in a table, and have yet to be numbered.
#[derive(Default)]
pub struct Claims {
    by_part: Vec<Claim>,
    /// How many lists have been handed over.
    lists_done: usize,
    /// For one list: which of its states are new, and the ids that they get.
    is_new: Vec<u64>,
    ids: Vec<u32>,
}

/// Aligned so that no two threads write to one line of the cache.
#[repr(align(128))]
struct Claim {
    newcomers: Newcomers,
    run: Box<Run>,
}

#[derive(Default)]
struct Newcomers {
    /// In their lists.
    places: Vec<u32>,
    /// For each list, how many there are up to and including its own.
    ends: Vec<usize>,
    /// These two are for an index only.
    vacancies: Vec<Vacancy>,
    states: Vec<u64>,
}

/// The ids past the known states stand, for the time being, for the newcomers of one part.
struct Provisional<'a, W> {
    width: W,
    known: &'a [u64],
    count: usize,
    newcomers: &'a mut Newcomers,
    first_place: usize,
}

impl Claims {
    pub fn are_pending(&self) -> bool {
        self.by_part.first().is_some_and(|claim| self.lists_done < claim.newcomers.ends.len())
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
        let add_all = |part: &mut Part<Bucket>, first_place, states: &[u64], Claim { newcomers, run }: &mut Claim| {
            part.add_all(width, states, &mut Provisional { width, known, count, newcomers, first_place }, run);
        };
        self.stake(index.parts(crew.size()), width.words(), lists, crew, add_all)
    }

    pub fn stake_in_remainders(&mut self, set: &mut Remainders, lists: &[&[u64]], crew: &Crew) -> Result<(), Limit> {
        self.stake(set.parts(crew.size()), 1, lists, crew, |part, first_place, states, Claim { newcomers, run }| {
            let mut found = [0; RUN];
            let len = part.add_all(states, run, 0, |len, place, is_new| {
                found[len % RUN] = (first_place + place) as u32;
                len + usize::from(is_new)
            });
            newcomers.places.extend_from_slice(&found[..len]);
        })
    }

    /// Appends the new states of the next `list` to the first `len` of `states`, and returns how many there are then.
    pub fn hand_over(
        &mut self,
        width: impl Width,
        list: &[u64],
        states: &mut [u64],
        mut len: usize,
        index: Option<&mut Index>,
    ) -> usize {
        let number = self.lists_done;
        self.lists_done += 1;
        let claims = self.by_part.iter().map(|claim| &claim.newcomers).filter(|claim| number < claim.ends.len());
        let own = |claim: &Newcomers| number.checked_sub(1).map_or(0, |before| claim.ends[before])..claim.ends[number];
        self.is_new.clear();
        self.is_new.resize((list.len() / width.words()).div_ceil(64), 0);
        for &place in claims.clone().flat_map(|claim| &claim.places[own(claim)]) {
            self.is_new[place as usize / 64] |= 1 << (place % 64);
        }
        self.ids.resize(self.ids.len().max(64 * self.is_new.len()), 0);
        for (first, &word) in (0..).step_by(64).zip(&self.is_new) {
            let mut bits = word;
            while bits != 0 {
                let place = first + bits.trailing_zeros() as usize;
                nth_mut(width, states, len).copy_from_slice(nth(width, list, place));
                (self.ids[place], len, bits) = (len as u32, len + 1, bits & (bits - 1));
            }
        }
        let Some(index) = index else { return len };
        for claim in claims {
            for newcomer in own(claim) {
                claim.vacancies.get(newcomer + AHEAD).into_iter().for_each(|&later| index.prefetch_vacancy(later));
                index.fill(claim.vacancies[newcomer], self.ids[claim.places[newcomer] as usize]);
            }
        }
        len
    }

    /// `add_all` gets at most [`RUN`] states of a list at a time, with the place of the first.
    #[inline(always)]
    fn stake<P: Send>(
        &mut self,
        parts: impl Iterator<Item = P> + Send,
        words: usize,
        lists: &[&[u64]],
        crew: &Crew,
        add_all: impl Fn(&mut P, usize, &[u64], &mut Claim) + Sync,
    ) -> Result<(), Limit> {
        self.lists_done = 0;
        self.by_part.resize_with(crew.size(), || Claim { newcomers: Newcomers::default(), run: Run::new() });
        self.by_part.iter_mut().for_each(|claim| claim.newcomers.clear());
        crew.deal(parts.zip(&mut self.by_part), |(mut part, claim)| {
            for list in lists {
                for (number, states) in list.chunks(RUN * words).enumerate() {
                    add_all(&mut part, number * RUN, states, claim);
                }
                claim.newcomers.ends.push(claim.newcomers.places.len());
            }
            Ok(())
        })
    }
}

impl Newcomers {
    fn clear(&mut self) {
        self.places.clear();
        self.ends.clear();
        self.vacancies.clear();
        self.states.clear();
    }
}

impl<W: Width> Roll for Provisional<'_, W> {
    #[inline(always)]
    fn state(&self, id: u32) -> &[u64] {
        let (id, newcomers) = (id as usize, &self.newcomers.states[..]);
        let (states, index) = std::hint::select_unpredictable(
            id < self.count,
            (self.known, id),
            (newcomers, id.wrapping_sub(self.count)),
        );
        nth(self.width, states, index)
    }

    #[inline(always)]
    fn enrol(&mut self, place: usize, state: &[u64], vacancy: Vacancy) -> u32 {
        let newcomers = &mut *self.newcomers;
        newcomers.places.push((self.first_place + place) as u32);
        newcomers.vacancies.push(vacancy);
        newcomers.states.extend_from_slice(state);
        (self.count + newcomers.places.len() - 1) as u32
    }
}
