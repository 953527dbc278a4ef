//! Confidence bounds on a rule's precision, from the Kullback–Leibler divergence.

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub samples: u32,
    /// Those on which the model gave the row's answer.
    pub hits: u32,
}

impl Tally {
    pub fn plus(self, other: Self) -> Self {
        Self { samples: self.samples + other.samples, hits: self.hits + other.hits }
    }

    pub fn mean(self) -> f64 {
        f64::from(self.hits) / f64::from(self.samples.max(1))
    }

    /// Whether `precision` lies within the bounds. `surprise` is the log of one over their risk.
    pub fn allows(self, precision: f64, surprise: f64) -> bool {
        let (seen, other) = (self.mean(), precision.clamp(1e-12, 1.0 - 1e-12));
        let part = |p: f64, q: f64| if p > 0.0 { p * libm::log(p / q) } else { 0.0 };
        f64::from(self.samples) * (part(seen, other) + part(1.0 - seen, 1.0 - other)) <= surprise
    }

    /// The bound on the side of `end`, which is 0 or 1.
    pub fn bound(self, mut end: f64, surprise: f64) -> f64 {
        let mut inside = self.mean();
        for _ in 0..12 {
            let middle = f64::midpoint(inside, end);
            *(if self.allows(middle, surprise) { &mut inside } else { &mut end }) = middle;
        }
        end
    }
}
