/* The part of the script that reads the data and splits it. */
#include "base/files.h"
#include "experiment/python/plain-reading.h"
#include "experiment/python/script.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* The column as the script holds it: numbers stay numbers, even where they serve as categories. */
static const ArdColumn *
column_as_read (const ArdScript *script, size_t index)
{
  const ArdColumn *typed = script->dataset->table->columns[index];
  return typed->type == ARD_NUMERIC ? typed : script->dataset->source->columns[index];
}

const ArdTable *
ard_script_clean_table (const ArdScript *script)
{
  static const char kind = 0;
  const ArdTable *source = script->dataset->source;
  const ArdTable *kept = ard_memo_find (script->dataset, &kind, 0);

  if (kept != NULL)
    return kept;

  ArdTable *table = ard_table_new (source->n_rows, source->n_columns);
  table->dialect = source->dialect;
  for (size_t i = 0; i < table->n_columns; i++)
    table->columns[i] = ard_hold (table, column_as_read (script, i));
  return ard_memo_keep (script->dataset, &kind, 0, table);
}

static bool
is_used (const ArdScript *script, size_t index)
{
  const ArdExperiment *experiment = script->experiment;

  for (size_t i = 0; i < experiment->n_models; i++)
    if (g_strcmp0 (experiment->models[i].per_group, script->dataset->table->columns[index]->name)
        == 0)
      return true;
  return script->dataset->roles[index] != ARD_ROLE_IGNORED;
}

/* The columns that come from the files themselves. */
static size_t
count_own_columns (const ArdScript *script)
{
  return script->dataset->table->n_columns - (script->experiment->data.import.source_name != NULL);
}

/* How pandas reads the user's own files; NULL where the script needs a clean copy. */
static const ArdPlainReading *
own_files_reading (ArdScript *script)
{
  const ArdTable *table = ard_script_clean_table (script);
  bool *used = ard_array (script, bool, table->n_columns);

  if (script->experiment->data.generator != NULL)
    return NULL;
  for (size_t i = 0; i < table->n_columns; i++)
    used[i] = script->experiment->drop_duplicates || is_used (script, i);

  const ArdPlainReading *reading = ard_plain_reading (script->experiment->data.import.paths, table,
                                                      count_own_columns (script), used);
  return reading->agrees ? reading : NULL;
}

static const char *
copy_path (ArdScript *script)
{
  const ArdGenerator *generator = script->experiment->data.generator;
  const ArdTable *table = ard_script_clean_table (script);
  g_autofree char *own = g_build_filename (g_get_user_data_dir (), "ardoise", "exported", NULL);
  const char *name =
      ard_printf (script, "%s-%08x.csv", generator != NULL ? generator->name : "clean",
                  (unsigned)ard_table_fingerprint (table));
  g_autofree char *path =
      g_build_filename (script->folder != NULL ? script->folder : own, name, NULL);

  return ard_attach (script, g_canonicalize_filename (path, NULL), g_free, 0);
}

const char *
ard_script_copy_path (ArdScript *script)
{
  return own_files_reading (script) != NULL ? NULL : copy_path (script);
}

static const char *
path_expression (ArdScript *script, const char *path)
{
  g_autofree char *relative =
      ard_path_relative (path, script->folder != NULL ? script->folder : script->working_folder);
  return ard_printf (script, "%s%s", script->folder != NULL ? "HERE / " : "",
                     ard_script_string (script, relative));
}

/* pandas expands the tilde, which keeps the user's name off the projector. */
static const char *
copy_expression (ArdScript *script)
{
  const char *path = copy_path (script);
  g_autofree char *relative = ard_path_relative (path, g_get_home_dir ());

  if (!script->travels || g_str_has_prefix (relative, "../") || g_path_is_absolute (relative))
    return path_expression (script, path);
  return ard_script_string (script, ard_printf (script, "~/%s", relative));
}

/* Nobody keeps a script in a folder that they cannot write, such as that of the examples. */
static const char *
find_working_folder (ArdScript *script)
{
  g_autofree char *folder = g_path_get_dirname (script->experiment->data.import.paths[0]);
  return script->travels && g_access (folder, W_OK) == 0 ? ard_strdup (script, folder) : NULL;
}

