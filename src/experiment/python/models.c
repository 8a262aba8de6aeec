/* The part of the script that declares the models. Descriptors say nearly all; what is here is
 * where a Python class is put together differently from our learner or step. */
#include "experiment/python/script.h"

#include <glib/gi18n.h>
#include <string.h>

constexpr int INDENT = 8;

/* What the models need beside their own lines. */
typedef struct
{
  ArdScript *script;
  size_t n_features; /* once encoded */
  size_t rarest;     /* the fewest training rows of a class */
  ArdHelpers helpers;
} Writer;

static bool
is (const char *name, const char *other)
{
  return g_str_equal (name, other);
}

static const char *
literal (ArdScript *script, const ArdParam *param, double value)
{
  const ArdWord *word = ard_param_word (param, value);

  if (word == NULL)
    {
      ArdNumber number = ard_number_exact (value);
      /* scikit-learn reads a whole number and a fraction differently. */
      return ard_printf (script, "%s%s", number.text,
                         param->type == ARD_PARAM_REAL && strpbrk (number.text, ".e") == NULL ? ".0"
                                                                                              : "");
    }
  if (word->python != NULL)
    return g_str_has_prefix (word->python, "f_")
               ? ard_script_use (script, "sklearn.feature_selection", word->python)
               : word->python;
  return word->name != NULL ? ard_script_string (script, word->name) : "None";
}

static void
add_argument (ArdScript *script, GPtrArray *arguments, const char *keyword, const char *value)
{
  ard_script_add (arguments, ard_printf (script, "%s=%s", keyword, value));
}

static const char *
class_of (const ArdScript *script, const ArdPython *python)
{
  return script->dataset->task == ARD_REGRESSION ? python->regressor : python->classifier;
}

static const char *
call (ArdScript *script, const ArdPython *python, GPtrArray *arguments, int indent)
{
  if (python->arguments != NULL)
    ard_script_add (arguments, python->arguments);
  if (python->arguments != NULL && strstr (python->arguments, "np.") != NULL)
    ard_script_import (script, "import numpy as np");
  if (python->seeded)
    ard_script_add (arguments, "random_state=SEED");
  return ard_script_join (
      script,
      ard_printf (script, "%s(",
                  ard_script_use (script, python->module, class_of (script, python))),
      arguments, ")", indent);
}

/* Where Ardoise lowers a count to what the data allows, scikit-learn would stop. */
static double
within_reach (const Writer *writer, const ArdParam *param, double value)
{
  return param->flags & ARD_PARAM_FEATURES ? MIN (value, (double)writer->n_features) : value;
}

/* Whether a fold or a group of so many @rows may have too few for that many @neighbours. */
static bool
may_lack_neighbours (const ArdModelSpec *model, double neighbours, size_t rows)
{
  return model->per_group != NULL || 3 * (neighbours + 1) > (double)rows;
}

/* The script's own subclass, in place of the class that @expression calls. */
static const char *
with_subclass (ArdScript *script, const char *expression, const char *subclass)
{
  return ard_printf (script, "%s%s", subclass, strchr (expression, '('));
}

static const char *
step_expression (Writer *writer, const ArdModelSpec *model, const ArdStepSpec *spec, int indent)
{
  ArdScript *script = writer->script;
  const ArdStep *step = spec->step;
  bool by_forest = is (step->name, "select_by_forest");
  GPtrArray *arguments = ard_script_list (script);

  if (by_forest)
    ard_script_add (arguments, call (script, &ard_learner_find ("random_forest")->python,
                                     ard_script_list (script), indent + 4));
  for (size_t i = 0; i < ard_params_count (step->params); i++)
    {
      const ArdParam *param = &step->params[i];
      double value = within_reach (
          writer, param, ard_param_effective (param, spec->params.at[i], script->dataset->task));

      add_argument (script, arguments,
                    by_forest                   ? "max_features"
                    : is (param->name, "score") ? "score_func"
                                                : param->name,
                    literal (script, param, value));
    }

  const char *expression = call (script, &step->python, arguments, indent);
  if (!is (step->name, "smote")
      || !may_lack_neighbours (
          model, ard_param_effective (step->params, spec->params.at[0], ARD_CLASSIFICATION),
          writer->rarest))
    return expression;
  writer->helpers |= ARD_HELPER_SMALL_SMOTE;
  return with_subclass (script, expression, "SmallSMOTE");
}

static bool
is_searched (const ArdModelSpec *model, size_t param)
{
  for (size_t i = 0; i < model->search.n_axes; i++)
    if (model->search.axes[i].param == param)
      return true;
  return false;
}

static double
largest_value (const ArdModelSpec *model, size_t param, ArdTask task)
{
  double largest =
      ard_param_effective (&model->learner->params[param], model->params.at[param], task);

  for (const ArdGridAxis *axis = model->search.axes;
       axis < model->search.axes + model->search.n_axes; axis++)
    for (size_t i = 0; axis->param == param && i < axis->count; i++)
      largest = MAX (largest, axis->values[i]);
  return largest;
}

