/* Expected values come from the NumPy, SciPy or pandas call named above each test, on the files of
 * data/examples. */
#include "experiment/analyses/binning.h"
#include "experiment/analyses/close.h"
#include "experiment/analyses/correlation.h"
#include "experiment/analyses/ranking.h"
#include "experiment/analyses/subset.h"
#include "experiment/analyses/trend.h"
#include "support/experiments.h"

static ArdDataset *
read_dataset (const char *example, const char *members)
{
  g_autoptr (ArdExperiment) experiment = test_experiment_on_example (example, members);
  g_autoptr (GError) error = NULL;
  ArdDataset *dataset = ard_dataset_get (&(ArdContext){ NULL }, experiment, &error);

  g_assert_no_error (error);
  return dataset;
}

/* numpy.histogram (sepal_length, 12) */
static void
test_histogram (void)
{
  static const size_t all[] = { 5, 11, 25, 11, 21, 16, 19, 14, 15, 6, 2, 5 };
  static const size_t versicolor[] = { 0, 0, 4, 2, 15, 9, 9, 5, 5, 1, 0, 0 };
  g_autoptr (ArdDataset) iris = read_dataset ("iris", "");
  g_autoptr (ArdHistogram) histogram =
      ard_histogram_new (iris->table->columns[0], iris->rows, iris->labels, 3, 12);

  g_assert_cmpmem (histogram->totals, histogram->bins.count * sizeof (size_t), all, sizeof all);
  for (size_t bin = 0; bin < 12; bin++)
    {
      g_autoptr (ArdRows) rows = ard_histogram_rows (histogram, bin);
      g_assert_cmpuint (rows->count, ==, all[bin]);
      g_assert_cmpuint (histogram->counts[bin * 3 + 1], ==, versicolor[bin]);
    }
}

static void
test_awkward_bins (void)
{
  ArdBins grades = ard_bins_new (3, 9, true, 20), ages = ard_bins_new (18, 68, true, 20);
  ArdBins vast = ard_bins_new (-G_MAXDOUBLE, G_MAXDOUBLE, false, 10);
  ArdBins constant = ard_bins_new (0.25, 0.25, false, 10);

  g_assert_cmpuint (grades.count, ==, 7);
  g_assert_cmpuint (ard_bins_find (&grades, 9), ==, 6);
  g_assert_cmpuint (ages.count, ==, 17);
  g_assert_cmpfloat (ard_bins_edge (&ages, 1), ==, 20.5);
  g_assert_cmpuint (ard_bins_find (&vast, 1e307), ==, 5);
  g_assert_cmpuint (ard_bins_find (&vast, G_MAXDOUBLE), ==, 9);
  g_assert_cmpuint (constant.count, ==, 1);
  g_assert_cmpfloat (constant.start, <, constant.end);
}

static void
assert_trend (const ArdTrend *trend, size_t count, double slope, double intercept, double r)
{
  double line[] = { trend->slope, ard_trend_at (trend, 0), trend->r };

  g_assert_cmpuint (trend->count, ==, count);
  assert_close (line, slope, intercept, r);
}

/* scipy.stats.linregress (bill_length_mm, bill_depth_mm), whose sign changes within each species */
static void
test_trends (void)
{
  g_autoptr (ArdDataset) penguins = read_dataset ("penguins", "'target': 'species'");
  const ArdColumn **columns = penguins->table->columns;
  ArdTrend trends[3];

  ard_trends_fit (columns[2], columns[3], penguins->rows, NULL, 1, trends);
  assert_trend (trends, 342, -0.0850212807772, 20.8854683185, -0.235052870356);
  ard_trends_fit (columns[2], columns[3], penguins->rows, penguins->labels, 3, trends);
  assert_trend (&trends[0], 151, 0.178834349643, 11.4091244832, 0.391491691836);
  assert_trend (&trends[2], 123, 0.204844340621, 5.25100840093, 0.643383946525);
}

static ArdCorrelations *
correlate (const ArdDataset *dataset, size_t first, size_t count, ArdCorrelationMethod method)
{
  size_t columns[12];

  for (size_t j = 0; j < count; j++)
    columns[j] = first + j;
  return ard_correlate (dataset->table, columns, count, dataset->rows, method, NULL);
}

