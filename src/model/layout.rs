//! Where each cell's code lies in a packed state.

/// One variable, or one element of a state array. It stores a code: the position of its value in its base set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CellId(pub u32);

/// Cells lie in order of declaration, from the low bits of the first word up, and none straddles two words.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    fields: Vec<Field>,
    words_filled: u32,
    bits_in_last_word: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Field {
    pub word: u32,
    pub shift: u8,
    /// At most 63.
    pub bits: u8,
}

impl Layout {
    /// Adds a cell with `codes` possible codes.
    pub fn push(&mut self, codes: i64) -> CellId {
        let bits = (64 - (codes.max(1) - 1).leading_zeros()) as u8;
        if self.bits_in_last_word + bits > 64 {
            self.words_filled += 1;
            self.bits_in_last_word = 0;
        }
        self.fields.push(Field { word: self.words_filled, shift: self.bits_in_last_word % 64, bits });
        self.bits_in_last_word += bits;
        CellId(self.fields.len() as u32 - 1)
    }

    pub fn field(&self, cell: CellId) -> Field {
        self.fields[cell.0 as usize]
    }

    pub fn cells(&self) -> usize {
        self.fields.len()
    }

    pub fn words(&self) -> usize {
        self.words_filled as usize + 1
    }

    pub fn bits_needed(&self) -> usize {
        self.fields.iter().map(|field| usize::from(field.bits)).sum()
    }

    /// The bits from this one up are always zero.
    pub fn bits_spanned(&self) -> usize {
        64 * self.words_filled as usize + usize::from(self.bits_in_last_word)
    }
}

impl Field {
    /// The field's bits within its word.
    pub fn mask(self) -> u64 {
        ((1 << self.bits) - 1) << self.shift
    }

    pub fn is_byte(self) -> bool {
        self.bits == 8 && self.shift.is_multiple_of(8)
    }

    #[inline]
    pub fn read(self, state: &[u64]) -> i64 {
        ((state[self.word as usize] & self.mask()) >> self.shift) as i64
    }

    #[inline]
    pub fn write(self, state: &mut [u64], code: i64) {
        let word = &mut state[self.word as usize];
        *word = *word & !self.mask() | (code as u64) << self.shift;
    }
}
