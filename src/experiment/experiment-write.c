#include "experiment/experiment-file.h"

#include "base/error.h"
#include "base/files.h"
#include "experiment/dataset.h"
#include "experiment/json-writer.h"

#include <glib/gi18n.h>
#include <string.h>

/* These leave out what is not set. */

static void
write_text (JsonBuilder *builder, const char *key, const char *text)
{
  if (text != NULL)
    ard_json_add_string (builder, key, text);
}

static void
write_character (JsonBuilder *builder, const char *key, char character)
{
  if (character != 0)
    ard_json_add_string (builder, key, (char[]){ character, '\0' });
}

static void
write_names (JsonBuilder *builder, const char *key, const char *const *names)
{
  if (names != NULL)
    ard_json_add_names (builder, key, names, ard_names_count (names));
}

static void
write_pairs (JsonBuilder *builder, const char *key, ArdPairs pairs)
{
  if (pairs.count == 0)
    return;
  ard_json_begin_object (builder, key);
  for (size_t i = 0; i < pairs.count; i++)
    ard_json_add_string (builder, pairs.items[i].key, pairs.items[i].value);
  json_builder_end_object (builder);
}

/* An object of @values, after @name under @name_key unless that is NULL. */
static void
write_values (JsonBuilder *builder, const char *key, const char *name_key, const char *name,
              const ArdParam *params, const ArdValues *values)
{
  size_t count = ard_params_count (params);
  bool any = name != NULL;

  for (size_t i = 0; i < count; i++)
    any |= !isnan (values->at[i]);
  if (!any)
    return;

  ard_json_begin_object (builder, key);
  write_text (builder, name_key, name);
  for (size_t i = 0; i < count; i++)
    if (!isnan (values->at[i]))
      ard_json_add_param (builder, params[i].name, &params[i], values->at[i]);
  json_builder_end_object (builder);
}

