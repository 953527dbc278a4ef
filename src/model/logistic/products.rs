//! Products with a column-major design. A last column of ones, the intercept's, is implied.

use std::ops::Range;

use ndarray::Array1;

use crate::data::Design;
use crate::model::kernels::{add_scaled, dot};

/// Few enough rows to sum accurately in `f32`, and to stay in the cache.
pub const BLOCK_ROWS: usize = 512;
static ONES: [f32; BLOCK_ROWS] = [1.0; BLOCK_ROWS];

/// Each block of rows, with its part of every dense column and then of the ones.
pub fn blocks(design: &Design) -> impl Iterator<Item = (Range<usize>, Vec<&[f32]>)> {
    let row_count = design.row_count();
    let values = design.dense.t().to_slice().expect("the design is column-major");
    (0..row_count).step_by(BLOCK_ROWS).map(move |start| {
        let rows = start..row_count.min(start + BLOCK_ROWS);
        let columns = values.chunks_exact(row_count).map(|column| &column[rows.clone()]);
        let columns = columns.chain([&ONES[..rows.len()]]).collect();
        (rows, columns)
    })
}

/// The coefficient that goes with each of the columns from `blocks`.
pub fn dense_positions(design: &Design) -> impl Iterator<Item = usize> + use<> {
    (0..design.dense.ncols()).chain([design.width])
}

pub fn times(design: &Design, coefficients: &[f32], product: &mut [f32]) {
    let (weights, intercept) = coefficients.split_at(design.width);
    product.fill(intercept[0]);
    for (rows, columns) in blocks(design) {
        let product = &mut product[rows];
        let (fours, rest) = columns[..design.dense.ncols()].as_chunks::<4>();
        // Four columns at a time, which quarters the passes over the product.
        for ([a, b, c, d], w) in fours.iter().zip(weights.as_chunks::<4>().0) {
            let values = a.iter().zip(*b).zip(c.iter().zip(*d));
            for (sum, ((a, b), (c, d))) in product.iter_mut().zip(values) {
                *sum += (w[0] * a + w[1] * b) + (w[2] * c + w[3] * d);
            }
        }
        for (column, &weight) in rest.iter().zip(&weights[4 * fours.len()..]) {
            add_scaled(product, weight, column);
        }
    }
    for inputs in &design.sparse {
        for (sum, &input) in product.iter_mut().zip(inputs) {
            *sum += weights.get(input as usize).unwrap_or(&0.0);
        }
    }
}

pub fn transposed_times(design: &Design, values: &[f32]) -> Array1<f64> {
    let mut product = sparse_sums(design, values);
    for (rows, columns) in blocks(design) {
        for (at, column) in dense_positions(design).zip(columns) {
            product[at] += f64::from(dot(column, &values[rows.clone()]));
        }
    }
    product
}

/// For each sparse input, the sum of `values` over the rows that set it.
pub fn sparse_sums(design: &Design, values: &[f32]) -> Array1<f64> {
    let mut sums = vec![0.0; design.width + 1];
    for inputs in &design.sparse {
        for (&input, &value) in inputs.iter().zip(values) {
            if let Some(sum) = sums.get_mut(input as usize) {
                *sum += f64::from(value);
            }
        }
    }
    sums.into()
}
