#include "experiment/guess.h"

#include "experiment/edit.h"

constexpr int MOST_NUMBERED_CLASSES = 12;

ArdTask
ard_guess_task (const ArdColumn *column)
{
  if (column->type == ARD_CATEGORICAL
      || (column->whole
          && ard_column_distinct (column, MOST_NUMBERED_CLASSES) <= MOST_NUMBERED_CLASSES))
    return ARD_CLASSIFICATION;
  return ARD_REGRESSION;
}

/* Names that mean "the answer", and names that often do. */
static const char *const answers[] = { "target",    "label",      "outcome",   "response",
                                       "cible",     "etiquette",  "survived",  "churn",
                                       "diagnosis", "diagnostic", "species",   "espece",
                                       "attrition", "exited",     "saleprice", NULL };
static const char *const classes[] = { "class",  "classe",   "quality", "qualite", "status",
                                       "result", "resultat", "variety", NULL };
static const char *const prices[] = { "price", "prix", NULL };

static bool
is_named (const ArdColumn *column, const char *const *names)
{
  g_autofree char *ascii = g_str_to_ascii (column->name, "C");
  g_autofree char *folded = g_ascii_strdown (ascii, -1);

  return g_strv_contains (names, folded);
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

/* Such a last column is the target even where it is unusable: a refusal then says why. */
static bool
is_meant_as_target (const ArdColumn *column)
{
  return is_named (column, answers)
         || is_named (column, (const char *const[]){ "class", "classe", "y", NULL });
}

/* How likely @column is to be the target, higher being likelier. It is one of @n_usable, at @place
 * among them, and @n_categorical of them hold categories. */
static int
rank_as_target (const ArdColumn *column, size_t place, size_t n_usable, size_t n_categorical,
                bool ends_with_measure)
{
  if (is_named (column, answers))
    return 5;
  if (place + 1 == n_usable && g_ascii_strcasecmp (column->name, "y") == 0)
    return 4;
  if ((place == 0 || place + 2 >= n_usable) && is_named (column, classes))
    return 3;
  if (ends_with_measure && is_named (column, prices))
    return 2;
  /* The only column of names, before many measurements, is what they measure. */
  return place == 0 && n_usable > 4 && n_categorical == 1 && column->type == ARD_CATEGORICAL
         && ends_with_measure;
}

/* Text, or numbers such as 1, 2, 3 or −1, 1. */
static bool
looks_like_classes (const ArdColumn *column)
{
  return column->type == ARD_CATEGORICAL
         || (column->whole && column->max - column->min < MOST_NUMBERED_CLASSES);
}

static bool
share_a_scale (const ArdColumn *a, const ArdColumn *b)
{
  if (a->type != b->type || a->n_levels != b->n_levels)
    return false;
  for (size_t i = 0; i < a->n_levels; i++)
    if (!g_str_equal (a->levels[i], b->levels[i]))
      return false;
  return a->type == ARD_CATEGORICAL || (a->min == b->min && a->max == b->max);
}

/* With no names to go by, the class comes first if it stands out from the columns that follow, and
 * the last one does not. It may follow a number for each row. Returns one of the @usable. */
static size_t
guess_without_names (const ArdColumn *const *columns, const size_t *usable, size_t n_usable)
{
  const ArdColumn *leading = columns[usable[0]];
  const ArdColumn *last = columns[usable[n_usable - 1]];
  size_t first =
      leading->whole && ard_column_distinct (leading, leading->n_rows) == leading->n_rows;
  size_t n_like_classes = 0;

  for (size_t place = first; place < n_usable; place++)
    n_like_classes += looks_like_classes (columns[usable[place]]);

  bool comes_first =
      n_usable > first + 2 && looks_like_classes (columns[usable[first]])
      && !share_a_scale (columns[usable[first]], columns[usable[first + 1]])
      && (looks_like_classes (last) ? share_a_scale (last, columns[usable[n_usable - 2]])
                                    : n_like_classes <= MAX (1, n_usable / 4));
  return usable[comes_first ? first : n_usable - 1];
}

size_t
ard_guess_target (const ArdTable *table, size_t n_candidates)
{
  g_autofree size_t *usable = g_new (size_t, n_candidates);
  size_t n_usable = 0;
  size_t n_categorical = 0;
  size_t best = n_candidates - 1;
  int best_rank = 0;

  for (size_t i = 0; i < n_candidates; i++)
    if (can_be_target (table->columns[i])
        || (i + 1 == n_candidates && is_meant_as_target (table->columns[i])))
      {
        usable[n_usable++] = i;
        n_categorical += table->columns[i]->type == ARD_CATEGORICAL;
      }

  if (n_usable > 0 && table->dialect.header == ARD_HEADER_NO)
    return guess_without_names (table->columns, usable, n_usable);

  bool ends_with_measure =
      n_usable > 0 && ard_guess_task (table->columns[usable[n_usable - 1]]) == ARD_REGRESSION;
  for (size_t place = 0; place < n_usable; place++)
    {
      int rank = rank_as_target (table->columns[usable[place]], place, n_usable, n_categorical,
                                 ends_with_measure);
      if (rank >= best_rank)
        {
          best_rank = rank;
          best = usable[place];
        }
    }
  return best;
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
