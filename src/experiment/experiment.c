#include "experiment/experiment.h"

#include "base/error.h"
#include "base/files.h"

#include <glib/gi18n.h>
#include <stdatomic.h>
#include <string.h>

unsigned
ard_next_reading (void)
{
  static atomic_uint last;
  return ++last;
}

ArdExperiment *
ard_experiment_new (void)
{
  ArdExperiment *experiment = ard_new (ArdExperiment);

  experiment->data.import.dialect = ARD_DIALECT_FIND;
  experiment->data.generator_params = ard_values_unset ();
  experiment->data.reading = ard_next_reading ();
  experiment->seed = 42;
  experiment->test_size = 0.25;
  experiment->stratify = true;
  experiment->cross_validation = ARD_FOLDS_DEFAULT;
  experiment->cross_validation.folds = 0;
  experiment->start_set = true;
  experiment->models = ard_array (experiment, ArdModelSpec, 1);
  return experiment;
}

/* A file's name without its extension; or its whole path, where another has the same name. */
static const char *
source_value (ArdExperiment *experiment, const char *const *paths, size_t index)
{
  g_autofree char *name = g_filename_display_basename (paths[index]);

  for (size_t i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *other = g_filename_display_basename (paths[i]);
      if (i != index && g_str_equal (name, other))
        return ard_attach (experiment, g_filename_display_name (paths[index]), g_free, 0);
    }

  char *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return ard_strdup (experiment, name);
}

ArdExperiment *
ard_experiment_new_for_files (const char *const *paths)
{
  ArdExperiment *experiment = ard_experiment_new ();
  size_t count = ard_names_count (paths);
  const char **absolute = ard_array (experiment, const char *, count + 1);
  const char **values = ard_array (experiment, const char *, count + 1);

  for (size_t i = 0; i < count; i++)
    absolute[i] = ard_attach (experiment, ard_path_absolute (paths[i]), g_free, 0);
  experiment->data.import.paths = absolute;
  if (count > 1)
    {
      for (size_t i = 0; i < count; i++)
        values[i] = source_value (experiment, absolute, i);
      experiment->data.import.source_name = "source_file";
      experiment->data.import.source_values = values;
    }
  return experiment;
}

ArdExperiment *
ard_experiment_new_for_generator (const ArdGenerator *generator)
{
  ArdExperiment *experiment = ard_experiment_new ();

  experiment->data.generator = generator;
  experiment->task = generator->task;
  return experiment;
}

ArdSearchSpec
ard_search_spec_copy (void *owner, const ArdSearchSpec *search)
{
  ArdSearchSpec copy = *search;

  for (ArdGridAxis *axis = copy.axes; axis < copy.axes + copy.n_axes; axis++)
    axis->values = ard_memdup (owner, axis->values, axis->count, sizeof (double));
  return copy;
}

static void
own_string (ArdExperiment *owner, const char **text)
{
  *text = ard_strdup (owner, *text);
}

static void
own_names (ArdExperiment *owner, const char *const **names)
{
  *names = ard_names_copy (owner, *names);
}

static void
own_view (ArdExperiment *owner, ArdView *view)
{
  own_string (owner, &view->figure);
  view->options = ard_pairs_copy (owner, view->options);
}

static void
own_data (ArdExperiment *owner, ArdDataSpec *data)
{
  own_names (owner, &data->import.paths);
  own_string (owner, &data->import.dialect.encoding);
  own_names (owner, &data->import.dialect.missing);
  own_string (owner, &data->import.source_name);
  own_names (owner, &data->import.source_values);
  own_string (owner, &data->fingerprint);
  own_string (owner, &data->credit);
}

static void
own_lesson (ArdExperiment *owner, ArdLesson *lesson)
{
  ArdPrompt *prompts = ard_memdup (owner, lesson->prompts, lesson->n_prompts, sizeof *prompts);

  own_string (owner, &lesson->title);
  own_string (owner, &lesson->summary);
  for (size_t i = 0; i < lesson->n_prompts; i++)
    {
      own_string (owner, &prompts[i].text);
      own_view (owner, &prompts[i].view);
    }
  lesson->prompts = prompts;
}

