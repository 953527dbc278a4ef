"""Writes the expected values of the explainers, with shap, lime, anchor-exp and interpret.

Run it with `npm run reference`.
"""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import shap
from sklearn.metrics import log_loss, roc_auc_score

HERE = Path(__file__).parent
sys.path.append(str(HERE / "../../scripts"))
from explainer_peers import Peers, fit_ebm, kernel_shap, load  # noqa: E402

TRAINING_ROWS = 5000


def trained(name, **options):
    """One of our perceptrons, trained on the first rows."""
    program = f"""
        import {{ dataset, takeRows, train }} from "consonance";
        const rows = await takeRows(await dataset("{name}"), Array({TRAINING_ROWS}).keys());
        console.log(JSON.stringify(await train(rows, {json.dumps({"kind": "mlp", "seed": 1} | options)})));"""
    model = json.loads(subprocess.check_output(["node", "--input-type=module"], input=program, text=True, cwd=HERE))
    model["training"]["used"] = []
    return model, Peers(model, load(name))


def exact_shap(function, background, rows):
    masker = shap.maskers.Independent(background, len(background))
    return shap.ExactExplainer(function, masker)(rows, max_evals=1 << 20, silent=True).values


def by_name(peers, lines):
    return [dict(zip(peers.names, np.round(line, 6).tolist())) for line in lines]


def shap_cases():
    for hidden in [[12], [16, 8]]:
        model, peers = trained("mortality", hidden=hidden)
        values = exact_shap(peers.log_odds, peers.cells[:100], peers.cells[TRAINING_ROWS:][:4])
        yield {"model": model, "weights": by_name(peers, values)}


def kernel_error(function, background, rows, exact, samples):
    np.random.seed(0)
    explain = kernel_shap(function, background, samples)
    return np.sqrt(np.mean([(explain(row) - right) ** 2 for row, right in zip(rows, exact) for _ in range(10)]))


def kernel_cases():
    model, peers = trained("credit", columns=list(load("credit").columns[:16]))
    background, rows = peers.cells[:10], peers.cells[TRAINING_ROWS:][:8]
    exact = exact_shap(peers.log_odds, background, rows)
    for samples in [300, 2080]:
        error = kernel_error(peers.log_odds, background, rows, exact, samples)
        yield {"model": model, "samples": samples, "weights": by_name(peers, exact), "error": error}

    # Sixty columns in blocks of six. Blocks add up, so each one's exact values can be had alone.
    def block(cells):
        return np.tanh(cells.sum(1)) + np.maximum(cells[:, 0] * cells[:, 1], cells[:, 2])

    cells = np.random.default_rng(0).normal(0, 1, (16, 60)).round(2)
    parts = np.split(cells, 10, axis=1)
    exact = np.hstack([exact_shap(block, part[:10], part[10:]) for part in parts])
    error = kernel_error(lambda x: sum(map(block, np.split(x, 10, axis=1))), cells[:10], cells[10:], exact, 2168)
    weights = [{f"x{at}": value for at, value in enumerate(line.round(6).tolist())} for line in exact]
    yield {"cells": cells.tolist(), "samples": 2168, "weights": weights, "error": error}


def lime_cases():
    for name in ["credit", "mortality"]:
        model, peers = trained(name)
        explainers = [peers.lime(peers.cells[:TRAINING_ROWS], seed) for seed in range(20)]
        rows = peers.cells[TRAINING_ROWS:][:8]
        means = [np.mean([explain(row) for explain in explainers], 0) for row in rows]
        yield {"dataset": name, "model": model, "weights": by_name(peers, means)}


def anchors_cases():
    for name in ["credit", "mortality"]:
        np.random.seed(0)
        model, peers = trained(name)
        find, measure = peers.anchors(peers.cells[:TRAINING_ROWS])
        found = [find(row) for row in peers.cells[TRAINING_ROWS:][:200]]
        precision, coverage = np.mean([measure(*one) for one in found], 0)
        length = np.mean([len(rule) for _, rule in found])
        yield {"dataset": name, "model": model, "rows": 200, "precision": precision, "coverage": coverage, "length": length}


def ebm_cases():
    for name, rows, pairs in [("credit", 5000, 0), ("credit", 5000, 5), ("credit", 500, 0), ("mortality", 5000, 0)]:
        table = load(name)
        model, (*features, label) = fit_ebm(table[:rows], pairs), table.columns
        held = table[TRAINING_ROWS:]
        chances = model.predict_proba(held[features])[:, 1]
        terms = model.eval_terms(held[features][:100])[:, : len(features)]
        yield {
            "dataset": name,
            "rows": rows,
            "pairs": pairs,
            "auc": roc_auc_score(held[label], chances),
            "logLoss": log_loss(held[label], chances),
            "terms": dict(zip(features, terms.T.round(3).tolist())),
        }


made_with = ", ".join(f"{name} {version(name)}" for name in ["shap", "lime", "anchor-exp", "interpret-core"])
for cases in [shap_cases, kernel_cases, lime_cases, anchors_cases, ebm_cases]:
    name = cases.__name__.removesuffix("_cases")
    text = json.dumps({"madeWith": made_with, "cases": list(cases())}, separators=(",", ":"))
    (HERE / f"{name}.json").write_text(text + "\n")
