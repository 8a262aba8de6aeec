"""Times the peers. Says "ready", then answers each line of JSON with another.

Each request runs in a process of its own, forked after the imports, so that its memory can be
measured and it can be stopped. A peer is handed arrays that are already encoded, and scores the
test rows once; our own time includes the encoding.
"""

import importlib.util
import io
import json
import os
import signal
import sys
import time
import types
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, metrics

if importlib.util.find_spec("sklearnex"):
    import sklearnex.ensemble
    import sklearnex.linear_model
    import sklearnex.neighbors
    import sklearnex.svm
    # The reference imports imbalanced-learn, which this environment has no use for.
    for module in ("imblearn", "imblearn.over_sampling", "imblearn.pipeline"):
        sys.modules[module] = types.SimpleNamespace(SMOTE=None, Pipeline=None)
else:
    import lightgbm  # noqa: F401
    import xgboost  # noqa: F401

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "reference"))
import reference  # noqa: E402

THREADS = len(os.sched_getaffinity(0))
MOST_RUNS = 5
ENOUGH_SECONDS = 2


def best_of(job, limit):
    """Calls job(run), which returns a dictionary. The process ends if a call passes the limit."""
    runs = []
    while len(runs) < MOST_RUNS and sum(run["seconds"] for run in runs) < ENOUGH_SECONDS:
        signal.alarm(limit)
        start = time.perf_counter()
        found = job(len(runs))
        runs.append({"seconds": time.perf_counter() - start} | found)
    signal.alarm(0)
    return min(runs, key=lambda run: run["seconds"])


def arrays(spec):
    """The encoded rows, kept on disk between requests."""
    cache = Path(spec.pop("cache"))
    if not cache.exists():
        experiment = reference.Experiment(spec, Path("/"), THREADS)
        train, test = experiment.splits[0]
        encoder = reference.make_encoder(experiment.X).fit(experiment.X.iloc[train])
        X = encoder.transform(experiment.X)
        np.savez(cache, X[train], X[test], experiment.y[train], experiment.y[test])
    return list(np.load(cache).values())


def make_learner(entry, peer, classify):
    model = reference.make_learner(entry["learner"], entry.get("params", {}), classify, 42, THREADS)
    if entry["learner"] == "logistic_regression":
        model = linear_model.LogisticRegression(
            solver="newton-cholesky" if "Newton" in peer else "lbfgs", max_iter=1000)
    if "histograms" in peer:
        kind = ensemble.HistGradientBoostingClassifier if classify else \
            ensemble.HistGradientBoostingRegressor
        model = kind(max_depth=3, min_samples_leaf=1, early_stopping=False)
    if peer == "oneDAL":
        module = getattr(sklearnex, type(model).__module__.split(".")[1])
        model = getattr(module, type(model).__name__)(**model.get_params())
    return model


def fit(spec, peer, limit):
    X_train, X_test, y_train, y_test = arrays(spec)
    entry, classify = spec["models"][0], spec["task"] == "classification"
    scaled = [{"step": "standard_scale"}] * (entry["learner"] in reference.SCALED_BY_DEFAULT)

    def job(run):
        start = time.perf_counter()
        X, y, X_new = X_train, y_train, X_test
        for step in entry.get("steps", scaled):
            step = reference.make_step(step, classify, 42, THREADS)
            if hasattr(step, "fit_resample"):
                X, y = step.fit_resample(X, y)
            else:
                X, X_new = step.fit_transform(X, y), step.transform(X_new)
        model = make_learner(entry, peer, classify).fit(X, y)
        fitted = time.perf_counter()
        if hasattr(model, "predict_proba"):
            answers = model.classes_[model.predict_proba(X_new).argmax(axis=1)]
        else:
            answers = model.predict(X_new)
        end = time.perf_counter()
        score = np.mean(answers == y_test) if classify else metrics.r2_score(y_test, answers)
        return {"seconds": end - start, "predict_seconds": end - fitted, "score": float(score)}

    return best_of(job, limit)


def read(spec, peer, limit):
    reader = pd if peer == "pandas" else importlib.import_module("polars")
    return best_of(lambda run: {"rows": len(reader.read_csv(spec["data"]["files"][0]))}, limit)


def whole(spec, peer, limit):
    def job(run):
        model = reference.Experiment(spec, Path("/"), 1).run()["models"][0]
        candidates = model.get("search", {}).get("candidates")
        return {"score": max(c["score"] for c in candidates) if candidates
                else model["test"]["accuracy"]}

    return best_of(job, limit)


def slider(spec, peer, limit):
    from matplotlib.figure import Figure

    X_train, X_test, y_train, y_test = arrays(spec)
    figure = Figure(figsize=(7.4, 4.2))
    axes = figure.subplots()
    (line,) = axes.plot([0, 1], [0, 1])
    grid = np.linspace(0, 1, 200)

    def job(run):
        tree = reference.make_learner("decision_tree", {"max_depth": 10 + run}, True, 42, 1)
        scores = tree.fit(X_train, y_train).predict_proba(X_test)
        curves = [metrics.roc_curve(y_test == k, scores[:, i])[:2]
                  for i, k in enumerate(tree.classes_)]
        line.set_data(grid, np.nanmean([np.interp(grid, *curve) for curve in curves], axis=0))
        axes.legend([f"AUC {metrics.auc(grid, line.get_ydata()):.3f}"], loc="lower right")
        figure.savefig(io.BytesIO(), format="raw")
        return {}

    return best_of(job, limit)


def answer(request):
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        found = globals()[request["job"]](request["spec"], request["peer"], request["limit"])
        os.write(writing, json.dumps(found).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        text = pipe.read()
    _, status, usage = os.wait4(child, 0)
    if os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGALRM:
        return {"seconds": request["limit"], "stopped": True}
    return json.loads(text) | {"megabytes": usage.ru_maxrss / 1024} if text else None


warnings.simplefilter("ignore")
print("ready", flush=True)
for request_line in sys.stdin:
    print(json.dumps(answer(json.loads(request_line))), flush=True)
