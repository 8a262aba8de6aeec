/* SMOTE (Chawla, Bowyer, Hall and Kegelmeyer, 2002) gives every class as many training rows as the
 * largest. A new row lies somewhere between a row of the class and one of its nearest neighbours in
 * the class. The draws are those of imbalanced-learn. */
#include "base/error.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/rows.h"
#include "learners/neighbours/search.h"
#include "learners/numeric/spread.h"
#include "steps/step.h"

#include <glib/gi18n.h>
#include <string.h>

enum
{
  K_NEIGHBORS
};

static const ArdParam params[] = {
  [K_NEIGHBORS] = { .name = "k_neighbors", .label = N_ ("Neighbours"),
    .help = N_ ("A new row lies between a real one and one of this many of its nearest neighbours."),
    .type = ARD_PARAM_INTEGER, .flags = ARD_PARAM_MAIN, .min = 1, .max = 1000, .slider_min = 1, .slider_max = 20, .initial = 5, },
  { NULL },
};

/* A new row is this share of the way from one training row to another. */
typedef struct
{
  uint32_t from, to;
  double share;
} Blend;

typedef struct
{
  const ArdFit *fit;
  const size_t *counts;
  size_t largest;
  size_t *first_blends; /* of each class */
  Blend *blends;
  ArdMatrix *x;
} Smote;

static size_t
neighbours_within (const Smote *smote, size_t label)
{
  return MIN ((size_t)smote->fit->params.at[K_NEIGHBORS], smote->counts[label] - 1);
}

/* NULL where cancelled. */
static ArdMatrix *
pick_rows (const ArdMatrix *all, const ArdRows *rows, ArdJob *job)
{
  g_autoptr (ArdMatrix) x = ard_matrix_new_raw (rows->count, all->n_columns);

  for (size_t j = 0; j < x->n_columns && !ard_job_cancelled (job); j++)
    ard_rows_gather (rows, ard_matrix_column (all, j), ard_matrix_column (x, j));
  return ard_job_cancelled (job) ? NULL : g_steal_pointer (&x);
}

/* For each of the rows @drawn, itself and then its @k nearest among @rows. NULL where cancelled. */
static ArdNeighbours *
find_neighbours (const ArdFit *fit, const ArdRows *rows, const ArdRows *drawn, size_t k)
{
  g_autoptr (ArdMatrix) x = pick_rows (fit->samples->x, rows, fit->job);
  g_autoptr (ArdMatrix) queries = pick_rows (fit->samples->x, drawn, fit->job);
  const ArdIndex *index = queries != NULL ? ard_index_of (x, fit->job) : NULL;

  return index != NULL ? ard_neighbours_find (index, queries, 0, drawn->count, k + 1, fit->job)
                       : NULL;
}

static void
draw_blends (void *data, size_t label, unsigned slot)
{
  const Smote *smote = data;
  const ArdSamples *samples = smote->fit->samples;
  size_t n_new = smote->largest - smote->counts[label], k = neighbours_within (smote, label);
  if (n_new == 0 || ard_job_cancelled (smote->fit->job))
    return;

  g_autoptr (ArdRows) rows = ard_rows_new (smote->counts[label]);
  for (size_t i = 0; i < samples->x->n_rows; i++)
    if ((size_t)samples->labels[i] == label)
      ard_rows_append (rows, i);

  /* Until the neighbours are known, a blend goes to a place in their lists. */
  g_autoptr (GRand) random = g_rand_new_with_seed (smote->fit->seed);
  g_autoptr (ArdRows) drawn = ard_rows_new (rows->count);
  uint32_t *turns = ard_array (drawn, uint32_t, rows->count); /* in which each was first drawn */
  Blend *blends = smote->blends + smote->first_blends[label];
  for (size_t b = 0; b < n_new; b++)
    {
      size_t draw = k > 0 ? ard_random_upto (random, rows->count * k - 1) : 0;
      size_t from = k > 0 ? draw / k : 0;

      if (turns[from] == 0)
        {
          ard_rows_append (drawn, rows->items[from]);
          turns[from] = drawn->count;
        }
      blends[b].from = rows->items[from];
      blends[b].to = k > 0 ? (turns[from] - 1) * (k + 1) + 1 + draw % k : 0;
    }

  g_autoptr (ArdNeighbours) neighbours = find_neighbours (smote->fit, rows, drawn, k);
  for (size_t b = 0; neighbours != NULL && b < n_new; b++)
    {
      blends[b].to = rows->items[neighbours->rows[blends[b].to]];
      blends[b].share = ard_random_uniform (random);
    }
}

