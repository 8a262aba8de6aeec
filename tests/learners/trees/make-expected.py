"""Prints expected.json, scikit-learn's answers for test-agreement.c."""

import hashlib
import json
import struct
from pathlib import Path

import numpy as np
import sklearn
from sklearn import ensemble, tree

EXAMPLES = Path(__file__).parents[3] / "data" / "examples"
TREE, FOREST, ADABOOST = "decision_tree", "random_forest", "adaboost"

# The file, and the positions of its target and of its first feature.
FILES = {
    "wine-white": (11, 0),
    "breast-cancer": (30, 0),
    "olives": (2, 3),
    "iris": (4, 0),
    "concrete": (8, 0),
}

IDENTICAL = [
    (TREE, {}),
    (TREE, {"min_samples_leaf": 10}),
    (TREE, {"max_depth": 5, "max_features": 2, "min_samples_split": 20}),
    (TREE, {"ccp_alpha": 0.0013}),
    (FOREST, {"n_estimators": 3}),
    (FOREST, {"n_estimators": 2, "min_samples_leaf": 3, "ccp_alpha": 0.0007}),
]

# No tie is met in these, so the same algorithm gives the same model.
CLOSE = [
    ("concrete", TREE, {"max_depth": 4, "min_samples_leaf": 20}),
    ("concrete", TREE, {"ccp_alpha": 5.0}),
    ("concrete", FOREST, {"n_estimators": 3, "max_depth": 3, "min_samples_leaf": 20}),
    ("wine-white", TREE, {"max_depth": 4, "criterion": "entropy", "min_samples_leaf": 20}),
    ("wine-white", TREE, {"max_depth": 4, "class_weight": "balanced", "min_samples_leaf": 50}),
    ("wine-white", ADABOOST, {"n_estimators": 20}),
    ("wine-white", ADABOOST, {"n_estimators": 5, "max_depth": 3, "min_samples_leaf": 30}),
    ("breast-cancer", ADABOOST, {"n_estimators": 10, "learning_rate": 0.5}),
    ("2000x2", ADABOOST, {"n_estimators": 10}),
]

ON_AVERAGE = [
    ("concrete", TREE, {}),
    ("concrete", FOREST, {"n_estimators": 10}),
    ("wine-white", TREE, {"criterion": "entropy"}),
    ("wine-white", FOREST, {"n_estimators": 5, "class_weight": "balanced"}),
    ("wine-white", ADABOOST, {"n_estimators": 40, "max_depth": 30, "min_samples_leaf": 10}),
    ("olives", ADABOOST, {"n_estimators": 30, "max_depth": 3}),
]


def generate(n_rows, n_classes):
    """Continuous, tied, one-hot, huge, blurred and constant columns."""
    u = np.random.RandomState(1).random_sample((n_rows, 7)).T
    level = np.floor(u[2] * 3)
    x = [u[0] - 0.5, np.floor(u[1] * 9), level == 0, level == 1, level == 2, u[3] * 1e30,
         u[4] * 2e-4, (u[5] > 0.5) + u[5] * 1e-6, np.full(n_rows, 3)]
    mixture = (u[0] + u[1] + u[2] + u[3] + u[4] + u[5] + u[6] * 0.25) * 0.5
    return np.column_stack(x), np.floor(mixture * n_classes).astype(int) % n_classes


def load(name):
    if name not in FILES:
        return generate(*map(int, name.split("x")))
    target, first = FILES[name]
    cells = np.loadtxt(EXAMPLES / f"{name}.csv", str, delimiter=",", skiprows=1)
    x = cells[:, [j for j in range(first, cells.shape[1]) if j != target]].astype(float)
    if name == "concrete":
        return x, cells[:, target].astype(float)
    seen = {}
    return x, np.array([seen.setdefault(label, len(seen)) for label in cells[:, target]])


def fit(name, learner, params, seed):
    """Returns the model, and every fourth row, which it has not seen."""
    x, y = load(name)
    test = np.arange(len(y)) % 4 == 3
    numbers = y.dtype.kind == "f"
    params = dict(params, random_state=seed)
    if learner == ADABOOST:
        base = {key: params.pop(key, 1) for key in ("max_depth", "min_samples_leaf")}
        model = ensemble.AdaBoostClassifier(tree.DecisionTreeClassifier(**base), **params)
    elif learner == FOREST:
        kinds = ensemble.RandomForestClassifier, ensemble.RandomForestRegressor
        model = kinds[numbers](**params)
    else:
        model = (tree.DecisionTreeClassifier, tree.DecisionTreeRegressor)[numbers](**params)
    return model.fit(x[~test], y[~test]), x[test], y[test]


def digest(numbers):
    return hashlib.md5(b"".join(struct.pack("<d", number) for number in numbers)).hexdigest()


def describe(name, learner, params, seed, identical):
    model, x, _ = fit(name, learner, params, seed)
    trees = [member.tree_ for member in getattr(model, "estimators_", [model])]
    scores = getattr(model, "predict_proba", model.predict)(x)
    case = {"data": name, "learner": learner, "params": params, "seed": seed}
    case["n_nodes"] = sum(t.node_count for t in trees)
    case["impurity"] = sum(t.impurity.sum() for t in trees)
    case["squares"] = (scores**2).sum()
    case["importance"] = model.feature_importances_ @ np.arange(1, x.shape[1] + 1)
    if identical:
        nodes = [np.c_[np.maximum(t.feature, -1), np.where(t.feature < 0, 0, t.threshold),
                       t.n_node_samples] for t in trees]
        case["nodes"] = digest(np.vstack(nodes).ravel())
        case["scores"] = digest(scores.T.ravel())
    return case


def average(name, learner, params):
    scores = [model.score(x, y) for model, x, y in (fit(name, learner, params, seed)
                                                    for seed in range(10))]
    return {"data": name, "learner": learner, "params": params,
            "mean": np.mean(scores), "deviation": np.std(scores, ddof=1)}


def main():
    names = ["wine-white", "breast-cancer", "olives", "iris", "2000x3", "3000x150"]
    cases = [(name, *setting) for name in names for setting in IDENTICAL]
    # The second is large enough for its branches to be grown on copies of their rows.
    cases += [(name, FOREST, {"n_estimators": 1, "min_samples_leaf": 20})
              for name in ("120000x2", "240000x2")]
    # Its counts by class and value are made in several tiles.
    cases += [("12000x150", TREE, {"max_depth": 8})]
    # Its branches are grown ahead of the draws, and meet ties and constant features.
    cases += [("20000x3", TREE, params) for params in ({}, {"min_samples_leaf": 3})]
    # Their large nodes are sieved: light and heavy, whole and copied.
    cases += [("60000x2", TREE, {}), ("60000x2", TREE, {"min_samples_leaf": 40}),
              ("240000x2", FOREST, {"n_estimators": 1, "max_depth": 14})]
    # With 300 rows to learn from, many a split gains exactly alpha.
    cases += [("400x3", FOREST, {"n_estimators": 20, "ccp_alpha": alpha})
              for alpha in (0.005, 0.01)]
    groups = {
        "identical": [describe(*case, seed, True) for seed, case in enumerate(cases)],
        "close": [describe(*case, 2**32 - 1, False) for case in CLOSE],
        "average": [average(*case) for case in ON_AVERAGE],
    }
    print(f'{{"made_by": "make-expected.py, with scikit-learn {sklearn.__version__}"', end="")
    for key, group in groups.items():
        print(f',\n"{key}": [\n' + ",\n".join(map(json.dumps, group)) + "\n]", end="")
    print("}")


main()
