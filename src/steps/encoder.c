#include "steps/encoder.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/pool.h"
#include "base/sort.h"

#include <glib/gi18n.h>
#include <string.h>

constexpr int MOST_CACHED_ROWS = 300000;
/* Rows of a longer column are rewritten this many at a time, while the next ones are on their way
 * from memory. */
constexpr int RUN = 32;

/* How one column of the table becomes features. */
typedef struct
{
  size_t column;
  size_t first; /* its first feature */
  size_t count;
  double median;     /* numeric, where some cell of the table is missing */
  int32_t *features; /* categorical: for code + 1, which of its features is 1, or −1 */
} Rule;

typedef struct
{
  ArdEncoder base;
  size_t n_rules;
  Rule *rules;
} Encoder;

typedef struct
{
  Encoder *encoder;
  const ArdTable *table;
  const ArdRows *rows;
  ArdMatrix *x;
  ArdRewriteFunc rewrite;
  const ArdTransform *transform;
} Work;

static void
learn_median (Rule *rule, const ArdColumn *column, const ArdRows *rows)
{
  rule->count = 1;
  if (column->n_missing == 0)
    return;

  g_autofree double *present = g_new (double, rows->count);
  size_t count = 0;
  for (size_t i = 0; i < rows->count; i++)
    {
      present[count] = column->values[rows->items[i]];
      count += !isnan (present[count]);
    }
  if (count > 0)
    rule->median = ard_quantile (present, count, 0.5);
  else
    rule->count = 0;
}

static void
learn_levels (Encoder *encoder, Rule *rule, const ArdColumn *column, const ArdRows *rows)
{
  size_t n_codes = column->n_levels + 1;
  int32_t *features = ard_array (encoder, int32_t, n_codes);
  size_t seen = 0;

  for (size_t i = 0; i < rows->count; i++)
    features[column->codes[rows->items[i]] + 1] = true;
  for (size_t i = 0; i < n_codes; i++)
    seen += features[i];

  /* Of two values, the first has no feature. Missing, at 0, comes last. */
  int32_t next = seen == 2 ? -1 : 0;
  for (size_t i = 1; i <= n_codes; i++)
    features[i % n_codes] = features[i % n_codes] ? next++ : -1;
  rule->features = features;
  rule->count = next;
}

static void
learn_rule (void *data, size_t index, unsigned slot)
{
  const Work *work = data;
  Rule *rule = &work->encoder->rules[index];
  const ArdColumn *column = work->table->columns[rule->column];

  if (column->type == ARD_NUMERIC)
    learn_median (rule, column, work->rows);
  else
    learn_levels (work->encoder, rule, column, work->rows);
}

static void
list_features (Encoder *encoder, const ArdTable *table)
{
  ArdFeature *features = ard_array (encoder, ArdFeature, encoder->base.n_features);

  for (const Rule *rule = encoder->rules; rule < encoder->rules + encoder->n_rules; rule++)
    {
      for (size_t j = 0; j < rule->count; j++)
        features[rule->first + j] = (ArdFeature){ rule->column, .median = rule->median };
      for (size_t i = 0; rule->features != NULL && i <= table->columns[rule->column]->n_levels; i++)
        if (rule->features[i] >= 0)
          features[rule->first + rule->features[i]].level = (int32_t)i - 1;
    }
  encoder->base.features = features;
}

ArdEncoder *
ard_encoder_fit (const ArdTable *table, const size_t *columns, size_t n_columns,
                 const ArdRows *rows, GError **error)
{
  Encoder *encoder = ard_new (Encoder);
  g_autoptr (ArdEncoder) base = &encoder->base;
  size_t operations = 0;

  encoder->n_rules = n_columns;
  encoder->rules = ard_array (encoder, Rule, n_columns);
  for (size_t i = 0; i < n_columns; i++)
    {
      const ArdColumn *column = table->columns[columns[i]];
      encoder->rules[i].column = columns[i];
      operations += column->type == ARD_CATEGORICAL || column->n_missing > 0 ? rows->count : 1;
    }
  ard_parallel_for_sized (n_columns, operations, learn_rule, &(Work){ encoder, table, rows });

  for (size_t i = 0; i < n_columns; i++)
    {
      encoder->rules[i].first = base->n_features;
      base->n_features += encoder->rules[i].count;
    }
  if (base->n_features == 0)
    return ard_fail_null (error, ARD_ERROR_INVALID,
                          _ ("The training rows have no values to learn from."));
  /* The matrix of every row, and about as much again for steps and learners. */
  if (!ard_check_memory (2.0 * sizeof (double) * (double)base->n_features * (double)table->n_rows,
                         error))
    return NULL;
  list_features (encoder, table);
  return g_steal_pointer (&base);
}