static void
fill_column (void *data, size_t j, unsigned slot)
{
  const Smote *smote = data;
  const ArdMatrix *x = smote->fit->samples->x;
  const double *values = ard_matrix_column (x, j);
  double *out = ard_matrix_column (smote->x, j);

  if (ard_job_cancelled (smote->fit->job))
    return;
  memcpy (out, values, x->n_rows * sizeof *out);
  for (size_t b = 0; b < smote->x->n_rows - x->n_rows; b++)
    {
      Blend blend = smote->blends[b];
      out[x->n_rows + b] = ard_confine (
          values[blend.from] + blend.share * (values[blend.to] - values[blend.from]), DBL_MAX);
    }
}

static bool
check_size (const Smote *smote, GError **error)
{
  const ArdSamples *samples = smote->fit->samples;
  size_t n_features = samples->x->n_columns;

  for (size_t k = 0; k < samples->n_classes; k++)
    if (smote->counts[k] < smote->largest
        && !ard_neighbours_check (smote->counts[k], n_features, neighbours_within (smote, k) + 1,
                                  error))
      return false;
  return ard_check_memory (
      (double)(smote->largest * samples->n_classes)
          * (8 * (double)n_features + 20 + 6 * smote->fit->params.at[K_NEIGHBORS]),
      error);
}

static ArdNotes *
note_small_classes (const Smote *smote)
{
  ArdNotes *notes = ard_notes_new ();

  for (size_t k = 0; k < smote->fit->samples->n_classes; k++)
    if (smote->counts[k] == 1 && smote->largest > 1)
      ard_notes_add (notes, (ArdNote){ ARD_NOTE_MODEL }, "%s",
                     _ ("A class has a single training row, which SMOTE can only copy."));
    else if (smote->counts[k] < smote->largest
             && (double)smote->counts[k] <= smote->fit->params.at[K_NEIGHBORS])
      ard_notes_add (
          notes, (ArdNote){ ARD_NOTE_MODEL },
          _ ("A class has only %s training rows, so SMOTE lowered its number of neighbours to %s."),
          ard_number_count (smote->counts[k]).text, ard_number_count (smote->counts[k] - 1).text);
  return notes;
}

static ArdTransform *
smote_fit (const ArdFit *fit, GError **error)
{
  const ArdSamples *samples = fit->samples;
  size_t n_rows = samples->x->n_rows, n_new = 0;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Smote smote = { fit, ard_samples_count_classes (samples, scratch), 0,
                  ard_array (scratch, size_t, samples->n_classes) };

  for (size_t k = 0; k < samples->n_classes; k++)
    smote.largest = MAX (smote.largest, smote.counts[k]);
  if (!check_size (&smote, error))
    return NULL;

  g_autoptr (ArdSamples) resampled = ard_new (ArdSamples);
  int32_t *labels = ard_array_raw (resampled, int32_t, smote.largest * samples->n_classes);
  memcpy (labels, samples->labels, n_rows * sizeof *labels);
  for (size_t k = 0; k < samples->n_classes; k++)
    {
      smote.first_blends[k] = n_new;
      for (size_t count = smote.counts[k]; count < smote.largest; count++)
        labels[n_rows + n_new++] = (int32_t)k;
    }
  smote.blends = ard_array_raw (scratch, Blend, n_new);
  smote.x = ard_adopt (resampled, ard_matrix_new_raw (n_rows + n_new, samples->x->n_columns));
  *resampled = (ArdSamples){ ARD_CLASSIFICATION, smote.x, samples->n_classes, labels };
  ard_parallel_for (samples->n_classes, draw_blends, &smote);
  ard_parallel_for_sized (smote.x->n_columns, smote.x->n_rows * smote.x->n_columns, fill_column,
                          &smote);
  if (!ard_job_check (fit->job, error))
    return NULL;

  ArdTransform *transform = ard_new (ArdTransform);
  transform->notes = ard_adopt (transform, note_small_classes (&smote));
  transform->resampled = ard_adopt (transform, g_steal_pointer (&resampled));
  return transform;
}

const ArdStep ard_step_smote = {
  .name = "smote",
  .title = N_ ("SMOTE"),
  .help = N_ ("Makes up training rows for the rarer classes, between real ones, until all classes "
              "are as large."),
  .tasks = ARD_CLASSIFICATION,
  .params = params,
  .python = { "imblearn.over_sampling", "SMOTE", NULL, NULL, true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = smote_fit,
};