ArdExperiment *
ard_experiment_copy (const ArdExperiment *experiment)
{
  ArdExperiment *copy = ard_new (ArdExperiment);

  *copy = *experiment;
  own_data (copy, &copy->data);
  own_string (copy, &copy->origin);
  own_string (copy, &copy->target);
  own_names (copy, &copy->ignore);
  copy->types = ard_pairs_copy (copy, copy->types);
  copy->merge_classes = ard_pairs_copy (copy, copy->merge_classes);
  own_string (copy, &copy->positive);
  own_view (copy, &copy->view);
  own_lesson (copy, &copy->lesson);

  copy->models = ard_array (copy, ArdModelSpec, copy->n_models);
  for (size_t i = 0; i < copy->n_models; i++)
    {
      ArdModelSpec *model = &copy->models[i];

      *model = experiment->models[i];
      own_string (copy, &model->name);
      own_string (copy, &model->per_group);
      model->search = ard_search_spec_copy (copy, &model->search);
    }
  return copy;
}

ArdModelSpec *
ard_experiment_model (const ArdExperiment *experiment, unsigned id)
{
  for (size_t i = 0; i < experiment->n_models; i++)
    if (experiment->models[i].id == id)
      return &experiment->models[i];
  return NULL;
}

const ArdModelSpec *
ard_experiment_selected (const ArdExperiment *experiment)
{
  const ArdModelSpec *selected = ard_experiment_model (experiment, experiment->view.model);

  for (size_t i = 0; selected == NULL && i < experiment->n_models; i++)
    if (g_str_equal (experiment->models[i].learner->name, "decision_tree")
        || i + 1 == experiment->n_models)
      selected = &experiment->models[i];
  return selected;
}

char *
ard_experiment_title (const ArdExperiment *experiment)
{
  const char *const *paths = experiment->data.import.paths;

  if (experiment->data.generator != NULL)
    return g_strdup (_ (experiment->data.generator->title));

  GString *title = g_string_new (NULL);
  for (size_t i = 0; i < ard_names_count (paths); i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);
      g_string_append_printf (title, i > 0 ? " + %s" : "%s", name);
    }
  return g_string_free (title, FALSE);
}

bool
ard_experiment_check_output (const ArdExperiment *experiment, const char *path, GError **error)
{
  const char *const *inputs = experiment->data.import.paths;
  g_autofree char *name = g_filename_display_basename (path);

  if (experiment->origin != NULL && ard_same_file (experiment->origin, path))
    return ard_fail (error, ARD_ERROR_FILE,
                     _ ("“%s” is the experiment itself. Choose another name."), name);
  for (size_t i = 0; i < ard_names_count (inputs); i++)
    if (ard_same_file (inputs[i], path))
      return ard_fail (error, ARD_ERROR_FILE,
                       _ ("“%s” holds the data of this experiment. Choose another name."), name);
  return true;
}

ArdModelSpec
ard_model_spec (const ArdLearner *learner)
{
  ArdModelSpec model = { .learner = learner, .params = ard_values_unset (), .search.folds = 3 };

  if (learner->scaled)
    model.steps[model.n_steps++] =
        (ArdStepSpec){ ard_step_find ("standard_scale"), ard_values_unset () };
  return model;
}

const char *
ard_model_title (const ArdModelSpec *model)
{
  /* Only the names in the lessons have translations in this context. */
  return model->name != NULL ? g_dpgettext2 (NULL, "model in a lesson", model->name)
                             : _ (model->learner->title);
}

const char *
ard_model_name (const ArdModelSpec *model)
{
  return model->name != NULL ? model->name : model->learner->name;
}

ArdPromise
ard_model_promise (const ArdModelSpec *model, ArdTask task)
{
  const ArdLearner *learner = model->learner;
  ArdPromise promise = learner->promise;
  ArdValues params;

  if (learner->identical != NULL
      && ard_values_resolve (learner->params, &model->params, task, &params, NULL)
      && learner->identical (&params, task))
    promise = ARD_PROMISE_IDENTICAL;
  for (size_t i = 0; i < model->n_steps; i++)
    promise = MAX (promise, model->steps[i].step->promise);
  return promise;
}

ArdPython
ard_model_python (const ArdModelSpec *model)
{
  ArdPython python = model->learner->python;

  if (python.penalised != NULL && (model->params.at[0] > 0 || model->search.n_axes > 0))
    python.regressor = python.penalised;
  return python;
}

bool
ard_model_suits (const ArdModelSpec *model, ArdTask task, GError **error)
{
  return (model->learner->tasks & task)
         || ard_fail (error, ARD_ERROR_INVALID,
                      task == ARD_REGRESSION
                          ? _ ("This model predicts classes, and the task is regression.")
                          : _ ("This model predicts numbers, and the task is classification."));
}
