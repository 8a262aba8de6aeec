#include "learners/trees/node.h"

#include "learners/trees/vectors.h"

#include <math.h>

/* Real numbers are scaled to add up to the first, and again when they fall under the second. */
#define FULL_SCALE 0x1p30
#define LOWEST_SCALE (1 << 24)

void
ard_node_init (ArdNode *node, const ArdTreeRules *rules, void *owner)
{
  size_t n_rows = rules->ranks->n_rows;
  size_t n_classes = MAX (rules->samples->n_classes, 1);

  node->rules = rules;
  node->sums = ard_array (owner, int32_t, n_rows);
  node->amounts = ard_array_raw (owner, int32_t, n_rows);
  node->totals = ard_array_raw (owner, int32_t, n_classes + 1);
  node->means = ard_array_raw (owner, float, n_classes);
  node->classes = ard_array_raw (owner, int32_t, n_classes + 1);
  node->by_class = ard_array (owner, int32_t, 2 * n_classes);
  if (rules->criterion == ARD_SQUARED_ERROR)
    {
      node->weights = ard_array_raw (owner, int32_t, n_rows);
      node->targets = ard_array_raw (owner, double, n_rows);
    }
  else
    node->units = ard_array_raw (owner, int32_t, n_rows);
}

/* No row weighs less than 1, so that no side of a cut is ever weightless. */
static void
scale_weights (ArdNode *node)
{
  const double *reals = node->source.reals;
  double total = 0;

  for (size_t i = 0; i < node->n_rows; i++)
    total += reals[node->rows[i]];

  double scale = FULL_SCALE / total;
  for (size_t i = 0; i < node->n_rows; i++)
    {
      int32_t units = (int32_t)(reals[node->rows[i]] * scale + 0.5);
      node->units[node->rows[i]] = MAX (units, 1);
    }
  node->unit = total / FULL_SCALE;
}

/* Also leaves each row's class in the place of its sum. */
static void
weigh_classes (ArdNode *node)
{
  const int32_t *labels = node->rules->samples->labels;
  const int32_t *weights = node->source.reals != NULL ? node->units : node->source.counts;
  size_t n_classes = node->rules->samples->n_classes;
  int32_t *by_class = node->by_class;
  int32_t weight = 0;
  size_t n_sums = 0;

  for (size_t i = 0; i < node->n_rows; i++)
    {
      uint32_t row = node->rows[i];
      int32_t amount = weights != NULL ? weights[row] : 1;
      int32_t label = labels[row];

      node->sums[i] = label;
      node->amounts[i] = amount;
      by_class[label] += amount;
    }
  for (size_t k = 0; k < n_classes; k++)
    {
      int32_t total = by_class[k];

      by_class[k] = 0;
      by_class[n_classes + k] = (int32_t)n_sums;
      node->totals[n_sums] = total;
      node->classes[n_sums] = (int32_t)k;
      n_sums += total > 0;
      weight += total;
    }
  node->n_sums = n_sums;
  node->weight = weight;
}

static void
load_classes (ArdNode *node)
{
  size_t n_classes = node->rules->samples->n_classes;
  bool real = node->source.reals != NULL;

  if (node->unit > 0)
    weigh_classes (node);
  if (real && (node->unit == 0 || node->weight < LOWEST_SCALE))
    {
      scale_weights (node);
      weigh_classes (node);
    }
  node->pure = node->n_sums == 1;
  node->cost = 0;
  if (node->pure)
    return;

  double impurity = 0;
  for (size_t k = 0; k < node->n_sums; k++)
    {
      double share = (double)node->totals[k] / node->weight;

      node->means[k] = (float)share;
      impurity += ard_impurity_term (node->rules->criterion, share);
    }
  node->cost = node->unit * node->weight * impurity;
  if (node->n_sums < n_classes)
    for (size_t i = 0; i < node->n_rows; i++)
      node->sums[i] = node->by_class[n_classes + node->sums[i]];
}

ARD_KERNEL (int32_t, scale_targets,
            (const double *restrict targets, size_t count, double scale, int32_t *restrict amounts),
            (targets, count, scale, amounts))
{
  int32_t total = 0;

  for (size_t i = 0; i < count; i++)
    {
      amounts[i] = (int32_t)(targets[i] * scale + copysign (0.5, targets[i]));
      total += amounts[i];
    }
  return total;
}

static void
load_targets (ArdNode *node)
{
  const double *values = node->rules->samples->values;
  const int32_t *counts = node->source.counts;
  double origin = values[node->rows[0]];
  double *targets = node->targets;
  double sum = 0;
  double spread = 0;
  double cost = 0;
  int32_t weight = 0;

  for (size_t i = 0; i < node->n_rows; i++)
    {
      int32_t count = counts != NULL ? counts[node->rows[i]] : 1;

      node->weights[i] = count;
      targets[i] = values[node->rows[i]] - origin;
      sum += count * targets[i];
      weight += count;
    }

  double mean = sum / weight;
  for (size_t i = 0; i < node->n_rows; i++)
    {
      double distance = targets[i] - mean;

      targets[i] = node->weights[i] * distance;
      spread += fabs (targets[i]);
      cost += targets[i] * distance;
    }

  double scale = spread > 0 ? FULL_SCALE / spread : 0;
  node->n_sums = 1;
  node->weight = weight;
  node->cost = cost;
  node->pure = !isnormal (scale);
  if (node->pure)
    return;
  node->totals[0] = scale_targets (targets, node->n_rows, scale, node->amounts);
  node->means[0] = (float)node->totals[0] / (float)weight;
}

void
ard_node_load (ArdNode *node, const uint32_t *rows, size_t n_rows, double unit)
{
  node->rows = rows;
  node->n_rows = n_rows;
  node->unit = node->source.reals != NULL ? unit : 1;
  if (node->rules->criterion == ARD_SQUARED_ERROR)
    load_targets (node);
  else
    load_classes (node);
}
