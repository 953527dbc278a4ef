//! Adam (Kingma and Ba, 2015), with its usual constants.

use super::network::Network;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;

pub struct Adam {
    learning_rate: f32,
    means: Network,
    squares: Network,
    /// Each decay to the power of the steps so far.
    decayed: (f64, f64),
}

impl Adam {
    pub fn new(network: &Network, learning_rate: f32) -> Self {
        Self {
            learning_rate,
            means: network.zeroed(),
            squares: network.zeroed(),
            decayed: (1.0, 1.0),
        }
    }

    /// Steps along the gradient summed over `rows` rows, and clears it for the next batch.
    #[inline(never)]
    pub fn step(&mut self, network: &mut Network, gradient: &mut Network, l2: f32, rows: usize) {
        self.decayed.0 *= f64::from(MEAN_DECAY);
        self.decayed.1 *= f64::from(SQUARE_DECAY);
        let correction = (1.0 - self.decayed.1).sqrt() / (1.0 - self.decayed.0);
        let (rate, per_row) = (self.learning_rate * correction as f32, (rows as f32).recip());

        let moments = self.means.parts_mut().zip(self.squares.parts_mut());
        let parts = network.parts_mut().zip(gradient.parts_mut()).zip(moments);
        // Weights are penalised and biases are not.
        for (((values, sums), (means, squares)), l2) in parts.zip([l2, 0.0].into_iter().cycle()) {
            for ((value, sum), (mean, square)) in
                values.iter_mut().zip(sums).zip(means.iter_mut().zip(squares))
            {
                let slope = flushed((std::mem::take(sum) + l2 * *value) * per_row, 1e-15);
                *mean = flushed(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope, 1e-25);
                *square =
                    flushed(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope, 1e-35);
                *value -= rate * *mean / (square.sqrt() + EPSILON);
            }
        }
    }
}

/// A dead unit's values decay until they are subnormal, which is very slow on some processors.
fn flushed(value: f32, smallest: f32) -> f32 {
    if value.abs() < smallest { 0.0 } else { value }
}
