#include "experiment/dataset.h"

#include "base/error.h"
#include "experiment/duplicates.h"
#include "experiment/guess.h"
#include "experiment/key.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

static void *
make_table (const ArdContext *context, const void *data, GError **error)
{
  const ArdExperiment *experiment = data;
  const ArdGenerator *generator = experiment->data.generator;
  ArdValues params;

  if (generator == NULL)
    return ard_import (&experiment->data.import, context->job, error);
  if (!ard_values_resolve (ard_generator_params, &experiment->data.generator_params,
                           generator->task, &params, error))
    return NULL;
  return generator->generate ((size_t)params.at[ARD_GENERATOR_ROWS], params.at[ARD_GENERATOR_NOISE],
                              experiment->seed);
}

ArdTable *
ard_table_get (const ArdContext *context, const ArdExperiment *experiment, GError **error)
{
  g_autoptr (GString) key = ard_table_key (experiment);
  return ard_cache_get (context, key->str, make_table, experiment, error);
}

char *
ard_fingerprint_text (const ArdTable *table)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", (guint64)ard_table_fingerprint (table));
}

bool
ard_data_has_changed (const ArdExperiment *experiment, const ArdTable *table)
{
  if (experiment->data.fingerprint == NULL || experiment->data.generator != NULL)
    return false;

  g_autofree char *now = ard_fingerprint_text (table);
  return !g_str_equal (now, experiment->data.fingerprint);
}

/* A data set being made. */
typedef struct
{
  const ArdExperiment *experiment;
  ArdDataset *dataset;
  ArdNotes *notes;
  GError **error;
} Builder;

/* The setting @key names something that the data lacks: an error, unless that is forgiven. */
static bool
pass_over_column (const Builder *builder, const char *key, const char *name)
{
  return builder->dataset->forgiving
         || ard_fail (builder->error, ARD_ERROR_INVALID,
                      _ ("“%s” names the column “%s”, which is not in the data."), key, name);
}

static bool
pass_over_class (const Builder *builder, const char *key, const char *name)
{
  return builder->dataset->forgiving
         || ard_fail (builder->error, ARD_ERROR_INVALID,
                      _ ("“%s” names the class “%s”, which is not in the target."), key, name);
}

static bool
apply_types (const Builder *builder)
{
  ArdDataset *dataset = builder->dataset;
  const ArdTable *source = dataset->source;
  ArdPairs types = builder->experiment->types;

  dataset->table = source;
  if (types.count == 0)
    return true;

  ArdTable *table = ard_adopt (dataset, ard_table_new (source->n_rows, source->n_columns));
  ard_hold (table, source);
  memcpy ((void *)table->columns, source->columns, source->n_columns * sizeof *table->columns);
  table->dialect = source->dialect;
  dataset->table = table;
  for (const ArdPair *type = types.items; type < types.items + types.count; type++)
    {
      ptrdiff_t index = ard_table_find (source, type->key);
      if (index >= 0)
        table->columns[index] =
            ard_column_as (source->columns[index],
                           g_str_equal (type->value, "numeric") ? ARD_NUMERIC : ARD_CATEGORICAL);
      else if (!pass_over_column (builder, "types", type->key))
        return false;
    }
  return true;
}

static bool
choose_target (const Builder *builder)
{
  const ArdExperiment *experiment = builder->experiment;
  ArdDataset *dataset = builder->dataset;
  const ArdTable *table = dataset->table;
  size_t n_own =
      table->n_columns - (experiment->data.import.source_name != NULL && table->n_columns > 1);

  if (experiment->target != NULL)
    {
      ptrdiff_t index = ard_table_find (table, experiment->target);
      if (index < 0)
        return ard_fail (builder->error, ARD_ERROR_NO_TARGET,
                         _ ("The target “%s” is not a column of the data."), experiment->target);
      dataset->target = index;
    }
  else if (experiment->data.generator != NULL)
    dataset->target = n_own - 1;
  else
    {
      const ArdColumn *last = table->columns[n_own - 1];

      dataset->target = ard_guess_target (table, n_own);
      if (dataset->target != n_own - 1 && ard_column_distinct (last, 1) == 1)
        ard_notes_add (builder->notes, (ArdNote){ ARD_NOTE_TARGET },
                       _ ("“%s” has only one class, so the target is “%s” instead."), last->name,
                       table->columns[dataset->target]->name);
    }
  dataset->task = experiment->task != ARD_TASK_UNKNOWN
                      ? experiment->task
                      : ard_guess_task (table->columns[dataset->target]);
  return true;
}

