/* The parts of the script that score the models, print the scores and draw the figure. */
#include "experiment/python/script.h"

#include <glib/gi18n.h>
#include <string.h>

static const char *
use_metric (ArdScript *script, const char *name)
{
  return ard_script_use (script, "sklearn.metrics", name);
}

static const char *
area_body (ArdScript *script, const char *function)
{
  if (script->dataset->n_classes == 2)
    return ard_printf (script, "return %s(y == POSITIVE, class_scores(model, X)[POSITIVE])",
                       use_metric (script, function));
  return ard_printf (script,
                     "scores = class_scores(model, X)\n    return np.mean([%s(y == c, scores[c]) "
                     "for c in np.unique(y)])",
                     use_metric (script, function));
}

/* The body of score(model, X, y). */
static const char *
metric_body (ArdScript *script, const ArdMetric *metric)
{
  const char *name = metric->name;
  const char *average = strrchr (name, '_');

  if (g_str_equal (name, "roc_auc") || g_str_equal (name, "average_precision"))
    return area_body (script, ard_printf (script, "%s_score", name));
  if (g_str_equal (name, "confidence_auc"))
    return ard_printf (script,
                       "return %s(y == model.predict(X), class_scores(model, X).max(axis=1))",
                       use_metric (script, "roc_auc_score"));
  if (g_str_has_prefix (name, "residual_"))
    return ard_printf (script, "return (y - model.predict(X)).%s()", average + 1);
  if (metric->has_unit)
    return ard_printf (script, "return %s(y, model.predict(X))",
                       use_metric (script, g_str_equal (name, "rmse") ? "root_mean_squared_error"
                                                                      : "mean_absolute_error"));
  if (g_str_has_suffix (name, "_macro") || g_str_has_suffix (name, "_weighted"))
    return ard_printf (
        script, "return %s(y, model.predict(X), average=\"%s\", zero_division=0)",
        use_metric (script, ard_printf (script, "%.*s_score", (int)(average - name), name)),
        average + 1);
  return ard_printf (script, "return %s(y, model.predict(X)%s)",
                     use_metric (script, ard_printf (script, "%s_score", name)),
                     metric->two_classes ? ", pos_label=POSITIVE, zero_division=0" : "");
}

static void
write_class_scores (ArdScript *script)
{
  bool margins = false;

  for (size_t i = 0; i < script->experiment->n_models; i++)
    margins |= script->experiment->models[i].learner->margins;
  ard_script_line (script,
                   "CLASSES = sorted(y.unique())\n\n\n"
                   "def class_scores(model, X):\n"
                   "    \"\"\"%s\"\"\"\n"
                   "%s"
                   "    table = pd.DataFrame(scores, index=X.index, columns=model.classes_)\n"
                   "    return table.reindex(columns=CLASSES, fill_value=0.0)\n",
                   _ ("One column of scores for each class, found by its name."),
                   margins ? "    if hasattr(model, \"predict_proba\"):\n"
                             "        scores = model.predict_proba(X)\n"
                             "    else:\n"
                             "        scores = model.decision_function(X)\n"
                             "        if scores.ndim == 1:\n"
                             "            scores = np.column_stack([-scores, scores])\n"
                           : "    scores = model.predict_proba(X)\n");
  if (margins || script->dataset->n_classes > 2)
    ard_script_import (script, "import numpy as np");
}

void
ard_script_write_scoring (ArdScript *script)
{
  if (script->dataset->task == ARD_CLASSIFICATION)
    write_class_scores (script);
  ard_script_line (script, "\n\ndef score(model, X, y):\n    %s\n",
                   metric_body (script, script->study->metric));
}

static void
write_folds (ArdScript *script, const ArdFoldSpec *folds)
{
  bool stratify = folds->stratify && script->dataset->task == ARD_CLASSIFICATION;
  bool repeated = folds->shuffle && folds->repeats > 1;
  const char *kind = ard_script_use (
      script, "sklearn.model_selection",
      ard_printf (script, "%s%sKFold", repeated ? "Repeated" : "", stratify ? "Stratified" : ""));

  if (repeated)
    ard_script_line (script, "folds = %s(n_splits=%u, n_repeats=%u, random_state=SEED)", kind,
                     folds->folds, folds->repeats);
  else
    ard_script_line (script, "folds = %s(%u%s)", kind, folds->folds,
                     folds->shuffle ? ", shuffle=True, random_state=SEED" : "");
}

static void
write_loop (ArdScript *script, bool searches)
{
  const ArdExperiment *experiment = script->experiment;
  const char *metric = script->study->metric->name;
  const ArdMetric *usual = ard_metric_default (script->dataset->task);

  ard_script_line (script, "report = []\nfor name, model in models:\n    model.fit(X_train, "
                           "y_train)\n    result = {\"name\": name}");
  if (searches)
    ard_script_line (script, "    if isinstance(model, GridSearchCV):\n"
                             "        best = {key.split(\"__\")[-1]: value for key, value in "
                             "model.best_params_.items()}\n"
                             "        result[\"search\"] = {\"best\": best}\n"
                             "        model = model.best_estimator_");
  ard_script_line (script, "    result[\"train\"] = {\"%s\": score(model, X_train, y_train)}",
                   metric);
  ard_script_line (script, "    result[\"test\"] = {\"%s\": score(model, X_test, y_test)}", metric);
  if (usual != script->study->metric)
    ard_script_line (script, "    result[\"test\"][\"%s\"] = model.score(X_test, y_test)",
                     usual->name);
  if (experiment->cross_validation.folds > 0)
    ard_script_line (script,
                     "    scores = %s(model, %s, cv=folds, scoring=score)\n"
                     "    result[\"cross_validation\"] = list(scores)",
                     ard_script_use (script, "sklearn.model_selection", "cross_val_score"),
                     experiment->cross_validation.all_rows ? "X, y" : "X_train, y_train");
  if (experiment->repeated_splits > 0)
    ard_script_line (
        script,
        "    runs = %s(model, X, y, cv=splits, scoring=score, return_train_score=True)\n"
        "    result[\"repeated_splits\"] = {side: list(runs[f\"{side}_score\"]) for side in "
        "(\"train\", \"test\")}",
        ard_script_use (script, "sklearn.model_selection", "cross_validate"));
  ard_script_line (script, "    report.append(result)");
}

