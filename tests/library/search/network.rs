//! A graph that is written out, as a problem.

use puzzle::search::{Cost, Fault, Move, Path, Problem, Question, Successors, Wide};

/// The start is vertex 0. A state has the vertex in its last word.
#[derive(Debug, Clone)]
pub struct Network<C = u64> {
    pub words: usize,
    pub edges: Vec<Vec<(usize, C)>>,
    pub goals: Vec<bool>,
    pub estimates: Vec<C>,
    pub faults: Vec<(usize, Question)>,
}

impl<C: Cost> Network<C> {
    /// From edges written as (from, to, cost).
    pub fn new(vertices: usize, edges: &[(usize, usize, C)], goals: &[usize]) -> Self {
        let out_of = |vertex| edges.iter().filter(|edge| edge.0 == vertex).map(|edge| (edge.1, edge.2)).collect();
        Network {
            words: 1,
            edges: (0..vertices).map(out_of).collect(),
            goals: (0..vertices).map(|vertex| goals.contains(&vertex)).collect(),
            estimates: vec![C::ZERO; vertices],
            faults: Vec::new(),
        }
    }

    fn state(&self, vertex: usize) -> Vec<u64> {
        [vec![0; self.words - 1], vec![vertex as u64]].concat()
    }

    fn ask(&self, state: &[u64], question: Question) -> Result<usize, Fault> {
        if self.faults.contains(&(vertex(state), question)) { Err(Fault) } else { Ok(vertex(state)) }
    }

    /// Asserts that the path leads from the start along edges, and costs what it says.
    pub fn replay(&self, path: &Path) {
        assert_eq!(path.state(0), self.state(0));
        let mut total = C::ZERO;
        for (step, by) in path.moves().iter().enumerate() {
            let (to, cost) = self.edges[vertex(path.state(step))][by.0 as usize];
            assert_eq!(path.state(step + 1), self.state(to));
            total = total.plus(cost).unwrap();
        }
        assert_eq!(path.cost(), total.amount());
    }
}

pub fn vertex(state: &[u64]) -> usize {
    state[state.len() - 1] as usize
}

impl Network {
    /// With loops, parallel edges and, unless all costs are equal, edges that cost nothing.
    pub fn random(random: &mut fastrand::Rng) -> Network {
        let (vertices, costs) = (random.usize(1..=8), random.choice([1..=1, 3..=3, 0..=2, 0..=9, 0..=9]).unwrap());
        let edges: Vec<_> = (0..random.usize(..=3 * vertices))
            .map(|_| (random.usize(..vertices), random.usize(..vertices), random.u64(costs.clone())))
            .collect();
        let goals: Vec<_> =
            (0..random.usize(..=3)).map(|_| random.usize(..vertices).max(random.usize(..vertices))).collect();
        Network { words: random.choice([1, 2, 3, 5]).unwrap(), ..Network::new(vertices, &edges, &goals) }
    }
}

impl<C: Cost> Problem for Network<C> {
    type Cost = C;
    type Width = Wide;

    fn width(&self) -> Wide {
        Wide(self.words)
    }

    fn state_bits(&self) -> usize {
        64 * (self.words - 1) + self.edges.len().ilog2() as usize + 1
    }

    fn start(&self) -> Vec<u64> {
        self.state(0)
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<C>) -> Result<(), Fault> {
        for (place, &(to, cost)) in self.edges[self.ask(state, Question::Moves)?].iter().enumerate() {
            out.push(Move(place as u32), cost, &self.state(to));
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(self.goals[self.ask(state, Question::Goal)?])
    }

    fn estimate(&mut self, state: &[u64]) -> Result<C, Fault> {
        Ok(self.estimates[self.ask(state, Question::Estimate)?])
    }

    fn uniform_cost(&self) -> Option<C> {
        let mut costs = self.edges.iter().flatten().map(|edge| edge.1);
        costs.next().filter(|&first| costs.all(|cost| cost == first))
    }
}
