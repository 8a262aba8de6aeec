#include "experiment/split.h"

#include "base/error.h"
#include "base/random.h"

#include <glib/gi18n.h>
#include <string.h>

/* Positions in a list of rows, class after class. */
typedef struct
{
  size_t n_classes;
  size_t *counts;
  size_t *starts;
  uint32_t *positions;
} Strata;

static Strata
sort_by_class (const int32_t *labels, size_t n_rows, size_t n_classes, void *owner)
{
  Strata strata = { n_classes, ard_array (owner, size_t, n_classes),
                    ard_array (owner, size_t, n_classes), ard_array_raw (owner, uint32_t, n_rows) };

  for (size_t i = 0; i < n_rows; i++)
    strata.counts[labels[i]]++;
  for (size_t k = 0, end = 0; k < n_classes; k++)
    strata.starts[k] = end += strata.counts[k];
  for (size_t i = n_rows; i-- > 0;)
    strata.positions[--strata.starts[labels[i]]] = i;
  return strata;
}

static ArdSplits *
splits_new (size_t count, size_t n_rows, ArdNotes **notes, GError **error)
{
  if (!ard_check_memory ((double)count * (double)n_rows * sizeof (uint32_t), error))
    return NULL;

  ArdSplits *splits = ard_new (ArdSplits);
  splits->items = ard_array (splits, ArdSplit, count);
  splits->notes = *notes = ard_adopt (splits, ard_notes_new ());
  return splits;
}

static void
add_split (ArdSplits *splits, ArdRows *train, ArdRows *test)
{
  splits->items[splits->count++] =
      (ArdSplit){ ard_adopt (splits, train), ard_adopt (splits, test) };
}

/* Shares @size among the classes in proportion to @counts, by largest remainders. */
static void
apportion (const size_t *counts, size_t n_classes, size_t size, GRand *random, size_t *shares)
{
  double remainders[ARD_MAX_CLASSES];
  uint32_t tied[ARD_MAX_CLASSES];
  size_t total = 0;
  size_t left = size;

  for (size_t k = 0; k < n_classes; k++)
    total += counts[k];
  for (size_t k = 0; k < n_classes; k++)
    {
      double exact = total > 0 ? (double)counts[k] / (double)total * (double)size : 0;
      shares[k] = (size_t)exact;
      remainders[k] = exact - (double)shares[k];
      left -= shares[k];
    }
  while (left > 0)
    {
      double largest = 0;
      size_t n_tied = 0;

      for (size_t k = 0; k < n_classes; k++)
        largest = MAX (largest, remainders[k]);
      for (size_t k = 0; k < n_classes; k++)
        if (remainders[k] == largest)
          {
            tied[n_tied++] = k;
            remainders[k] = -1;
          }
      ard_random_shuffle (random, tied, n_tied);
      for (size_t i = 0; i < n_tied && left > 0; i++, left--)
        shares[tied[i]]++;
    }
}

/* The classes of one row are put at the end of training, once the others are shared out. */
static void
draw_stratified (const ArdRows *rows, const Strata *strata, size_t n_test, GRand *random,
                 ArdRows *train, ArdRows *test)
{
  size_t counts[ARD_MAX_CLASSES] = {};
  size_t in_train[ARD_MAX_CLASSES] = {};
  size_t in_test[ARD_MAX_CLASSES] = {};
  g_autofree uint32_t *order = g_memdup2 (strata->positions, rows->count * sizeof *order);
  size_t shared = 0;

  for (size_t k = 0; k < strata->n_classes; k++)
    shared += counts[k] = strata->counts[k] > 1 ? strata->counts[k] : 0;
  apportion (counts, strata->n_classes, shared - n_test, random, in_train);
  for (size_t k = 0; k < strata->n_classes; k++)
    counts[k] -= in_train[k];
  /* All that is left is for testing, but rounding may still draw from the generator. */
  apportion (counts, strata->n_classes, n_test, random, in_test);

  for (size_t k = 0; k < strata->n_classes; k++)
    {
      uint32_t *members = order + strata->starts[k];

      ard_random_shuffle (random, members, strata->counts[k]);
      for (size_t i = 0; i < in_train[k] + counts[k]; i++)
        ard_rows_append (i < in_train[k] ? train : test, rows->items[members[i]]);
    }
  ard_random_shuffle (random, train->items, train->count);
  ard_random_shuffle (random, test->items, test->count);
  for (size_t k = 0; k < strata->n_classes; k++)
    if (strata->counts[k] == 1)
      ard_rows_append (train, rows->items[order[strata->starts[k]]]);
}