static ArdLensColumn
locate_feature (const ArdFeature *feature, const ArdTable *table)
{
  const ArdColumn *column = table->columns[feature->column];

  if (column->type == ARD_NUMERIC)
    return (ArdLensColumn){ column->values, column->n_missing > 0, feature->median };
  return (ArdLensColumn){ .codes = column->codes, .level = feature->level };
}

ArdLens *
ard_encoder_lens (const ArdEncoder *encoder, const ArdTable *table, const double *last)
{
  ArdLens *lens = ard_lens_new (table->n_rows, encoder->n_features + (last != NULL));

  for (size_t j = 0; j < lens->n_columns; j++)
    lens->columns[j] = j < encoder->n_features ? locate_feature (&encoder->features[j], table)
                                               : (ArdLensColumn){ last };
  return lens;
}

static void
rewrite_run (const Work *work, size_t feature, size_t begin, size_t count)
{
  double *values = ard_matrix_column (work->x, feature) + begin;

  if (work->rewrite != NULL)
    work->rewrite (work->transform, feature, values, count, values);
}

static void
pick_numbers (const Work *work, const Rule *rule, const ArdColumn *column)
{
  ArdLensColumn feature = locate_feature (&work->encoder->base.features[rule->first], work->table);
  size_t n_rows = work->rows->count, run = n_rows;
  ArdLens lens = { n_rows, 1, work->rows->items, &feature };
  double *out = ard_matrix_column (work->x, rule->first);

  /* Rows come in random order, which the processor cannot read ahead by itself. */
  if (column->n_rows <= MIN (MOST_CACHED_ROWS, 8 * n_rows))
    ard_read_through (column->values, column->n_rows * sizeof (double));
  else if (work->rewrite != NULL)
    run = RUN;
  ard_lens_read (&lens, 0, 0, MIN (run, n_rows), out);
  for (size_t begin = 0, next = run; begin < n_rows; begin = next, next += run)
    {
      if (next < n_rows)
        {
          ard_rows_prefetch (work->rows, next, run, column->values);
          ard_lens_read (&lens, 0, next, MIN (run, n_rows - next), out + next);
        }
      rewrite_run (work, rule->first, begin, MIN (run, n_rows - begin));
    }
}

/* One pass sets all the features of the column. */
static void
mark_levels (const Work *work, const Rule *rule, const ArdColumn *column)
{
  double *out = ard_matrix_column (work->x, rule->first);
  size_t n_rows = work->rows->count;

  memset (out, 0, rule->count * n_rows * sizeof *out);
  for (size_t i = 0; i < n_rows; i++)
    {
      int32_t feature = rule->features[column->codes[work->rows->items[i]] + 1];
      if (feature >= 0)
        out[feature * n_rows + i] = 1;
    }
  for (size_t j = 0; j < rule->count; j++)
    rewrite_run (work, rule->first + j, 0, n_rows);
}

static void
apply_rule (void *data, size_t index, unsigned slot)
{
  const Work *work = data;
  const Rule *rule = &work->encoder->rules[index];
  const ArdColumn *column = work->table->columns[rule->column];

  if (rule->count > 0)
    (column->type == ARD_NUMERIC ? pick_numbers : mark_levels) (work, rule, column);
}

ArdMatrix *
ard_encoder_apply (const ArdEncoder *encoder, const ArdTable *table, const ArdRows *rows,
                   ArdRewriteFunc rewrite, const ArdTransform *transform)
{
  Work work = {
    (Encoder *)encoder, table, rows, ard_matrix_new_raw (rows->count, encoder->n_features), rewrite,
    transform
  };

  ard_parallel_for_sized (work.encoder->n_rules, rows->count * encoder->n_features, apply_rule,
                          &work);
  return work.x;
}

char *
ard_feature_name (const ArdFeature *feature, const ArdTable *table)
{
  const ArdColumn *column = table->columns[feature->column];

  if (column->type == ARD_NUMERIC)
    return g_strdup (column->name);
  return g_strdup_printf ("%s = %s", column->name,
                          feature->level == ARD_MISSING ? "NA" : column->levels[feature->level]);
}
