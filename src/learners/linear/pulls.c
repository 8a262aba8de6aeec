#include "learners/linear/pulls.h"

#include "base/pool.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/vectors.h"

#include <string.h>

/* The features are dealt into shares that are added in order, whatever the number of threads. */
constexpr int N_SHARES = 8;
/* The features that are multiplied side by side. */
constexpr int GROUP = 4;

typedef struct
{
  const double *values[GROUP];
  double means[GROUP];
  double counted[GROUP]; /* 0 for constant features, and for those that fill the group up; or 1 */
  size_t n_rows;
} Group;

typedef struct Pass
{
  const ArdCentred *centred;
  /* Adds to @sums for up to a group of features, from @first to @end. */
  void (*add_features) (const struct Pass *pass, size_t first, size_t end, double *sums);
  const ArdMatrix *pulls;
  ArdMatrix *coefficients;
  ArdMatrix *totals; /* a column for each share */
} Pass;

/* Sets @weights to the products of the group's features with @pulls, and adds the features times
 * those to @sums. Meanwhile it asks for the features that follow. */
ARD_KERNEL (void, pull_group,
            (const Group *shared, const double *pulls, double *weights, double *sums),
            (shared, pulls, weights, sums))
{
  const Group group = *shared;
  size_t whole = group.n_rows / ARD_DOUBLES * ARD_DOUBLES;
  ArdDoubles products[GROUP] = {};
  double found[GROUP];

  for (size_t i = 0; i < whole; i += ARD_DOUBLES)
    {
      __builtin_prefetch (group.values[GROUP - 1] + group.n_rows + 2 * i);
      ARD_UNROLL
      for (size_t g = 0; g < GROUP; g++)
        products[g] +=
            (ard_doubles_at (group.values[g] + i) - group.means[g]) * ard_doubles_at (pulls + i);
    }
  for (size_t g = 0; g < GROUP; g++)
    {
      found[g] = ard_doubles_sum (products[g]);
      for (size_t i = whole; i < group.n_rows; i++)
        found[g] += (group.values[g][i] - group.means[g]) * pulls[i];
      weights[g] = found[g] *= group.counted[g];
    }
  for (size_t i = 0; i < whole; i += ARD_DOUBLES)
    {
      ArdDoubles sum = ard_doubles_at (sums + i);

      __builtin_prefetch (group.values[GROUP - 1] + 3 * group.n_rows + 2 * i);
      ARD_UNROLL
      for (size_t g = 0; g < GROUP; g++)
        sum += (ard_doubles_at (group.values[g] + i) - group.means[g]) * found[g];
      ard_doubles_at (sums + i) = sum;
    }
  for (size_t i = whole; i < group.n_rows; i++)
    for (size_t g = 0; g < GROUP; g++)
      sums[i] += (group.values[g][i] - group.means[g]) * found[g];
}

ARD_KERNEL (void, add_squares,
            (const double *restrict values, size_t count, double mean, double *restrict sums),
            (values, count, mean, sums))
{
  for (size_t i = 0; i < count; i++)
    sums[i] += (values[i] - mean) * (values[i] - mean);
}

static void
square_features (const Pass *pass, size_t first, size_t end, double *sums)
{
  const ArdCentred *centred = pass->centred;

  for (size_t j = first; j < end; j++)
    if (centred->spreads[j].deviation > 0)
      add_squares (ard_matrix_column (centred->x, j), centred->x->n_rows, centred->spreads[j].mean,
                   sums);
}

static void
pull_features (const Pass *pass, size_t first, size_t end, double *sums)
{
  const ArdCentred *centred = pass->centred;
  Group group = { .n_rows = centred->x->n_rows };

  for (size_t g = 0; g < GROUP; g++)
    {
      size_t j = MIN (first + g, end - 1);

      group.values[g] = ard_matrix_column (centred->x, j);
      group.means[g] = centred->spreads[j].mean;
      group.counted[g] = first + g < end && centred->spreads[j].deviation > 0;
    }
  for (size_t k = 0; k < pass->pulls->n_columns; k++)
    {
      double weights[GROUP];

      pull_group (&group, ard_matrix_column (pass->pulls, k), weights, sums + k * group.n_rows);
      for (size_t j = first; j < end; j++)
        ard_matrix_column (pass->coefficients, k)[j] = weights[j - first];
    }
}

static void
add_share (void *data, size_t share, unsigned slot)
{
  const Pass *pass = data;
  size_t n_features = pass->centred->x->n_columns, end = (share + 1) * n_features / N_SHARES;
  double *sums = ard_matrix_column (pass->totals, share);

  memset (sums, 0, pass->totals->n_rows * sizeof *sums);
  for (size_t j = share * n_features / N_SHARES; j < end && !ard_job_cancelled (pass->centred->job);
       j += GROUP)
    pass->add_features (pass, j, MIN (j + GROUP, end), sums);
}

static void
add_up (Pass pass, ArdMatrix *out)
{
  size_t size = out->n_rows * out->n_columns;
  g_autoptr (ArdMatrix) totals = ard_matrix_new_raw ((size + 15) / 8 * 8, N_SHARES);

  pass.totals = totals;
  ard_parallel_for_sized (N_SHARES, size * pass.centred->x->n_columns / 2, add_share, &pass);
  memset (out->data, 0, size * sizeof (double));
  for (size_t share = 0; share < N_SHARES; share++)
    ard_add_multiple (out->data, 1, ard_matrix_column (totals, share), size);
}

ArdMatrix *
ard_centred_row_lengths (const ArdCentred *centred)
{
  ArdMatrix *lengths = ard_matrix_new_raw (centred->x->n_rows, 1);

  add_up ((Pass){ centred, square_features }, lengths);
  return lengths;
}

void
ard_centred_pull (const ArdCentred *centred, const ArdMatrix *pulls, ArdMatrix *coefficients,
                  ArdMatrix *outputs)
{
  add_up ((Pass){ centred, pull_features, pulls, coefficients }, outputs);
}
