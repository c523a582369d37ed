//! The loops that turn a batch of nodes into their children.
//!
//! Each loop is short, so that the processor works on several vectors at once.

use super::lists::{Columns, Lists, Round, Rows};
use super::node::{BOARD, CompactNode, LINK, SLACKS, STATE, WITHIN_BOUND, WORDS};
use super::{Compact, LOOKUPS};
use crate::Result;
use crate::host::cpu;
use crate::search::tuned::batch::conflicts;
use crate::search::tuned::batch::lanes::{LANES, Lanes, on_best_lanes};
use crate::search::tuned::batch::word_list::{live, vectors};

/// The slides that make a vector of children.
struct Slides<L> {
    /// The cells that the tile leaves and takes.
    from: L,
    to: L,
    home: L,
}

impl Compact<'_> {
    /// Replaces the rows of `lists` by their children within the bound. Returns the goal, if it is
    /// one of them.
    #[inline(never)]
    pub fn expand_rows(&mut self, lists: &mut Lists) -> Result<Option<CompactNode>> {
        on_best_lanes!(self.engine.features, |proof: L| self.run::<L>(proof, lists))
    }

    #[inline(always)]
    fn run<L: Lanes>(&mut self, proof: L::Proof, lists: &mut Lists) -> Result<Option<CompactNode>> {
        let Lists { rows, children, round } = lists;
        list_children::<L>(proof, rows, children);
        self.generated += children.count as u64;
        for number in 0..self.views {
            self.slide_in_patterns::<L>(proof, children, round, number);
            self.find_entries::<L>(proof, round, children.count);
            // The table entries are still being fetched, so the work that does not need them is
            // done now.
            if number + 1 < self.views {
                self.prefetch_states(rows);
            } else {
                self.slide_on_board::<L>(proof, children);
            }
            let count = children.count;
            self.sift::<L>(proof, children, round);
            self.reader.check(count)?;
        }
        Ok(self.hand_over::<L>(proof, children, rows))
    }

    #[inline(always)]
    fn slides<L: Lanes>(&self, proof: L::Proof, words: &[L; WORDS]) -> Slides<L> {
        let to = words[STATE] >> 20 & 15;
        let from = to + words[LINK].select(L::new(proof, self.engine.wiring.strides));
        Slides { from, to, home: home_on(words, from) }
    }

    #[inline(always)]
    fn prefetch_states(&self, parents: &Rows) {
        let transitions = self.engine.automaton.transitions().words();
        for parent in parents.nodes() {
            let row = (parent.words[STATE] >> 2 & 0x3_fffc) as usize;
            cpu::prefetch(transitions.as_ptr().wrapping_add(row));
        }
    }

    /// Slides each child's tile in its pattern of round `number`.
    #[inline(always)]
    fn slide_in_patterns<L: Lanes>(
        &self,
        proof: L::Proof,
        children: &mut Columns,
        round: &mut Round,
        number: u32,
    ) {
        let (owners, maps) = (L::new(proof, self.owners), L::new(proof, self.maps));
        let one = L::new(proof, [1; LANES]);
        for at in vectors(children.count) {
            let words @ [a, b, c, d, ..] = children.get::<L>(proof, at);
            let Slides { from, to, home } = self.slides(proof, &words);
            // The second view goes first if it has no slack. That does not change between the
            // rounds, since a child whose second view then rises is pruned.
            let view = ((words[SLACKS] & 0x7f_0000) - 1) >> 31 ^ number;
            let lookup = view.select(owners) >> (home << 1) & 3;
            let (odd, upper) = (lookup << 31, lookup << 30);
            let place = upper.pick(odd.pick(d, c), odd.pick(b, a));

            let blank = nibble((lookup << 1 | from >> 3).select(maps), from);
            let taken = nibble((lookup << 1 | to >> 3).select(maps), to);
            let (from, to) = (one << blank, one << taken);
            let set = (place ^ from ^ to) & 0xffff;
            let before = place & (from - 1) | (set & (to - 1)) << 16;
            round.word_moves.set(at, self.index.word_move_by_tiles(place >> 23, before));
            self.blocks.prefetch(set);
            round.sets.set(at, set);
            round.lookups.set(at, lookup);
            round.orders.set(at, place >> 16);
            round.blanks.set(at, blank);
        }
    }

    /// Finds each new order and block, and starts to load their entry.
    #[inline(always)]
    fn find_entries<L: Lanes>(&mut self, proof: L::Proof, round: &mut Round, count: usize) {
        for at in vectors(count) {
            let word_move = self.index.word_move(round.word_moves.get::<L>(proof, at));
            round.word_moves.set(at, word_move);
        }
        for at in vectors(count) {
            let before = round.orders.get::<L>(proof, at);
            let order = self.index.order_after(round.word_moves.get(proof, at), before);
            round.orders.set(at, order);
            let block = self.blocks.block(round.sets.get(proof, at), round.blanks.get(proof, at));
            let entry: [L; 3] = [round.lookups.get(proof, at), block, order];
            self.reader.fetch_from_few(proof, at, count, entry);
        }
    }

    /// Gives the children what a round has read, and keeps those within the bound.
    #[inline(always)]
    fn sift<L: Lanes>(&self, proof: L::Proof, children: &mut Columns, round: &mut Round) {
        let (count, none, mut kept) = (children.count, L::new(proof, [0; LANES]), 0);
        for at in vectors(count) {
            let mut words = children.get::<L>(proof, at);
            let (lookup, order): (L, L) =
                (round.lookups.get(proof, at), round.orders.get(proof, at));

            let place = order << 16 | round.sets.get::<L>(proof, at);
            let chosen = L::new(proof, [1 << 31; LANES]) >> (lookup & 3);
            for (number, word) in (0..).zip(&mut words[..LOOKUPS]) {
                *word = (chosen << number).pick(place, *word);
            }

            // The value less one and the value plus one differ in bit 1, which is the one stored.
            let stored = self.reader.read::<L>(proof, at) >> (order & 7);
            let value = words[SLACKS] >> (lookup & 3);
            let rise = (stored ^ value) & 1;
            let change = rise ^ value >> LOOKUPS as u32 & 1 | 1 << LOOKUPS;
            let charge = lookup.select(L::new(proof, self.charges)) & (none - rise);
            words[SLACKS] = (words[SLACKS] ^ change << (lookup & 3)) - charge;
            let spared = (words[SLACKS] & WITHIN_BOUND ^ WITHIN_BOUND).zeros();
            children.put(&mut kept, &words, live(at, count) & spared);
        }
        children.count = kept;
    }

    /// Makes each slide on the board, in the automaton and in linear conflicts.
    #[inline(always)]
    fn slide_on_board<L: Lanes>(&self, proof: L::Proof, children: &mut Columns) {
        let (wiring, transitions) = (&*self.engine.wiring, self.engine.automaton.transitions());
        let none = L::new(proof, [0; LANES]);
        for at in vectors(children.count) {
            let words @ [.., low, high, state, slacks, link] = children.get::<L>(proof, at);
            let Slides { from, to, home } = self.slides(proof, &words);
            let (edge, columns) = (to << 2 | link & 3, &mut children.words);
            let next = (state >> 2 & 0x3_fffc | link & 3).gather(transitions.words());
            let line = wiring.line(home, edge);
            let rise = conflicts::rises(
                proof,
                wiring,
                [edge, home],
                line,
                #[inline(always)]
                |cell| home_on(&words, cell),
            );
            columns[SLACKS].set(at, slacks - (rise << 24));
            columns[STATE].set(at, ((state & 0xff00_0000) + (1 << 24)) | (from << 20) | next);

            let (left, taken) = (home << (from << 2 & 31), home << (to << 2 & 31));
            let in_high = (from << 28).pick(left, none) ^ (to << 28).pick(taken, none);
            columns[BOARD].set(at, low ^ left ^ taken ^ in_high);
            columns[BOARD + 1].set(at, high ^ in_high);
        }
    }

    /// Turns the children into rows. Returns the goal, if it is one of them.
    #[inline(always)]
    fn hand_over<L: Lanes>(
        &self,
        proof: L::Proof,
        children: &mut Columns,
        rows: &mut Rows,
    ) -> Option<CompactNode> {
        let mut goal = None;
        for (at, square) in vectors(children.count).zip(&mut rows.squares) {
            let [a, b, c, d, low, high, state, slacks, link] = children.get::<L>(proof, at);
            let turned = L::transpose([a, b, c, d, low, high, state, slacks]);
            for (row, words) in square.iter_mut().zip(turned) {
                *row = words.words();
            }
            rows.links.set(at, link);
            let reach = (state >> 24) + (slacks >> 7 & 254);
            let goals = live(at, children.count) & (reach ^ u32::from(self.bound)).zeros();
            goal = goals.checked_ilog2().map(|lane| at + lane as usize).or(goal);
        }
        rows.count = children.count;
        rows.nodes().nth(goal?)
    }
}

