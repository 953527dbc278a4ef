//! Scores over the pairs of one positive and one negative row, each in n log n.

/// An integer that sorts as the score does. Integers sort several times faster than floats.
fn key(score: f64) -> u64 {
    // Adding zero makes -0 equal to 0.
    let bits = (score + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}

/// The share of pairs that are ordered right, a tie counting half. `None` without both classes.
pub fn auc(truth: &[bool], scores: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut classes = [(); 2].map(|()| Vec::with_capacity(truth.len()));
    for (&positive, score) in truth.iter().zip(scores) {
        classes[usize::from(positive)].push(key(score));
    }
    classes.iter_mut().for_each(|keys| keys.sort_unstable());
    let [negatives, positives] = classes;

    let (mut below, mut not_above, mut half_wins) = (0, 0, 0u64);
    for &score in &positives {
        below += negatives[below..].iter().take_while(|&&other| other < score).count();
        not_above = not_above.max(below);
        not_above += negatives[not_above..].iter().take_while(|&&other| other == score).count();
        half_wins += (below + not_above) as u64;
    }
    let pairs = positives.len() as u64 * negatives.len() as u64;
    (pairs > 0).then(|| half_wins as f64 / (2 * pairs) as f64)
}

/// Of the pairs that `old` orders strictly right, the share that `new` does too.
pub fn rank_compatibility(truth: &[bool], old: &[f64], new: &[f64]) -> Option<f64> {
    // Among equal scores positives come first, so a tied negative never counts as below one.
    let sorted_by = |scores: &[f64]| {
        let mut order: Vec<_> = (scores.iter().zip(truth).zip(0u32..))
            .map(|((&score, &positive), row)| (key(score), !positive, row))
            .collect();
        order.sort_unstable_by_key(|&(key, negative, _)| (key, negative));
        order.into_iter().map(|(_, negative, row)| (!negative, row as usize))
    };

    let (mut negatives_below, mut negatives) = (vec![0u32; truth.len()], 0);
    for (positive, row) in sorted_by(new) {
        negatives_below[row] = negatives;
        negatives += u32::from(!positive);
    }

    let mut passed = Tally::new(negatives as usize);
    let (mut passed_count, mut old_right, mut both_right) = (0u64, 0u64, 0u64);
    for (positive, row) in sorted_by(old) {
        if positive {
            old_right += passed_count;
            both_right += passed.count_below(negatives_below[row] as usize);
        } else {
            passed_count += 1;
            passed.add(negatives_below[row] as usize);
        }
    }
    (old_right > 0).then(|| both_right as f64 / old_right as f64)
}

/// A Fenwick tree of counts by rank.
struct Tally(Vec<u32>);

impl Tally {
    fn new(ranks: usize) -> Self {
        Self(vec![0; ranks])
    }

    fn add(&mut self, mut rank: usize) {
        while let Some(count) = self.0.get_mut(rank) {
            *count += 1;
            rank |= rank + 1;
        }
    }

    fn count_below(&self, mut rank: usize) -> u64 {
        let mut sum = 0;
        while rank > 0 {
            sum += self.0[rank - 1];
            rank &= rank - 1;
        }
        sum.into()
    }
}
