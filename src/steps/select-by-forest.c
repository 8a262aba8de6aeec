/* Keeps the k features that matter most to a random forest with its default settings. */
#include "steps/columns.h"

#include <glib/gi18n.h>

enum
{
  K
};

static const ArdParam params[] = {
  [K] = ARD_PARAM_KEPT_FEATURES,
  { NULL },
};

/* Borrowed from the samples, where they are kept so that moving k grows no other forest. */
static const double *
importances_of (const ArdFit *fit, GError **error)
{
  static const char kind;
  const double *known = ard_memo_find (fit->samples, &kind, fit->seed);
  if (known != NULL)
    return known;

  const ArdLearner *forest = ard_learner_find ("random_forest");
  ArdValues defaults = ard_values_unset ();
  ArdFit forest_fit = { .samples = fit->samples, .seed = fit->seed, .job = fit->job };
  if (!ard_values_resolve (forest->params, &defaults, fit->samples->task, &forest_fit.params,
                           error))
    return NULL;

  g_autoptr (ArdModel) model = forest->fit (&forest_fit, error);
  if (model == NULL)
    return NULL;

  double *importances = ard_object_new (fit->samples->x->n_columns * sizeof (double));
  forest->importance (model, importances);
  return ard_memo_keep (fit->samples, &kind, fit->seed, importances);
}

static ArdTransform *
select_by_forest_fit (const ArdFit *fit, GError **error)
{
  size_t n_features = fit->samples->x->n_columns, k = (size_t)fit->params.at[K];
  g_autofree double *equal = g_new0 (double, n_features);
  const double *importances =
      fit->samples->n_classes == 1 || k >= n_features ? equal : importances_of (fit, error);

  if (importances == NULL || !ard_job_check (fit->job, error))
    return NULL;
  return ard_selection_new (importances, n_features, k, false);
}

const ArdStep ard_step_select_by_forest = {
  .name = "select_by_forest",
  .title = N_ ("Select by forest"),
  .help = N_ ("Keeps the features that a random forest relies on most, which also finds those that "
              "only help together."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "sklearn.feature_selection", "SelectFromModel", "SelectFromModel",
              "threshold=-np.inf" },
  .promise = ARD_PROMISE_IDENTICAL,
  .fit = select_by_forest_fit,
  .apply = ard_selection_apply,
};
