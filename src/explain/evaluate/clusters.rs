//! k-means++, the elbow rule, and how far two clusterings agree.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use rand::RngExt;

use crate::rng::Stream;

const MOST_CLUSTERS: usize = 10;
const STARTS: usize = 4;
const MOST_STEPS: usize = 50;

/// Each point's cluster, and the summed squared distance to the centres.
pub fn k_means(points: ArrayView2<f32>, k: usize, rng: &mut Stream) -> (Vec<usize>, f64) {
    let runs = (0..STARTS).map(|_| lloyd(points, seed_centres(points, k, rng)));
    runs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a start")
}

/// Each point's nearest centre, and its squared distance.
fn nearest(points: ArrayView2<f32>, centres: ArrayView2<f32>) -> Vec<(usize, f32)> {
    let lengths = centres.map_axis(Axis(1), |centre| centre.dot(&centre));
    let products = points.dot(&centres.t());
    let of_point = |(point, products): (ArrayView1<f32>, ArrayView1<f32>)| {
        let gaps = products.iter().zip(&lengths).map(|(product, length)| length - 2.0 * product);
        let (at, gap) =
            gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).expect("k is 1 or more");
        (at, (gap + point.dot(&point)).max(0.0))
    };
    points.rows().into_iter().zip(products.rows()).map(of_point).collect()
}

fn seed_centres(points: ArrayView2<f32>, k: usize, rng: &mut Stream) -> Array2<f32> {
    let mut chosen = vec![rng.random_range(0..points.nrows() as u32) as usize];
    while chosen.len() < k {
        let gaps = nearest(points, points.select(Axis(0), &chosen).view());
        let mut left = rng.random::<f32>() * gaps.iter().map(|&(_, gap)| gap).sum::<f32>();
        let is_drawn = |&(_, gap): &(usize, f32)| {
            left -= gap;
            left < 0.0
        };
        chosen.push(gaps.iter().position(is_drawn).unwrap_or(0));
    }
    points.select(Axis(0), &chosen)
}

fn lloyd(points: ArrayView2<f32>, mut centres: Array2<f32>) -> (Vec<usize>, f64) {
    let (mut clusters, mut spread) = (Vec::new(), 0.0);
    for _ in 0..MOST_STEPS {
        let (moved, gaps): (Vec<usize>, Vec<f32>) =
            nearest(points, centres.view()).into_iter().unzip();
        spread = gaps.into_iter().map(f64::from).sum();
        if moved == clusters {
            break;
        }
        clusters = moved;
        let mut counts = vec![0.0; centres.nrows()];
        for (point, &cluster) in points.rows().into_iter().zip(&clusters) {
            counts[cluster] += 1.0;
            let part = 1.0 / counts[cluster];
            centres.row_mut(cluster).zip_mut_with(&point, |mean, x| *mean += (x - *mean) * part);
        }
    }
    (clusters, spread)
}

/// The k, from 2, whose spread lies furthest below the straight line from the first k to the last.
pub fn elbow(points: ArrayView2<f32>, rng: &mut Stream) -> usize {
    let spreads = Vec::from_iter((1..=MOST_CLUSTERS).map(|k| k_means(points, k, rng).1));
    let slope = (spreads[MOST_CLUSTERS - 1] - spreads[0]) / (MOST_CLUSTERS - 1) as f64;
    let height = |&k: &usize| spreads[k - 1] - slope * (k - 1) as f64;
    (2..MOST_CLUSTERS).min_by(|a, b| height(a).total_cmp(&height(b))).expect("there are several")
}

/// Stability, separability and the adjusted Rand index. NaN where there is no such pair.
pub fn agreement(rows: &[usize], explanations: &[usize]) -> [f64; 3] {
    let mut counts = Array2::<f64>::zeros((MOST_CLUSTERS, MOST_CLUSTERS));
    rows.iter()
        .zip(explanations)
        .for_each(|(&row, &explanation)| counts[[row, explanation]] += 1.0);
    let pairs = |count: f64| count * (count - 1.0) / 2.0;
    let (all, both) = (pairs(rows.len() as f64), counts.mapv(pairs).sum());
    let [by_rows, by_explanations] =
        [1, 0].map(|axis| counts.sum_axis(Axis(axis)).mapv(pairs).sum());
    let by_chance = by_rows * by_explanations / all;
    [
        both / by_rows,
        1.0 - (by_explanations - both) / (all - by_rows),
        (both - by_chance) / (f64::midpoint(by_rows, by_explanations) - by_chance),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_elbow_finds_planted_clusters() {
        for k in 3..7 {
            let mut rng = crate::rng::stream(1, "blobs", k as u64);
            let point = |(row, axis): (usize, usize)| {
                rng.random::<f32>() + 5.0 * f32::from(row % k == axis)
            };
            let points = Array2::from_shape_fn((120, 8), point);
            assert_eq!(elbow(points.view(), &mut rng), k);
            let planted = Vec::from_iter((0..120).map(|row| row % k));
            assert_eq!(agreement(&planted, &k_means(points.view(), k, &mut rng).0), [1.0; 3]);
        }
    }

    #[test]
    fn agreement_is_what_counting_pairs_gives() {
        let (rows, explanations) = ([0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2]);
        // The last is scikit-learn's own example of adjusted_rand_score.
        let expected = [2.0 / 6.0, 8.0 / 9.0, 0.242_424_242_424];
        let found = agreement(&rows, &explanations);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
        assert_eq!(agreement(&rows, &[0; 6])[..2], [1.0, 0.0]);
    }
}
