#include "experiment/guess.h"

#include "experiment/edit.h"

#define MOST_NUMBERED_CLASSES 12

ArdTask
ard_guess_task (const ArdColumn *column)
{
  if (column->type == ARD_CATEGORICAL
      || (column->whole
          && ard_column_distinct (column, MOST_NUMBERED_CLASSES) <= MOST_NUMBERED_CLASSES))
    return ARD_CLASSIFICATION;
  return ARD_REGRESSION;
}

/* 2 for a name that means "the answer", 1 for one that often is it, else 0. */
static int
name_rank (const char *name)
{
  static const char *const certain[] = { "target",    "label",      "outcome",   "response",
                                         "cible",     "etiquette",  "survived",  "churn",
                                         "diagnosis", "diagnostic", "species",   "espece",
                                         "attrition", "exited",     "saleprice", NULL };
  static const char *const likely[] = { "class",  "classe",  "quality",  "qualite",
                                        "status", "result",  "resultat", "price",
                                        "prix",   "variety", NULL };
  g_autofree char *ascii = g_str_to_ascii (name, "C");
  g_autofree char *folded = g_ascii_strdown (ascii, -1);

  return g_strv_contains (certain, folded) ? 2 : g_strv_contains (likely, folded);
}

static bool
can_be_target (const ArdColumn *column)
{
  if (column->kind != ARD_COLUMN_ORDINARY || column->n_missing > column->n_rows / 2)
    return false;
  if (column->type == ARD_CATEGORICAL)
    return column->n_levels >= 2 && column->n_levels <= ARD_MAX_CLASSES;
  return column->min < column->max;
}

size_t
ard_guess_target (const ArdTable *table, size_t n_candidates)
{
  size_t first = SIZE_MAX, last = SIZE_MAX, named = SIZE_MAX;
  size_t n_categorical = 0;
  int best_rank = 1;

  for (size_t i = 0; i < n_candidates; i++)
    {
      const ArdColumn *column = table->columns[i];
      if (!can_be_target (column))
        continue;

      int rank = name_rank (column->name);
      first = MIN (first, i);
      last = i;
      n_categorical += column->type == ARD_CATEGORICAL;
      if (rank >= best_rank)
        {
          best_rank = rank;
          named = i;
        }
    }
  if (last == SIZE_MAX)
    return n_candidates - 1;
  /* A last column called y outweighs a name that is only likely. */
  if (named != SIZE_MAX
      && (best_rank == 2 || g_ascii_strcasecmp (table->columns[last]->name, "y") != 0))
    return named;
  /* A column of names before many measurements is what they measure. */
  if (n_categorical == 1 && last - first >= 4 && table->columns[first]->type == ARD_CATEGORICAL
      && ard_guess_task (table->columns[last]) == ARD_REGRESSION
      && g_ascii_strcasecmp (table->columns[last]->name, "y") != 0)
    return first;
  return last;
}

const ArdLearner *
ard_linear_learner (ArdTask task)
{
  return ard_learner_find (task == ARD_REGRESSION ? "linear_regression" : "logistic_regression");
}

void
ard_experiment_add_start_set (ArdExperiment *experiment, ArdTask task)
{
  const ArdLearner *learners[] = { ard_learner_find ("baseline"), ard_linear_learner (task),
                                   ard_learner_find ("decision_tree"),
                                   ard_learner_find ("random_forest") };

  for (size_t i = 0; i < G_N_ELEMENTS (learners); i++)
    if (learners[i] != NULL)
      ard_experiment_add_model (experiment, ard_model_spec (learners[i]));
}
