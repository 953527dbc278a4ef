"""Times one reference explainer on one thread, and prints JSON. Setting it up is not counted."""

import json
import sys
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

sys.path.append(str(Path(__file__).parent / "../../scripts"))
from explainer_peers import Peers, fit_ebm, kernel_shap, load  # noqa: E402

job = json.load(sys.stdin)
table, first = load(job["dataset"]), job["background"]
np.random.seed(0)
if job["method"] == "ebm":
    package, work, inputs = "interpret-core", lambda rows: fit_ebm(rows, job["pairs"]), [table[:first]]
else:
    peers = Peers(job["model"], table)
    background, inputs = peers.cells[:first], peers.cells[first:][: job["rows"]]
    package, work = {
        "shap": lambda: ("shap", kernel_shap(peers.log_odds, background[:100], job["samples"])),
        "lime": lambda: ("lime", peers.lime(background, 0)),
        "anchors": lambda: ("anchor-exp", peers.anchors(background)[0]),
    }[job["method"]]()
    work(inputs[0])

with threadpool_limits(1):
    start = time.perf_counter()
    for one in inputs:
        work(one)
    ms = 1000 * (time.perf_counter() - start) / len(inputs)
print(json.dumps({"ms": ms, "peer": f"{package} {version(package)}"}))