static bool
assign_roles (const Builder *builder)
{
  const char *const *ignore = builder->experiment->ignore;
  ArdDataset *dataset = builder->dataset;
  const ArdTable *table = dataset->table;
  ArdRole *roles = ard_array (dataset, ArdRole, table->n_columns);
  size_t *features = ard_array (dataset, size_t, table->n_columns);

  for (size_t i = 0; ignore == NULL && i < table->n_columns; i++)
    if (dataset->source->columns[i]->kind != ARD_COLUMN_ORDINARY
        && ard_pairs_get (builder->experiment->types, table->columns[i]->name) == NULL)
      roles[i] = ARD_ROLE_IGNORED;
  for (; ignore != NULL && *ignore != NULL; ignore++)
    {
      ptrdiff_t index = ard_table_find (table, *ignore);
      if (index >= 0)
        roles[index] = ARD_ROLE_IGNORED;
      else if (!pass_over_column (builder, "ignore", *ignore))
        return false;
    }
  roles[dataset->target] = ARD_ROLE_TARGET;

  for (size_t i = 0; i < table->n_columns; i++)
    if (roles[i] == ARD_ROLE_FEATURE)
      features[dataset->n_features++] = i;
  dataset->roles = roles;
  dataset->features = features;
  return dataset->n_features > 0
         || ard_fail (builder->error, ARD_ERROR_INVALID,
                      _ ("No column is left to predict “%s” from."),
                      table->columns[dataset->target]->name);
}

static bool
choose_rows (const Builder *builder)
{
  ArdDataset *dataset = builder->dataset;
  const ArdColumn *target = dataset->table->columns[dataset->target];
  const ArdRows *twins =
      builder->experiment->drop_duplicates ? ard_first_twins (dataset->source) : NULL;
  ArdRows *rows = ard_adopt (dataset, ard_rows_new (target->n_rows));

  for (size_t i = 0; i < target->n_rows; i++)
    if (!isnan (ard_column_number (target, i)) && (twins == NULL || twins->items[i] == i))
      ard_rows_append (rows, i);
  dataset->rows = rows;

  if (rows->count == 0)
    return ard_fail (builder->error, ARD_ERROR_INVALID, _ ("The target “%s” has no values."),
                     target->name);
  if (target->n_missing > 0)
    ard_notes_add (builder->notes, (ArdNote){ ARD_NOTE_TARGET },
                   ngettext ("%s row has no “%s” and is left out.",
                             "%s rows have no “%s” and are left out.", target->n_missing),
                   ard_number_count (target->n_missing).text, target->name);
  return true;
}

static bool
is_number (const char *text)
{
  char *end;
  return isfinite (g_ascii_strtod (text, &end)) && end != text && *end == '\0';
}

static int
compare_classes (const void *a, const void *b, void *by_value)
{
  const char *first = *(const char *const *)a;
  const char *second = *(const char *const *)b;
  double difference =
      *(bool *)by_value ? g_ascii_strtod (first, NULL) - g_ascii_strtod (second, NULL) : 0;

  return difference != 0 ? (difference > 0) - (difference < 0) : strcmp (first, second);
}

ptrdiff_t
ard_dataset_find_class (const ArdDataset *dataset, const char *name)
{
  for (size_t k = 0; k < dataset->n_classes; k++)
    if (g_str_equal (dataset->classes[k], name))
      return (ptrdiff_t)k;
  return -1;
}

/* Lists the classes, and returns the class of each level of @target. */
static int32_t *
merge_levels (const Builder *builder, const ArdColumn *target)
{
  ArdDataset *dataset = builder->dataset;
  ArdPairs merges = builder->experiment->merge_classes;
  const char **names = ard_array (dataset, const char *, target->n_levels + 1);
  const char **classes = ard_array (dataset, const char *, target->n_levels + 1);
  int32_t *class_of_level = ard_array (dataset, int32_t, target->n_levels);
  bool by_value = true;

  memcpy ((void *)names, target->levels, target->n_levels * sizeof *names);
  for (size_t i = 0; i < merges.count; i++)
    if (!ard_names_contain (names, merges.items[i].key)
        && !pass_over_class (builder, "merge_classes", merges.items[i].key))
      return NULL;

  for (size_t i = 0; i < target->n_levels; i++)
    {
      const char *into = ard_pairs_get (merges, names[i]);

      if (into != NULL)
        names[i] = ard_strdup (dataset, into);
      if (!ard_names_contain (classes, names[i]))
        classes[dataset->n_classes++] = names[i];
      by_value &= is_number (names[i]);
    }
  g_qsort_with_data (classes, (int)dataset->n_classes, sizeof *classes, compare_classes, &by_value);
  dataset->classes = classes;
  for (size_t i = 0; i < target->n_levels; i++)
    class_of_level[i] = (int32_t)ard_dataset_find_class (dataset, names[i]);
  return class_of_level;
}