static const char *
string_list (ArdScript *script, const char *open, const char *const *texts, size_t count,
             int indent)
{
  GPtrArray *items = ard_script_list (script);

  for (size_t i = 0; i < count; i++)
    ard_script_add (items, ard_script_string (script, texts[i]));
  return ard_script_join (script, open, items, "]", indent);
}

/* Whether pandas might take the column's text for numbers or truth values. */
static bool
needs_text_type (const ArdColumn *column)
{
  for (size_t i = 0; i < column->n_levels; i++)
    {
      const char *level = column->levels[i];
      char *end;

      g_ascii_strtod (level, &end);
      if (*end != '\0' && *end != ',' && g_ascii_strcasecmp (level, "true") != 0
          && g_ascii_strcasecmp (level, "false") != 0)
        return false;
    }
  return column->n_levels > 0;
}

static void
add_column_options (ArdScript *script, GPtrArray *options, const ArdPlainReading *reading,
                    size_t n_columns)
{
  const char **names = ard_array (script, const char *, n_columns);
  GPtrArray *types = ard_script_list (script);

  for (size_t i = 0; i < n_columns; i++)
    {
      names[i] = column_as_read (script, i)->name;
      if (is_used (script, i) && needs_text_type (column_as_read (script, i)))
        ard_script_add (types,
                        ard_printf (script, "%s: str", ard_script_string (script, names[i])));
    }
  if (reading->renamed)
    {
      ard_script_add (options, script->dataset->source->dialect.header == ARD_HEADER_NO
                                   ? "header=None"
                                   : "header=0");
      ard_script_add (options, string_list (script, "names=[", names, n_columns, 4));
    }
  if (reading->extra_cells)
    ard_script_add (options, ard_printf (script, "usecols=range(%zu)", n_columns));
  if (types->len > 0)
    ard_script_add (options, ard_script_join (script, "dtype={", types, "}", 4));
  if (reading->missing != NULL)
    ard_script_add (options, string_list (script, "na_values=[", reading->missing,
                                          ard_names_count (reading->missing), 4));
  ard_script_add (options, "keep_default_na=False");
  ard_script_add (options, "float_precision=\"round_trip\"");
}

static void
add_dialect_options (ArdScript *script, GPtrArray *options)
{
  const ArdDialect *dialect = &script->dataset->source->dialect;

  if (dialect->delimiter != ',')
    ard_script_add (options,
                    ard_printf (script, "sep=%s",
                                ard_script_string (script, (char[]){ dialect->delimiter, '\0' })));
  if (dialect->decimal == ',')
    ard_script_add (options, "decimal=\",\"");
  if (dialect->encoding != NULL && g_ascii_strcasecmp (dialect->encoding, "UTF-8") != 0)
    ard_script_add (
        options, ard_printf (script, "encoding=%s", ard_script_string (script, dialect->encoding)));
  if (dialect->skip_lines > 0)
    ard_script_add (options, ard_printf (script, "skiprows=%d", dialect->skip_lines));
}

static void
write_stack (ArdScript *script, const GPtrArray *options)
{
  const ArdImport *import = &script->experiment->data.import;
  const ArdTable *source = script->dataset->source;
  bool numbered = source->columns[source->n_columns - 1]->type == ARD_NUMERIC;
  GPtrArray *frames = ard_script_list (script);

  ard_script_line (script, "%s", ard_script_join (script, "options = dict(", options, ")", 0));
  for (size_t i = 0; import->paths[i] != NULL; i++)
    {
      const char *frame = ard_printf (script, "pd.read_csv(%s, **options)",
                                      path_expression (script, import->paths[i]));
      const char *value = import->source_name != NULL ? import->source_values[i] : NULL;

      if (value != NULL)
        frame =
            ard_printf (script, "%s.assign(**{%s: %s})", frame,
                        ard_script_string (script, source->columns[source->n_columns - 1]->name),
                        numbered ? ard_number_exact (g_ascii_strtod (value, NULL)).text
                                 : ard_script_string (script, value));
      ard_script_add (frames, frame);
    }
  ard_script_line (
      script, "%s",
      ard_script_join (script, "data = pd.concat([", frames, "], ignore_index=True)", 0));
}

