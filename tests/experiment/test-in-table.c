/* Regression on rows that stay in the table, against the rule that made the target. */
#include "base/random.h"
#include "experiment/analyses/importance.h"
#include "learners/linear/normal-equations.h"
#include "support/experiments.h"
#include "support/support.h"

#include <math.h>

constexpr int N_ROWS = 3000;

static const ArdContext uncached = {};

typedef void (*RowFunc) (GString *csv, size_t i, double noise);

static ArdDataset *
make_dataset (const char *heading, RowFunc write_row)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) csv = g_string_new (heading);

  for (size_t i = 0; i < N_ROWS; i++)
    write_row (g_string_append_c (csv, '\n'), i, ard_random_normal (random));

  g_autoptr (ArdExperiment) experiment = test_experiment_on (test_write_file ("data.csv", csv->str),
                                                             "'target': 'y', 'task': 'regression'");
  return ard_dataset_get (&uncached, experiment, NULL);
}

/* Every @step-th row from @first, last to first. */
static ArdRows *
rows_from (size_t first, size_t step)
{
  ArdRows *rows = ard_rows_new (N_ROWS);

  for (size_t i = N_ROWS; i-- > 0;)
    if (i % step == first)
      ard_rows_append (rows, i);
  return rows;
}

static ArdPipeline *
fit_rows (const ArdContext *context, const ArdDataset *dataset, const ArdRows *rows, double alpha)
{
  ArdModelSpec model = ard_model_spec (ard_learner_find ("linear_regression"));

  model.params.at[0] = alpha;
  return ard_pipeline_fit (context, dataset, &model, 0, rows, NULL, NULL);
}

static ArdPipeline *
fit_even_rows (const ArdDataset *dataset)
{
  g_autoptr (ArdRows) rows = rows_from (0, 2);
  return fit_rows (&uncached, dataset, rows, 0);
}

static const double *
coefficients_of (const ArdPipeline *pipeline)
{
  return pipeline->parts->learner->coefficients (pipeline->parts->model)->data;
}

/* The slower ways that take over where the normal equations fail would hide their faults. */
static void
assert_solved_in_place (const ArdPipeline *pipeline)
{
  const ArdStage *stage = pipeline->parts->stage;
  g_autoptr (ArdLinearModel) model = ard_linear_model_new (stage->n_features, 0);

  g_assert_true (
      ard_normal_equations_fit (stage->samples->lens, pipeline->params.at[0], model, NULL));
  g_assert_cmpmem (model->coefficients->data, stage->n_features * sizeof (double),
                   coefficients_of (pipeline), stage->n_features * sizeof (double));
}

/* Many rows are scored in the table, and a few are picked out of it. */
static void
assert_predicts_exactly (const ArdPipeline *pipeline)
{
  for (size_t step = 2; step <= 200; step *= 100)
    {
      g_autoptr (ArdRows) rows = rows_from (1, step);
      g_autoptr (ArdPredictions) test = ard_pipeline_predict (&uncached, pipeline, rows, NULL);

      for (size_t i = 0; i < rows->count; i++)
        g_assert_cmpfloat_with_epsilon (test->scores->data[i],
                                        pipeline->dataset->values[rows->items[i]], 1e-8);
    }
}

/* The gaps stand for 5, the median. Of twelve soils, the last is too rare for the sample. */
static void
write_mixed (GString *csv, size_t i, double noise)
{
  size_t soil = i == 2 || i == 201 ? 11 : i / 2 % 11;
  double size = i % 7 < 3 ? 5 : 5 + noise;

  g_string_append_printf (csv, "%s,s%02zu,%s", i % 7 == 0 ? "" : ard_number_exact (size).text, soil,
                          ard_number_exact (100 + 3 * size + (double)soil).text);
}

/* The soils' coefficients may all move together. The shortest have a mean of 0. */
static void
test_gaps_and_categories (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("size,soil,y", write_mixed);
  g_autoptr (ArdPipeline) pipeline = fit_even_rows (dataset);

  assert_solved_in_place (pipeline);
  g_assert_cmpuint (ard_object_bytes (pipeline->parts->stage), >,
                    sizeof (double) * 13 * N_ROWS / 2);
  g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[0], 3, 1e-10);
  for (size_t soil = 0; soil < 12; soil++)
    g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[1 + soil], (double)soil - 5.5,
                                    1e-10);
  assert_predicts_exactly (pipeline);
}

