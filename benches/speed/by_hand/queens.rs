//! N queens by backtracking, with a flag for each line that is attacked.

pub fn solutions(size: usize) -> usize {
    Attacked { rows: vec![false; size], rising: vec![false; 2 * size], falling: vec![false; 2 * size] }.complete(0)
}

struct Attacked {
    rows: Vec<bool>,
    rising: Vec<bool>,
    falling: Vec<bool>,
}

impl Attacked {
    /// The ways to fill the columns from `column` on.
    fn complete(&mut self, column: usize) -> usize {
        let size = self.rows.len();
        if column == size {
            return 1;
        }
        let mut ways = 0;
        for row in 0..size {
            let (rising, falling) = (row + column, size + row - column);
            if !(self.rows[row] || self.rising[rising] || self.falling[falling]) {
                (self.rows[row], self.rising[rising], self.falling[falling]) = (true, true, true);
                ways += self.complete(column + 1);
                (self.rows[row], self.rising[rising], self.falling[falling]) = (false, false, false);
            }
        }
        ways
    }
}
