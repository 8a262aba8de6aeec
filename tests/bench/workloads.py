"""What the benchmark times: its data sets, and each workload with its peers and target."""

import os
from collections import namedtuple
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_friedman1

TOP = Path(__file__).resolve().parents[2]
EXAMPLES = TOP / "data/examples"

Workload = namedtuple("Workload", "title job data model peers target members", defaults=[2, {}])

PEERS = {
    "decision_tree": ["scikit-learn"],
    "random_forest": ["oneDAL", "scikit-learn"],
    "adaboost": ["scikit-learn"],
    "gradient_boosting": ["scikit-learn, histograms", "scikit-learn"],
    "xgboost_style": ["XGBoost"],
    "lightgbm_style": ["LightGBM"],
    "logistic_regression": ["scikit-learn, Newton", "scikit-learn, L-BFGS", "oneDAL"],
    "linear_regression": ["scikit-learn", "oneDAL"],
    "naive_bayes": ["scikit-learn"],
    "knn": ["oneDAL", "scikit-learn"],
    "svm": ["oneDAL", "scikit-learn"],
}
FOR_NUMBERS = ["decision_tree", "random_forest", "gradient_boosting", "xgboost_style",
               "lightgbm_style", "linear_regression", "knn"]
STEPS = [{"step": "log1p"}, {"step": "standard_scale"}, {"step": "robust_scale"},
         {"step": "select_k_best", "k": 3}, {"step": "select_by_forest", "k": 3}, {"step": "smote"}]


def classes(rows, columns, count):
    X, y = make_classification(rows, columns, n_informative=min(columns - 4, 12), n_classes=count,
                               weights=[0.7] if count == 2 else None, random_state=1)
    return pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y)


def categories(frame):
    for i, name in enumerate(frame.columns[:16]):
        frame[name] = "v" + pd.qcut(frame[name], 2 + i, labels=False).astype(str)
    return frame


def numbers(rows, columns):
    X, y = make_friedman1(rows, columns, noise=1, random_state=1)
    return pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y.round(4))


MADE_UP = {
    "10,000 × 20": lambda: classes(10_000, 20, 2),
    "100,000 × 20": lambda: classes(100_000, 20, 2),
    "26 classes": lambda: classes(20_000, 16, 26),
    "2,000 columns": lambda: classes(600, 2000, 2),
    "categories": lambda: categories(classes(20_000, 20, 2)),
    "a million rows": lambda: classes(1_000_000, 19, 2),
    "regression": lambda: numbers(20_000, 20),
    "regression, 150 rows": lambda: numbers(150, 5),
    "regression, 2,000 columns": lambda: numbers(600, 2000),
    "regression, categories": lambda: categories(numbers(20_000, 20)),
    "regression, a million rows": lambda: numbers(1_000_000, 19),
}


def describe(name, folder):
    """The data set as the members of an experiment. Made-up data is written in folder."""
    shared = os.environ.get("ARDOISE_TEST_DATA")
    spec = {"format": 1, "task": "regression" if "regression" in name else "classification",
            "split": {"test_size": 0.33, "stratify": False}}
    if name == "wine" and shared:
        files = [f"{shared}/data/winequality-{colour}.csv" for colour in ("red", "white")]
        source = {"name": "red", "values": [1, 0]}
        return spec | {"data": {"files": files, "source_column": source}, "target": "quality"}
    shipped = {"wine": ("wine-white", "quality"), "150 rows": ("iris", "species"),
               "olives": ("olives", "area_name"), "credit": ("credit", "Status")}
    if name in shipped:
        stem, target = shipped[name]
        return spec | {"data": {"files": [str(EXAMPLES / f"{stem}.csv")]}, "target": target}
    path = folder / f"{''.join(filter(str.isalnum, name))}.csv"
    if not path.exists():
        MADE_UP[name]().to_csv(path.with_suffix(".part"), index=False)
        path.with_suffix(".part").rename(path)
    return spec | {"data": {"files": [str(path)]}, "target": "y"}


def fit(data, title, learner, target=2, peers=None, **params):
    return Workload(f"{data}: {title}", "fit", data, {"learner": learner, "params": params},
                    peers or PEERS[learner], target)


