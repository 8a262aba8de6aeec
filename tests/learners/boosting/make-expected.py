#!/usr/bin/env python3
"""Print expected.ini: what scikit-learn, XGBoost and LightGBM answer to test-agreement.c.

With few distinct values, no near ties and nothing drawn at random, the same algorithm gives the
same trees. LightGBM rounds its estimate of a leaf's rows bin by bin, so its leaves of classes are
limited here by weight instead.
"""

import lightgbm
import numpy as np
import xgboost
from sklearn import ensemble

ROWS, TEST_ROWS, LEVELS = 900, 12, 6
GRADIENT, XGB, LGBM = "gradient_boosting", "xgboost_style", "lightgbm_style"
CASES = [(name, classes, params) for classes in (0, 2, 4) for name, params in [
    (GRADIENT, {"n_estimators": 8, "min_samples_leaf": 10}),
    (GRADIENT, {"n_estimators": 5, "learning_rate": 0.7, "max_depth": 5, "min_samples_leaf": 25}),
    (XGB, {"n_estimators": 10, "min_child_weight": 3}),
    (XGB, {"n_estimators": 10, "max_depth": 3, "min_child_weight": 30, "reg_lambda": 20}),
    (LGBM, {"n_estimators": 8, "min_child_samples": 1, "min_child_weight": 4, "num_leaves": 5,
            "reg_lambda": 3}),
    (LGBM, {"n_estimators": 8, "min_child_samples": 1, "min_child_weight": 2, "num_leaves": 12,
            "max_depth": 4, "learning_rate": 0.4}),
]] + [(LGBM, 0, {}), (GRADIENT, 0, {"min_samples_leaf": 10}), (XGB, 0, {"n_estimators": 4})]


def make_rows(count, classes, seed):
    random = np.random.RandomState(seed)
    x, y = [], []
    for _ in range(count):
        a, b, c, level = (random.randint(n) for n in (30, 30, 100, LEVELS))
        x.append([a, b, c, *np.eye(LEVELS)[level]])
        y.append(a / 10 + b % 7 / 4 + level % 3 / 2 + 2 * random.random_sample())
    edges = {0: None, 2: [3.5], 4: [3, 4, 6.2]}[classes]
    return np.array(x), np.digitize(y, edges) if classes else np.array(y)


def make_model(name, classes, params):
    if name == GRADIENT:
        kinds = ensemble.GradientBoostingRegressor, ensemble.GradientBoostingClassifier
        return kinds[classes > 0](random_state=0, **params)
    if name == XGB:
        kinds = xgboost.XGBRegressor, xgboost.XGBClassifier
        return kinds[classes > 0](importance_type="total_gain", n_jobs=1, **params)
    kinds = lightgbm.LGBMRegressor, lightgbm.LGBMClassifier
    return kinds[classes > 0](importance_type="gain", n_jobs=1, verbose=-1, **params)


def listed(values):
    return ";".join(f"{value:.7g}" for value in np.ravel(values))


for number, (name, classes, params) in enumerate(CASES):
    model = make_model(name, classes, params).fit(*make_rows(ROWS, classes, 1))
    test, _ = make_rows(TEST_ROWS, classes, 2)
    print(f"[{name}/{number}]\nlearner={name}\nclasses={classes}")
    for key, value in params.items():
        print(f"{key}={value}")
    print("scores=" + listed(model.predict_proba(test).T if classes else model.predict(test)))
    print("importance=" + listed(model.feature_importances_ / model.feature_importances_.sum()))
