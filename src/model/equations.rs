//! The normal equations of a least-squares fit.

use linfa_linalg::cholesky::CholeskyInplace;
use linfa_linalg::triangular::{SolveTriangularInplace, UPLO};
use ndarray::{Array1, Array2, Axis};

/// A positive-definite matrix, factored once for many right sides.
pub struct Equations(Array2<f64>);

impl Equations {
    /// `ridge` is added to the diagonal, and nothing above it is read. `None` if it is singular.
    pub fn new(mut matrix: Array2<f64>, ridge: f64) -> Option<Self> {
        matrix.diag_mut().mapv_inplace(|value| value + ridge);
        matrix.cholesky_into().map(Self).ok()
    }

    pub fn solve(&self, right: Array1<f64>) -> Array1<f64> {
        let halfway = self.0.solve_triangular_into(right.insert_axis(Axis(1)), UPLO::Lower);
        let solved =
            halfway.and_then(|halfway| self.0.t().solve_triangular_into(halfway, UPLO::Upper));
        solved.expect("the sides have one size").remove_axis(Axis(1))
    }
}
