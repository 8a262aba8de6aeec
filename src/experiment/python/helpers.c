/* The functions and classes that a script defines where the libraries have none to match. */
#include "experiment/python/script.h"

#include <glib/gi18n.h>

static void
write_encoder (ArdScript *script)
{
  const ArdDataset *dataset = script->dataset;
  GPtrArray *categorical = ard_script_list (script);
  GPtrArray *unused = ard_script_list (script);

  for (size_t i = 0; i < dataset->table->n_columns; i++)
    {
      const ArdColumn *column = dataset->table->columns[i];

      if (dataset->roles[i] == ARD_ROLE_FEATURE && column->type == ARD_CATEGORICAL)
        ard_script_add (categorical, ard_script_string (script, column->name));
      for (size_t m = 0; dataset->roles[i] == ARD_ROLE_IGNORED && m < script->experiment->n_models;
           m++)
        if (g_strcmp0 (script->experiment->models[m].per_group, column->name) == 0)
          ard_script_add (unused, ard_script_string (script, column->name));
    }
  ard_script_line (
      script,
      "\n\ndef encoder(without=None):\n"
      "    \"\"\"%s\"\"\"\n"
      "    %s\n"
      "    one_hot = %s(drop=\"if_binary\", handle_unknown=\"ignore\", sparse_output=False)\n"
      "    median = %s(strategy=\"median\")\n"
      "    return %s(\n"
      "        *[(one_hot if c in categorical else median, [c]) for c in %s if c != without]\n"
      "    )\n",
      _ ("Categories become 0/1 columns, and a missing number takes the median."),
      ard_script_join (script, "categorical = [", categorical, "]", 4),
      ard_script_use (script, "sklearn.preprocessing", "OneHotEncoder"),
      ard_script_use (script, "sklearn.impute", "SimpleImputer"),
      ard_script_use (script, "sklearn.compose", "make_column_transformer"),
      unused->len > 0 ? ard_script_join (script, "X.columns.drop([", unused, "])", 8) : "X");
}

static const char *
base_classes (ArdScript *script)
{
  ard_script_import (script, "import numpy as np");
  ard_script_use (script, "sklearn.base", "clone");
  return ard_printf (script, "%s, %s",
                     ard_script_use (script, "sklearn.base",
                                     script->dataset->task == ARD_REGRESSION ? "RegressorMixin"
                                                                             : "ClassifierMixin"),
                     ard_script_use (script, "sklearn.base", "BaseEstimator"));
}

static void
write_any_labels (ArdScript *script)
{
  ard_script_line (script,
                   "\n\nclass AnyLabels(%s):\n"
                   "    \"\"\"%s\"\"\"\n\n"
                   "    def __init__(self, model):\n"
                   "        self.model = model\n\n"
                   "    def fit(self, X, y):\n"
                   "        self.classes_, codes = np.unique(y, return_inverse=True)\n"
                   "        self.model_ = clone(self.model).fit(X, codes)\n"
                   "        return self\n\n"
                   "    def predict(self, X):\n"
                   "        return self.classes_[self.model_.predict(X)]\n\n"
                   "    def predict_proba(self, X):\n"
                   "        return self.model_.predict_proba(X)\n",
                   base_classes (script), _ ("XGBoost wants its classes numbered from 0."));
}

static void
write_per_group (ArdScript *script)
{
  bool classify = script->dataset->task == ARD_CLASSIFICATION;

  ard_script_line (
      script,
      "\n\nclass PerGroup(%s):\n"
      "    \"\"\"%s\"\"\"\n\n"
      "    def __init__(self, column, model):\n"
      "        self.column, self.model = column, model\n\n"
      "    def groups(self, X):\n"
      "        return X.groupby(X[self.column].map(str))\n\n"
      "    def fit(self, X, y):\n"
      "        self.models_ = {None: clone(self.model).fit(X, y)}\n"
      "        for group, rows in self.groups(X):\n"
      "            answers = y.loc[rows.index]\n"
      "            model = %s\n"
      "            self.models_[group] = model.fit(rows, answers)\n"
      "%s"
      "        return self\n\n"
      "    def ask(self, X, question):\n"
      "        answers = [\n"
      "            question(self.models_.get(group, self.models_[None]), rows)\n"
      "            for group, rows in self.groups(X)\n"
      "        ]\n"
      "        return pd.concat(answers).loc[X.index].to_numpy()\n\n"
      "    def predict(self, X):\n"
      "        return self.ask(X, lambda model, rows: pd.Series(model.predict(rows), rows.index))\n"
      "%s",
      base_classes (script),
      _ ("One model for each value of a column, and one of all rows for any other value."),
      classify ? ard_printf (script, "clone(self.model) if answers.nunique() > 1 else %s()",
                             ard_script_use (script, "sklearn.dummy", "DummyClassifier"))
               : "clone(self.model)",
      classify ? "        self.classes_ = np.array(CLASSES)\n" : "",
      classify ? "\n    def predict_proba(self, X):\n        return self.ask(X, class_scores)\n"
               : "");
}

static void
write_small_smote (ArdScript *script)
{
  ard_script_line (script,
                   "\n\nclass SmallSMOTE(SMOTE):\n"
                   "    \"\"\"%s\"\"\"\n\n"
                   "    def fit_resample(self, X, y):\n"
                   "        counts = pd.Series(y).value_counts()\n"
                   "        counts = counts[counts > 1]\n"
                   "        if len(counts) < 2:\n"
                   "            return X, y\n"
                   "        return SMOTE(\n"
                   "            sampling_strategy=dict.fromkeys(counts.index, counts.max()),\n"
                   "            k_neighbors=min(self.k_neighbors, counts.min() - 1),\n"
                   "            random_state=self.random_state,\n"
                   "        ).fit_resample(X, y)\n",
                   _ ("Uses fewer neighbours where there are too few rows."));
}

static void
write_small_knn (ArdScript *script)
{
  ard_script_line (script,
                   "\n\nclass SmallNeighbors(KNeighbors%s):\n"
                   "    \"\"\"%s\"\"\"\n\n"
                   "    def fit(self, X, y):\n"
                   "        self.n_neighbors = min(self.n_neighbors, len(y))\n"
                   "        return super().fit(X, y)\n",
                   script->dataset->task == ARD_REGRESSION ? "Regressor" : "Classifier",
                   _ ("Uses fewer neighbours where there are too few rows."));
}

void
ard_script_write_helpers (ArdScript *script, ArdHelpers helpers)
{
  if (helpers & ARD_HELPER_ENCODER)
    write_encoder (script);
  if (helpers & ARD_HELPER_ANY_LABELS)
    write_any_labels (script);
  if (helpers & ARD_HELPER_PER_GROUP)
    write_per_group (script);
  if (helpers & ARD_HELPER_SMALL_SMOTE)
    write_small_smote (script);
  if (helpers & ARD_HELPER_SMALL_KNN)
    write_small_knn (script);
}
