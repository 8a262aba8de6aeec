#include "metrics/confusion.h"
#include "metrics/curve.h"
#include "metrics/metric.h"

#include <math.h>
#include <string.h>

/* @scores holds one class's column after another. */
static ArdPredictions *
classify (size_t count, size_t n_classes, const int32_t *labels, const double *scores)
{
  ArdPredictions *predictions = ard_new (ArdPredictions);
  ArdMatrix *matrix = ard_adopt (predictions, ard_matrix_new (count, n_classes));
  int32_t *predicted = ard_array (predictions, int32_t, count);

  memcpy (matrix->data, scores, count * n_classes * sizeof *scores);
  ard_matrix_argmax (matrix, predicted);
  *predictions =
      (ArdPredictions){ ARD_CLASSIFICATION, count, NULL, matrix, n_classes, 1, false, labels,
                        predicted };
  return predictions;
}

static double
measure (const char *name, const ArdPredictions *predictions)
{
  return ard_metric_find (name)->measure (predictions);
}

static void
test_tied_scores_make_one_point (void)
{
  static const int32_t labels[] = { 1, 0, 1, 0, 1, 0, 0, 0 };
  static const double scores[] = { 0.8, 0.8, 0.8, 0.4, 0.4, 0.4, 0.1, 0.1 };

  for (size_t shift = 0; shift < 8; shift++)
    {
      int32_t turned[8];
      double columns[16];

      for (size_t i = 0; i < 8; i++)
        {
          turned[i] = labels[(i + shift) % 8];
          columns[8 + i] = scores[(i + shift) % 8];
          columns[i] = 1 - columns[8 + i];
        }

      g_autoptr (ArdPredictions) predictions = classify (8, 2, turned, columns);
      g_assert_cmpuint (ard_curve (predictions, 1)->count, ==, 3);
      /* The hard labels would give 0.733. */
      g_assert_cmpfloat_with_epsilon (measure ("roc_auc", predictions), 0.8, 1e-15);
      g_assert_cmpfloat_with_epsilon (measure ("average_precision", predictions), 11.0 / 18, 1e-15);
    }
}

static void
test_auc_counts_pairs (void)
{
  constexpr int N = 200;
  constexpr int CLASSES = 3;
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  int32_t labels[N];
  double scores[N * CLASSES];

  for (int levels = 2; levels < 3000; levels *= 3)
    {
      for (size_t i = 0; i < N * CLASSES; i++)
        {
          labels[i % N] = g_rand_int_range (random, 0, CLASSES);
          scores[i] = g_rand_int_range (random, -levels, levels);
        }

      g_autoptr (ArdPredictions) predictions = classify (N, CLASSES, labels, scores);
      for (int32_t k = 0; k < CLASSES; k++)
        {
          const double *own = scores + k * N;
          double wins = 0, pairs = 0;

          for (size_t a = 0; a < N; a++)
            for (size_t b = 0; labels[a] == k && b < N; b++)
              {
                pairs += labels[b] != k;
                wins += labels[b] == k ? 0 : own[a] == own[b] ? 0.5 : (double)(own[a] > own[b]);
              }
          g_assert_cmpfloat_with_epsilon (ard_curve (predictions, k)->auc, wins / pairs, 1e-14);
        }
    }
}

static void
test_a_row_gives_recall (void)
{
  static const int32_t labels[] = { 1, 1, 1, 1, 0, 0 };
  static const double scores[] = { 0, 1, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0 };
  g_autoptr (ArdPredictions) predictions = classify (6, 2, labels, scores);

  g_assert_cmpuint (ard_confusion (predictions)->cells[1 * 2 + 0], ==, 3);
  g_assert_cmpfloat (measure ("recall", predictions), ==, 0.25);
  g_assert_cmpfloat (measure ("precision", predictions), ==, 0.5);
}

/* Class 2 is predicted but never true, and class 3 is neither. */
static void
test_absent_classes (void)
{
  static const int32_t labels[] = { 0, 0, 1 };
  static const double scores[] = { 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0 };
  g_autoptr (ArdPredictions) predictions = classify (3, 4, labels, scores);

  g_assert_true (isnan (ard_recall (ard_confusion (predictions), 2)));
  g_assert_true (isnan (ard_curve (predictions, 3)->auc));
  g_assert_cmpfloat (measure ("recall_macro", predictions), ==, 0.5);
  g_assert_cmpfloat (measure ("balanced_accuracy", predictions), ==, 0.75);
  g_assert_cmpfloat (measure ("roc_auc", predictions), ==, 0.875);
}

static void
test_errors_at_any_scale (void)
{
  static const double scales[] = { 1, 1e300, 1e-300 };

  for (size_t s = 0; s < G_N_ELEMENTS (scales); s++)
    {
      double scale = scales[s];
      double actual[] = { 3 * scale, -0.5 * scale, 2 * scale, 7 * scale };
      g_autoptr (ArdPredictions) predictions = ard_new (ArdPredictions);

      /* The example in scikit-learn's manual. */
      *predictions = (ArdPredictions){
        ARD_REGRESSION, 4,
        .scores = &(ArdMatrix){ 4, 1, (double[]){ 2.5 * scale, 0, 2 * scale, 8 * scale } },
        .values = actual
      };
      g_assert_cmpfloat_with_epsilon (measure ("r2", predictions), 0.9486081370449679, 1e-12);
      g_assert_cmpfloat_with_epsilon (measure ("rmse", predictions) / scale, sqrt (0.375), 1e-12);
      g_assert_cmpfloat_with_epsilon (measure ("mae", predictions) / scale, 0.5, 1e-12);
      g_assert_cmpfloat_with_epsilon (measure ("residual_min", predictions) / scale, -1, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/metrics/tied-scores", test_tied_scores_make_one_point);
  g_test_add_func ("/metrics/auc-counts-pairs", test_auc_counts_pairs);
  g_test_add_func ("/metrics/a-row-gives-recall", test_a_row_gives_recall);
  g_test_add_func ("/metrics/absent-classes", test_absent_classes);
  g_test_add_func ("/metrics/errors-at-any-scale", test_errors_at_any_scale);
  return g_test_run ();
}