/* The target is a + 2 b + 3 c + 4 d + 5 e. The gaps of b stand for 5, its median. */
static void
write_five_numbers (GString *csv, size_t i, double noise)
{
  double a = noise, b = i % 7 < 3 ? 5 : 5 + sin ((double)i), y = a + 2 * b;

  g_string_append_printf (csv, "%s,%s,", ard_number_exact (a).text,
                          i % 7 == 0 ? "" : ard_number_exact (b).text);
  for (int j = 3; j <= 5; j++)
    {
      double value = cos ((double)(i * j));

      g_string_append_printf (csv, "%s,", ard_number_exact (value).text);
      y += j * value;
    }
  g_string_append (csv, ard_number_exact (y).text);
}

/* The first four columns are gathered together. */
static void
test_several_numbers (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("a,b,c,d,e,y", write_five_numbers);
  g_autoptr (ArdPipeline) pipeline = fit_even_rows (dataset);

  assert_solved_in_place (pipeline);
  for (size_t j = 0; j < 5; j++)
    g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[j], (double)j + 1, 1e-10);
}

/* The sample misses row 2. It sees a constant feature and target, or a far smaller feature. */
static void
write_one_event (GString *csv, size_t i, double noise)
{
  g_string_append_printf (csv, "%.4f,%s", noise, i == 2 ? "1.5,10" : "0,7");
}

static void
write_one_giant (GString *csv, size_t i, double noise)
{
  g_string_append_printf (csv, "%.4f,%s", noise,
                          i == 2       ? "1.5,10"
                          : i % 4 == 0 ? "1e-200,7"
                                       : "0,7");
}

static void
test_misleading_sample (void)
{
  const RowFunc writers[] = { write_one_event, write_one_giant };

  for (size_t w = 0; w < G_N_ELEMENTS (writers); w++)
    {
      g_autoptr (ArdDataset) dataset = make_dataset ("noise,event,y", writers[w]);
      g_autoptr (ArdPipeline) pipeline = fit_even_rows (dataset);

      g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[1], 2, 1e-10);
      assert_predicts_exactly (pipeline);
    }
}

/* The first row, which every sample has, is wild. The last column differs only by rounding. */
static void
write_wild_start (GString *csv, size_t i, double noise)
{
  double x = i == 0 ? 1e9 : round (100 * noise);

  g_string_append_printf (csv, "%.1f,%s,%.1f", x,
                          ard_number_exact (1 + 1e-13 * (double)(i % 7)).text, 2 * x + 1);
}

static void
test_wild_start (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("x,nearly one,y", write_wild_start);
  g_autoptr (ArdPipeline) pipeline = fit_even_rows (dataset);

  assert_solved_in_place (pipeline);
  g_assert_cmpfloat (coefficients_of (pipeline)[1], ==, 0);
  assert_predicts_exactly (pipeline);
}

static void
write_groups (GString *csv, size_t i, double noise)
{
  double x = round (100 * noise);
  g_string_append_printf (csv, "%.1f,g%zu,%.1f", x, i % 3, (double)(i % 3 + 1) * x);
}

static void
test_groups (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("x,group,y", write_groups);
  g_autoptr (ArdRows) rows = rows_from (0, 2);
  ArdModelSpec model = ard_model_spec (ard_learner_find ("linear_regression"));

  model.per_group = "group";

  g_autoptr (ArdPipeline) pipeline =
      ard_pipeline_fit (&uncached, dataset, &model, 0, rows, NULL, NULL);
  assert_solved_in_place (pipeline);
  assert_predicts_exactly (pipeline);
}

/* Only the size and the first soil have a say. The gaps stand for 5, the median. */
static void
write_two_of_many (GString *csv, size_t i, double noise)
{
  double size = i % 7 < 3 ? 5 : 5 + noise;
  size_t soil = i / 2 % 11;

  g_string_append_printf (csv, "%zu.5,s%02zu,%s,%s", i % 13, soil,
                          i % 7 == 0 ? "" : ard_number_exact (size).text,
                          ard_number_exact (3 * size + (soil == 0 ? 8 : 0)).text);
}