static void
write_reading (ArdScript *script)
{
  const ArdImport *import = &script->experiment->data.import;
  GPtrArray *options = ard_script_list (script);
  const ArdPlainReading *reading = own_files_reading (script);

  if (reading == NULL)
    {
      ard_script_comment (
          script,
          script->experiment->data.generator != NULL
              ? _ ("Read the rows that Ardoise generated.")
              : _ ("Read the data as Ardoise tidied it: pandas would misread the original."));
      ard_script_add (options, copy_expression (script));
      add_column_options (script, options,
                          &(ArdPlainReading){ .missing = (const char *const[]){ "", NULL } },
                          script->dataset->table->n_columns);
      ard_script_line (script, "%s",
                       ard_script_join (script, "data = pd.read_csv(", options, ")", 0));
      return;
    }

  bool single = import->paths[1] == NULL && import->source_name == NULL;
  script->working_folder = find_working_folder (script);
  ard_script_comment (script,
                      script->working_folder != NULL
                          ? _ ("Read the data. Run this script in the folder that holds it.")
                          : _ ("Read the data."));
  if (single)
    ard_script_add (options, path_expression (script, import->paths[0]));
  add_dialect_options (script, options);
  add_column_options (script, options, reading, count_own_columns (script));
  if (single)
    ard_script_line (script, "%s",
                     ard_script_join (script, "data = pd.read_csv(", options, ")", 0));
  else
    write_stack (script, options);
}

/* What turns the target as read into the classes. */
static const char *
relabelling (ArdScript *script)
{
  const ArdDataset *dataset = script->dataset;
  const ArdColumn *target = column_as_read (script, dataset->target);
  const ArdColumn *levels =
      ard_column_as (dataset->table->columns[dataset->target], ARD_CATEGORICAL);
  bool numbered = script->labels == ARD_LABELS_NUMBERED;
  GPtrArray *pairs = ard_script_list (script);

  for (size_t i = 0; i < levels->n_levels; i++)
    {
      const char *level = levels->levels[i];
      const char *into = ard_pairs_get (script->experiment->merge_classes, level);

      if (numbered || into != NULL)
        ard_script_add (
            pairs,
            ard_printf (script, "%s: %s",
                        target->type == ARD_NUMERIC ? level : ard_script_string (script, level),
                        ard_script_class (script, ard_dataset_find_class (
                                                      dataset, into != NULL ? into : level))));
    }
  return ard_printf (
      script, "%s%s",
      pairs->len > 0 ? ard_script_join (script, numbered ? ".map({" : ".replace({", pairs, "})", 0)
                     : "",
      script->labels == ARD_LABELS_WHOLE && target->n_missing > 0 ? ".astype(int)" : "");
}

void
ard_script_write_data (ArdScript *script)
{
  const ArdDataset *dataset = script->dataset;
  const ArdColumn *target = dataset->table->columns[dataset->target];
  const char *name = ard_script_string (script, target->name);
  GPtrArray *dropped = ard_script_list (script);

  ard_script_import (script, "import pandas as pd");
  ard_script_line (script, "SEED = %u", script->study->seed);
  if (script->folder != NULL)
    ard_script_line (script, "HERE = %s(__file__).parent",
                     ard_script_use (script, "pathlib", "Path"));
  write_reading (script);

  if (target->n_missing > 0)
    ard_script_line (script, "data = data.dropna(subset=[%s])", name);
  if (script->experiment->drop_duplicates)
    ard_script_line (script, "data = data.drop_duplicates()");
  for (size_t i = 0; i < dataset->table->n_columns; i++)
    if (i == dataset->target || !is_used (script, i))
      ard_script_add (dropped, ard_script_string (script, dataset->table->columns[i]->name));
  ard_script_line (script, "%s",
                   ard_script_join (script, "X = data.drop(columns=[", dropped, "])", 0));
  ard_script_line (script, "y = data[%s]%s", name,
                   dataset->task == ARD_CLASSIFICATION ? relabelling (script) : "");
  if (dataset->n_classes == 2)
    ard_script_line (script, "POSITIVE = %s", ard_script_class (script, dataset->positive));
}