/* AdaBoost's tree is an estimator of its own. */
static bool
is_of_inner_tree (const ArdLearner *learner, const ArdParam *param)
{
  return is (learner->name, "adaboost")
         && ard_params_find (ard_learner_find ("decision_tree")->params, param->name) >= 0;
}

/* Also gives the start of the names by which a grid reaches the learner's parameters. */
static const char *
learner_expression (Writer *writer, const ArdModelSpec *model, int indent, const char **step_name,
                    const char **route)
{
  ArdScript *script = writer->script;
  const ArdLearner *learner = model->learner;
  ArdTask task = script->dataset->task;
  ArdPython python = ard_model_python (model);
  GPtrArray *arguments = ard_script_list (script);
  GPtrArray *inner = ard_script_list (script);

  for (size_t i = 0; i < ard_params_count (learner->params); i++)
    {
      const ArdParam *param = &learner->params[i];
      double value =
          within_reach (writer, param, ard_param_effective (param, model->params.at[i], task));
      bool nested = is_of_inner_tree (learner, param);

      if (!is_searched (model, i)
          && (value != ard_param_default (param, task)
              || (nested && is (param->name, "max_depth"))))
        add_argument (script, nested ? inner : arguments, param->name,
                      literal (script, param, value));
    }
  if (is (learner->name, "adaboost"))
    {
      ArdPython tree = ard_learner_find ("decision_tree")->python;
      tree.seeded = false;
      g_ptr_array_insert (arguments, 0, (char *)call (script, &tree, inner, indent + 4));
    }

  const char *expression = call (script, &python, arguments, indent);
  bool wrapped = is (python.module, "xgboost") && task == ARD_CLASSIFICATION;
  writer->helpers |= wrapped ? ARD_HELPER_ANY_LABELS : 0;
  *step_name =
      wrapped ? "anylabels"
              : ard_attach (script, g_ascii_strdown (class_of (script, &python), -1), g_free, 0);
  if (is (learner->name, "knn")
      && may_lack_neighbours (model, largest_value (model, 0, task),
                              script->study->split.train->count))
    {
      writer->helpers |= ARD_HELPER_SMALL_KNN;
      *step_name = "smallneighbors";
      expression = with_subclass (script, expression, "SmallNeighbors");
    }
  *route = wrapped ? "model__" : "";
  return wrapped ? ard_printf (script, "AnyLabels(%s)", expression) : expression;
}

/* NULL where the columns can go to the model as they are. */
static const char *
encoder_expression (Writer *writer, const ArdModelSpec *model)
{
  ArdScript *script = writer->script;
  const ArdDataset *dataset = script->dataset;
  /* The other libraries refuse some column names, so they are given arrays. */
  bool impute = !g_str_has_prefix (model->learner->python.module, "sklearn");
  bool by_column = false;

  for (size_t i = 0; i < dataset->n_features; i++)
    {
      by_column |= dataset->table->columns[dataset->features[i]]->type == ARD_CATEGORICAL;
      impute |= dataset->table->columns[dataset->features[i]]->n_missing > 0;
    }
  for (size_t i = 0; i < script->experiment->n_models; i++)
    by_column |= script->experiment->models[i].per_group != NULL;

  writer->helpers |= by_column ? ARD_HELPER_ENCODER : 0;
  if (by_column)
    return model->per_group != NULL ? ard_printf (script, "encoder(without=%s)",
                                                  ard_script_string (script, model->per_group))
                                    : "encoder()";
  return impute ? ard_printf (script, "%s(strategy=\"median\")",
                              ard_script_use (script, "sklearn.impute", "SimpleImputer"))
                : NULL;
}

static const char *
search_expression (const Writer *writer, const ArdModelSpec *model, const char *estimator,
                   const char *route)
{
  ArdScript *script = writer->script;
  GPtrArray *grid = ard_script_list (script);
  GPtrArray *arguments = ard_script_list (script);
  bool lower = script->study->metric->direction == ARD_LOWER_IS_BETTER;

  for (const ArdGridAxis *axis = model->search.axes;
       axis < model->search.axes + model->search.n_axes; axis++)
    {
      const ArdParam *param = &model->learner->params[axis->param];
      GPtrArray *values = ard_script_list (script);

      for (size_t i = 0; i < axis->count; i++)
        ard_script_add (values,
                        literal (script, param, within_reach (writer, param, axis->values[i])));
      ard_script_add (grid,
                      ard_script_join (
                          script,
                          ard_printf (script, "\"%s%s%s\": [", route,
                                      is_of_inner_tree (model->learner, param) ? "estimator__" : "",
                                      param->name),
                          values, "]", INDENT + 4));
    }
  ard_script_add (arguments, estimator);
  ard_script_add (arguments, ard_script_join (script, "{", grid, "}", INDENT));
  ard_script_add (arguments,
                  lower ? "scoring=lambda model, X, y: -score(model, X, y)" : "scoring=score");
  ard_script_add (arguments, ard_printf (script, "cv=%s(%u, shuffle=True, random_state=SEED)",
                                         ard_script_use (script, "sklearn.model_selection",
                                                         script->dataset->task == ARD_REGRESSION
                                                             ? "KFold"
                                                             : "StratifiedKFold"),
                                         model->search.folds));
  return ard_script_join (
      script,
      ard_printf (script, "%s(",
                  ard_script_use (script, "sklearn.model_selection", "GridSearchCV")),
      arguments, ")", INDENT - 4);
}

