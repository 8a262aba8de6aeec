#include "experiment/key.h"

#include <string.h>

static void
add_integer (GString *key, uint64_t number)
{
  g_string_append_c (key, ' ');
  for (; number > 0; number >>= 5)
    g_string_append_c (key, (char)('0' + (number & 31)));
}

void
ard_key_add_number (GString *key, double number)
{
  uint64_t bits;

  memcpy (&bits, &number, sizeof bits);
  add_integer (key, GUINT64_SWAP_LE_BE (bits));
}

/* With its length, so that no text can pass for two. */
static void
add_text (GString *key, const char *text)
{
  add_integer (key, text != NULL ? strlen (text) + 1 : 0);
  g_string_append_c (key, ' ');
  g_string_append (key, text != NULL ? text : "");
}

static void
add_names (GString *key, const char *const *names)
{
  add_integer (key, names != NULL ? ard_names_count (names) + 1 : 0);
  for (; names != NULL && *names != NULL; names++)
    add_text (key, *names);
}

static void
add_pairs (GString *key, ArdPairs pairs)
{
  add_integer (key, pairs.count);
  for (size_t i = 0; i < pairs.count; i++)
    {
      add_text (key, pairs.items[i].key);
      add_text (key, pairs.items[i].value);
    }
}

static void
add_values (GString *key, const ArdParam *params, const ArdValues *values, ArdTask task)
{
  for (size_t i = 0; params != NULL && params[i].name != NULL; i++)
    ard_key_add_number (key, ard_param_effective (&params[i], values->at[i], task));
}

GString *
ard_key_new (const char *stage, ...)
{
  GString *key = g_string_append (g_string_sized_new (120), stage);
  va_list objects;

  va_start (objects, stage);
  for (const void *object; (object = va_arg (objects, const void *)) != NULL;)
    add_integer (key, ard_object_id (object));
  va_end (objects);
  return key;
}

GString *
ard_table_key (const ArdExperiment *experiment)
{
  const ArdDataSpec *data = &experiment->data;
  const ArdDialect *dialect = &data->import.dialect;
  GString *key = g_string_new ("table");

  add_integer (key, data->reading);
  if (data->generator != NULL)
    {
      add_text (key, data->generator->name);
      add_values (key, ard_generator_params, &data->generator_params, data->generator->task);
      add_integer (key, experiment->seed);
      return key;
    }
  add_names (key, data->import.paths);
  add_text (key, data->import.source_name);
  add_names (key, data->import.source_values);
  add_text (key, dialect->encoding);
  add_names (key, dialect->missing);
  g_string_append_printf (key, " %d %d %d %d", dialect->delimiter, dialect->decimal,
                          dialect->header, dialect->skip_lines);
  return key;
}

GString *
ard_dataset_key (const ArdExperiment *experiment)
{
  GString *key = g_string_prepend (ard_table_key (experiment), "dataset of ");

  add_text (key, experiment->target);
  add_integer (key, experiment->task);
  add_names (key, experiment->ignore);
  add_pairs (key, experiment->types);
  add_integer (key, experiment->drop_duplicates);
  add_pairs (key, experiment->merge_classes);
  add_text (key, experiment->positive);
  add_integer (key, experiment->forgiving);
  return key;
}

GString *
ard_study_key (const ArdExperiment *experiment)
{
  GString *key = g_string_prepend (ard_dataset_key (experiment), "study of ");

  add_integer (key, experiment->seed);
  ard_key_add_number (key, experiment->test_size);
  add_integer (key, experiment->stratify);
  add_text (key, experiment->metric != NULL ? experiment->metric->name : NULL);
  return key;
}

void
ard_key_add_step (GString *key, const ArdStepSpec *step, ArdTask task)
{
  add_text (key, step->step->name);
  add_values (key, step->step->params, &step->params, task);
}

void
ard_key_add_model (GString *key, const ArdModelSpec *model, ArdTask task)
{
  add_text (key, model->learner->name);
  add_values (key, model->learner->params, &model->params, task);
  add_text (key, model->per_group);
  add_integer (key, model->n_steps);
  for (size_t i = 0; i < model->n_steps; i++)
    ard_key_add_step (key, &model->steps[i], task);
}

void
ard_key_add_search (GString *key, const ArdModelSpec *model, ArdTask task)
{
  const ArdSearchSpec *search = &model->search;
  ArdModelSpec rest = *model;

  add_integer (key, search->n_axes);
  for (const ArdGridAxis *axis = search->axes; axis < search->axes + search->n_axes; axis++)
    {
      rest.params.at[axis->param] = NAN;
      add_integer (key, search->folds);
      add_integer (key, axis->param);
      add_integer (key, axis->count);
      for (size_t i = 0; i < axis->count; i++)
        ard_key_add_number (key, axis->values[i]);
    }
  ard_key_add_model (key, &rest, task);
}

void
ard_key_add_folds (GString *key, const ArdFoldSpec *folds)
{
  g_string_append_printf (key, " %u %u %d %d %d", folds->folds, folds->repeats, folds->shuffle,
                          folds->stratify, folds->all_rows);
}