/* DataFrame.corr (), then scipy.cluster.hierarchy.linkage (1 - abs (r), "average") */
static void
test_clustered_correlations (void)
{
  static const size_t leaves[] = { 9, 1, 2, 0, 8, 5, 6, 10, 3, 7, 4, 11 };
  g_autoptr (ArdDataset) wine = read_dataset ("wine-white", "");
  g_autoptr (ArdCorrelations) found = correlate (wine, 0, 12, ARD_PEARSON);
  double heights[11];

  assert_close (found->r->data, 1, -0.0226972901466, 0.289180697694, 0.0890207013622);
  g_assert_cmpmem (found->clustering->order, sizeof leaves, leaves, sizeof leaves);
  for (size_t m = 0; m < 11; m++)
    heights[m] = found->clustering->merges[m].distance;
  assert_close (heights, 0.161033545095, 0.38449903499, 0.384615578271, 0.574141709009,
                0.629395759473, 0.773535545453, 0.790065589053, 0.797044263792, 0.904160289205,
                0.918529069937, 0.940548706426);
}

/* DataFrame.corr () of Income, Assets and Debt, which have gaps; and .corr ("spearman") */
static void
test_gaps_and_ranks (void)
{
  g_autoptr (ArdDataset) credit = read_dataset ("credit", "'target': 'Status'");
  g_autoptr (ArdDataset) iris = read_dataset ("iris", "");
  g_autoptr (ArdCorrelations) gaps = correlate (credit, 9, 3, ARD_PEARSON);
  g_autoptr (ArdCorrelations) ranks = correlate (iris, 0, 4, ARD_SPEARMAN);

  assert_close (gaps->r->data, 1, 0.237419532078, 0.150560526478, 0.237419532078, 1,
                0.190693532343);
  assert_close (ranks->r->data, 1, -0.166777658283, 0.881898126435, 0.834288775908);
}

static void
test_awkward_correlations (void)
{
  static const double cells[][3] = { { 1e300, 2e300, 3e300 },
                                     { 3e-300, 2e-300, 1e-300 },
                                     { 7, 7, 7 } };
  g_autoptr (ArdTable) table = ard_table_new (3, 3);
  g_autoptr (ArdRows) rows = ard_rows_new_range (3);

  for (size_t j = 0; j < 3; j++)
    table->columns[j] = ard_adopt (table, ard_column_new_numeric ("x", cells[j], 3));

  g_autoptr (ArdCorrelations) found =
      ard_correlate (table, (size_t[]){ 0, 1, 2 }, 3, rows, ARD_PEARSON, NULL);
  assert_close (found->r->data, 1, -1);
  g_assert_true (isnan (found->r->data[2]));
}

/* The generator hides its one informative column at position 6. Among the penguins, the length of
 * the bill tells apart the two species that the flipper does not. */
static void
test_ranking (void)
{
  g_autoptr (ArdExperiment) generated =
      ard_experiment_new_for_generator (ard_generator_find ("needle"));
  g_autoptr (ArdDataset) needle = ard_dataset_get (&(ArdContext){ NULL }, generated, NULL);
  g_autoptr (ArdDataset) penguins = read_dataset ("penguins", "'target': 'species'");
  const ArdRanking *ranking = ard_ranking_get (penguins, penguins->rows);

  g_assert_cmpuint (ard_ranking_get (needle, needle->rows)->columns[0], ==, 6);
  g_assert_cmpuint (ranking->count, ==, 5);
  g_assert_cmpstr (penguins->table->columns[ranking->columns[0]]->name, ==, "flipper_length_mm");
  g_assert_cmpstr (penguins->table->columns[ranking->partner]->name, ==, "bill_length_mm");
}

static void
test_sample_has_no_rhythm (void)
{
  g_autoptr (ArdRows) rows = ard_rows_new_range (10000);
  g_autoptr (ArdRows) sample = ard_rows_sample (rows, 1000);
  size_t odd = 0;

  g_assert_cmpuint (sample->count, ==, 1000);
  for (size_t i = 0; i < sample->count; i++)
    {
      g_assert_cmpuint (sample->items[i] / 10, ==, i);
      odd += sample->items[i] % 2;
    }
  g_assert_cmpfloat_with_epsilon ((double)odd, 500, 60);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/binning/numpy", test_histogram);
  g_test_add_func ("/binning/awkward", test_awkward_bins);
  g_test_add_func ("/trend/scipy", test_trends);
  g_test_add_func ("/correlation/clustered", test_clustered_correlations);
  g_test_add_func ("/correlation/gaps-and-ranks", test_gaps_and_ranks);
  g_test_add_func ("/correlation/awkward", test_awkward_correlations);
  g_test_add_func ("/ranking/informative-first", test_ranking);
  g_test_add_func ("/subset/no-rhythm", test_sample_has_no_rhythm);
  return g_test_run ();
}
