#include "experiment/experiment-file.h"

#include "base/error.h"
#include "base/files.h"
#include "experiment/edit.h"
#include "experiment/json-reader.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

constexpr int MAX_FILE_BYTES = 16 << 20;
constexpr int MAX_PROMPTS = 100;
constexpr int MAX_LISTED = 64; /* learners, steps, metrics or generators */

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Sets @found to the entry of a list of descriptors that @json names. */
#define CHOOSE(found, json, entry)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const char *names[MAX_LISTED] = { NULL };                                                      \
    int i = 0;                                                                                     \
    for (; (entry) != NULL && (entry)->name != NULL; i++)                                          \
      names[i] = (entry)->name;                                                                    \
    i = ard_json_choice (json, names);                                                             \
    (found) = i >= 0 ? (entry) : NULL;                                                             \
  }                                                                                                \
  G_STMT_END

/* An object whose keys are @params and, unless it is NULL, @other. */
static bool
is_object_of_params (ArdJson json, const ArdParam *params, const char *other)
{
  const char *keys[ARD_MAX_PARAMS + 2] = { NULL };
  size_t count = ard_params_count (params);

  for (size_t i = 0; i < count; i++)
    keys[i] = params[i].name;
  keys[count] = other;
  return ard_json_object (json, keys);
}

static ArdValues
read_values (ArdJson json, const ArdParam *params, const char *other)
{
  ArdValues values = ard_values_unset ();

  if (is_object_of_params (json, params, other))
    for (size_t i = 0; i < ard_params_count (params); i++)
      values.at[i] = ard_json_param (ard_json_member (json, params[i].name), &params[i]);
  return values;
}

static char
read_character (ArdJson json, const char *allowed, const char *expected)
{
  const char *text = ard_json_string (json);

  if (text == NULL)
    return 0;
  if (strlen (text) != 1
      || (allowed != NULL ? strchr (allowed, *text) == NULL : strchr ("\"\r\n", *text) != NULL))
    ard_json_refuse (json, expected);
  return *text;
}

static void
read_dialect (ArdJson json, ArdDialect *dialect)
{
  ArdJson header = ard_json_member (json, "header");

  dialect->encoding = ard_json_string (ard_json_member (json, "encoding"));
  dialect->delimiter = read_character (ard_json_member (json, "delimiter"), NULL,
                                       _ ("one character, not a quote or a line break"));
  dialect->decimal =
      read_character (ard_json_member (json, "decimal"), ".,", _ ("a point or a comma"));
  if (ard_json_given (header))
    dialect->header = ard_json_boolean (header, true) ? ARD_HEADER_YES : ARD_HEADER_NO;
  dialect->skip_lines =
      (int)ard_json_integer (ard_json_member (json, "skip_lines"), 0, ARD_MAX_ROWS, -1);
  dialect->missing = ard_json_names (ard_json_member (json, "missing"));
}

static void
read_files (ArdJson json, const char *folder, ArdImport *import)
{
  void *owner = json.reader->owner;
  ArdJson files = ard_json_require (ard_json_member (json, "files"));
  ArdJson source = ard_json_member (json, "source_column");
  const char *const *names = ard_json_names (files);
  size_t count = ard_names_count (names);
  const char **paths = ard_array (owner, const char *, count + 1);
  g_autofree char *base = g_canonicalize_filename (folder != NULL ? folder : ".", NULL);

  if (count == 0)
    ard_json_refuse (files, _ ("a list of one or more files"));
  for (size_t i = 0; i < count; i++)
    paths[i] = ard_attach (owner, g_canonicalize_filename (names[i], base), g_free, 0);
  import->paths = paths;

  if (!ard_json_object (source, WORDS ("name", "values")))
    return;
  import->source_name = ard_json_string (ard_json_require (ard_json_member (source, "name")));
  import->source_values = ard_json_names (ard_json_member (source, "values"));
  if (ard_names_count (import->source_values) != count)
    ard_json_refuse (ard_json_member (source, "values"), _ ("a list with one value for each file"));
}

