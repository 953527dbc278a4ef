//! Chooses the pairs of columns that most improve on the single shapes.

use wide::f32x4;

use super::Shape;
use super::boost::{Booster, Term};
use super::trees::{Layout, grow};
use crate::data::Scale;

/// A pair sees each column in this many groups, and one more for missing cells.
const GROUPS: usize = 15;
/// Pairs come from this many columns, those whose shapes matter most.
const MOST_COLUMNS: usize = 32;

pub const WIDTH: usize = GROUPS + 1;

pub struct Pair {
    pub shapes: [usize; 2],
    pub groups: [Vec<u8>; 2],
    pub cells: Vec<u16>,
}

impl Pair {
    pub fn term(&self) -> Term<'_> {
        Term { bins: &self.cells, bin_count: WIDTH * WIDTH, layout: Layout::Grid(WIDTH) }
    }
}

/// `booster` starts from the single shapes' output.
pub fn choose(count: usize, shapes: &[Shape], bins: &[&[u16]], booster: &mut Booster) -> Vec<Pair> {
    let weight = |shape: &Shape| {
        shape.values.iter().zip(&shape.shares).map(|(v, s)| v.abs() * s).sum::<f32>()
    };
    let mut columns = Vec::from_iter(0..shapes.len());
    columns.sort_by(|&a, &b| weight(&shapes[b]).total_cmp(&weight(&shapes[a])));
    columns.truncate(MOST_COLUMNS);
    columns.sort_unstable();
    let pair_of = |both: [usize; 2]| {
        let groups = both.map(|shape| groups_of(&shapes[shape]));
        let group = |side: usize, bin: u16| u16::from(groups[side][usize::from(bin)]);
        let rows = bins[both[0]].iter().zip(bins[both[1]]);
        let cells = rows.map(|(&a, &b)| group(0, a) * WIDTH as u16 + group(1, b)).collect();
        Pair { shapes: both, groups, cells }
    };
    let (mut ranked, mut steps) = (Vec::new(), [f32x4::ZERO; WIDTH * WIDTH]);
    for (rank, &first) in columns.iter().enumerate() {
        for &second in &columns[rank + 1..] {
            let sums = booster.sums(&pair_of([first, second]).term());
            let gains = grow(Layout::Grid(WIDTH), &sums, None, &mut steps).to_array();
            ranked.push((gains.iter().sum::<f32>(), [first, second]));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(count).map(|(_, both)| pair_of(both)).collect()
}

/// Groups of about equal size. Levels are put in the order of their own values.
fn groups_of(Shape { scale, values, shares, .. }: &Shape) -> Vec<u8> {
    let mut order = Vec::from_iter(0..scale.missing_bin());
    if let Scale::Levels(_) = scale {
        order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    }
    let (mut groups, mut passed) = (vec![GROUPS as u8; values.len()], 0.0);
    for (rank, &bin) in order.iter().enumerate() {
        let by_share = ((passed + shares[bin] / 2.0) * GROUPS as f32) as usize;
        groups[bin] = if order.len() <= GROUPS { rank } else { by_share.min(GROUPS - 1) } as u8;
        passed += shares[bin];
    }
    groups
}