/// Copies each parent once for each move that the automaton allows.
#[inline(always)]
fn list_children<L: Lanes>(proof: L::Proof, parents: &mut Rows, children: &mut Columns) {
    let mut count = 0;
    for (at, &[a, b, c, d, e, f, g, h]) in vectors(parents.count).zip(&parents.squares) {
        let row = |words| L::new(proof, words);
        let [a, b, c, d, low, high, state, slacks] =
            L::transpose([row(a), row(b), row(c), row(d), row(e), row(f), row(g), row(h)]);
        let (mark, live) = (parents.links.get::<L>(proof, at) & !3, live(at, parents.count));
        for step in 0..4 {
            let allowed = live & (state << (31 - step)).signs();
            children.put(&mut count, &[a, b, c, d, low, high, state, slacks, mark | step], allowed);
        }
    }
    children.count = count;
}

/// The home of the tile on a cell.
#[inline(always)]
fn home_on<L: Lanes>(words: &[L; WORDS], cell: L) -> L {
    nibble((cell << 28).pick(words[BOARD + 1], words[BOARD]), cell)
}

/// The nibble that the lowest three bits of `number` name.
#[inline(always)]
fn nibble<L: Lanes>(word: L, number: L) -> L {
    word >> (number << 2 & 31) & 15
}