static void
read_data (ArdJson json, const char *folder, ArdDataSpec *data)
{
  ArdJson generator = ard_json_member (json, "generator");

  if (ard_json_object (generator, NULL))
    {
      ard_json_object (json, WORDS ("generator", "credit"));
      CHOOSE (data->generator, ard_json_require (ard_json_member (generator, "name")),
              ard_generators[i]);
      data->generator_params = read_values (generator, ard_generator_params, "name");
    }
  else if (ard_json_object (json, WORDS ("files", "source_column", "generator", "encoding",
                                         "delimiter", "decimal", "header", "skip_lines", "missing",
                                         "fingerprint", "credit")))
    {
      read_files (json, folder, &data->import);
      read_dialect (json, &data->import.dialect);
      data->fingerprint = ard_json_string (ard_json_member (json, "fingerprint"));
    }
  data->credit = ard_json_string (ard_json_member (json, "credit"));
}

static void
read_roles (ArdJson json, ArdExperiment *experiment)
{
  static const ArdTask tasks[] = { ARD_TASK_UNKNOWN, ARD_CLASSIFICATION, ARD_REGRESSION };
  ArdJson types = ard_json_member (json, "types");

  experiment->target = ard_json_label (ard_json_member (json, "target"));
  experiment->task = tasks[1
                           + ard_json_choice (ard_json_member (json, "task"),
                                              WORDS ("classification", "regression"))];
  if (experiment->task == ARD_TASK_UNKNOWN && experiment->target == NULL
      && experiment->data.generator != NULL)
    experiment->task = experiment->data.generator->task;
  experiment->ignore = ard_json_names (ard_json_member (json, "ignore"));
  experiment->types = ard_json_pairs (types);
  for (size_t i = 0; i < experiment->types.count; i++)
    ard_json_choice (ard_json_member (types, experiment->types.items[i].key),
                     WORDS ("numeric", "categorical"));
  experiment->drop_duplicates = ard_json_boolean (ard_json_member (json, "drop_duplicates"), false);
  experiment->merge_classes = ard_json_pairs (ard_json_member (json, "merge_classes"));
  experiment->positive = ard_json_label (ard_json_member (json, "positive"));
}

static void
read_folds (ArdJson json, ArdFoldSpec *folds)
{
  if (!ard_json_object (json, WORDS ("folds", "repeats", "shuffle", "stratify", "rows")))
    return;
  folds->folds = (unsigned)ard_json_integer (ard_json_member (json, "folds"), 2, ARD_MAX_FOLDS,
                                             ARD_FOLDS_DEFAULT.folds);
  folds->repeats = (unsigned)ard_json_integer (ard_json_member (json, "repeats"), 1,
                                               ARD_MAX_REPEATS, folds->repeats);
  folds->shuffle = ard_json_boolean (ard_json_member (json, "shuffle"), folds->shuffle);
  folds->stratify = ard_json_boolean (ard_json_member (json, "stratify"), folds->stratify);
  folds->all_rows = ard_json_choice (ard_json_member (json, "rows"), WORDS ("train", "all")) == 1;
}

static void
read_evaluation (ArdJson json, ArdExperiment *experiment)
{
  static const ArdParam share = { .type = ARD_PARAM_REAL,
                                  .flags = ARD_PARAM_ABOVE_MIN,
                                  .max = 0.999 };
  ArdJson split = ard_json_member (json, "split");

  experiment->seed =
      (uint32_t)ard_json_integer (ard_json_member (json, "seed"), 0, UINT32_MAX, experiment->seed);
  if (ard_json_object (split, WORDS ("test_size", "stratify")))
    {
      double test_size = ard_json_param (ard_json_member (split, "test_size"), &share);

      experiment->test_size = isnan (test_size) ? experiment->test_size : test_size;
      experiment->stratify =
          ard_json_boolean (ard_json_member (split, "stratify"), experiment->stratify);
    }
  CHOOSE (experiment->metric, ard_json_member (json, "metric"), &ard_metrics[i]);
  read_folds (ard_json_member (json, "cross_validation"), &experiment->cross_validation);
  experiment->repeated_splits =
      (unsigned)ard_json_integer (ard_json_member (json, "repeated_splits"), 1, ARD_MAX_REPEATS, 0);
}

