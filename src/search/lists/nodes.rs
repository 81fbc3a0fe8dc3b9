//! Every state that was reached, and the ways to it that are worth remembering.

use crate::limits::{Limit, Limits};
use crate::search::path::Backwards;
use crate::search::table::{Block, prefetch};
use crate::search::{Cost, Fate, Path, Problem, StateId, StateTable, Stop, Successors, Width};

const NONE: u32 = u32::MAX;
const CLOSED: u32 = 1 << 31;

/// A way to a state. The first is the start's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NodeId(pub u32);

pub struct Nodes<W, C> {
    pub table: StateTable<W>,
    ways: Block<Way<C>>,
    merits: Merits,
    /// Without these each state has one node, of the same number.
    rivals: Option<Rivals>,
}

/// What can make one way to a state better than another.
#[derive(Clone, Copy)]
pub struct Merits {
    pub cheaper: bool,
    pub shorter: bool,
    /// Whether the better way simply takes the other's place. Otherwise both stay, as paths already lead through them.
    pub replaces: bool,
}

/// Sixteen bytes. The move is found again when a path is wanted.
#[derive(Clone, Copy)]
pub struct Way<C> {
    pub g: C,
    /// The parent's id above the depth, whose top bit is `CLOSED`. As one word, a way stays in two registers.
    links: u64,
}

// SAFETY: a cost may be all zeros, and the other fields are integers.
unsafe impl<C: Cost> bytemuck::Zeroable for Way<C> {}

/// Under a bound, a dear but short way and a cheap but long one may both be needed, so a state has a list of nodes.
#[derive(Default)]
struct Rivals {
    /// By state.
    newest: Vec<u32>,
    /// By node.
    members: Vec<Rival>,
}

struct Rival {
    state: StateId,
    older: u32,
}

impl<C: Cost> Way<C> {
    pub const START: Way<C> = Way { g: C::ZERO, links: (NONE as u64) << 32 };

    #[inline(always)]
    pub fn then(self, own: NodeId, cost: C) -> Way<C> {
        Way {
            g: self.g.saturating_plus(cost),
            links: u64::from(own.0) << 32 | u64::from((self.depth() + 1).min(!CLOSED)),
        }
    }

    #[inline(always)]
    pub fn depth(self) -> u32 {
        self.links as u32 & !CLOSED
    }

    #[inline(always)]
    pub fn is_closed(self) -> bool {
        self.links as u32 & CLOSED != 0
    }

    #[inline(always)]
    fn close(&mut self) {
        self.links |= u64::from(CLOSED);
    }

    #[inline(always)]
    pub fn parent(self) -> NodeId {
        NodeId((self.links >> 32) as u32)
    }

    #[inline(always)]
    fn is_as_good_as(self, other: Way<C>, merits: Merits) -> bool {
        (!merits.cheaper || self.g <= other.g) && (!merits.shorter || self.depth() <= other.depth())
    }

    fn fate_of_better(self) -> Fate {
        if self.is_closed() { Fate::Reopened } else { Fate::Improved }
    }
}

impl<W: Width, C: Cost> Nodes<W, C> {
    pub fn new(width: W, merits: Merits, limits: &Limits) -> Self {
        let rivals = (!merits.replaces).then(Rivals::default);
        Nodes { table: StateTable::new(width, limits), ways: Block::new(), merits, rivals }
    }

    #[inline(always)]
    pub fn way(&self, node: NodeId) -> Way<C> {
        self.ways[node.0 as usize]
    }

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &[u64] {
        self.table.state(self.rivals.as_ref().map_or(StateId(node.0), |rivals| rivals.members[node.0 as usize].state))
    }

    #[inline(always)]
    pub fn close(&mut self, node: NodeId) {
        self.ways[node.0 as usize].close();
    }

    #[inline(always)]
    pub fn prefetch(&self, node: NodeId, width: W) {
        prefetch(&self.ways, node.0 as usize);
        prefetch(self.table.states(), node.0 as usize * width.words());
    }

    /// Records `way` to `state`, unless one is known that is as good.
    #[inline(always)]
    pub fn reach(&mut self, state: &[u64], way: Way<C>, limits: &Limits) -> Result<Option<(NodeId, Fate)>, Limit> {
        let inserted = self.table.insert(state)?;
        if self.rivals.is_some() {
            return self.add_rival(inserted.id, way, limits);
        }
        let index = inserted.id.index();
        let fate = if inserted.is_new {
            self.ways.reach(index + 1, limits)?;
            Fate::Kept
        } else if self.ways[index].is_as_good_as(way, self.merits) {
            return Ok(None);
        } else {
            self.ways[index].fate_of_better()
        };
        self.ways[index] = way;
        Ok(Some((NodeId(inserted.id.0), fate)))
    }

    #[inline(never)]
    fn add_rival(&mut self, state: StateId, way: Way<C>, limits: &Limits) -> Result<Option<(NodeId, Fate)>, Limit> {
        let Rivals { newest, members } = self.rivals.get_or_insert_default();
        if state.index() == newest.len() {
            limits.make_room(newest, 1)?;
            newest.push(NONE);
        }
        let (mut fate, mut rival) = (Fate::Kept, newest[state.index()]);
        while rival != NONE {
            let other = &mut self.ways[rival as usize];
            if other.is_as_good_as(way, self.merits) {
                return Ok(None);
            }
            fate = other.fate_of_better();
            if way.is_as_good_as(*other, Merits { shorter: true, ..self.merits }) {
                other.close();
            }
            rival = members[rival as usize].older;
        }
        let node = u32::try_from(members.len()).ok().filter(|&node| node != NONE).ok_or(Limit::Memory)?;
        limits.make_room(members, 1)?;
        members.push(Rival { state, older: std::mem::replace(&mut newest[state.index()], node) });
        self.ways.reach(members.len(), limits)?;
        self.ways[node as usize] = way;
        Ok(Some((NodeId(node), fate)))
    }

    pub fn path_to<P: Problem<Cost = C>>(
        &self,
        problem: &mut P,
        mut node: NodeId,
        limits: &Limits,
    ) -> Result<Path, Stop> {
        let mut path = Backwards::from(self.state(node));
        let mut successors = Successors::new(problem.width().words());
        while self.way(node).depth() > 0 {
            let parent = self.way(node).parent();
            successors.clear();
            let expanded = problem.expand(self.state(parent), &mut successors).ok();
            // Of several moves between the two, the cheapest was taken if costs matter, and otherwise the first.
            let costs = successors.costs();
            let places = (0..successors.len()).filter(|&place| successors.state(place) == self.state(node));
            let place = places.min_by_key(|&place| self.merits.cheaper.then_some(costs[place]));
            let place = expanded.and(place).expect("a problem gives the same successors each time");
            path.make_room(self.state(parent).len(), limits)?;
            path.prepend(self.state(parent), successors.moves()[place], costs[place]);
            node = parent;
        }
        Ok(path.finish())
    }
}
