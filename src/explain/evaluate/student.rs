//! The leak-free test. An additive student learns the model's scores from a few rows, in POST with
//! their explanations, and is tested on other rows with none.

use ndarray::{Array1, Array2, Axis, s};
use rand::seq::SliceRandom;

use super::Evidence;
use super::gain::{Arms, balanced_accuracy};
use crate::error::Result;
use crate::explain::too_few_samples;
use crate::model::Equations;
use crate::rng::Stream;

const RIDGE: f64 = 4.0;
/// A number's term may bend at its mean and one SD above it, and is flat beyond this many SDs.
const BENDS: [f32; 2] = [0.0, 1.0];
const REACH: f32 = 4.0;

pub fn leak_free(evidence: &Evidence, training_rows: usize, rng: &mut Stream) -> Result<Arms> {
    let mut order = Vec::from_iter(0..evidence.outputs.len());
    order.shuffle(rng);
    let (taught, tested) = order.split_at(training_rows);
    let (basis, owners) = basis(evidence, taught);
    let (x, unseen) = (basis.select(Axis(0), taught), basis.select(Axis(0), tested));
    let scores = Array1::from_iter(taught.iter().map(|&row| f64::from(evidence.outputs[row])));
    let scores = &scores - scores.mean().expect("there are training rows");
    let truth = Vec::from_iter(tested.iter().map(|&row| evidence.outputs[row] > 0.0));
    let grade =
        |slopes: Array1<f64>| balanced_accuracy(&truth, &highest(&unseen.dot(&slopes), &truth));

    let (products, toward_scores) = (x.t().dot(&x), x.t().dot(&scores));
    let pre = grade(
        Equations::new(products.clone(), RIDGE)
            .ok_or_else(too_few_samples)?
            .solve(toward_scores.clone()),
    );
    // Pulling each column's term toward its weights counts that column's own products once more.
    let pulled = Array2::from_shape_fn(products.dim(), |(a, b)| {
        products[[a, b]] * if owners[a] == owners[b] { 2.0 } else { 1.0 }
    });
    let equations = Equations::new(pulled, RIDGE).ok_or_else(too_few_samples)?;
    let [real, cheat, shuffled] = evidence.with_controls(rng).map(|weights| {
        let weights = weights.select(Axis(0), taught).mapv(f64::from);
        &weights - &weights.mean_axis(Axis(0)).expect("there are training rows")
    });
    // LIME's and Anchors' weights are not log-odds. The shuffled ones keep the real ones' scale.
    let scale_of = |weights: &Array2<f64>| {
        let sums = weights.sum_axis(Axis(1));
        sums.dot(&scores) / sums.dot(&sums).max(1e-12)
    };
    let arms = [(&real, scale_of(&real)), (&cheat, 1.0), (&shuffled, scale_of(&real))];
    let [real, cheat, shuffled] = arms.map(|(weights, scale)| {
        let toward_weights =
            Array1::from_shape_fn(owners.len(), |at| x.column(at).dot(&weights.column(owners[at])));
        grade(equations.solve(&toward_scores + toward_weights * scale))
    });
    Ok([pre, real, cheat, shuffled])
}

/// The student says positive as often as the model does, so that its caution is not what counts.
fn highest(scores: &Array1<f64>, truth: &[bool]) -> Vec<bool> {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let mut guesses = vec![false; scores.len()];
    order.iter().take(truth.iter().filter(|&&y| y).count()).for_each(|&at| guesses[at] = true);
    guesses
}

/// The pieces of the student's terms, centred on the rows that teach it, and the column of each.
fn basis(evidence: &Evidence, taught: &[usize]) -> (Array2<f64>, Vec<usize>) {
    let (mut basis, mut owners) = (Array2::zeros((evidence.outputs.len(), 0)), Vec::new());
    for (at, &owner) in evidence.owners.iter().enumerate() {
        let input = evidence.inputs.slice(s![.., at]).mapv(|x| x.clamp(-REACH, REACH));
        let is_flag = input.iter().all(|&x| x == 0.0 || x == 1.0);
        let bent =
            BENDS.iter().filter(|_| !is_flag).map(|bend| input.mapv(|x| (x - bend).max(0.0)));
        for piece in bent.chain([input.clone()]).map(|piece| piece.mapv(f64::from)) {
            let seen = piece.select(Axis(0), taught);
            if seen.iter().any(|&x| x != seen[0]) {
                let centred = piece - seen.sum() / seen.len() as f64;
                basis.push_column(centred.view()).expect("it has every row");
                owners.push(owner);
            }
        }
    }
    (basis, owners)
}
