#include "experiment/edit.h"

#include "experiment/guess.h"

#include <glib/gi18n.h>
#include <string.h>

static bool
title_is_taken (const ArdExperiment *experiment, const char *title)
{
  for (size_t i = 0; i < experiment->n_models; i++)
    if (g_str_equal (ard_model_title (&experiment->models[i]), title))
      return true;
  return false;
}

/* "Tree 2" for a second "Tree", and "Tree 3" for a copy of that. */
static const char *
free_title (ArdExperiment *experiment, const char *title)
{
  size_t length = strlen (title);
  const char *space = strrchr (title, ' ');

  if (space != NULL && space[1 + strspn (space + 1, "0123456789")] == '\0')
    length = space - title;
  for (unsigned number = 2;; number++)
    {
      const char *candidate = ard_printf (experiment, "%.*s %u", (int)length, title, number);
      if (!title_is_taken (experiment, candidate))
        return candidate;
    }
}

unsigned
ard_experiment_free_colour (const ArdExperiment *experiment)
{
  uint64_t taken = 0;

  for (size_t i = 0; i < experiment->n_models; i++)
    taken |= UINT64_C (1) << MIN (experiment->models[i].colour, 63);
  return __builtin_ctzll (~taken);
}

ArdModelSpec *
ard_experiment_add_model (ArdExperiment *experiment, ArdModelSpec model)
{
  size_t count = experiment->n_models;

  if (count >= ARD_MAX_MODELS)
    return NULL;

  model.id = 1;
  for (size_t i = 0; i < count; i++)
    model.id = MAX (model.id, experiment->models[i].id + 1);
  model.colour = ard_experiment_free_colour (experiment);
  model.name = title_is_taken (experiment, ard_model_title (&model))
                   ? free_title (experiment, ard_model_title (&model))
                   : ard_strdup (experiment, model.name);
  model.per_group = ard_strdup (experiment, model.per_group);
  model.search = ard_search_spec_copy (experiment, &model.search);

  ArdModelSpec *models = ard_array (experiment, ArdModelSpec, count + 1);
  memcpy (models, experiment->models, count * sizeof *models);
  models[count] = model;
  experiment->models = models;
  experiment->n_models++;
  experiment->start_set = false;
  return &models[count];
}

void
ard_experiment_remove_model (ArdExperiment *experiment, unsigned id)
{
  ArdModelSpec *model = ard_experiment_model (experiment, id);

  if (model == NULL)
    return;
  experiment->n_models--;
  memmove (model, model + 1, (experiment->models + experiment->n_models - model) * sizeof *model);
  if (experiment->view.model == id)
    experiment->view.model = 0;
}

void
ard_experiment_forget_target (ArdExperiment *experiment)
{
  experiment->target = NULL;
  experiment->task = ARD_TASK_UNKNOWN;
  experiment->merge_classes = (ArdPairs){};
  experiment->positive = NULL;
  experiment->forgiving = true;
}

void
ard_experiment_set_target (ArdExperiment *experiment, const ArdColumn *column)
{
  ArdTask task = experiment->task;

  ard_experiment_forget_target (experiment);
  experiment->target = ard_strdup (experiment, column->name);
  experiment->task = task;
  if (experiment->ignore != NULL)
    experiment->ignore = ard_names_set (experiment, experiment->ignore, column->name, false);
  for (size_t i = 0; i < experiment->n_models; i++)
    if (g_strcmp0 (experiment->models[i].per_group, column->name) == 0)
      experiment->models[i].per_group = NULL;
  ard_experiment_set_task (experiment, ard_guess_task (column));
}

static void
drop_unusable_values (const ArdParam *params, ArdValues *values, ArdTask task)
{
  for (size_t i = 0; i < ard_params_count (params); i++)
    if (!ard_param_serves (&params[i], values->at[i], task))
      values->at[i] = NAN;
}

static void
adapt_model (ArdModelSpec *model, ArdTask task)
{
  size_t n_steps = 0;

  if (model->learner == ard_linear_learner (ARD_BOTH_TASKS & ~task))
    {
      ArdModelSpec twin = ard_model_spec (ard_linear_learner (task));

      twin.id = model->id;
      twin.colour = model->colour;
      twin.hidden = model->hidden;
      twin.per_group = model->per_group;
      *model = twin;
    }
  drop_unusable_values (model->learner->params, &model->params, task);
  for (size_t i = 0; i < model->n_steps; i++)
    if (model->steps[i].step->tasks & task)
      {
        drop_unusable_values (model->steps[i].step->params, &model->steps[i].params, task);
        model->steps[n_steps++] = model->steps[i];
      }
  model->n_steps = n_steps;
  model->search.n_axes = 0;
}

