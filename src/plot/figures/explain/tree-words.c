#include "plot/figures/explain/tree-words.h"

#include "base/sort.h"
#include "plot/figures/parts.h"

constexpr int MAX_MARKS = 4096;

/* Every step keeps the order of a feature's values, so its sorted values before and after the steps
 * are the marks of one ruler. */
typedef struct
{
  size_t count;
  double *before, *after;
} Ruler;

struct ArdTreeWords
{
  const ArdTable *table;
  const ArdFeature *features;
  Ruler *rulers; /* of each feature; with no marks where none is needed */
  bool strict;   /* the questions read "<" rather than "≤" */
};

static Ruler
ruler_new (void *owner, const ArdStage *stage, size_t feature)
{
  const double *values = stage->table->columns[stage->features[feature].column]->values;
  size_t n_rows = stage->rows->count, count = MIN (n_rows, MAX_MARKS);
  Ruler ruler = { count, ard_array_raw (owner, double, count),
                  ard_array_raw (owner, double, count) };

  for (size_t i = 0; i < count; i++)
    {
      double value = values[stage->rows->items[i * n_rows / count]];

      ruler.before[i] = isnan (value) ? stage->features[feature].median : value;
      ruler.after[i] = ard_matrix_column (stage->samples->x, feature)[i * n_rows / count];
    }
  ard_sort (ruler.before, NULL, count);
  ard_sort (ruler.after, NULL, count);
  return ruler;
}

/* Between the marks on either side; past the ends, along the whole ruler. */
static double
ruler_read (const Ruler *ruler, double value)
{
  if (ruler->count == 0)
    return value;

  size_t low = 0, high = ruler->count - 1;
  bool inside = ruler->after[low] <= value && value < ruler->after[high];
  while (inside && high - low > 1)
    {
      size_t middle = (low + high) / 2;
      *(ruler->after[middle] <= value ? &low : &high) = middle;
    }

  double span = ruler->after[high] - ruler->after[low];
  double share = span > 0 ? (value - ruler->after[low]) / span : 0;
  return ruler->before[low] * (1 - share) + ruler->before[high] * share;
}

/* XGBoost asks whether a value is below one of the training rows', so its thresholds lie a hair
 * under that value, and would be rounded up to it. */
static bool
lies_just_under_a_value (const ArdDiagramNode *node, const ArdMatrix *x)
{
  double next = nextafter (node->threshold, INFINITY);

  for (size_t i = 0; i < x->n_rows && node->feature >= 0; i++)
    if (ard_matrix_column (x, node->feature)[i] == next)
      return true;
  return false;
}

ArdTreeWords *
ard_tree_words_new (const ArdPipeline *pipeline, const ArdPart *part, const ArdDiagram *diagram)
{
  ArdTreeWords *words = ard_new (ArdTreeWords);
  const ArdStage *last = part->stage;

  *words = (ArdTreeWords){ pipeline->dataset->table, last->features,
                           ard_array (words, Ruler, last->n_features),
                           lies_just_under_a_value (diagram->nodes, last->samples->x) };
  for (size_t i = 0; i < diagram->n_nodes && last->before != NULL; i++)
    {
      int32_t feature = diagram->nodes[i].feature;
      if (feature >= 0 && words->rulers[feature].count == 0
          && words->table->columns[last->features[feature].column]->type == ARD_NUMERIC)
        words->rulers[feature] = ruler_new (words, last, feature);
    }
  return words;
}

const char *
ard_tree_words_subject (const ArdTreeWords *words, const ArdDiagramNode *node)
{
  return words->table->columns[words->features[node->feature].column]->name;
}

/* Digits enough for a ten-thousandth of the column's range. */
static ArdNumber
format_threshold (const ArdColumn *column, double threshold)
{
  double digits = 4 + ceil (log10 (fabs (threshold) / (column->max - column->min)));

  return ard_typeset_short (threshold, (int)fmin (fmax (digits, 4), 12));
}

char *
ard_tree_words_condition (const ArdTreeWords *words, const ArdDiagramNode *node, bool left)
{
  const ArdFeature *feature = &words->features[node->feature];
  const ArdColumn *column = words->table->columns[feature->column];

  if (column->type == ARD_NUMERIC)
    {
      double threshold = ruler_read (&words->rulers[node->feature], node->threshold);
      const char *sign = words->strict ? (left ? "< " : "≥ ") : (left ? "≤ " : "> ");
      return g_strconcat (sign, format_threshold (column, threshold).text, NULL);
    }
  if (left && column->n_levels == 2 && column->n_missing == 0)
    return g_strconcat ("= ", column->levels[1 - feature->level], NULL);
  return g_strconcat (left ? "≠ " : "= ", ard_group_name (column, feature->level), NULL);
}