static bool
choose_positive (const Builder *builder)
{
  ArdDataset *dataset = builder->dataset;
  const char *name = builder->experiment->positive;
  ptrdiff_t named = name != NULL ? ard_dataset_find_class (dataset, name) : -1;

  dataset->positive = named >= 0 && dataset->n_classes == 2
                          ? (size_t)named
                          : dataset->class_counts[1] <= dataset->class_counts[0];
  return name == NULL || named >= 0 || pass_over_class (builder, "positive", name);
}

static bool
read_classes (const Builder *builder)
{
  ArdDataset *dataset = builder->dataset;
  const ArdColumn *target = dataset->table->columns[dataset->target];

  if (ard_column_distinct (target, ARD_MAX_CLASSES) > ARD_MAX_CLASSES)
    return ard_fail (
        builder->error, ARD_ERROR_LIMIT,
        _ ("“%s” has %s different values, and a target can have at most %d classes."), target->name,
        ard_number_count (ard_column_distinct (target, ARD_MAX_ROWS)).text, ARD_MAX_CLASSES);

  target = ard_column_as (target, ARD_CATEGORICAL);
  const int32_t *class_of_level = merge_levels (builder, target);
  if (class_of_level == NULL)
    return false;
  if (dataset->n_classes < 2)
    return ard_fail (
        builder->error, ARD_ERROR_INVALID,
        _ ("The target “%s” has only one class, “%s”. Classification needs at least two."),
        target->name, dataset->classes[0]);

  int32_t *labels = ard_array_raw (dataset, int32_t, target->n_rows);
  size_t *counts = ard_array (dataset, size_t, dataset->n_classes);
  for (size_t i = 0; i < target->n_rows; i++)
    labels[i] = target->codes[i] == ARD_MISSING ? ARD_MISSING : class_of_level[target->codes[i]];
  for (size_t i = 0; i < dataset->rows->count; i++)
    counts[labels[dataset->rows->items[i]]]++;
  dataset->labels = labels;
  dataset->class_counts = counts;
  return choose_positive (builder);
}

static bool
read_values (const Builder *builder)
{
  const ArdColumn *target = builder->dataset->table->columns[builder->dataset->target];

  if (target->type != ARD_NUMERIC)
    return ard_fail (builder->error, ARD_ERROR_INVALID,
                     _ ("The target “%s” holds categories, and regression needs numbers."),
                     target->name);
  if (target->min == target->max)
    return ard_fail (
        builder->error, ARD_ERROR_INVALID,
        _ ("The target “%s” is the same in every row, so there is nothing to predict."),
        target->name);
  builder->dataset->values = target->values;
  return true;
}

static void *
make_dataset (const ArdContext *context, const void *data, GError **error)
{
  const ArdExperiment *experiment = data;
  g_autoptr (ArdTable) table = ard_table_get (context, experiment, error);

  if (table == NULL)
    return NULL;

  g_autoptr (ArdDataset) dataset = ard_new (ArdDataset);
  Builder builder = { experiment, dataset, ard_adopt (dataset, ard_notes_new ()), error };
  dataset->source = ard_hold (dataset, table);
  dataset->notes = builder.notes;
  dataset->forgiving = experiment->forgiving || ard_data_has_changed (experiment, table);

  if (!apply_types (&builder) || !choose_target (&builder) || !choose_rows (&builder)
      || !(dataset->task == ARD_CLASSIFICATION ? read_classes (&builder) : read_values (&builder))
      || !assign_roles (&builder))
    return NULL;
  return g_steal_pointer (&dataset);
}

ArdDataset *
ard_dataset_get (const ArdContext *context, const ArdExperiment *experiment, GError **error)
{
  g_autoptr (GString) key = ard_dataset_key (experiment);
  return ard_cache_get (context, key->str, make_dataset, experiment, error);
}

ArdDataset *
ard_dataset_with_features (const ArdDataset *dataset, const size_t *features, size_t n_features)
{
  ArdDataset *copy = ard_new (ArdDataset);
  ArdRole *roles = ard_array (copy, ArdRole, dataset->table->n_columns);

  for (size_t i = 0; i < dataset->table->n_columns; i++)
    roles[i] = i == dataset->target ? ARD_ROLE_TARGET : ARD_ROLE_IGNORED;
  for (size_t i = 0; i < n_features; i++)
    roles[features[i]] = ARD_ROLE_FEATURE;

  *copy = *(const ArdDataset *)ard_hold (copy, dataset);
  copy->roles = roles;
  copy->features = ard_memdup (copy, features, n_features, sizeof *features);
  copy->n_features = n_features;
  return copy;
}