def targets():
    """The workloads that have a ratio of their own to reach."""
    rounds = {"n_estimators": 800, "learning_rate": 0.1, "max_depth": 10, "min_child_weight": 5,
              "colsample_bytree": 0.5}
    leaves = {"min_samples_leaf": 10, "min_samples_split": 10}
    large = "100,000 × 20"
    grid = {"learning_rate": [0.01, 0.05, 0.1, 0.25, 0.5, 1], "n_estimators": [1, 2, 4, 8, 16, 32],
            "max_depth": np.arange(1, 16).tolist()}
    return [
        fit("wine", "tree, leaves of 10", "decision_tree", 15, **leaves),
        fit("wine", "forest of 100", "random_forest", 4),
        fit("wine", "AdaBoost, 800 deep trees", "adaboost", 30, n_estimators=800,
            learning_rate=0.5, max_depth=None, **leaves),
        fit("wine", "gradient boosting", "gradient_boosting", 50, ["scikit-learn"]),
        fit("wine", "XGBoost style, 800 rounds", "xgboost_style", 10, **rounds),
        fit("wine", "LightGBM style, 800 rounds", "lightgbm_style", 6, **rounds),
        fit("wine", "logistic regression", "logistic_regression", 3),
        fit("wine", "naive Bayes", "naive_bayes", 4),
        fit("wine", "k-NN", "knn", 3),
        fit("wine", "SVM", "svm", 4),
        fit(large, "tree", "decision_tree", 15),
        fit(large, "forest of 100", "random_forest", 2, ["oneDAL"]),
        fit(large, "XGBoost style", "xgboost_style", 3),
        fit(large, "LightGBM style", "lightgbm_style", 3),
        fit(large, "logistic regression", "logistic_regression"),
        fit(large, "k-NN", "knn"),
        Workload("read 1,000,000 × 20", "read", "a million rows", None, ["pandas"], 3),
        Workload("read 1,000,000 × 20", "read", "a million rows", None, ["polars"], 1),
        Workload("wine: slider step to ROC", "slider", "wine", {"learner": "decision_tree"},
                 ["scikit-learn + matplotlib"], 5),
        Workload("olives: 100 splits, 100 × 10 folds", "whole", "olives",
                 {"learner": "decision_tree", "params": {"min_samples_leaf": 2}},
                 ["reference.py"], 30,
                 {"ignore": ["region", "area"], "seed": 2092025, "repeated_splits": 100,
                  "split": {"test_size": 0.2, "stratify": False},
                  "cross_validation": {"folds": 10, "repeats": 100, "rows": "all"}}),
        Workload("credit: grid of 540 settings", "whole", "credit",
                 {"learner": "gradient_boosting", "search": {"folds": 2, "grid": grid},
                  "steps": [{"step": "robust_scale"}, {"step": "smote"}]},
                 ["reference.py"], 100, {"split": {}, "positive": "bad", "metric": "recall"}),
    ]


WIDE = ["150 rows", "26 classes", "2,000 columns", "categories", "regression", "a million rows"]
NUMBERS = [name for name in MADE_UP if name.startswith("regression, ")]
LADDER = ["10,000 × 20", "100,000 × 20", "a million rows"]
# Each of these takes its peers minutes.
SLOW = {("a million rows", "select_by_forest"), ("a million rows", "svm"),
        ("a million rows", "knn"), ("regression, a million rows", "knn"),
        ("regression, a million rows", "random_forest"),
        ("regression, a million rows", "select_by_forest")}


def wide(shapes=WIDE + NUMBERS, slow=False):
    """Every learner and step, at its defaults, on data of other shapes: the slow or the others."""
    found = {}
    for data in shapes:
        learners = FOR_NUMBERS if "regression" in data else \
            [name for name in PEERS if name != "linear_regression"]
        found |= {(data, name): fit(data, name, name) for name in learners}
        for step in STEPS:
            name, model = step["step"], {"learner": "baseline", "steps": [step]}
            if name != "smote" or "regression" not in data:
                found[data, name] = Workload(f"{data}: {name}", "fit", data, model,
                                             ["scikit-learn"])
    return [workload for key, workload in found.items() if (key in SLOW) == slow]
