"""Writes the expected values of audits and repairs, with scikit-learn, SciPy and brute force.

It also runs the Python recipe in docs/repair.md. Run it with `npm run reference`.
"""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import scipy
import sklearn
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit, logit, xlogy
from scipy.stats import beta, binomtest, fisher_exact, norm
from sklearn.metrics import accuracy_score, recall_score, roc_auc_score

HERE = Path(__file__).parent
REACH = norm.ppf(0.975)


def exact(part, whole):
    return list(binomtest(int(part), int(whole)).proportion_ci())


def tango(fixed, broken, rows):
    """Inverts the score test, with the constrained estimate found numerically."""

    def score(change):
        def misfit(loss):
            rest = rows - fixed - broken
            return -(xlogy(fixed, loss + change) + xlogy(broken, loss) + xlogy(rest, 1 - 2 * loss - change))

        bounds = (max(0, -change), (1 - change) / 2)
        loss = minimize_scalar(misfit, bounds=bounds, options={"xatol": 1e-13}).x
        return (fixed - broken - rows * change) / np.sqrt(rows * (2 * loss + change * (1 - change)))

    seen = (fixed - broken) / rows
    return [
        brentq(lambda change: score(change) - REACH, -0.999, seen - 1e-9),
        brentq(lambda change: score(change) + REACH, seen + 1e-9, 0.999),
    ]


def count_intervals(still_right, fixed, broken, still_wrong):
    rows = still_right + fixed + broken + still_wrong
    return {
        "compatibility": exact(still_right, still_right + broken),
        "errorCompatibility": exact(still_wrong, still_wrong + broken),
        "negativeFlipRate": exact(broken, rows),
        "oldAccuracy": exact(still_right + broken, rows),
        "newAccuracy": exact(still_right + fixed, rows),
        "accuracyChange": tango(fixed, broken, rows),
    }


def interval_cases():
    for counts in [(6, 3, 0, 1), (1, 1, 1, 1), (50, 0, 7, 9), (900, 40, 25, 35), (700_000, 60_000, 40_000, 200_000)]:
        yield {"counts": counts, "intervals": count_intervals(*counts)}


def delong(pairs):
    """The standard error of a mean over every positive-negative pair."""
    return np.sqrt(sum(pairs.mean(axis).var(ddof=1) / pairs.shape[1 - axis] for axis in [0, 1]))


def around_share(value, error):
    return expit(logit(value) + np.array([-1, 1]) * REACH * error / (value * (1 - value))).tolist()


def ranking_cases():
    random = np.random.default_rng(1)
    for rows, decimals in [(30, 1), (200, 2), (200, 5)]:
        truth = random.integers(0, 2, rows)
        old, new = (expit(skill * (truth - 0.5) + random.normal(0, 1, rows)).round(decimals) for skill in [0.8, 1.5])
        gaps = [p[truth == 1, None] - p[truth == 0] for p in [old, new]]
        wins = [(np.sign(gap) + 1) / 2 for gap in gaps]
        aucs = [roc_auc_score(truth, p) for p in [old, new]]
        old_right, both_right = gaps[0] > 0, (gaps[0] > 0) & (gaps[1] > 0)
        kept = both_right.sum() / old_right.sum()
        reach = REACH * delong(wins[1] - wins[0])
        yield {
            "input": {"truth": truth.tolist(), "old": old.tolist(), "new": new.tolist()},
            "intervals": {
                "oldAuc": around_share(aucs[0], delong(wins[0])),
                "newAuc": around_share(aucs[1], delong(wins[1])),
                "aucChange": [aucs[1] - aucs[0] - reach, aucs[1] - aucs[0] + reach],
                "rankCompatibility": around_share(kept, delong(both_right - kept * old_right) / old_right.mean()),
            },
        }


