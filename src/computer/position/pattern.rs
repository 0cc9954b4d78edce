//! What a mark on a free square would make along one lane.

/// The fullest windows that a mark would be part of. A stronger pattern is greater.
///
/// A two, three or four is *open* if its windows have one more free square between them than each
/// lacks, and *wide* if two more. Those are the two values after [`TWO`], [`THREE`] and [`FOUR`].
pub type Pattern = u8;

/// The other side has a mark in every window.
pub const DEAD: Pattern = 0;
/// Less than a two. The next two values are for windows that already hold one mark, or more.
const START: Pattern = 1;
const TWO: Pattern = 4;
pub const THREE: Pattern = 7;
pub const OPEN_THREE: Pattern = THREE + 1;
pub const FOUR: Pattern = 10;
pub const OPEN_FOUR: Pattern = FOUR + 1;
pub const LINE: Pattern = 13;

/// The pattern of a mark in the middle of `2 * line - 1` squares, which are given as bits.
pub fn classify(line: usize, own: u64, blocked: u64) -> Pattern {
    let own = own | 1 << (line - 1);
    // The fewest marks that a window lacks, and the free squares of all windows that lack so few.
    let mut lacks = u32::MAX;
    let mut gaps = 0;
    for start in 0..line {
        let window: u64 = ((1 << line) - 1) << start;
        let free = window & !own;
        if window & blocked != 0 || free.count_ones() > lacks {
            continue;
        }
        gaps = if free.count_ones() == lacks { gaps | free } else { free };
        lacks = free.count_ones();
    }
    let spare = gaps.count_ones().saturating_sub(lacks).min(2) as u8;
    match lacks {
        0 => LINE,
        1 => FOUR + spare,
        2 => THREE + spare,
        3 => TWO + spare,
        u32::MAX => DEAD,
        _ => START + (line as u32 - 1 - lacks).min(2) as u8,
    }
}

/// A square's [`Pattern`] in each of the four directions, packed in four bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Patterns(pub u16);

impl Patterns {
    pub fn unpack(self) -> [Pattern; 4] {
        [0, 4, 8, 12].map(|shift| (self.0 >> shift) as Pattern & 0xf)
    }

    pub fn with(self, direction: usize, pattern: Pattern) -> Self {
        let shift = 4 * direction;
        Self(self.0 & !(0xf << shift) | u16::from(pattern) << shift)
    }
}
