//! Remembers labels, since a comparison by `moves` needs that of every edge and working one out is slow.

use super::space::NameId;
use crate::search::Move;
use rustc_hash::FxHashMap;

/// A move has the same label in all states that agree on the bits that were read to work it out.
#[derive(Default)]
pub struct KnownLabels {
    by_move: FxHashMap<Move, Vec<Reading>>,
    words_kept: usize,
    /// Saves an allocation for each look-up.
    key: Vec<u64>,
}

/// The labels of one move that were worked out from the same bits.
struct Reading {
    bits: Vec<u64>,
    names: FxHashMap<Box<[u64]>, NameId>,
}

/// These bound the time and memory that are lost on labels that never recur.
const MAX_READINGS: usize = 16;
const MAX_WORDS_KEPT: usize = 1 << 19;

impl KnownLabels {
    pub fn find(&mut self, state: &[u64], by: Move) -> Option<NameId> {
        self.by_move.get(&by)?.iter().find_map(|reading| {
            self.key.clear();
            self.key.extend(masked(state, &reading.bits));
            reading.names.get(&self.key[..]).copied()
        })
    }

    pub fn remember(&mut self, state: &[u64], by: Move, bits: Vec<u64>, name: NameId) {
        if self.words_kept >= MAX_WORDS_KEPT {
            return;
        }
        let (readings, key) = (self.by_move.entry(by).or_default(), masked(state, &bits).collect::<Box<[u64]>>());
        self.words_kept += key.len();
        match readings.iter().position(|reading| reading.bits == bits) {
            Some(position) => drop(readings[position].names.insert(key, name)),
            None if readings.len() < MAX_READINGS => {
                readings.push(Reading { bits, names: FxHashMap::from_iter([(key, name)]) });
            }
            None => {}
        }
    }
}

fn masked<'a>(state: &'a [u64], bits: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    state.iter().zip(bits).map(|(word, mask)| word & mask)
}
