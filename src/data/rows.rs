//! Picks rows from columns.

/// Rows that follow one another are read where they lie, which lets the next loop use vectors.
#[derive(Clone, Copy)]
pub struct Picker<'a> {
    pub rows: &'a [u32],
    is_run: bool,
}

impl<'a> Picker<'a> {
    pub fn new(rows: &'a [u32]) -> Self {
        let steps = rows.iter().zip(rows.iter().skip(1));
        Self {
            rows,
            is_run: steps.fold(!rows.is_empty(), |all, (row, next)| all & (row + 1 == *next)),
        }
    }

    pub fn pick<'b>(self, cells: &'b [f64], spare: &'b mut Vec<f64>) -> &'b [f64] {
        if self.is_run {
            return &cells[self.rows[0] as usize..][..self.rows.len()];
        }
        spare.clear();
        spare.extend(self.rows.iter().map(|&row| cells[row as usize]));
        spare
    }
}
