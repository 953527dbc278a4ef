"""Times scikit-learn on one workload, on one thread, and prints JSON.

It is handed rows that are already encoded, and its fastest solver and precision count. The time
that it would need to encode them is given apart.
"""

import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_info, threadpool_limits

folder, job = Path(sys.argv[1]), json.loads(sys.argv[2])
inputs = np.fromfile(folder / "inputs", np.float32).reshape(-1, job["width"])
truth = np.fromfile(folder / "truth", np.uint8)
rows = job["rows"]


def models():
    if job["kind"] == "mlp":
        epochs = job["epochs"]
        yield "adam", MLPClassifier(
            job["hidden"], batch_size=job["batchSize"], max_iter=epochs, n_iter_no_change=epochs, random_state=1
        )
    else:
        for solver in ["lbfgs", "newton-cholesky", "newton-cg", "liblinear"]:
            yield solver, LogisticRegression(solver=solver)


def least_ms(work):
    times = []
    while len(times) < 2 or sum(times) < job["budgetMs"]:
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def measure(name, model, precision):
    x = inputs[:rows].astype(precision)
    ms = least_ms(lambda: model.fit(x, truth[:rows]))
    auc = roc_auc_score(truth[rows:], model.predict_proba(inputs[rows:])[:, 1])
    return {"ms": ms, "auc": auc, "setting": f"{name}, {precision}"}


def encoding_ms():
    table = pd.read_csv(folder / "table.csv", nrows=rows).iloc[:, :-1]
    encoder = make_column_transformer(
        (StandardScaler(), make_column_selector(dtype_include="number")),
        (OneHotEncoder(), make_column_selector(dtype_exclude="number")),
    )
    return least_ms(lambda: encoder.fit_transform(table))


warnings.simplefilter("ignore")
with threadpool_limits(1), sklearn.config_context(assume_finite=True):
    runs = [measure(*model, precision) for model in models() for precision in ["float32", "float64"]]
    encoding = encoding_ms()
kernel = next((pool["architecture"] for pool in threadpool_info() if "architecture" in pool), "default")
version = f"scikit-learn {sklearn.__version__} (BLAS kernel: {kernel})"
print(json.dumps(min(runs, key=lambda run: run["ms"]) | {"version": version, "encodingMs": encoding}))
