/* Each node of a tree against a search that tries every cut, one at a time. A tree has several
 * ways of searching, and its nodes and these features are of the kinds that call for each. */
#include "../fixtures.h"
#include "base/pool.h"
#include "base/random.h"
#include "learners/trees/tree.h"

constexpr int N_FEATURES = 14;
constexpr int MOST_CLASSES = 40;

typedef struct
{
  const char *name;
  size_t n_rows, n_classes;
  ArdCriterion criterion;
  bool balanced;
  size_t min_leaf;
} Case;

/* One side of a cut. For regression, the sums are of the targets and of their squares. */
typedef struct
{
  double weight;
  double sums[MOST_CLASSES];
} Side;

typedef struct
{
  const Case *c;
  const ArdSamples *samples;
  const double *class_weights;
  const ArdDiagramNode *nodes;
} Check;

/* Features with from 2 to 3,000 values, and a last one that repeats another. */
static ArdSamples *
make_samples (const Case *c)
{
  static const double n_values[N_FEATURES - 1] = { 2,  2,   3,   5,   9,    20,  40,
                                                   90, 200, 300, 700, 1100, 3000 };
  g_autoptr (GRand) random = g_rand_new_with_seed (c->n_rows);
  g_autofree double *values = g_new (double, c->n_rows * N_FEATURES);
  g_autofree double *answers = g_new (double, c->n_rows);

  for (size_t i = 0; i < c->n_rows; i++)
    {
      double *row = values + i * N_FEATURES;
      double mixture = 0;

      for (size_t j = 0; j < G_N_ELEMENTS (n_values); j++)
        {
          double u = ard_random_uniform (random);

          row[j] = floor (u * u * n_values[j]);
          mixture += u;
        }
      row[N_FEATURES - 1] = row[7];
      answers[i] = c->n_classes > 0
                       ? (double)((size_t)(mixture * 0.4 * (double)c->n_classes) % c->n_classes)
                       : mixture;
    }
  return test_samples (c->n_rows, N_FEATURES, values, c->n_classes, answers);
}

static void
add_row (const Check *check, Side *side, uint32_t row)
{
  if (check->c->n_classes > 0)
    {
      int32_t label = check->samples->labels[row];

      side->weight += check->class_weights[label];
      side->sums[label] += check->class_weights[label];
      return;
    }
  side->weight++;
  side->sums[0] += check->samples->values[row];
  side->sums[1] += check->samples->values[row] * check->samples->values[row];
}

/* Weight × impurity. */
static double
cost_of (const Case *c, const Side *side)
{
  double impurity = 0;

  if (c->n_classes == 0)
    return side->sums[1] - side->sums[0] * side->sums[0] / side->weight;
  for (size_t k = 0; k < c->n_classes; k++)
    {
      double share = side->sums[k] / side->weight;

      if (share > 0)
        impurity += c->criterion == ARD_GINI ? share * (1 - share) : -share * log2 (share);
    }
  return side->weight * impurity;
}

static int
by_value (const void *a, const void *b, void *data)
{
  const double *column = data;
  double first = column[*(const uint32_t *)a], second = column[*(const uint32_t *)b];

  return (first > second) - (first < second);
}

/* Puts @rows in the order of @column, and gives the cost of leaving each number of them on the
 * left. That of a cut that is not allowed is infinite. */
static void
cost_cuts (const Check *check, const double *column, uint32_t *rows, size_t count, double *costs)
{
  Side left = {}, right = {};

  g_qsort_with_data (rows, (int)count, sizeof *rows, by_value, (void *)column);
  for (size_t i = 1; i < count; i++)
    {
      add_row (check, &left, rows[i - 1]);
      costs[i] = MIN (i, count - i) >= check->c->min_leaf && column[rows[i - 1]] < column[rows[i]]
                     ? cost_of (check->c, &left)
                     : INFINITY;
    }
  for (size_t i = count - 1; i > 0; i--)
    {
      add_row (check, &right, rows[i]);
      costs[i] += cost_of (check->c, &right);
    }
}

static void
check_node (const Check *check, const ArdDiagramNode *node, uint32_t *rows, size_t count)
{
  g_autofree double *costs = g_new0 (double, count + 1);
  double least = INFINITY;
  Side whole = {};

  g_assert_cmpuint (node->n_rows, ==, count);
  for (size_t i = 0; i < count; i++)
    add_row (check, &whole, rows[i]);
  for (size_t j = 0; j < N_FEATURES; j++)
    {
      cost_cuts (check, ard_matrix_column (check->samples->x, j), rows, count, costs);
      for (size_t i = 1; i < count; i++)
        least = fmin (least, costs[i]);
    }
  if (node->feature < 0)
    {
      g_assert_true (isinf (least) || cost_of (check->c, &whole) < 1e-9);
      return;
    }

  const double *column = ard_matrix_column (check->samples->x, node->feature);
  size_t n_left = check->nodes[node->left].n_rows;

  cost_cuts (check, column, rows, count, costs);
  g_assert_cmpfloat (costs[n_left], <=, least + 1e-4 * cost_of (check->c, &whole) + 1e-9);
  g_assert_cmpfloat (node->threshold, ==, (column[rows[n_left - 1]] + column[rows[n_left]]) / 2);
  check_node (check, check->nodes + node->left, rows, n_left);
  check_node (check, check->nodes + node->right, rows + n_left, count - n_left);
}

static void
test_best_cuts (const void *data)
{
  const Case *c = data;
  const ArdLearner *tree = ard_learner_find ("decision_tree");
  g_autoptr (ArdSamples) samples = make_samples (c);
  g_autofree uint32_t *rows = g_new (uint32_t, c->n_rows);
  ArdFit fit = { samples,
                 test_values (tree->params, samples->task, "criterion", ARD_WORD (c->criterion),
                              "min_samples_leaf", (double)c->min_leaf,
                              c->balanced ? "class_weight" : NULL, ARD_BALANCED, NULL) };
  Check check = { c, samples };

  if (c->n_classes > 0)
    check.class_weights = ard_samples_class_weights (samples, c->balanced, samples);
  for (unsigned threads = 1; threads <= 2; threads++)
    {
      ard_pool_set_threads (threads);

      g_autoptr (ArdModel) model = tree->fit (&fit, NULL);
      g_autoptr (ArdDiagram) diagram = tree->diagram (model, 0, samples);

      check.nodes = diagram->nodes;
      for (size_t i = 0; i < c->n_rows; i++)
        rows[i] = i;
      check_node (&check, diagram->nodes, rows, c->n_rows);
    }
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "gini", 1500, 7, ARD_GINI, false, 1 },
    { "gini-leaves", 1501, 3, ARD_GINI, false, 6 },
    { "weights", 1502, 5, ARD_GINI, true, 1 },
    { "weights-leaves", 2600, 4, ARD_GINI, true, 9 },
    { "entropy-leaves", 1503, 2, ARD_ENTROPY, false, 3 },
    { "entropy-20-classes", 700, 20, ARD_ENTROPY, false, 1 },
    { "weights-40-classes", 701, MOST_CLASSES, ARD_GINI, true, 2 },
    { "numbers", 1504, 0, ARD_SQUARED_ERROR, false, 1 },
    { "numbers-leaves", 1505, 0, ARD_SQUARED_ERROR, false, 5 },
  };

  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/trees/best-cuts/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_best_cuts);
    }
  return g_test_run ();
}