static void
draw_plain (const ArdRows *rows, size_t n_test, GRand *random, ArdRows *train, ArdRows *test)
{
  g_autofree uint32_t *order = g_memdup2 (rows->items, rows->count * sizeof *order);

  ard_random_shuffle (random, order, rows->count);
  for (size_t i = 0; i < rows->count; i++)
    ard_rows_append (i < n_test ? test : train, order[i]);
}

ArdSplits *
ard_splits_draw (const ArdDataset *dataset, double test_size, bool stratify, size_t count,
                 uint32_t seed, ArdJob *job, GError **error)
{
  const ArdRows *rows = dataset->rows;
  size_t n_test = (size_t)ceil (test_size * (double)rows->count);
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Strata strata = {};
  ArdNotes *notes;

  if (n_test >= rows->count)
    return ard_fail_null (error, ARD_ERROR_INVALID,
                          _ ("The test set would take every row (%s), and leave none to train on."),
                          ard_number_count (rows->count).text);

  g_autoptr (ArdSplits) splits = splits_new (count, rows->count, &notes, error);
  if (splits == NULL)
    return NULL;

  size_t singles = 0;
  for (size_t k = 0; stratify && k < dataset->n_classes; k++)
    singles += dataset->class_counts[k] == 1;
  stratify &= dataset->task == ARD_CLASSIFICATION && n_test + singles <= rows->count;
  if (stratify)
    strata = sort_by_class (ard_rows_pick_labels (rows, dataset->labels, scratch), rows->count,
                            dataset->n_classes, scratch);
  if (singles > 0 && !stratify)
    ard_notes_add (notes, (ArdNote){ ARD_NOTE_SPLIT },
                   _ ("Too many classes have a single row, so the split is not stratified."));
  else if (singles > 1)
    ard_notes_add (notes, (ArdNote){ ARD_NOTE_SPLIT },
                   _ ("%zu classes have a single row each, which goes to training."), singles);
  for (size_t k = 0; stratify && singles == 1 && k < dataset->n_classes; k++)
    if (dataset->class_counts[k] == 1)
      ard_notes_add (notes, (ArdNote){ ARD_NOTE_SPLIT },
                     _ ("The class “%s” has a single row, which goes to training."),
                     dataset->classes[k]);

  while (splits->count < count)
    {
      if (!ard_job_check (job, error))
        return NULL;

      ArdRows *train = ard_rows_new (rows->count - n_test);
      ArdRows *test = ard_rows_new (n_test);
      if (stratify)
        draw_stratified (rows, &strata, n_test, random, train, test);
      else
        draw_plain (rows, n_test, random, train, test);
      add_split (splits, train, test);
    }
  return g_steal_pointer (&splits);
}

/* The dealers give the fold of each position. @random is NULL where nothing is shuffled. */
static void
deal_plain (size_t n_rows, size_t n_folds, GRand *random, uint32_t *fold_of)
{
  g_autoptr (ArdRows) order = ard_rows_new_range (n_rows);
  size_t next = 0;

  if (random != NULL)
    ard_random_shuffle (random, order->items, n_rows);
  for (size_t fold = 0; fold < n_folds; fold++)
    for (size_t size = n_rows / n_folds + (fold < n_rows % n_folds); size > 0; size--)
      fold_of[order->items[next++]] = fold;
}