static void
read_steps (ArdJson json, ArdModelSpec *model)
{
  if (!ard_json_given (json))
    return;

  model->n_steps = ard_json_length (json, ARD_MAX_STEPS);
  for (size_t n = 0; n < model->n_steps; n++)
    {
      ArdJson item = ard_json_require (ard_json_item (json, n));
      ArdStepSpec *step = &model->steps[n];

      ard_json_object (item, NULL);
      CHOOSE (step->step, ard_json_require (ard_json_member (item, "step")), ard_steps[i]);
      if (step->step != NULL)
        step->params = read_values (item, step->step->params, "step");
    }
}

static void
read_search (ArdJson json, ArdModelSpec *model)
{
  const ArdParam *params = model->learner->params;
  ArdJson grid = ard_json_member (json, "grid");

  if (!ard_json_object (json, WORDS ("folds", "grid"))
      || !is_object_of_params (ard_json_require (grid), params, NULL))
    return;

  model->search.folds = (unsigned)ard_json_integer (ard_json_member (json, "folds"), 2,
                                                    ARD_MAX_FOLDS, model->search.folds);
  for (size_t i = 0; i < ard_params_count (params); i++)
    {
      ArdJson axis = ard_json_member (grid, params[i].name);
      size_t count = ard_json_length (axis, ARD_MAX_CANDIDATES);
      double *values = ard_array (json.reader->scratch, double, count);

      if (count == 0 && ard_json_present (axis))
        ard_json_refuse (axis, _ ("a list of one or more values"));
      for (size_t j = 0; j < count; j++)
        values[j] = ard_json_param (ard_json_item (axis, j), &params[i]);
      ard_model_set_axis (model, json.reader->owner, i, values, count);
    }
  if (model->search.n_axes == 0)
    ard_json_refuse (grid, _ ("an object with one or more parameters"));
}

static void
read_model (ArdJson json, ArdExperiment *experiment)
{
  const ArdLearner *learner;

  ard_json_object (ard_json_require (json), WORDS ("name", "learner", "params", "steps",
                                                   "per_group", "search", "colour", "hidden"));
  CHOOSE (learner, ard_json_require (ard_json_member (json, "learner")), ard_learners[i]);
  if (learner == NULL)
    return;

  ArdModelSpec model = ard_model_spec (learner);
  model.id = experiment->n_models + 1;
  model.name = ard_json_string (ard_json_member (json, "name"));
  model.colour = (unsigned)ard_json_integer (ard_json_member (json, "colour"), 0, 63,
                                             ard_experiment_free_colour (experiment));
  model.hidden = ard_json_boolean (ard_json_member (json, "hidden"), false);
  model.params = read_values (ard_json_member (json, "params"), learner->params, NULL);
  model.per_group = ard_json_label (ard_json_member (json, "per_group"));
  read_steps (ard_json_member (json, "steps"), &model);
  read_search (ard_json_member (json, "search"), &model);
  experiment->models[experiment->n_models++] = model;
}

static void
read_models (ArdJson json, ArdExperiment *experiment)
{
  size_t count = ard_json_length (json, ARD_MAX_MODELS);

  experiment->start_set = !ard_json_given (json);
  experiment->models = ard_array (experiment, ArdModelSpec, count);
  for (size_t i = 0; i < count; i++)
    read_model (ard_json_item (json, i), experiment);
}

/* Models are numbered from 1 in a file, which is also their id once read. */
static ArdView
read_view (ArdJson json)
{
  return (ArdView){
    .figure = ard_json_string (ard_json_member (json, "figure")),
    .options = ard_json_pairs (ard_json_member (json, "options")),
    .model = (unsigned)ard_json_integer (ard_json_member (json, "model"), 1, ARD_MAX_MODELS, 0),
  };
}