static void
write_source (JsonBuilder *builder, const ArdImport *import)
{
  ard_json_begin_object (builder, "source_column");
  ard_json_add_string (builder, "name", import->source_name);
  ard_json_begin_array (builder, "values");
  for (const char *const *value = import->source_values; *value != NULL; value++)
    {
      double number = g_ascii_strtod (*value, NULL);

      if (isfinite (number) && g_str_equal (ard_number_exact (number).text, *value))
        ard_json_add_number (builder, NULL, number);
      else
        ard_json_add_string (builder, NULL, *value);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
write_import (JsonBuilder *builder, const ArdImport *import, const char *folder)
{
  const ArdDialect *dialect = &import->dialect;

  ard_json_begin_array (builder, "files");
  for (size_t i = 0; i < ard_names_count (import->paths); i++)
    {
      g_autofree char *path = ard_path_relative (import->paths[i], folder);
      ard_json_add_string (builder, NULL, path);
    }
  json_builder_end_array (builder);
  if (import->source_name != NULL)
    write_source (builder, import);

  write_text (builder, "encoding", dialect->encoding);
  write_character (builder, "delimiter", dialect->delimiter);
  write_character (builder, "decimal", dialect->decimal);
  if (dialect->header != ARD_HEADER_FIND)
    ard_json_add_boolean (builder, "header", dialect->header == ARD_HEADER_YES);
  if (dialect->skip_lines >= 0)
    ard_json_add_number (builder, "skip_lines", dialect->skip_lines);
  write_names (builder, "missing", dialect->missing);
}

static void
write_data (JsonBuilder *builder, const ArdDataSpec *data, const char *folder)
{
  ard_json_begin_object (builder, "data");
  if (data->generator != NULL)
    write_values (builder, "generator", "name", data->generator->name, ard_generator_params,
                  &data->generator_params);
  else
    {
      write_import (builder, &data->import, folder);
      write_text (builder, "fingerprint", data->fingerprint);
    }
  write_text (builder, "credit", data->credit);
  json_builder_end_object (builder);
}

static void
write_evaluation (JsonBuilder *builder, const ArdExperiment *experiment)
{
  const ArdFoldSpec *folds = &experiment->cross_validation;

  ard_json_add_number (builder, "seed", experiment->seed);
  ard_json_begin_object (builder, "split");
  ard_json_add_number (builder, "test_size", experiment->test_size);
  ard_json_add_boolean (builder, "stratify", experiment->stratify);
  json_builder_end_object (builder);
  write_text (builder, "metric", experiment->metric != NULL ? experiment->metric->name : NULL);
  if (folds->folds > 0)
    {
      ard_json_begin_object (builder, "cross_validation");
      ard_json_add_number (builder, "folds", folds->folds);
      ard_json_add_number (builder, "repeats", folds->repeats);
      ard_json_add_boolean (builder, "shuffle", folds->shuffle);
      if (!folds->stratify)
        ard_json_add_boolean (builder, "stratify", false);
      ard_json_add_string (builder, "rows", folds->all_rows ? "all" : "train");
      json_builder_end_object (builder);
    }
  if (experiment->repeated_splits > 0)
    ard_json_add_number (builder, "repeated_splits", experiment->repeated_splits);
}

static void
write_search (JsonBuilder *builder, const ArdSearchSpec *search, const ArdParam *params)
{
  ard_json_begin_object (builder, "search");
  ard_json_add_number (builder, "folds", search->folds);
  ard_json_begin_object (builder, "grid");
  for (const ArdGridAxis *axis = search->axes; axis < search->axes + search->n_axes; axis++)
    {
      ard_json_begin_array (builder, params[axis->param].name);
      for (size_t i = 0; i < axis->count; i++)
        ard_json_add_param (builder, NULL, &params[axis->param], axis->values[i]);
      json_builder_end_array (builder);
    }
  json_builder_end_object (builder);
  json_builder_end_object (builder);
}

static void
write_model (JsonBuilder *builder, const ArdModelSpec *model)
{
  ard_json_begin_object (builder, NULL);
  write_text (builder, "name", model->name);
  ard_json_add_string (builder, "learner", model->learner->name);
  write_values (builder, "params", NULL, NULL, model->learner->params, &model->params);
  if (model->n_steps > 0 || model->learner->scaled)
    {
      ard_json_begin_array (builder, "steps");
      for (const ArdStepSpec *step = model->steps; step < model->steps + model->n_steps; step++)
        write_values (builder, NULL, "step", step->step->name, step->step->params, &step->params);
      json_builder_end_array (builder);
    }
  write_text (builder, "per_group", model->per_group);
  if (model->search.n_axes > 0)
    write_search (builder, &model->search, model->learner->params);
  ard_json_add_number (builder, "colour", model->colour);
  if (model->hidden)
    ard_json_add_boolean (builder, "hidden", true);
  json_builder_end_object (builder);
}

static void
write_view (JsonBuilder *builder, const ArdView *view, const ArdExperiment *experiment)
{
  const ArdModelSpec *model = ard_experiment_model (experiment, view->model);

  write_text (builder, "figure", view->figure);
  write_pairs (builder, "options", view->options);
  if (model != NULL)
    ard_json_add_number (builder, "model", (double)(model - experiment->models + 1));
}

static void
write_lesson (JsonBuilder *builder, const ArdExperiment *experiment)
{
  const ArdLesson *lesson = &experiment->lesson;

  ard_json_begin_object (builder, "lesson");
  write_text (builder, "title", lesson->title);
  write_text (builder, "summary", lesson->summary);
  ard_json_begin_array (builder, "prompts");
  for (size_t i = 0; i < lesson->n_prompts; i++)
    {
      ard_json_begin_object (builder, NULL);
      write_text (builder, "text", lesson->prompts[i].text);
      write_view (builder, &lesson->prompts[i].view, experiment);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

char *
ard_experiment_to_json (const ArdExperiment *experiment, const char *folder)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  ard_json_begin_object (builder, NULL);
  ard_json_add_number (builder, "format", ARD_FORMAT);
  write_data (builder, &experiment->data, folder);
  write_text (builder, "target", experiment->target);
  write_text (builder, "task", ard_task_name (experiment->task));
  write_names (builder, "ignore", experiment->ignore);
  write_pairs (builder, "types", experiment->types);
  if (experiment->drop_duplicates)
    ard_json_add_boolean (builder, "drop_duplicates", true);
  write_pairs (builder, "merge_classes", experiment->merge_classes);
  write_text (builder, "positive", experiment->positive);
  write_evaluation (builder, experiment);
  if (!experiment->start_set)
    {
      ard_json_begin_array (builder, "models");
      for (size_t i = 0; i < experiment->n_models; i++)
        write_model (builder, &experiment->models[i]);
      json_builder_end_array (builder);
    }
  ard_json_begin_object (builder, "view");
  write_view (builder, &experiment->view, experiment);
  json_builder_end_object (builder);
  if (experiment->lesson.title != NULL)
    write_lesson (builder, experiment);
  json_builder_end_object (builder);

  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  return ard_json_to_text (root);
}

bool
ard_experiment_save (const ArdExperiment *experiment, const ArdTable *table, const char *path,
                     GError **error)
{
  g_autoptr (ArdExperiment) saved = ard_experiment_copy (experiment);
  g_autofree char *real = ard_path_resolve (path);
  g_autofree char *folder =
      g_path_get_dirname (g_file_test (path, G_FILE_TEST_EXISTS) ? real : path);

  saved->origin = NULL;
  if (table != NULL)
    saved->data.fingerprint = ard_attach (saved, ard_fingerprint_text (table), g_free, 0);

  g_autofree char *json = ard_experiment_to_json (saved, folder);
  if (!g_utf8_validate (json, -1, NULL))
    return ard_fail (error, ARD_ERROR_FILE,
                     _ ("The name of a data file or of its folder is not valid text. Rename it, "
                        "and open it again."));
  return ard_experiment_check_output (saved, path, error)
         && ard_write_file (path, json, strlen (json), error);
}