static void
deal_stratified (const Strata *strata, size_t n_folds, GRand *random, uint32_t *fold_of)
{
  for (size_t k = 0; k < strata->n_classes; k++)
    {
      size_t start = strata->starts[k];
      size_t count = strata->counts[k];
      g_autoptr (ArdRows) folds = ard_rows_new (count);

      /* Places start, start + 1, … of the sorted labels go to the folds in turn. */
      for (size_t fold = 0; fold < n_folds; fold++)
        for (size_t i = (fold + n_folds - start % n_folds) % n_folds; i < count; i += n_folds)
          ard_rows_append (folds, fold);
      if (random != NULL)
        ard_random_shuffle (random, folds->items, count);
      for (size_t i = 0; i < count; i++)
        fold_of[strata->positions[start + i]] = folds->items[i];
    }
}

/* Strata with the classes numbered by first appearance, and a note on the rarest. */
static Strata
sort_for_folds (const ArdDataset *dataset, const ArdRows *rows, size_t n_folds, ArdNotes *notes,
                void *owner)
{
  int32_t *labels = ard_rows_pick_labels (rows, dataset->labels, owner);
  int32_t *numbers = ard_array (owner, int32_t, dataset->n_classes);
  int32_t n_seen = 0;
  size_t rarest = 0;

  for (size_t i = 0; i < rows->count; i++)
    {
      if (numbers[labels[i]] == 0)
        numbers[labels[i]] = ++n_seen;
      labels[i] = numbers[labels[i]] - 1;
    }

  Strata strata = sort_by_class (labels, rows->count, n_seen, owner);
  for (size_t k = 0; k < strata.n_classes; k++)
    rarest = strata.counts[k] < strata.counts[rarest] ? k : rarest;
  if (strata.counts[rarest] < n_folds)
    ard_notes_add (
        notes, (ArdNote){ ARD_NOTE_MODEL },
        _ ("The class “%s” has fewer rows (%zu) than there are folds (%zu), so some folds do not "
           "test it."),
        dataset->classes[dataset->labels[rows->items[strata.positions[strata.starts[rarest]]]]],
        strata.counts[rarest], n_folds);
  return strata;
}

static void
add_fold (ArdSplits *splits, const ArdRows *rows, const uint32_t *fold_of, uint32_t fold,
          size_t n_folds)
{
  ArdRows *train = ard_rows_new (rows->count - rows->count / n_folds);
  ArdRows *test = ard_rows_new (rows->count / n_folds + 1);

  for (size_t i = 0; i < rows->count; i++)
    ard_rows_append (fold_of[i] == fold ? test : train, rows->items[i]);
  add_split (splits, train, test);
}

ArdSplits *
ard_splits_fold (const ArdDataset *dataset, const ArdRows *rows, const ArdFoldSpec *spec,
                 uint32_t seed, ArdJob *job, GError **error)
{
  size_t count = (size_t)spec->folds * (spec->shuffle ? spec->repeats : 1);
  bool stratify = spec->stratify && dataset->task == ARD_CLASSIFICATION;
  g_autoptr (GRand) random = spec->shuffle ? g_rand_new_with_seed (seed) : NULL;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Strata strata = {};
  ArdNotes *notes;

  if (spec->folds > rows->count)
    return ard_fail_null (error, ARD_ERROR_INVALID,
                          _ ("There are more folds (%u) than rows to share among them (%zu)."),
                          spec->folds, rows->count);

  g_autoptr (ArdSplits) splits = splits_new (count, rows->count, &notes, error);
  if (splits == NULL)
    return NULL;
  if (!spec->shuffle && spec->repeats > 1)
    ard_notes_add (
        notes, (ArdNote){ ARD_NOTE_MODEL },
        _ ("Folds that are not shuffled are the same each time, so they are not repeated."));
  if (stratify)
    strata = sort_for_folds (dataset, rows, spec->folds, notes, scratch);

  uint32_t *fold_of = ard_array (scratch, uint32_t, rows->count);
  for (size_t i = 0; i < count; i++)
    {
      if (!ard_job_check (job, error))
        return NULL;
      if (i % spec->folds == 0 && stratify)
        deal_stratified (&strata, spec->folds, random, fold_of);
      else if (i % spec->folds == 0)
        deal_plain (rows->count, spec->folds, random, fold_of);
      add_fold (splits, rows, fold_of, i % spec->folds, spec->folds);
    }
  return g_steal_pointer (&splits);
}
