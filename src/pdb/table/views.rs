//! The tables of a partition or a catalogue, arranged for one goal.
//!
//! A *view* is one sum: a partition, or its mirror image. Each different pattern has one
//! [`PatternLookup`], so views that have a pattern in common read its table only once.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Encoding, PatternLookup, Table, TableId};
use crate::pdb::pattern::{CellSet, Place, Placement, cell_by_home, covers, members};
use crate::puzzle::{Symmetry, parity};
use crate::{Board, Error, Partition, Result};

const MAX_VIEWS: usize = 4096;
const MAX_LOOKUPS: usize = 1024;

/// The switches that change which tables a partition needs, and how they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableKind {
    pub encoding: Encoding,
    pub mirror: bool,
}

impl Default for TableKind {
    fn default() -> Self {
        Self { encoding: Encoding::ZeroAware, mirror: true }
    }
}

struct View {
    mirrored: bool,
    lookups: Vec<usize>,
}

/// The views and patterns of a partition, before any table is opened.
pub struct TableLayout {
    goal: Board,
    encoding: Encoding,
    views: Vec<View>,
    /// Each pattern's goal cells, and whether it stands for a tile that the partition left out.
    patterns: Vec<(CellSet, bool)>,
}

impl TableLayout {
    /// For each of `ids`, the patterns of `partition` that read it. A turn of the board can make
    /// one table serve several.
    pub fn patterns_served(
        goal: &Board,
        partition: &Partition,
        kind: TableKind,
        ids: &[TableId],
    ) -> Result<Vec<Partition>> {
        let mut served = vec![Vec::new(); ids.len()];
        for pattern in partition.resolve(goal)?.concat() {
            let alone = Partition::listed(vec![vec![pattern.clone()]]);
            let own = Self::new(goal, &alone, TableKind { mirror: false, ..kind })?.stored();
            let patterns = ids.iter().position(|id| own.contains(id)).map(|at| &mut served[at]);
            patterns
                .filter(|it| !it.contains(&pattern))
                .into_iter()
                .for_each(|it| it.push(pattern.clone()));
        }
        let listed =
            |patterns: Vec<_>| Partition::listed(patterns.into_iter().map(|it| vec![it]).collect());
        Ok(served.into_iter().map(listed).collect())
    }

    pub fn new(goal: &Board, partition: &Partition, kind: TableKind) -> Result<Self> {
        let (shape, home) = (goal.shape(), goal.cells_by_tile());
        let lists = partition.resolve(goal)?;
        let mut layout =
            Self { goal: goal.clone(), encoding: kind.encoding, views: vec![], patterns: vec![] };
        let mirrors = Vec::from_iter(Symmetry::fixing(shape, goal.blank()));
        for patterns in lists {
            let image = |turn: Symmetry| -> Vec<CellSet> {
                let cell = |&tile: &u32| 1 << turn.cell(shape, home[tile as usize]);
                patterns.iter().map(|tiles| tiles.iter().map(cell).sum()).collect()
            };
            let plain = image(mirrors[0]);
            layout.add_view(&plain, false);
            let differs = |image: &Vec<CellSet>| image.iter().any(|cells| !plain.contains(cells));
            if kind.mirror
                && let Some(mirrored) = mirrors.iter().map(|&turn| image(turn)).find(differs)
            {
                layout.add_view(&mirrored, true);
            }
            if layout.views.len() > MAX_VIEWS || layout.patterns.len() > MAX_LOOKUPS {
                return Err(Error::input(format!(
                    "a catalogue has at most {MAX_VIEWS} partitions and {MAX_LOOKUPS} different \
                     patterns, mirror images and left-out tiles included"
                )));
            }
        }
        Ok(layout)
    }

    /// Tiles that the patterns leave out become patterns of one. Every view then changes by 1 with
    /// every move, and has the parity of the true distance.
    fn add_view(&mut self, patterns: &[CellSet], mirrored: bool) {
        let tiles = covers::all_tiles(&self.goal);
        let left_out =
            members(tiles ^ patterns.iter().sum::<CellSet>()).map(|cell| (1 << cell, true));
        let mut lookups = Vec::new();
        for pattern in patterns.iter().map(|&cells| (cells, false)).chain(left_out) {
            let known = self.patterns.iter().position(|&other| other == pattern);
            lookups.push(known.unwrap_or(self.patterns.len()));
            self.patterns.extend(known.is_none().then_some(pattern));
        }
        if !self.views.iter().any(|view| view.lookups.iter().all(|lookup| lookups.contains(lookup)))
        {
            self.views.push(View { mirrored, lookups });
        }
    }

    fn placement(&self, cells: CellSet) -> (TableId, Placement) {
        let placement = Placement::new(self.goal.shape(), cells, self.goal.blank());
        (TableId { key: placement.key, encoding: self.encoding }, placement)
    }

    /// The different tables that belong in files, the largest first.
    pub fn stored(&self) -> Vec<TableId> {
        let listed = self.patterns.iter().filter(|(_, left_out)| !left_out);
        let mut ids: Vec<TableId> = listed.map(|&(cells, _)| self.placement(cells).0).collect();
        ids.sort_by_key(|&id| (std::cmp::Reverse(id.key.tiles()), id));
        ids.dedup();
        ids
    }