static const char *
position_list (ArdScript *script, const ArdRows *rows)
{
  GPtrArray *items = ard_script_list (script);

  for (size_t i = 0; i < rows->count; i++)
    {
      size_t position = 0;

      while (script->dataset->rows->items[position] != rows->items[i])
        position++;
      ard_script_add (items, ard_script_whole (script, position));
    }
  return ard_script_join (script, "[", items, "]", 4);
}

static void
write_listed_splits (ArdScript *script, size_t count)
{
  const ArdStudy *study = script->study;
  g_autoptr (ArdSplits) splits =
      ard_splits_draw (study->dataset, study->test_size, true, count, study->seed, NULL, NULL);
  GPtrArray *items = ard_script_list (script);

  for (size_t i = 0; splits != NULL && i < splits->count; i++)
    ard_script_add (items,
                    ard_printf (script, "(%s, %s)", position_list (script, splits->items[i].train),
                                position_list (script, splits->items[i].test)));
  ard_script_line (
      script, "# %s",
      _ ("These rows are too few for scikit-learn to stratify, so Ardoise’s choice is listed."));
  ard_script_line (script, "%s", ard_script_join (script, "splits = [", items, "]", 0));
}

static void
write_splits_with_singles (ArdScript *script, size_t count)
{
  ard_script_import (script, "import numpy as np");
  ard_script_line (
      script,
      "# %s\n"
      "counts = y.map(y.value_counts()).to_numpy()\n"
      "rest = np.flatnonzero(counts > 1)\n"
      "alone = sorted(np.flatnonzero(counts == 1), key=lambda row: y.iloc[row])\n"
      "splitter = %s(%zu, test_size=%zu, random_state=SEED)\n"
      "splits = [(np.r_[rest[a], alone], rest[b]) for a, b in splitter.split(rest, y.iloc[rest])]",
      _ ("A class of one row cannot be shared, and goes to training."),
      ard_script_use (script, "sklearn.model_selection", "StratifiedShuffleSplit"), count,
      script->study->split.test->count);
}

void
ard_script_write_split (ArdScript *script)
{
  const ArdDataset *dataset = script->dataset;
  const ArdSplit *split = &script->study->split;
  size_t count = script->experiment->repeated_splits;
  ArdNumber test_size = ard_number_exact (script->study->test_size);
  size_t singles = 0;

  for (size_t k = 0; k < dataset->n_classes; k++)
    singles += dataset->class_counts[k] == 1;

  bool stratify = script->study->stratify && dataset->task == ARD_CLASSIFICATION
                  && singles <= split->train->count;
  bool too_few =
      stratify
      && MIN (split->test->count, split->train->count - singles) < dataset->n_classes - singles;

  ard_script_comment (script, _ ("Set the test rows aside."));
  if (too_few)
    write_listed_splits (script, MAX (count, 1));
  else if (stratify && singles > 0)
    write_splits_with_singles (script, MAX (count, 1));
  else
    {
      ard_script_line (
          script,
          "X_train, X_test, y_train, y_test = %s(\n    X, y, test_size=%s, random_state=SEED%s\n)",
          ard_script_use (script, "sklearn.model_selection", "train_test_split"), test_size.text,
          stratify ? ", stratify=y" : "");
      if (count > 0)
        ard_script_line (script, "splits = %s(%zu, test_size=%s, random_state=SEED)",
                         ard_script_use (script, "sklearn.model_selection",
                                         stratify ? "StratifiedShuffleSplit" : "ShuffleSplit"),
                         count, test_size.text);
      return;
    }
  ard_script_line (script, "train, test = splits[0]\n"
                           "X_train, X_test, y_train, y_test = X.iloc[train], X.iloc[test], "
                           "y.iloc[train], y.iloc[test]");
}
