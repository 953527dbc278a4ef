//! Logistic regression: summed log loss plus ½·l2·‖β‖², with a free intercept.
//!
//! The solver is L-BFGS, started every few steps from the Hessian. That converges about as
//! fast as Newton's method for a fraction of its Hessians, and where the table is too wide for
//! one, the diagonal stands in and the cost stays linear.

mod curvature;
mod line;
mod products;

use ndarray::{Array1, s};
use wide::f32x4;

use self::curvature::Curvature;
use self::products::{times, transposed_times};
use super::kernels::{add_scaled, padded, sigmoid, vectors};
use super::{Layer, Objective};
use crate::data::{BLOCK_ROWS, Design};
use crate::error::{ErrorCode, Result};
use crate::stats::logit;

const MOST_STEPS: usize = 2000;

pub fn log_odds(layer: &Layer, design: &Design) -> Vec<f32> {
    let coefficients = [&layer.weights[0][..], &layer.biases].concat();
    let mut log_odds = vec![0.0; design.row_count];
    times(design, &coefficients, &mut log_odds);
    log_odds
}

/// `near` is a solution to a like objective. Starting there takes fewer steps to the same end.
pub fn fit(design: &Design, objective: &Objective, l2: f64, near: Option<&Layer>) -> Result<Layer> {
    let mut search = Search::start(design, objective, l2, near);
    // Twice the loss still to be gained. It grows with the rows, as `f32` rounding does.
    let tolerance = 1e-8 + 1e-12 * design.row_count as f64;
    let mut gradient = search.gradient();
    let mut curvature = Curvature::at(design, &search.spreads, l2)?;
    let mut next_hessian = if near.is_some() { Curvature::steps_worth(design) } else { 2 };

    for step in 1..=MOST_STEPS {
        let direction = -curvature.solve(&gradient);
        let slope = gradient.dot(&direction);
        if -slope < tolerance {
            let solution = (search.coefficients + direction).mapv(|value| value as f32).to_vec();
            let (weights, intercept) = solution.split_at(design.width);
            return Ok(Layer { weights: vec![weights.to_vec()], biases: intercept.to_vec() });
        }
        let Some(moved) = search.advance(direction, slope) else { break };
        let earlier = std::mem::replace(&mut gradient, search.gradient());
        if step == next_hessian {
            curvature.renew(design, &search.spreads, l2)?;
            next_hessian += Curvature::steps_worth(design);
        } else {
            curvature.learn(moved, &gradient - earlier);
        }
    }
    Err(ErrorCode::Diverged.because("Logistic regression did not converge. Raise l2."))
}

/// A point on the way to the minimum. The intercept is the last coefficient.
struct Search<'a> {
    design: &'a Design,
    objective: &'a Objective,
    l2: f64,
    coefficients: Array1<f64>,
    log_odds: Vec<f32>,
    /// How each row's log-odds change along the current direction.
    shifts: Vec<f32>,
    /// The first derivative of each row's loss in its log-odds.
    residuals: Vec<f32>,
    /// The second derivative.
    spreads: Vec<f32>,
}

impl<'a> Search<'a> {
    fn start(design: &'a Design, objective: &'a Objective, l2: f64, near: Option<&Layer>) -> Self {
        let (coefficients, log_odds) = match near {
            Some(layer) => (
                layer.weights[0].iter().chain(&layer.biases).map(|&w| f64::from(w)).collect(),
                log_odds(layer, design),
            ),
            None => {
                let intercept = logit(objective.positive_rate().clamp(1e-6, 1.0 - 1e-6)) as f32;
                let zeros = std::iter::repeat_n(0.0, design.width);
                (zeros.chain([intercept.into()]).collect(), vec![intercept; design.row_count])
            }
        };
        let [shifts, residuals, spreads] = [(); 3].map(|()| vec![0.0; design.row_count]);
        let mut search =
            Self { design, objective, l2, coefficients, log_odds, shifts, residuals, spreads };
        search.try_length(0.0);
        search
    }

    fn gradient(&self) -> Array1<f64> {
        let mut gradient = transposed_times(self.design, &self.residuals);
        gradient.slice_mut(s![..-1]).scaled_add(self.l2, &self.coefficients.slice(s![..-1]));
        gradient
    }

    /// Moves to near the lowest point along `direction`, and returns the move.
    fn advance(&mut self, direction: Array1<f64>, first_slope: f64) -> Option<Array1<f64>> {
        let single: Vec<f32> = direction.iter().map(|&value| value as f32).collect();
        times(self.design, &single, &mut self.shifts);
        let penalised = direction.slice(s![..-1]);
        let penalty_slope = self.l2 * penalised.dot(&self.coefficients.slice(s![..-1]));
        let penalty_bend = self.l2 * penalised.dot(&penalised);

        let length = line::search(first_slope, |length| {
            let (slope, bend) = self.try_length(length as f32);
            (slope + penalty_slope + length * penalty_bend, bend + penalty_bend)
        })?;
        add_scaled(&mut self.log_odds, length as f32, &self.shifts);
        let moved = direction * length;
        self.coefficients += &moved;
        Some(moved)
    }

    /// Sets each row's derivatives at `length` along the direction, and sums them along it.
    fn try_length(&mut self, length: f32) -> (f64, f64) {
        let (mut slope, mut bend) = (0.0, 0.0);
        let row_count = self.log_odds.len();
        for start in (0..row_count).step_by(BLOCK_ROWS) {
            let rows = start..row_count.min(start + BLOCK_ROWS);
            let Objective { weights, targets } = self.objective;
            let columns =
                [&self.log_odds, &self.shifts, weights, targets].map(|all| &all[rows.clone()]);
            let (residuals, last_residuals) = self.residuals[rows.clone()].as_chunks_mut();
            let (spreads, last_spreads) = self.spreads[rows].as_chunks_mut();

            let (mut slopes, mut bends) = (f32x4::ZERO, f32x4::ZERO);
            let mut derive = |[log_odds, shift, weight, target]: [f32x4; 4]| {
                let p = sigmoid(log_odds + shift * length);
                let (residual, spread) = (weight * (p - target), weight * p * (f32x4::ONE - p));
                slopes += residual * shift;
                bends += spread * shift * shift;
                (residual.to_array(), spread.to_array())
            };
            let [a, b, c, d] = columns.map(vectors);
            for (((a, b), (c, d)), out) in
                a.zip(b).zip(c.zip(d)).zip(residuals.iter_mut().zip(spreads))
            {
                (*out.0, *out.1) = derive([a, b, c, d]);
            }
            let rest = last_residuals.len();
            let last = derive(columns.map(|column| padded(&column[column.len() - rest..])));
            last_residuals.copy_from_slice(&last.0[..rest]);
            last_spreads.copy_from_slice(&last.1[..rest]);

            slope += f64::from(slopes.reduce_add());
            bend += f64::from(bends.reduce_add());
        }
        (slope, bend)
    }
}