    /// Joins the layout to its tables. `get` is asked once for each.
    pub fn open(
        self,
        build_time: Option<Duration>,
        mut get: impl FnMut(TableId) -> Result<Arc<Table>>,
    ) -> Result<Tables> {
        let mut opened = BTreeMap::new();
        let mut lookups = Vec::new();
        let mut lookups_by_tile = vec![Vec::new(); self.goal.shape().cells()];
        for &(cells, _) in &self.patterns {
            let (id, placement) = self.placement(cells);
            let table = opened.get(&id).cloned().map_or_else(|| get(id), Ok)?;
            opened.insert(id, Arc::clone(&table));
            for home in members(cells) {
                lookups_by_tile[self.goal.tiles()[home] as usize].push(lookups.len());
            }
            lookups.push(PatternLookup { placement, table });
        }
        let tables = opened.into_values().collect();
        Ok(Tables(Arc::new(Opened { layout: self, lookups, lookups_by_tile, tables, build_time })))
    }
}

/// The open tables of one partition or catalogue, for one goal. Clones share them.
#[derive(Clone)]
pub struct Tables(Arc<Opened>);

struct Opened {
    layout: TableLayout,
    lookups: Vec<PatternLookup>,
    lookups_by_tile: Vec<Vec<usize>>,
    tables: Vec<Arc<Table>>,
    build_time: Option<Duration>,
}

/// One view's sum for a board, pattern by pattern.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ViewValue {
    pub mirrored: bool,
    /// Each pattern's tiles and distance.
    pub patterns: Vec<(Vec<u32>, u32)>,
}

impl Tables {
    /// The greatest of the tables' sums: a lower bound on the moves that `board` needs.
    ///
    /// It is an error if the board has another shape than the goal or cannot reach it, or if a
    /// table is damaged.
    pub fn estimate(&self, board: &Board) -> Result<u64> {
        Ok(self.value(&self.places(board)?).into())
    }

    /// Whether `other` is a clone of these tables.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.0.layout.goal
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.0.layout.encoding
    }

    pub(crate) fn lookups(&self) -> &[PatternLookup] {
        &self.0.lookups
    }

    /// The patterns of each view.
    pub(crate) fn views(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.0.layout.views.iter().map(|view| &view.lookups[..])
    }

    /// The patterns of one view.
    pub(crate) fn view(&self, view: usize) -> &[usize] {
        &self.0.layout.views[view].lookups
    }

    /// The goal cells of each pattern of one view.
    pub(crate) fn cells(&self, view: usize) -> impl Iterator<Item = CellSet> {
        self.view(view).iter().map(|&lookup| self.0.layout.patterns[lookup].0)
    }

    /// As [`Tables::cells`], without the tiles that the partition left out.
    pub(crate) fn listed_cells(&self, view: usize) -> impl Iterator<Item = CellSet> {
        let patterns = self.view(view).iter().map(|&lookup| self.0.layout.patterns[lookup]);
        patterns.filter(|(_, left_out)| !left_out).map(|(cells, _)| cells)
    }

    pub(crate) fn is_mirrored(&self, view: usize) -> bool {
        self.0.layout.views[view].mirrored
    }

    /// Each different table.
    pub(crate) fn tables(&self) -> &[Arc<Table>] {
        &self.0.tables
    }

    /// As [`Table::confirm`], for each table.
    pub(crate) fn confirm(&self) -> Result<()> {
        self.tables().iter().try_for_each(|table| table.confirm())
    }

    /// The size of the tables' plain files.
    pub(crate) fn bytes(&self) -> u64 {
        self.tables().iter().map(|table| table.header().file_bytes() as u64).sum()
    }

    /// How long the missing tables took to build, if any were missing.
    pub(crate) fn build_time(&self) -> Option<Duration> {
        self.0.build_time
    }

    /// The number of places that describe a board.
    pub(crate) fn width(&self) -> usize {
        self.lookups().len()
    }

    /// Fills the first [`Tables::width`] places for `board`.
    pub(crate) fn start(&self, board: &Board, places: &mut [Place]) -> Result<()> {
        board.check_shape(self.goal())?;
        // Large patterns have no entries for unsolvable boards.
        if !parity::is_solvable(board, self.goal()) {
            return Err(Error::input("an unsolvable board has no estimate"));
        }
        PatternLookup::start_all(
            self.lookups(),
            &cell_by_home(self.goal(), board),
            board.blank(),
            places,
        )
    }

    pub(crate) fn places(&self, board: &Board) -> Result<Vec<Place>> {
        let mut places = vec![Place::default(); self.width()];
        self.start(board, &mut places).map(|()| places)
    }

    /// Updates `places` for `tile` sliding from one cell into the blank's.
    pub(crate) fn slide(
        &self,
        places: &mut [Place],
        tile: u32,
        from: usize,
        to: usize,
    ) -> Result<()> {
        for &lookup in &self.0.lookups_by_tile[tile as usize] {
            places[lookup] = self.0.lookups[lookup].slide(places[lookup], from, to)?;
        }
        Ok(())
    }

    /// One view's sum.
    pub(crate) fn sum(&self, view: usize, places: &[Place]) -> u32 {
        self.view(view).iter().map(|&lookup| u32::from(places[lookup].value)).sum()
    }

    /// The greatest sum.
    pub(crate) fn value(&self, places: &[Place]) -> u32 {
        (0..self.views().len()).map(|view| self.sum(view, places)).max().unwrap_or(0)
    }

    pub(crate) fn explain(&self, board: &Board) -> Result<Vec<ViewValue>> {
        let (places, layout) = (self.places(board)?, &self.0.layout);
        let pattern = |&lookup: &usize| {
            let homes = members(layout.patterns[lookup].0);
            (homes.map(|home| layout.goal.tiles()[home]).collect(), places[lookup].value.into())
        };
        let view = |view: &View| ViewValue {
            mirrored: view.mirrored,
            patterns: view.lookups.iter().map(pattern).collect(),
        };
        Ok(layout.views.iter().map(view).collect())
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.tables().iter().map(|table| table.header().id.file_name()))
            .finish()
    }
}
