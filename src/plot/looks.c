#include "plot/looks.h"

typedef struct
{
  size_t *of_class;
} Looks;

/* A class under a new name takes the first place that the merged values have left. */
static Looks *
looks_new (const ArdDataset *dataset)
{
  const ArdColumn *target =
      ard_column_as (dataset->table->columns[dataset->target], ARD_CATEGORICAL);
  Looks *looks = ard_new (Looks);
  g_autofree bool *named = g_new0 (bool, dataset->n_classes);
  g_autofree size_t *vacant = g_new0 (size_t, target->n_levels);
  size_t n_vacant = 0;

  looks->of_class = ard_array (looks, size_t, dataset->n_classes);
  for (size_t level = 0; level < target->n_levels; level++)
    {
      ptrdiff_t k = ard_dataset_find_class (dataset, target->levels[level]);

      if (k < 0)
        vacant[n_vacant++] = level;
      else
        {
          looks->of_class[k] = level;
          named[k] = true;
        }
    }
  for (size_t k = 0, next = 0; k < dataset->n_classes; k++)
    if (!named[k])
      looks->of_class[k] = vacant[next++];
  return looks;
}

const size_t *
ard_class_looks (const ArdDataset *dataset)
{
  static const char kind;

  if (dataset->task != ARD_CLASSIFICATION)
    return NULL;

  const Looks *looks = ard_memo_find (dataset, &kind, 0);
  if (looks == NULL)
    looks = ard_memo_keep (dataset, &kind, 0, looks_new (dataset));
  return looks->of_class;
}
