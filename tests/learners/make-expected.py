#!/usr/bin/env python3
"""Print expected.json, the answers of scikit-learn and imbalanced-learn for test-agreement.c.

Text columns become one 0/1 column a value. Of every `step`-th row, each third is a test row.
A case keeps a few rows of its result, and the sum of each column.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn import ensemble, linear_model, naive_bayes, neighbors, preprocessing, svm
from sklearn import feature_selection as selection

EXAMPLES = Path(__file__).parents[2] / "data" / "examples"
DATA = {
    "iris": ("iris", "species", True, 1),
    "cancer": ("breast-cancer", "diagnosis", True, 1),
    "wine": ("wine-white", "quality", True, 3),
    "loans": ("lending-club", "Class", True, 4),
    "few loans": ("lending-club", "verification_status", True, 120),
    "concrete": ("concrete", "compressive_strength", False, 1),
    "rates": ("lending-club", "int_rate", False, 10),
    "few rates": ("lending-club", "int_rate", False, 120),
}
LOGISTIC, LINEAR, BAYES = "logistic_regression", "linear_regression", "naive_bayes"
# The data, whether it is standardised first, the learner or step, its parameters, the tolerance.
CASES = [
    ("wine", True, LOGISTIC, {}, 1e-5),
    ("wine", False, LOGISTIC, {"C": 100, "class_weight": "balanced"}, 1e-5),
    ("cancer", False, LOGISTIC, {}, 1e-5),
    ("cancer", True, LOGISTIC, {"C": 1e4}, 1e-5),
    ("iris", True, LOGISTIC, {"C": 1e-3}, 1e-5),
    ("loans", False, LOGISTIC, {}, 1e-5),
    ("few loans", True, LOGISTIC, {}, 1e-5),
    ("concrete", False, LINEAR, {}, 1e-9),
    ("concrete", False, LINEAR, {"alpha": 1e4}, 1e-9),
    ("rates", False, LINEAR, {}, 1e-8),
    ("rates", False, LINEAR, {"alpha": 1}, 1e-8),
    ("few rates", True, LINEAR, {}, 1e-8),
    ("few rates", False, LINEAR, {}, 1e-8),
    ("few rates", True, LINEAR, {"alpha": 3}, 1e-8),
    ("wine", False, BAYES, {}, 1e-9),
    ("cancer", False, BAYES, {"var_smoothing": 1e-3}, 1e-9),
    ("cancer", True, "knn", {}, 1e-9),
    ("cancer", False, "knn", {"n_neighbors": 20, "weights": "distance"}, 1e-7),
    ("rates", True, "knn", {"n_neighbors": 7}, 1e-9),
    ("cancer", True, "svm", {}, 5e-3),
    ("cancer", False, "svm", {"C": 10, "class_weight": "balanced"}, 5e-3),
    ("iris", True, "svm", {"kernel": "linear"}, 5e-3),
    ("iris", True, "svm", {"kernel": "poly", "degree": 2, "gamma": 0.5}, 5e-3),
    ("wine", True, "svm", {"gamma": 0.3}, 5e-3),
    ("loans", True, "svm", {"C": 5}, 5e-3),
    ("loans", True, "svm", {"kernel": "poly"}, 5e-3),
    ("loans", True, "svm", {"kernel": "linear", "C": 0.01}, 5e-3),
    ("concrete", False, "standard_scale", {}, 1e-12),
    ("concrete", False, "robust_scale", {}, 1e-12),
    ("concrete", True, "log1p", {}, 1e-12),
    ("loans", False, "select_k_best", {"k": 6}, 0),
    ("wine", False, "select_k_best", {"k": 4, "score": "f_regression"}, 0),
    ("rates", False, "select_k_best", {"k": 6, "score": "f_regression"}, 0),
    ("cancer", False, "select_by_forest", {"k": 7}, 0),
    ("cancer", True, "smote", {"k_neighbors": 3}, 1e-12),
]


def load(file, target, classify, step):
    table = pd.read_csv(EXAMPLES / f"{file}.csv", float_precision="round_trip")
    y = table.pop(target).to_numpy()
    x = np.column_stack([pd.get_dummies(table[[name]]).to_numpy(float) for name in table])[::step]
    y = (np.unique(y, return_inverse=True)[1] if classify else y)[::step]
    test = np.arange(len(y)) % 3 == 0
    y = np.unique(y[~test], return_inverse=True)[1] if classify else y[~test]
    return x[~test], y, x[test]


def make_learner(name, params, classify):
    if name == LOGISTIC:
        return linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12, **params)
    if name == LINEAR and params:
        return linear_model.Ridge(solver="svd", **params)
    knn = neighbors.KNeighborsClassifier if classify else neighbors.KNeighborsRegressor
    return {LINEAR: linear_model.LinearRegression, BAYES: naive_bayes.GaussianNB,
            "knn": knn, "svm": svm.SVC}[name](**params)


def make_step(name, params):
    if name == "select_k_best":
        return selection.SelectKBest(getattr(selection, params.get("score", "f_classif")),
                                     k=params["k"])
    if name == "select_by_forest":
        forest = ensemble.RandomForestClassifier(random_state=42)
        return selection.SelectFromModel(forest, threshold=-np.inf, max_features=params["k"])
    if name == "log1p":
        return preprocessing.FunctionTransformer(lambda x: np.sign(x) * np.log1p(np.abs(x)))
    return {"standard_scale": preprocessing.StandardScaler,
            "robust_scale": preprocessing.RobustScaler}[name]()


def answer(name, params, classify, x, y, test):
    if name == "smote":
        return SMOTE(random_state=42, **params).fit_resample(x, y)[0]
    if name not in (LOGISTIC, LINEAR, BAYES, "knn", "svm"):
        return make_step(name, params).fit_transform(x, y)
    model = make_learner(name, params, classify).fit(x, y)
    if name == "svm":
        scores = model.decision_function(test)
        return scores if scores.ndim == 2 else np.column_stack([-scores, scores])
    return model.predict_proba(test) if classify else model.predict(test)[:, None]


def run(data, scaled, name, params, tolerance):
    file, target, classify, step = DATA[data]
    x, y, test = load(*DATA[data])
    if scaled:
        scaler = preprocessing.StandardScaler().fit(x)
        x, test = scaler.transform(x), scaler.transform(test)
    result = answer(name, params, classify, x, y, test)
    rows = np.linspace(0, len(result) - 1, max(2, 16 // result.shape[1])).astype(int)
    return {"name": name, "params": params, "file": file, "target": target, "classify": classify,
            "step": step, "scaled": scaled, "tolerance": tolerance, "rows": rows.tolist(),
            "values": result[rows].tolist(), "sums": result.sum(axis=0).tolist()}


print("[\n" + ",\n".join(json.dumps(run(*case)) for case in CASES) + "\n]")