static void
test_selection (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("idle,soil,size,y", write_two_of_many);
  g_autoptr (ArdRows) rows = rows_from (0, 2);
  ArdModelSpec model = ard_model_spec (ard_learner_find ("linear_regression"));

  model.steps[model.n_steps++] =
      (ArdStepSpec){ ard_step_find ("select_k_best"), ard_values_unset () };
  model.steps[0].params.at[0] = 2;

  g_autoptr (ArdPipeline) pipeline =
      ard_pipeline_fit (&uncached, dataset, &model, 0, rows, NULL, NULL);
  const ArdStage *stage = pipeline->parts->stage;

  g_assert_nonnull (stage->before->samples->lens);
  g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[0], 8, 1e-10);
  g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[1], 3, 1e-10);
  assert_predicts_exactly (pipeline);
  /* A forest's draws depend on the order of the rows. */
  for (size_t i = 0; i < rows->count; i++)
    g_assert_cmpfloat (stage->samples->values[i], ==, dataset->values[rows->items[i]]);
}

/* In the even rows, x is 1000 ± 2 and y is 3x. The odd rows are wild. */
static void
write_line (GString *csv, size_t i, double noise)
{
  double x = i % 2 == 1 ? 1e12 * noise : i < N_ROWS / 2 ? 998 : 1002;

  g_string_append_printf (csv, "%.1f,%.1f", x, i % 2 == 1 ? -x : 3 * x);
}

/* With S the sum of x's squared deviations, the slope is 3 S / (S + alpha). */
static void
test_ridge_on_own_rows (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("x,y", write_line);
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);
  g_autoptr (ArdRows) rows = rows_from (0, 2);
  double squares = 4.0 * N_ROWS / 2;

  for (int times = 0; times < 3; times++)
    {
      g_autoptr (ArdPipeline) pipeline =
          fit_rows (&(ArdContext){ cache }, dataset, rows, times * squares);
      g_autoptr (ArdImportance) importance =
          ard_importance_of_coefficients (pipeline, pipeline->parts);

      assert_solved_in_place (pipeline);
      g_assert_cmpfloat_with_epsilon (coefficients_of (pipeline)[0], 3.0 / (1 + times), 1e-12);
      g_assert_cmpfloat_with_epsilon (importance->values->data[0], 6.0 / (1 + times), 1e-12);
    }
}

/* Most of a table's rows are rewritten a column at a time, and a few of them in short runs. */
static void
test_logarithm_while_picking (void)
{
  g_autoptr (ArdDataset) dataset = make_dataset ("size,soil,y", write_mixed);
  const double *sizes = dataset->table->columns[0]->values;
  const int32_t *soils = dataset->table->columns[1]->codes;
  g_autoptr (ArdRows) train = rows_from (0, 2);
  g_autoptr (ArdStage) stage = ard_stage_get (
      &uncached, dataset, train, SIZE_MAX, &(ArdStepSpec){ ard_step_find ("log1p") }, 1, 0, NULL);

  for (size_t step = 2; step <= 200; step *= 10)
    {
      g_autoptr (ArdRows) rows = step == 2 ? ard_ref (train) : rows_from (1, step);
      g_autoptr (ArdMatrix) x = ard_stage_apply (&uncached, stage, dataset->table, rows, NULL);

      for (size_t i = 0; i < rows->count; i++)
        {
          double size = sizes[rows->items[i]];

          g_assert_cmpfloat_with_epsilon (x->data[i], log1p (isnan (size) ? 5 : size), 1e-15);
          for (int32_t soil = 0; soil < 12; soil++)
            g_assert_cmpfloat_with_epsilon (ard_matrix_column (x, 1 + soil)[i],
                                            log1p (soils[rows->items[i]] == soil), 1e-15);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/in-table/gaps-and-categories", test_gaps_and_categories);
  g_test_add_func ("/in-table/several-numbers", test_several_numbers);
  g_test_add_func ("/in-table/misleading-sample", test_misleading_sample);
  g_test_add_func ("/in-table/wild-start", test_wild_start);
  g_test_add_func ("/in-table/groups", test_groups);
  g_test_add_func ("/in-table/selection", test_selection);
  g_test_add_func ("/in-table/ridge-on-own-rows", test_ridge_on_own_rows);
  g_test_add_func ("/in-table/logarithm-while-picking", test_logarithm_while_picking);
  return g_test_run ();
}
