//! The power of Welch's test, beside SciPy's noncentral t distribution.

use consonance::stats::{Sample, welch_power};
use serde_json::Value;

#[test]
fn power_matches_scipy() {
    let reference: Value = serde_json::from_str(include_str!("reference/power.json")).unwrap();
    for case in reference["cases"].as_array().unwrap() {
        let number = |value: &Value| value.as_f64().unwrap();
        let [a, b] = [(number(&case["difference"]), 0), (0.0, 1)].map(|(mean, at)| Sample {
            count: 0,
            mean,
            variance: number(&case["variances"][at]),
        });
        let power = welch_power(a, b, number(&case["size"]) as u32, number(&case["alpha"]));
        assert!((power.unwrap() - number(&case["power"])).abs() < 2e-3, "{power:?} for {case}");
    }
}
