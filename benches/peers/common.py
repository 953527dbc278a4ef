"""What the Python peers share. Each reads its job as JSON, runs on one thread and prints JSON."""

import json
import sys
import time
import warnings

import sklearn
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

BUDGET_MS = 200
SOLVERS = ["lbfgs", "newton-cholesky", "newton-cg", "liblinear"]


def least_ms(work):
    times = []
    while len(times) < 2 or sum(times) < BUDGET_MS:
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def encoder():
    return make_column_transformer(
        (StandardScaler(), make_column_selector(dtype_include="number")),
        (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
    )


def answer(measure):
    warnings.simplefilter("ignore")
    with threadpool_limits(1), sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        print(json.dumps(measure(json.load(sys.stdin))))
