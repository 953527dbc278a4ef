"""Writes analysis.json: a simulated study's figures and tests, from pandas and SciPy.

Run it with `npm run reference`.
"""

import json
import subprocess
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import scipy
from scipy import stats

HERE = Path(__file__).parent
UPDATE, WINDOW = 75, 15

rounds = pd.DataFrame(json.loads(subprocess.check_output(["node", HERE / "played.mjs"])))
rounds["best"] = rounds.groupby("participant").bestScore.diff().fillna(rounds.bestScore)
rounds["shortfall"] = rounds.best - rounds.reward


def measures(own):
    after = own[own["round"] > UPDATE]
    shortfalls = own.shortfall.to_numpy()
    return pd.Series(
        {
            "score": own.reward.sum(),
            "comparedScore": after.reward.sum(),
            "normalisedScore": after.reward.sum() / after.best.sum(),
            "overReliance": (after[~after.adviceWasRight].action == "accept").mean(),
            "underReliance": (after[after.adviceWasRight].action == "compute").mean(),
            "dip": shortfalls[UPDATE : UPDATE + WINDOW].mean() - shortfalls[UPDATE - WINDOW : UPDATE].mean(),
        }
    )


people = rounds.groupby(["arm", "participant"]).apply(measures)
arms = list(rounds.arm.unique())


def estimate(values):
    return [np.mean(values), *stats.ttest_1samp(values, 0).confidence_interval()]


def rounds_to_recover(own):
    means = own.groupby("round")[["shortfall", "best"]].mean()
    allowed = means.shortfall[UPDATE - WINDOW : UPDATE].mean() + 0.1 * means.best[:UPDATE].mean()
    steady = means.shortfall[UPDATE:].rolling(10).mean().dropna().to_numpy() <= allowed
    return int(steady.argmax()) if steady.any() else None


def arm_figures(arm):
    own = rounds[rounds.arm == arm]
    return {
        "measures": {name: estimate(values) for name, values in people.loc[arm].items()},
        "round100": estimate(own[own["round"] == 100].score),
        "roundsToRecover": rounds_to_recover(own),
    }


def holm(p_values):
    """From the definition: the least level at which the step-down procedure rejects."""
    ordered = sorted(p_values)
    return [min(1, max(q * (len(ordered) - at) for at, q in enumerate(ordered) if q <= p)) for p in p_values]


def contrast(a, b):
    test = stats.ttest_ind(a, b, equal_var=False)
    cohens_d = stats.ttest_ind(a, b).statistic * np.sqrt(1 / len(a) + 1 / len(b))
    freedom = len(a) + len(b) - 2
    exact_correction = scipy.special.poch((freedom - 1) / 2, 0.5) / np.sqrt(freedom / 2)
    difference = [a.mean() - b.mean(), *test.confidence_interval()]
    return {"difference": difference, "p": test.pvalue, "g": cohens_d * exact_correction}


def without_bottom_quartile(scores, axis=-1):
    return np.sort(scores, axis=axis)[..., scores.shape[axis] // 4 :]


def permuted(a, b):
    def statistic(a, b, axis):
        return np.abs(stats.ttest_ind(*map(without_bottom_quartile, [a, b]), equal_var=False, axis=axis).statistic)

    return stats.permutation_test([a, b], statistic, alternative="greater", n_resamples=100_000, rng=0).pvalue


def trimmed_error(scores):
    def mean(values, axis):
        return without_bottom_quartile(values).mean(axis)

    return stats.bootstrap([scores], mean, n_resamples=100_000, rng=0).standard_error


def pairs(measure):
    return combinations([people.loc[arm][measure].to_numpy() for arm in arms], 2)


contrasts = [contrast(*pair) for pair in pairs("comparedScore")]
for each, corrected in zip(contrasts, holm([each["p"] for each in contrasts])):
    each["holmP"] = corrected

cases = {
    "arms": [arm_figures(arm) for arm in arms],
    "contrasts": contrasts,
    "permutationP": [permuted(*pair) for pair in pairs("score")],
    "trimmedErrors": [trimmed_error(people.loc[arm].score.to_numpy()) for arm in arms],
    "trimmedCritical": stats.t.ppf(0.975, 10),
    "dropout": [list(stats.binomtest(left, 14).proportion_ci()) for left in [0, 3, 14]],
}
(HERE / "analysis.json").write_text(json.dumps({"madeWith": f"SciPy {scipy.__version__}", "cases": cases}) + "\n")
