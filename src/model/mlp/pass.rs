//! Sends a few hundred rows forward through a network, and their errors back.

use super::PASS_ROWS;
use super::network::{Dense, Network};
use crate::data::Design;
use crate::model::Objective;
use crate::model::kernels::{Left, add_scaled, dot, multiply, padded, sigmoid};

/// Room for one pass, made once and used for every batch. Every matrix is row-major.
pub struct Pass<'a> {
    design: &'a Design,
    /// The dense inputs of the rows in this pass.
    inputs: Vec<f32>,
    /// Each hidden layer's output. On the way back it becomes the loss's slope in that layer's sums.
    hidden: Vec<Vec<f32>>,
    log_odds: Vec<f32>,
    product: Vec<f32>,
    transposed: Vec<f32>,
}

impl<'a> Pass<'a> {
    pub fn new(network: &Network, design: &'a Design) -> Self {
        let [inputs, log_odds, product, transposed] =
            [(); 4].map(|()| Vec::with_capacity(PASS_ROWS));
        let hidden = vec![Vec::new(); network.layers.len() - 1];
        Self { design, inputs, hidden, log_odds, product, transposed }
    }

    pub fn forward(&mut self, network: &Network, rows: &[u32]) -> &[f32] {
        let width = self.design.dense.ncols();
        let all = self.design.dense.as_slice().expect("the design is row-major");
        self.inputs.clear();
        for &row in rows {
            self.inputs.extend_from_slice(&all[row as usize * width..][..width]);
        }

        let mut below = &self.inputs[..];
        for (depth, (sums, layer)) in self.hidden.iter_mut().zip(&network.layers).enumerate() {
            let Dense { weights, biases, stride, .. } = layer;
            sums.resize(rows.len() * stride, 0.0);
            multiply(
                Left::Plain(below),
                &weights[..below.len() / rows.len() * stride],
                *stride,
                sums,
            );
            if depth == 0 {
                for (at, input) in sparse_inputs(self.design, rows) {
                    add_scaled(
                        &mut sums[at * stride..][..*stride],
                        1.0,
                        &weights[input * stride..],
                    );
                }
            }
            for sums in sums.chunks_exact_mut(*stride) {
                for (sum, bias) in sums.iter_mut().zip(biases) {
                    *sum = if *sum + bias < 0.0 { 0.0 } else { *sum + bias };
                }
            }
            below = sums;
        }

        let output = network.layers.last().expect("a network has an output");
        let units = below.chunks_exact(output.weights.len());
        self.log_odds.clear();
        self.log_odds.extend(units.map(|units| dot(units, &output.weights) + output.biases[0]));
        &self.log_odds
    }

    /// Adds the gradient of these rows' summed, weighted loss.
    pub fn add_gradient(
        &mut self,
        network: &Network,
        rows: &[u32],
        objective: &Objective,
        gradient: &mut Network,
    ) {
        self.forward(network, rows);
        let top = self.hidden.len();
        self.back_through_output(&network.layers[top], rows, objective, &mut gradient.layers[top]);
        for depth in (0..top).rev() {
            let (layer, gradient) = (&network.layers[depth], &mut gradient.layers[depth]);
            let (lower, upper) = self.hidden.split_at_mut(depth);
            let (slopes, stride) = (&upper[0], layer.stride);
            for slopes in slopes.chunks_exact(stride) {
                add_scaled(&mut gradient.biases, 1.0, slopes);
            }
            let below = lower.last().unwrap_or(&self.inputs);
            let inputs = below.len() / rows.len();
            self.product.resize(inputs * stride, 0.0);
            multiply(Left::Transposed(below), slopes, stride, &mut self.product);
            add_scaled(&mut gradient.weights, 1.0, &self.product);

            let Some(below) = lower.last_mut() else {
                for (at, input) in sparse_inputs(self.design, rows) {
                    let weights = &mut gradient.weights[input * stride..][..stride];
                    add_scaled(weights, 1.0, &slopes[at * stride..]);
                }
                return;
            };
            self.transposed.clear();
            for unit in 0..stride {
                self.transposed.extend(layer.weights[unit..].iter().step_by(stride));
            }
            self.product.resize(below.len(), 0.0);
            multiply(Left::Plain(slopes), &self.transposed, inputs, &mut self.product);
            for (unit, &slope) in below.iter_mut().zip(&self.product) {
                *unit = if *unit > 0.0 { slope } else { 0.0 };
            }
        }
    }

    fn back_through_output(
        &mut self,
        output: &Dense,
        rows: &[u32],
        objective: &Objective,
        gradient: &mut Dense,
    ) {
        let probabilities =
            self.log_odds.chunks(4).flat_map(|four| sigmoid(padded(four)).to_array());
        let top = self.hidden.last_mut().expect("a network has a hidden layer");
        let units = top.chunks_exact_mut(output.weights.len());
        for ((units, &row), p) in units.zip(rows).zip(probabilities) {
            let residual = objective.weights[row as usize] * (p - objective.targets[row as usize]);
            gradient.biases[0] += residual;
            for ((unit, sum), weight) in
                units.iter_mut().zip(&mut gradient.weights).zip(&output.weights)
            {
                let slope = residual * weight;
                *sum += residual * *unit;
                *unit = if *unit > 0.0 { slope } else { 0.0 };
            }
        }
    }
}

/// Each sparse input that one of `rows` sets, after that row's position among them.
fn sparse_inputs(design: &Design, rows: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    (design.sparse.iter())
        .flat_map(|inputs| rows.iter().map(|&row| inputs[row as usize] as usize).enumerate())
        .filter(|&(_, input)| input < design.width)
}