static void
read_lesson (ArdJson json, ArdLesson *lesson)
{
  if (!ard_json_object (json, WORDS ("title", "summary", "prompts")))
    return;

  ArdJson list = ard_json_member (json, "prompts");
  lesson->title = ard_json_string (ard_json_require (ard_json_member (json, "title")));
  lesson->summary = ard_json_string (ard_json_member (json, "summary"));
  lesson->n_prompts = ard_json_length (list, MAX_PROMPTS);

  ArdPrompt *prompts = ard_array (json.reader->owner, ArdPrompt, lesson->n_prompts);
  for (size_t i = 0; i < lesson->n_prompts; i++)
    {
      ArdJson item = ard_json_item (list, i);

      ard_json_object (item, WORDS ("text", "figure", "options", "model"));
      prompts[i].text = ard_json_string (ard_json_require (ard_json_member (item, "text")));
      prompts[i].view = read_view (item);
    }
  lesson->prompts = prompts;
}

ArdExperiment *
ard_experiment_parse (const char *json, size_t length, const char *folder, GError **error)
{
  g_autoptr (ArdExperiment) experiment = ard_experiment_new ();
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  ArdJsonReader reader = { experiment, scratch };
  ArdJson root = ard_json_parse (&reader, json, length);
  double format = ard_json_integer (ard_json_require (ard_json_member (root, "format")), 1, 1e6, 1);

  if (format > ARD_FORMAT)
    return ard_fail_null (error, ARD_ERROR_INVALID,
                          _ ("It has format %d, and this Ardoise reads up to format %d. Open it "
                             "with a newer version."),
                          (int)format, ARD_FORMAT);

  ard_json_object (root,
                   WORDS ("format", "data", "target", "task", "ignore", "types", "drop_duplicates",
                          "merge_classes", "positive", "seed", "split", "metric",
                          "cross_validation", "repeated_splits", "models", "view", "lesson"));
  read_data (ard_json_require (ard_json_member (root, "data")), folder, &experiment->data);
  read_roles (root, experiment);
  read_evaluation (root, experiment);
  read_models (ard_json_member (root, "models"), experiment);
  if (ard_json_object (ard_json_member (root, "view"), WORDS ("figure", "options", "model")))
    experiment->view = read_view (ard_json_member (root, "view"));
  read_lesson (ard_json_member (root, "lesson"), &experiment->lesson);

  if (reader.error == NULL)
    return g_steal_pointer (&experiment);
  g_propagate_error (error, reader.error);
  return NULL;
}

ArdExperiment *
ard_experiment_load (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *real = ard_path_resolve (path);
  g_autofree char *folder = g_path_get_dirname (real);
  g_autofree char *json = NULL;
  g_autoptr (GError) failure = NULL;
  GStatBuf status;
  size_t length;

  if (g_stat (path, &status) == 0 && (status.st_size > MAX_FILE_BYTES || !S_ISREG (status.st_mode)))
    return ard_fail_null (error, ARD_ERROR_FILE,
                          _ ("“%s” is too large to be an experiment, or is not a file."), name);
  if (!g_file_get_contents (path, &json, &length, &failure))
    return ard_fail_null (error, ARD_ERROR_FILE, "%s", failure->message);

  ArdExperiment *experiment = ard_experiment_parse (json, length, folder, error);
  if (experiment == NULL)
    g_prefix_error (error, _ ("%s: "), name);
  else
    experiment->origin = ard_strdup (experiment, real);
  return experiment;
}

ArdExperiment *
ard_experiment_open (const char *const *paths, GError **error)
{
  for (size_t i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *folded = g_ascii_strdown (paths[i], -1);

      if (!g_str_has_suffix (folded, ARD_EXTENSION) && !g_str_has_suffix (folded, ".json"))
        continue;
      if (paths[1] != NULL)
        return ard_fail_null (error, ARD_ERROR_INVALID,
                              _ ("Open an experiment on its own, or several CSV files together."));
      return ard_experiment_load (paths[0], error);
    }
  return ard_experiment_new_for_files (paths);
}
