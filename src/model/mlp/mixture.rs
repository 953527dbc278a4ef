//! A network's mean output over rows that mix one row's cells with each of many others'.
//!
//! The first layer is a sum over columns, so a mixture's sums are one row's part plus another's.
//! The others' parts are worked out once for all the rows.

use super::network::{Dense, Network};
use crate::data::Design;
use crate::model::kernels::{Left, add_scaled, dot, multiply};

const MASKS_AT_A_TIME: usize = 16;

/// By column, then row, then unit: what a cell adds to the first layer. `widths` are the columns'.
fn parts(first: &Dense, widths: &[usize], design: &Design) -> Vec<f32> {
    let (rows, stride) = (design.row_count, first.stride);
    let mut parts = vec![0.0; widths.len() * rows * stride];
    let (mut start, mut sparse) = (0, design.sparse.iter());
    for (column, &width) in parts.chunks_mut(rows * stride).zip(widths) {
        let inputs = (start >= design.dense_width).then(|| sparse.next()).flatten();
        for (row, part) in column.chunks_mut(stride).enumerate() {
            let mut add = |input: usize, x| add_scaled(part, x, &first.weights[input * stride..]);
            match inputs.map(|inputs| inputs[row] as usize) {
                None => (start..start + width).for_each(|at| add(at, design.row(row)[at])),
                Some(input) if input < design.width => add(input, 1.0),
                Some(_) => {}
            }
        }
        start += width;
    }
    parts
}

/// For each column, what it adds to each row's log-odds in a model of one layer.
pub fn terms(network: &Network, widths: &[usize], design: &Design) -> Vec<Vec<f32>> {
    let parts = parts(&network.layers[0], widths, design);
    parts.chunks(design.row_count).map(Into::into).collect()
}

/// For each of `rows` and each mask, the mean log-odds over `others`. A mask has a 1 for each
/// column that keeps the row's own cell.
pub fn mixed_means(
    network: &Network,
    widths: &[usize],
    [rows, others]: [&Design; 2],
    masks: &[f32],
) -> Vec<Vec<f32>> {
    let [first, middle @ .., output] = &network.layers[..] else {
        unreachable!("it is a perceptron")
    };
    let stride = first.stride;
    let [own_width, others_width] = [rows, others].map(|design| design.row_count * stride);
    let [own_parts, others_parts] = [rows, others].map(|design| parts(first, widths, design));

    let mut means = vec![Vec::new(); rows.row_count];
    let [mut own, mut rest, mut below, mut above, mut summed] = [const { Vec::new() }; 5];
    for kept in masks.chunks(MASKS_AT_A_TIME * widths.len()) {
        let count = kept.len() / widths.len();
        let replaced = Vec::from_iter(kept.iter().map(|keeps| 1.0 - keeps));
        own.resize(count * own_width, 0.0);
        rest.resize(count * others_width, 0.0);
        multiply(Left::Plain(kept), &own_parts, own_width, &mut own);
        multiply(Left::Plain(&replaced), &others_parts, others_width, &mut rest);
        for (own, rest) in own.chunks_mut(own_width).zip(rest.chunks(others_width)) {
            for (own, means) in own.chunks_mut(stride).zip(&mut means) {
                add_scaled(own, 1.0, &first.biases);
                let (mut sums, mut shift) = (rest, &*own);
                for layer in middle {
                    below.clear();
                    for units in sums.chunks_exact(shift.len()) {
                        below.extend(units.iter().zip(shift).map(|(sum, shift)| relu(sum + shift)));
                    }
                    above.resize(others.row_count * layer.stride, 0.0);
                    multiply(Left::Plain(&below), &layer.weights, layer.stride, &mut above);
                    (sums, shift) = (&above, &layer.biases);
                }
                // The output is linear in the last hidden layer, so that layer's mean will do.
                sum_activated(sums, shift, &mut summed);
                means.push(
                    dot(&summed, &output.weights) / others.row_count as f32 + output.biases[0],
                );
            }
        }
    }
    means
}

fn relu(sum: f32) -> f32 {
    if sum < 0.0 { 0.0 } else { sum }
}

#[inline(never)]
fn sum_activated(sums: &[f32], shift: &[f32], summed: &mut Vec<f32>) {
    summed.clear();
    let (sums, tiles) = (sums.as_chunks::<8>().0, shift.as_chunks::<8>().0);
    for (at, shift) in tiles.iter().enumerate() {
        let mut total = [0.0; 8];
        for units in sums.chunks_exact(tiles.len()) {
            (0..8).for_each(|lane| total[lane] += relu(units[at][lane] + shift[lane]));
        }
        summed.extend(total);
    }
}
