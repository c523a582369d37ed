//! Sets of cells as bit masks.

use crate::{Board, Shape};

/// Bit `c` is set if cell `c` is in the set.
pub type CellSet = u64;

/// The cells of a set, in rising order.
pub fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// The set of these cells.
pub fn set_of(cells: impl Iterator<Item = impl Into<usize>>) -> CellSet {
    cells.fold(0, |set, cell| set | 1 << cell.into())
}

/// For each cell of `goal`, the cell where its tile stands on `board`.
pub fn cell_by_home(goal: &Board, board: &Board) -> Vec<u8> {
    goal.homes(board).into_iter().map(|cell| cell as u8).collect()
}

/// The number of cells of `set` that come before `cell`.
#[inline(always)]
pub fn slot(set: CellSet, cell: u32) -> usize {
    (set & 1_u64.wrapping_shl(cell).wrapping_sub(1)).count_ones() as usize
}

/// Slides of tiles, as the cells of those that go up, left, right and down.
#[derive(Clone, Copy, Default)]
pub struct Slides([CellSet; 4]);

impl Slides {
    /// Drops the slides from the cell `from`, and adds `slides`.
    #[inline(always)]
    pub fn replace(&mut self, from: usize, slides: Self) {
        self.0 = std::array::from_fn(|way| self.0[way] & !(1 << from) | slides.0[way]);
    }

    /// Takes one out, of those in `preferred` if there is any. Gives its way and its tile's cell.
    #[inline(always)]
    pub fn take(&mut self, preferred: Self) -> Option<(usize, usize)> {
        let both: [CellSet; 4] = std::array::from_fn(|way| self.0[way] & preferred.0[way]);
        let others = if both == [0; 4] { CellSet::MAX } else { 0 };
        let sets: [CellSet; 4] = std::array::from_fn(|way| both[way] | self.0[way] & others);
        let ways = (0..4).fold(0_u32, |ways, way| ways | u32::from(sets[way] != 0) << way);
        let way = ways.checked_ilog2()? as usize % 4;
        let cell = sets[way].checked_ilog2()?;
        self.0[way] ^= 1 << cell;
        Some((way, cell as usize))
    }
}

/// Set operations on a board of at most 64 cells.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    columns: usize,
    all: CellSet,
    first_column: CellSet,
    dark: CellSet,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let select = |wanted: fn((usize, usize)) -> bool| {
            set_of((0..shape.cells()).filter(|&cell| wanted(shape.locate(cell))))
        };
        Self {
            columns: shape.columns(),
            all: select(|_| true),
            first_column: select(|(_, column)| column == 0),
            dark: select(|(row, column)| (row + column) % 2 == 1),
        }
    }

    /// The cells one step from any cell of `set`.
    pub fn beside(self, set: CellSet) -> CellSet {
        let sideways = (set << 1 & !self.first_column) | (set & !self.first_column) >> 1;
        (sideways | set << self.columns | set >> self.columns) & self.all
    }

    /// The free cells that the blank can reach from `blank` without moving a tile of `occupied`.
    pub fn region(self, occupied: CellSet, blank: usize) -> CellSet {
        let (mut region, mut grown) = (0, 1 << blank);
        while grown != region {
            region = grown;
            grown |= self.beside(region) & !occupied;
        }
        region
    }

    /// Every region of free cells, in the order of their first cells.
    pub fn regions(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut rest = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(rest).next()?);
            rest &= !region;
            Some(region)
        })
    }

    /// Each slide of a tile into `region`, as the cell that it leaves and the cell that it takes.
    pub fn slides(
        self,
        occupied: CellSet,
        region: CellSet,
    ) -> impl Iterator<Item = (usize, usize)> {
        members(self.beside(region) & occupied).flat_map(move |from| {
            members(self.beside(1 << from) & region).map(move |to| (from, to))
        })
    }

    /// The same slides, all at once.
    #[inline(always)]
    pub fn slides_into(self, occupied: CellSet, region: CellSet) -> Slides {
        let (columns, inner) = (self.columns, !self.first_column);
        let beside =
            [region << columns, region << 1 & inner, (region & inner) >> 1, region >> columns];
        Slides(beside.map(|cells| cells & occupied))
    }

    /// The slides from `cell` that lead towards `home`.
    #[inline(always)]
    pub fn slides_towards(self, cell: usize, home: usize) -> Slides {
        // A column is the distance back to the first, which spares a division.
        let column_of = |cell: usize| (self.first_column << (63 - cell)).leading_zeros() as usize;
        let (column, home_column) = (column_of(cell), column_of(home));
        let (row, home_row) = (cell - column, home - home_column);
        let ways = [home_row < row, home_column < column, home_column > column, home_row > row];
        Slides(ways.map(|is_towards| CellSet::from(is_towards) << cell))
    }

    /// The cell that a tile leaves and the cell that it takes, given what [`Slides::take`] gives.
    #[inline(always)]
    pub fn ends(self, (way, from): (usize, usize)) -> (usize, usize) {
        let columns = self.columns;
        (from, from + [0, columns - 1, columns + 1, 2 * columns][way % 4] - columns)
    }

    /// The parity of the tiles on dark squares of a checkerboard. Every slide flips it.
    pub fn colour(self, occupied: CellSet) -> usize {
        (occupied & self.dark).count_ones() as usize % 2
    }

    /// Every set of `size` cells, in rising order of their masks.
    pub fn sets(self, size: usize) -> impl Iterator<Item = CellSet> {
        let successor = |&set: &CellSet| {
            let carried = set.checked_add(1 << set.trailing_zeros())?;
            Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
        };
        std::iter::successors(Some((1 << size) - 1), successor)
            .take_while(move |&set| set <= self.all)
    }
}
