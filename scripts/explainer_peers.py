"""The reference explainers, set up on one of our models. The tests' values and the benchmark use it."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import shap
from anchor.anchor_base import AnchorBaseBeam
from anchor.anchor_tabular import AnchorTabularExplainer
from interpret.glassbox import ExplainableBoostingClassifier
from lime.lime_tabular import LimeTabularExplainer
from scipy.special import expit

warnings.simplefilter("ignore")


def load(name):
    return pd.read_csv(Path(__file__).parent / f"../www/data/{name}.csv")


class Peers:
    """A saved perceptron in NumPy, over a matrix in which each category is a column of codes."""

    def __init__(self, model, table):
        self.columns = model["encoder"]["columns"]
        self.names = [column["name"] for column in self.columns]
        self.layers = [(np.float32(layer["weights"]).T, np.float32(layer["biases"])) for layer in model["layers"]]
        self.levels = {
            at: column["levels"] + ["missing"] for at, column in enumerate(self.columns) if "levels" in column
        }
        cells = [table[name] for name in self.names]
        for at, levels in self.levels.items():
            cells[at] = cells[at].fillna("missing").map(levels.index)
        self.cells = np.column_stack(cells).astype(float)

        # Standardising is folded into the first layer, and a category's weights are looked up.
        weights, self.first_biases = self.layers[0][0], self.layers[0][1].copy()
        self.slopes, self.lookups, start = np.zeros((len(self.names), weights.shape[1]), np.float32), {}, 0
        for at, column in enumerate(self.columns):
            width = len(column.get("levels", [0])) + column["flagsMissing"]
            if at in self.levels:
                self.lookups[at] = np.vstack([weights[start : start + width], 0 * weights[:1]])
            else:
                self.slopes[at] = weights[start] / column["sd"]
                self.first_biases -= column["mean"] * self.slopes[at]
            start += width

    def log_odds(self, cells):
        sums = np.float32(cells) @ self.slopes + self.first_biases
        for at, lookup in self.lookups.items():
            sums += lookup[cells[:, at].astype(int)]
        for weights, biases in self.layers[1:]:
            sums = np.maximum(sums, 0) @ weights + biases
        return sums[:, 0].astype(float)

    def lime(self, background, seed):
        options = {"categorical_features": list(self.levels), "random_state": seed, "feature_selection": "none"}
        explainer = LimeTabularExplainer(background, **options)

        def chances(cells):
            positive = expit(self.log_odds(cells))
            return np.column_stack([1 - positive, positive])

        def explain(row):
            weights = dict(explainer.explain_instance(row, chances, num_features=len(row)).local_exp[1])
            return [weights[at] for at in range(len(row))]

        return explain

    def anchors(self, background):
        """Gives a function that finds a row's anchor, and one that measures it on fresh samples."""
        explainer = AnchorTabularExplainer(["no", "yes"], self.names, background, dict(self.levels))

        def answers(cells):
            return (self.log_odds(cells) > 0).astype(int)

        def find(row):
            sample, _ = explainer.get_sample_fn(row, answers)
            found = AnchorBaseBeam.anchor_beam(
                sample, delta=0.1, epsilon=0.15, batch_size=100, desired_confidence=0.95, beam_size=4
            )
            return sample, found["feature"]

        def measure(sample, rule):
            return sample(rule, 4000)[2].mean(), sample([], 40_000, False)[1][:, rule].all(1).mean()

        return find, measure


def kernel_shap(function, background, samples):
    explainer = shap.KernelExplainer(function, background)
    return lambda row: explainer.shap_values(row, nsamples=samples, l1_reg=False, silent=True)


def fit_ebm(table, pairs):
    model = ExplainableBoostingClassifier(interactions=pairs, outer_bags=8, n_jobs=1)
    return model.fit(table.iloc[:, :-1], table.iloc[:, -1])
