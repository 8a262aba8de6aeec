/* The grower against an exhaustive search written from the definition. */
#include "base/cpu.h"
#include "base/random.h"
#include "base/rows.h"
#include "learners/boosting/grower.h"

#include <math.h>

constexpr int LEVELS = 11;
constexpr int FEATURES = 9 + LEVELS;

typedef struct
{
  const ArdBinned *binned;
  const ArdSlopePair *pairs;
  const ArdGrowth *growth;
  ArdBoostTree tree;
} Check;

static double
worth (const Check *check, ArdSlopePair sums)
{
  return pow (ard_pair_gradient (sums), 2) / (ard_pair_hessian (sums) + check->growth->lambda);
}

/* −1 where the split is not allowed. */
static double
gain (const Check *check, ArdSlopePair left, ArdSlopePair all)
{
  if (MIN (ard_pair_hessian (left), ard_pair_hessian (all - left)) < check->growth->min_hessian)
    return -1;
  return worth (check, left) + worth (check, all - left) - worth (check, all);
}

static double
best_gain (const Check *check, const ArdRows *rows, ArdSlopePair all)
{
  double best = -1;

  for (size_t j = 0; j < check->binned->binning->n_features; j++)
    {
      ArdSlopePair bins[ARD_MAX_BINS] = {}, left = 0;

      for (size_t i = 0; i < rows->count; i++)
        bins[ard_binned_column (check->binned, j)[rows->items[i]]] += check->pairs[rows->items[i]];
      for (size_t b = 0; b < ARD_MAX_BINS; b++)
        {
          left += bins[b];
          best = fmax (best, gain (check, left, all));
        }
    }
  return best;
}

static void
check_node (const Check *check, size_t index, const ArdRows *rows, size_t depth)
{
  const ArdBoostNode *node = &check->tree.nodes[index];
  g_autoptr (ArdRows) left = ard_rows_new (rows->count);
  g_autoptr (ArdRows) right = ard_rows_new (rows->count);
  ArdSlopePair all = 0, left_sums = 0;

  for (size_t i = 0; i < rows->count; i++)
    {
      uint32_t row = rows->items[i];
      bool goes_left = ard_binned_column (check->binned, node->feature)[row] <= node->bin;

      ard_rows_append (goes_left ? left : right, row);
      all += check->pairs[row];
      left_sums += goes_left ? check->pairs[row] : 0;
    }

  double best = best_gain (check, rows, all);
  double slack = 1e-4 * (fabs (best) + worth (check, all)) + 1e-9;
  if (!ard_boost_tree_is_leaf (&check->tree, index))
    {
      g_assert_cmpfloat_with_epsilon (gain (check, left_sums, all), best, slack);
      g_assert_cmpfloat_with_epsilon (node->value, best, slack);
      check_node (check, node->left, left, depth + 1);
      check_node (check, node->left + 1, right, depth + 1);
      return;
    }
  g_assert_true (depth == check->growth->max_depth || best < slack);
  g_assert_cmpfloat (node->value, ==,
                     -ard_pair_gradient (all) / (ard_pair_hessian (all) + check->growth->lambda));
  for (size_t i = 0; i < rows->count; i++)
    {
      uint32_t leaf;

      ard_boost_tree_route (&check->tree, check->binned->codes + rows->items[i],
                            check->binned->n_rows, 1, &leaf);
      g_assert_cmpuint (leaf, ==, index);
    }
}

/* Columns of 2 to 512 values, and then a category, which some rows lack. */
static void
grow_and_check (size_t n_rows, ArdGrowth growth, size_t fewest_nodes)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (n_rows);
  g_autoptr (ArdMatrix) x = ard_matrix_new (n_rows, FEATURES);
  g_autoptr (ArdRows) rows = ard_rows_new_range (n_rows);
  g_autofree ArdSlopePair *pairs = g_new (ArdSlopePair, n_rows);
  ArdSoil soil = { NULL, pairs, 1, 1, rows->items, n_rows };

  for (size_t i = 0; i < n_rows; i++)
    {
      uint32_t level = ard_random_upto (random, LEVELS);

      for (size_t j = 0; j < FEATURES - LEVELS; j++)
        ard_matrix_column (x, j)[i] = ard_random_upto (random, (2U << j) - 1);
      if (level < LEVELS)
        ard_matrix_column (x, FEATURES - LEVELS + level)[i] = 1;
      pairs[i] = ard_pair (
          (int32_t)(ard_random_upto (random, 8000) + 300 * level + 900 * x->data[i]) - 6000,
          (int32_t)(1 + ard_random_upto (random, 99)));
      soil.sums += pairs[i];
    }

  const ArdBinned *binned = ard_binned_of (x, ARD_BINS_HALFWAY, NULL);
  soil.panels = ard_panels_of (binned, NULL);
  for (int vectors = 0; vectors < 2; vectors++)
    {
      g_autoptr (ArdScratch) scratch = ard_scratch_new ();
      ArdBoostGrower *grower = ard_adopt (
          scratch, ard_boost_grower_new (binned, binned->binning->n_features, &growth, NULL));

      ard_cpu_allow_vectors (vectors);
      Check check = { binned, pairs, &growth, ard_boost_grow (grower, &soil, scratch) };
      g_assert_cmpuint (check.tree.n_nodes, >=, fewest_nodes);
      check_node (&check, 0, rows, 0);
    }
}

static void
test_deep_tree (void)
{
  grow_and_check (700, (ArdGrowth){ .max_depth = 100, .min_hessian = 1, .random_ties = true },
                  1000);
}

static void
test_penalised_tree (void)
{
  grow_and_check (
      1500, (ArdGrowth){ .max_depth = 9, .min_hessian = 300, .lambda = 150, .gap = ARD_GAP_TOP },
      50);
}

static void
test_many_rows (void)
{
  grow_and_check (40000, (ArdGrowth){ .max_depth = 3, .min_hessian = 1, .gap = ARD_GAP_BOTTOM },
                  15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/splits/deep-tree", test_deep_tree);
  g_test_add_func ("/splits/penalised-tree", test_penalised_tree);
  g_test_add_func ("/splits/many-rows", test_many_rows);
  return g_test_run ();
}