static void
write_printing (ArdScript *script, bool searches)
{
  const ArdExperiment *experiment = script->experiment;
  const char *metric = script->study->metric->name;

  ard_script_import (script, "import json");
  ard_script_import (script, "import sys");
  ard_script_line (script,
                   "\nif \"--json\" in sys.argv:\n"
                   "    report = json.loads(json.dumps(report, default=float), "
                   "parse_constant=lambda nan: None)\n"
                   "    print(json.dumps({\"models\": report}))\n"
                   "    sys.exit()\n\n"
                   "for result in report:\n"
                   "    train, test = result[\"train\"][\"%s\"], result[\"test\"][\"%s\"]\n"
                   "    print(f\"{result['name']:30} %s: {train:.3f} %s, {test:.3f} %s\")",
                   metric, metric, metric, _ ("in training"), _ ("in test"));
  if (searches)
    ard_script_line (
        script,
        "    if \"search\" in result:\n        print(\"    %s\", result[\"search\"][\"best\"])",
        _ ("best setting:"));
  if (experiment->cross_validation.folds > 0)
    ard_script_line (script,
                     "    scores = np.array(result[\"cross_validation\"])\n    print(f\"    %s "
                     "{scores.mean():.3f} +/- {scores.std():.3f}\")",
                     _ ("cross-validation:"));
  if (experiment->repeated_splits > 0)
    ard_script_line (script,
                     "    scores = np.array(result[\"repeated_splits\"][\"test\"])\n    print(f\"  "
                     "  %s {scores.mean():.3f} +/- {scores.std():.3f}\")",
                     _ ("repeated splits:"));
  if (experiment->cross_validation.folds > 0 || experiment->repeated_splits > 0)
    ard_script_import (script, "import numpy as np");
}

static void
write_roc (ArdScript *script)
{
  use_metric (script, "roc_curve");
  use_metric (script, "auc");
  if (script->dataset->n_classes == 2)
    {
      ard_script_comment (script, _ ("Draw the ROC curves of the positive class."));
      ard_script_line (
          script,
          "for name, model in models:\n"
          "    fpr, tpr, _ = roc_curve(y_test == POSITIVE, class_scores(model, X_test)[POSITIVE])\n"
          "    plt.plot(fpr, tpr, label=f\"{name}, AUC {auc(fpr, tpr):.3f}\")");
    }
  else
    {
      ard_script_comment (script, _ ("Draw the ROC curves, averaged over the classes."));
      ard_script_line (
          script,
          "fpr = np.linspace(0, 1, 1001)\n"
          "for name, model in models:\n"
          "    scores = class_scores(model, X_test)\n"
          "    curves = [roc_curve(y_test == c, scores[c])[:2] for c in np.unique(y_test)]\n"
          "    tpr = np.mean([np.interp(fpr, *curve) for curve in curves], axis=0)\n"
          "    area = np.mean([auc(*curve) for curve in curves])\n"
          "    plt.plot(fpr, tpr, label=f\"{name}, AUC {area:.3f}\")");
    }
  ard_script_line (
      script, "plt.plot([0, 1], [0, 1], \":\", color=\"grey\")\nplt.xlabel(%s)\nplt.ylabel(%s)",
      ard_script_string (script, _ ("False positive rate")),
      ard_script_string (script, _ ("True positive rate")));
}

static void
write_residuals (ArdScript *script)
{
  ard_script_comment (script, _ ("Draw each model’s errors, sorted."));
  ard_script_line (script,
                   "for name, model in models:\n"
                   "    plt.plot(sorted(y_test - model.predict(X_test)), label=name)\n"
                   "plt.axhline(0, color=\"grey\")\nplt.xlabel(%s)\nplt.ylabel(%s)",
                   ard_script_string (script, _ ("Test rows, sorted by error")),
                   ard_script_string (script, _ ("Actual − predicted")));
}

void
ard_script_write_evaluation (ArdScript *script)
{
  bool searches = g_hash_table_contains (script->imports, "sklearn.model_selection GridSearchCV");

  ard_script_comment (script, _ ("Train each model, and score it."));
  if (script->experiment->cross_validation.folds > 0)
    write_folds (script, &script->experiment->cross_validation);
  write_loop (script, searches);
  write_printing (script, searches);

  ard_script_import (script, "import matplotlib.pyplot as plt");
  if (script->dataset->task == ARD_CLASSIFICATION)
    write_roc (script);
  else
    write_residuals (script);
  for (size_t i = 0; i < script->experiment->n_models; i++)
    if (strchr (ard_model_name (&script->experiment->models[i]), '$') != NULL)
      {
        ard_script_line (script, "plt.rcParams[\"text.parse_math\"] = False");
        break;
      }
  ard_script_line (script, "plt.legend()\nplt.show()");
}