void
ard_experiment_set_task (ArdExperiment *experiment, ArdTask task)
{
  experiment->forgiving = true;
  if (experiment->task == task)
    return;
  experiment->task = task;
  experiment->metric = NULL;
  for (size_t i = 0; i < experiment->n_models; i++)
    adapt_model (&experiment->models[i], task);
}

void
ard_experiment_merge_class (ArdExperiment *experiment, const char *from, const char *into)
{
  ArdPairs before = experiment->merge_classes;
  ArdPairs after = ard_pairs_set (experiment, before, from, into);

  for (size_t i = 0; into != NULL && i < before.count; i++)
    if (g_str_equal (before.items[i].value, from))
      after = ard_pairs_set (experiment, after, before.items[i].key, into);
  experiment->merge_classes = after;
  experiment->forgiving = true;
}

void
ard_experiment_reload (ArdExperiment *experiment)
{
  experiment->data.reading = ard_next_reading ();
  experiment->data.fingerprint = NULL;
  experiment->forgiving = true;
}

void
ard_experiment_set_option (ArdExperiment *experiment, const char *figure, const char *option,
                           const char *value)
{
  g_autofree char *key = g_strconcat (figure, ".", option, NULL);
  experiment->view.options = ard_pairs_set (experiment, experiment->view.options, key, value);
}

void
ard_experiment_follow_prompt (ArdExperiment *experiment, const ArdPrompt *prompt)
{
  ArdView *view = &experiment->view;
  ArdPairs options = prompt->view.options;

  if (prompt->view.figure != NULL)
    view->figure = ard_strdup (experiment, prompt->view.figure);
  if (ard_experiment_model (experiment, prompt->view.model) != NULL)
    view->model = prompt->view.model;
  for (size_t i = 0; i < options.count; i++)
    view->options =
        ard_pairs_set (experiment, view->options, options.items[i].key, options.items[i].value);
}

void
ard_model_set_axis (ArdModelSpec *model, void *owner, size_t param, const double *values,
                    size_t count)
{
  const ArdParam *params = model->learner->params;
  ArdSearchSpec before = model->search;
  ArdSearchSpec *search = &model->search;

  search->n_axes = 0;
  for (size_t i = 0; i < before.n_axes; i++)
    if (before.axes[i].param != param)
      search->axes[search->n_axes++] = before.axes[i];
  if (count == 0)
    return;

  size_t place = search->n_axes++;
  for (; place > 0 && strcmp (params[search->axes[place - 1].param].name, params[param].name) > 0;
       place--)
    search->axes[place] = search->axes[place - 1];
  search->axes[place] =
      (ArdGridAxis){ param, count, ard_memdup (owner, values, count, sizeof *values) };
}

void
ard_experiment_set_axis (ArdExperiment *experiment, unsigned id, size_t param, const double *values,
                         size_t count)
{
  ArdModelSpec *model = ard_experiment_model (experiment, id);

  if (model != NULL)
    ard_model_set_axis (model, experiment, param, values, count);
}

char *
ard_remedy_label (const ArdNote *note)
{
  switch (note->remedy)
    {
    case ARD_REMEDY_IMPORT_OPTIONS:
      return g_strdup (_ ("Import options…"));
    case ARD_REMEDY_IGNORE_COLUMN:
      return g_strdup (_ ("Leave it out"));
    case ARD_REMEDY_DROP_DUPLICATES:
      return g_strdup (_ ("Drop duplicates"));
    case ARD_REMEDY_MERGE_CLASS:
      return g_strdup_printf (_ ("Merge into %s"), note->object);
    case ARD_REMEDY_SCALE:
      return g_strdup (_ ("Standardise the features"));
    default:
      return NULL;
    }
}

void
ard_experiment_apply_remedy (ArdExperiment *experiment, const ArdNote *note, unsigned id)
{
  ArdModelSpec *model = ard_experiment_model (experiment, id);

  if (note->remedy == ARD_REMEDY_IGNORE_COLUMN)
    experiment->ignore = ard_names_set (experiment, experiment->ignore, note->subject, true);
  else if (note->remedy == ARD_REMEDY_DROP_DUPLICATES)
    experiment->drop_duplicates = true;
  else if (note->remedy == ARD_REMEDY_MERGE_CLASS)
    ard_experiment_merge_class (experiment, note->subject, note->object);
  else if (note->remedy == ARD_REMEDY_SCALE && model != NULL && model->n_steps < ARD_MAX_STEPS)
    model->steps[model->n_steps++] =
        (ArdStepSpec){ ard_step_find ("standard_scale"), ard_values_unset () };
}