def classes_cases():
    random = np.random.default_rng(2)
    names = np.array(["cat", "dog", "None", "fox"])
    truth = random.choice(names, 300)
    old, new = (np.where(random.random(300) < skill, truth, random.choice(names, 300)) for skill in [0.6, 0.75])
    site = np.where((old == truth) & (new != truth) & (random.random(300) < 0.8), "b", random.choice(["a", "a", "a", "b"], 300))

    def scores(rows):
        was, now = old[rows] == truth[rows], new[rows] == truth[rows]
        counts = [int(sum(cell)) for cell in [was & now, ~was & now, was & ~now, ~was & ~now]]
        return {
            "compatibility": now[was].mean(),
            "errorCompatibility": (~was)[~now].mean(),
            "negativeFlipRate": (was & ~now).mean(),
            "mcnemarP": binomtest(counts[1], counts[1] + counts[2]).pvalue,
            "intervals": count_intervals(*counts),
        }

    recalls = recall_score(truth, new, labels=names, average=None)
    at_risk = old == truth
    yield {
        "csv": pd.DataFrame({"truth": truth, "old": old, "new": new, "site": site}).to_csv(index=False),
        "all": scores(truth == truth) | {"newAccuracy": accuracy_score(truth, new)},
        "byClass": {name: scores(truth == name) | {"newAccuracy": recall} for name, recall in zip(names, recalls)},
        "sliceP": fisher_exact(pd.crosstab(site[at_risk] == "b", (new != truth)[at_risk]), "greater").pvalue,
    }


def certificate_cases():
    """Tries every margin and blend at which a decision changes."""
    random = np.random.default_rng(3)
    truth = random.integers(0, 2, 600)
    old, new = (expit(skill * (truth - 0.5) + random.normal(0, 1, 600)).round(3) for skill in [1.5, 2.2])
    z1, z2 = logit(old), logit(new) - logit(0.4)
    at_risk = (z1 > 0) == truth
    combined = {"margin": lambda k: z2 + np.where(z1 > 0, 1, -1) * np.log1p(k), "blend": lambda k: z2 + k * z1}
    steps = {"margin": np.expm1(abs(z2)), "blend": abs(z2[z1 != 0] / z1[z1 != 0])}
    goals = []
    for method, target, confidence in [("margin", 0.9, 0.95), ("margin", 0.98, 0.99), ("blend", 0.95, 0.9)]:
        for weight in np.sort(steps[method]) + 1e-9:
            kept = int(sum(((combined[method](weight) > 0) == truth)[at_risk]))
            bound = beta.ppf(1 - confidence, kept, at_risk.sum() - kept + 1)
            if bound >= target:
                goal = {"method": method, "compatibility": target, "confidence": confidence}
                goals.append({"goal": goal, "lambda": weight, "bound": bound})
                break
    yield {"csv": pd.DataFrame({"truth": truth, "old": old, "new": new}).to_csv(index=False), "goals": goals}


def recipe_cases():
    [code] = re.findall(r"^```python\n(.*?)^```", (HERE / "../../docs/repair.md").read_text(), re.S | re.M)
    random = np.random.default_rng(4)
    x = random.normal(0, 1, (200, 3))
    x = ((x - x.mean(0)) / x.std(0)).round(6)
    truth = (random.random(200) < expit(x @ [1.5, -1, 0.5])).astype(int)
    old = expit(2 * x[:, 0]).round(6)
    k = 2 * ((old > 0.5) == truth)
    rows = pd.DataFrame(x, columns=["a", "b", "c"]).assign(old=old, truth=truth)
    weighted = rows.assign(row_weight=(1 + k) / np.mean(1 + k), soft_target=(truth + k * old) / (1 + k))
    scope = {"rows": weighted, "features": ["a", "b", "c"]}
    exec(code, scope)
    yield {
        "code": code,
        "csv": rows.to_csv(index=False),
        "weights": weighted.row_weight.tolist(),
        "targets": weighted.soft_target.tolist(),
        "expected": scope["model"].predict_proba(rows[["a", "b", "c"]])[:, 1].round(6).tolist(),
    }


made_with = f"scikit-learn {sklearn.__version__}, SciPy {scipy.__version__}"
for cases in [interval_cases, ranking_cases, classes_cases, certificate_cases, recipe_cases]:
    name = cases.__name__.removesuffix("_cases")
    text = json.dumps({"madeWith": made_with, "cases": list(cases())}, separators=(",", ":"))
    (HERE / f"{name}.json").write_text(text + "\n")
