//! Rows of a table as the numbers that a model takes in.

use ndarray::{Array2, ArrayView2, Axis};

/// Few enough rows to sum accurately in `f32`, and to stay in the cache.
pub const BLOCK_ROWS: usize = 512;

pub struct Design {
    /// The first inputs of each `BLOCK_ROWS` rows, in the order that was asked for.
    pub blocks: Vec<Vec<f32>>,
    /// For each many-levelled category, the input that each row sets to 1, if below `width`.
    pub sparse: Vec<Vec<u32>>,
    pub row_count: usize,
    pub dense_width: usize,
    pub width: usize,
}

impl Design {
    /// A row-major design with no sparse inputs.
    pub fn dense(inputs: ArrayView2<f32>) -> Self {
        let (row_count, width) = inputs.dim();
        let blocks = inputs.axis_chunks_iter(Axis(0), BLOCK_ROWS);
        let blocks = blocks.map(|block| block.iter().copied().collect()).collect();
        Self { blocks, sparse: Vec::new(), row_count, dense_width: width, width }
    }

    /// The dense inputs of one row of a row-major design.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.blocks[row / BLOCK_ROWS][row % BLOCK_ROWS * self.dense_width..][..self.dense_width]
    }

    /// Every input of a row-major design.
    pub fn to_matrix(&self) -> Array2<f32> {
        let dense = |(row, input)| self.row(row).get(input).copied().unwrap_or(0.0);
        let mut matrix = Array2::from_shape_fn((self.row_count, self.width), dense);
        for (row, &input) in self.sparse.iter().flat_map(|inputs| inputs.iter().enumerate()) {
            if let Some(cell) = matrix.get_mut([row, input as usize]) {
                *cell = 1.0;
            }
        }
        matrix
    }
}