static const char *
model_expression (Writer *writer, const ArdModelSpec *model)
{
  ArdScript *script = writer->script;
  int indent = model->search.n_axes > 0 ? INDENT : INDENT - 4;
  GPtrArray *stages = ard_script_list (script);
  const char *encoder = encoder_expression (writer, model);
  const char *step_name, *route;
  bool resamples = false;

  if (encoder != NULL)
    ard_script_add (stages, encoder);
  for (size_t i = 0; i < model->n_steps; i++)
    {
      ard_script_add (stages, step_expression (writer, model, &model->steps[i], indent + 4));
      resamples |= model->steps[i].step->apply == NULL;
    }

  const char *expression =
      learner_expression (writer, model, stages->len > 0 ? indent + 4 : indent, &step_name, &route);
  if (stages->len > 0)
    {
      if (resamples)
        ard_script_import (script, "import imblearn.pipeline");
      else
        ard_script_use (script, "sklearn.pipeline", "make_pipeline");
      ard_script_add (stages, expression);
      expression = ard_script_join (
          script, resamples ? "imblearn.pipeline.make_pipeline(" : "make_pipeline(", stages, ")",
          indent);
      route = ard_printf (script, "%s__%s", step_name, route);
    }
  if (model->per_group != NULL)
    {
      writer->helpers |= ARD_HELPER_PER_GROUP;
      expression = ard_printf (script, "PerGroup(%s, %s)",
                               ard_script_string (script, model->per_group), expression);
      route = ard_printf (script, "model__%s", route);
    }
  return model->search.n_axes > 0 ? search_expression (writer, model, expression, route)
                                  : expression;
}

static bool
can_run (const ArdScript *script, const ArdModelSpec *model)
{
  ArdTask task = script->dataset->task;
  ArdValues values;
  bool possible =
      ard_model_suits (model, task, NULL)
      && ard_values_resolve (model->learner->params, &model->params, task, &values, NULL);

  for (size_t i = 0; i < model->n_steps; i++)
    possible &= (model->steps[i].step->tasks & task) != 0;
  if (model->per_group == NULL)
    return possible;

  ptrdiff_t group = ard_table_find (script->dataset->table, model->per_group);
  return possible && group >= 0 && (size_t)group != script->dataset->target;
}

static Writer
writer_new (ArdScript *script)
{
  const ArdDataset *dataset = script->dataset;
  const ArdRows *train = script->study->split.train;
  g_autoptr (ArdEncoder) encoder =
      ard_encoder_fit (dataset->table, dataset->features, dataset->n_features, train, NULL);
  Writer writer = { script, encoder != NULL ? encoder->n_features : SIZE_MAX, train->count };
  size_t counts[ARD_MAX_CLASSES] = {};

  for (size_t i = 0; dataset->task == ARD_CLASSIFICATION && i < train->count; i++)
    counts[dataset->labels[train->items[i]]]++;
  for (size_t k = 0; k < dataset->n_classes; k++)
    writer.rarest = counts[k] > 0 ? MIN (writer.rarest, counts[k]) : writer.rarest;
  return writer;
}

void
ard_script_write_models (ArdScript *script)
{
  const ArdExperiment *experiment = script->experiment;
  Writer writer = writer_new (script);
  GPtrArray *lines = ard_script_list (script);
  const char *promise = "";

  for (const ArdModelSpec *model = experiment->models;
       model < experiment->models + experiment->n_models; model++)
    {
      const char *before = promise;

      promise = can_run (script, model)
                    ? ard_promise_describe (ard_model_promise (model, script->dataset->task))
                    : _ ("A model that cannot run on this data is left out.");
      if (!is (promise, before))
        ard_script_add (lines, ard_printf (script, "    # %s", promise));
      if (can_run (script, model))
        ard_script_add (lines, ard_printf (script, "    (%s, %s),",
                                           ard_script_string (script, ard_model_name (model)),
                                           model_expression (&writer, model)));
    }

  ard_script_write_helpers (script, writer.helpers);
  ard_script_line (script, "\nmodels = [");
  for (size_t i = 0; i < lines->len; i++)
    ard_script_line (script, "%s", (const char *)lines->pdata[i]);
  ard_script_line (script, "]");
}
