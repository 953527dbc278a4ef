"""Times scikit-learn on one workload, on one thread, and prints JSON.

It is handed rows that are already encoded, and its fastest solver and precision count.
"""

import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier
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


def measure(name, model, precision):
    x = inputs[:rows].astype(precision)
    model.fit(x, truth[:rows])
    times = []
    while len(times) < 3 or sum(times) < job["budgetMs"]:
        start = time.perf_counter()
        model.fit(x, truth[:rows])
        times.append(1000 * (time.perf_counter() - start))
    auc = roc_auc_score(truth[rows:], model.predict_proba(inputs[rows:])[:, 1])
    return {"ms": np.median(times), "auc": auc, "setting": f"{name}, {precision}"}


warnings.simplefilter("ignore")
with threadpool_limits(1), sklearn.config_context(assume_finite=True):
    runs = [measure(*model, precision) for model in models() for precision in ["float32", "float64"]]
kernel = next((pool["architecture"] for pool in threadpool_info() if "architecture" in pool), "default")
version = f"scikit-learn {sklearn.__version__} (BLAS kernel: {kernel})"
print(json.dumps(min(runs, key=lambda run: run["ms"]) | {"version": version}))
