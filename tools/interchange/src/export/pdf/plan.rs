//! Which cards lie where on each sheet.
//!
//! Cards of one size make a block. Where it saves paper, blocks of several sizes lie one above
//! another, so that a straight cut parts them and each is then cut as a sheet of its own would be.

use super::grid::{Grid, MARK_END};
use super::options::Options;
use super::pieces::{Piece, Stack};
use cardpress_compiler::Diagnostic;
use cardpress_core::model::geometry::{Point, Rect};
use std::cmp::Reverse;

/// The millimetres between two blocks, and how far into those the crop marks of each reach.
const BAND: f32 = 6.0;
const MARK_END_IN_BAND: f32 = 2.75;

/// One sheet of paper, as it is seen from the front. Lengths are in millimetres.
#[derive(Default)]
pub(super) struct Sheet {
    pub slots: Vec<Slot>,
    /// The ends of each crop mark. They are the same on the back, as each block is centred.
    pub marks: Vec<[Point; 2]>,
}

pub(super) struct Slot {
    pub piece: Piece,
    pub cut: Rect,
    /// The size of the piece's stack, which is that of `cut` unless the stack is turned.
    pub stack_size: [f32; 2],
    pub is_turned: bool,
}

/// Some cards of one stack that lie together.
struct Block {
    stack: usize,
    grid: Grid,
    count: usize,
}

pub(super) fn sheets(stacks: &[Stack], options: &Options) -> Result<Vec<Sheet>, Diagnostic> {
    let grids = stacks.iter().map(|stack| Grid::of_page(stack.size, options));
    let grids = grids.collect::<Result<Vec<_>, _>>()?;
    let (apart, together) = (apart(stacks, &grids), together(stacks, &grids, options));
    let pages = if together.len() < apart.len() { together } else { apart };

    let copies = |piece: &Piece| std::iter::repeat_n(*piece, piece.copies);
    let mut waiting =
        Vec::from_iter(stacks.iter().map(|stack| stack.pieces.iter().flat_map(copies)));
    let [page_width, page_height] = options.paper.size();
    let sheet = |mut blocks: Vec<Block>| {
        if let [only] = &mut blocks[..] {
            only.grid = grids[only.stack];
        }
        let (mut sheet, mut y) = (Sheet::default(), (page_height - height_of(&blocks)) / 2.0);
        for (index, &Block { stack, grid, count }) in blocks.iter().enumerate() {
            let corner = Point { x: (page_width - grid.width()) / 2.0, y };
            let (stack_size, is_turned) = (stacks[stack].size, grid.is_turned);
            let slot =
                |(at, piece)| Slot { piece, cut: grid.cut(corner, at), stack_size, is_turned };
            sheet.slots.extend(waiting[stack].by_ref().take(count).enumerate().map(slot));
            let reach = |is_at_margin| if is_at_margin { MARK_END } else { MARK_END_IN_BAND };
            sheet.marks.extend(grid.marks(
                corner,
                reach(index == 0),
                reach(index + 1 == blocks.len()),
            ));
            y += grid.height() + BAND;
        }
        sheet
    };
    Ok(pages.into_iter().map(sheet).collect())
}

fn height_of(blocks: &[Block]) -> f32 {
    blocks.iter().map(|block| block.grid.height() + BAND).sum::<f32>() - BAND
}

/// The blocks of each page, if each stack has pages of its own.
fn apart(stacks: &[Stack], grids: &[Grid]) -> Vec<Vec<Block>> {
    let mut pages = Vec::new();
    for (stack, (own, &grid)) in stacks.iter().zip(grids).enumerate() {
        let (all, each) = (own.count(), grid.capacity());
        let counts = (0..all).step_by(each).map(|done| each.min(all - done));
        pages.extend(counts.map(|count| vec![Block { stack, grid, count }]));
    }
    pages
}

/// The blocks of each page, if smaller cards fill the room that larger ones leave.
fn together(stacks: &[Stack], grids: &[Grid], options: &Options) -> Vec<Vec<Block>> {
    let area = |&stack: &usize| stacks[stack].size[0] * stacks[stack].size[1];
    let mut order = Vec::from_iter(0..stacks.len());
    order.sort_by(|a, b| area(b).total_cmp(&area(a)));
    let (mut pages, [width, height]) = (Vec::<Vec<Block>>::new(), Grid::room(options));
    for stack in order {
        let (mut left, mut page) = (stacks[stack].count(), 0);
        while left > 0 {
            let used = pages.get(page).map_or(0.0, |blocks| height_of(blocks) + BAND);
            let ways = Grid::both_ways(stacks[stack].size, [width, height - used], options);
            let ways = ways.into_iter().filter(|grid| grid.capacity() > 0);
            // The best way takes the most cards, and then leaves the most room.
            let best = ways.map(|grid| grid.for_count(left)).min_by_key(|grid| {
                (Reverse(grid.capacity().min(left)), grid.height().round() as u32)
            });
            let is_new = page == pages.len();
            if let Some(grid) = best.or(is_new.then_some(grids[stack])) {
                let count = grid.capacity().min(left);
                pages.extend(is_new.then(Vec::new));
                pages[page].push(Block { stack, grid, count });
                left -= count;
            }
            page += 1;
        }
    }
    pages
}
