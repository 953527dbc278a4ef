"""One repeat of the protocol with the new-error dissonance, from the table to the scores."""

import numpy as np
import pandas as pd
from common import SOLVERS, answer, encoder, least_ms
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier


def sweep(table, job, make):
    def encoded(*parts):
        fitted = encoder().fit(table.iloc[job[parts[0]], :-1])
        return [fitted.transform(table.iloc[job[part], :-1]).astype(np.float32) for part in parts]

    truth = {part: table.iloc[job[part], -1].to_numpy() for part in ["old", "new", "test"]}
    few, many, test = encoded("old", "new", "test")
    old = make(len(truth["old"])).fit(few, truth["old"])
    is_right, was_right = old.predict(many) == truth["new"], old.predict(test) == truth["test"]

    many, test = encoded("new", "test")
    model, points = make(len(truth["new"])), []
    for penalty in job["lambdas"]:
        weights = 1 + penalty * is_right
        scores = model.fit(many, truth["new"], sample_weight=weights / weights.mean()).predict_proba(test)[:, 1]
        right = (scores > 0.5) == truth["test"]
        points.append([right.mean(), roc_auc_score(truth["test"], scores), right[was_right].mean()])
    return np.mean(points, axis=0)


def perceptron(rows):
    epochs = max(20, 200 // -(-rows // 200))
    return MLPClassifier([32], batch_size=200, max_iter=epochs, n_iter_no_change=epochs, random_state=1)


def measure(job):
    table = pd.read_csv("table.csv")
    job |= {part: np.array(job[part]) for part in ["old", "new", "test"]}
    numbers = table.select_dtypes("number").columns
    table[numbers] = table[numbers].fillna(table[numbers].mean())
    makers = {"adam": perceptron}
    if job["kind"] == "logistic":
        makers = {name: lambda _, name=name: LogisticRegression(solver=name, warm_start=True) for name in SOLVERS}
    times = {
        name: least_ms(lambda: sweep(table, job, make))
        for name, make in makers.items()
        if job.get("setting", name) == name
    }
    setting = min(times, key=times.get)
    _, auc, compatibility = sweep(table, job, makers[setting])
    return {"ms": times[setting], "setting": setting, "auc": auc, "compatibility": compatibility}


answer(measure)
