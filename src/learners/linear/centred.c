#include "learners/linear/centred.h"

#include "base/pool.h"
#include "learners/numeric/vectors.h"

#include <string.h>

/* The features that are centred and multiplied at a time, and the rows that lie side by side. */
constexpr int DEPTH = 128;
constexpr size_t BAND = 2 * ARD_DOUBLES;

bool
ard_centred_init (ArdCentred *centred, const ArdMatrix *x, ArdJob *job, GError **error)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, error);
  double widest = 0;

  if (spreads == NULL)
    return false;
  for (size_t j = 0; j < x->n_columns; j++)
    widest = MAX (widest, spreads[j].deviation);
  *centred = (ArdCentred){ x, spreads, ard_unit_for (widest), job };
  return true;
}

ARD_KERNEL (void, centre,
            (const double *restrict values, size_t count, double unit, double mean,
             double *restrict out),
            (values, count, unit, mean, out))
{
  for (size_t i = 0; i < count; i++)
    out[i] = values[i] * unit - mean * unit;
}

void
ard_centred_read (const ArdCentred *centred, size_t j, size_t begin, size_t count, double *out)
{
  ArdSpread spread = centred->spreads[j];

  centre (ard_matrix_column (centred->x, j) + begin, count,
          spread.deviation > 0 ? centred->unit : 0, spread.mean, out);
}

typedef struct
{
  const ArdCentred *centred;
  ArdMatrix *products;
  size_t n_bands;
  size_t first, depth; /* of the features at hand */
  double *bands;       /* by band, by feature, by row */
  double *features;    /* one for each slot, padded with zeros to whole bands */
} Products;

static void
pack_features (void *data, size_t begin, size_t end, unsigned slot)
{
  const Products *work = data;
  double *feature = work->features + slot * work->n_bands * BAND;

  for (size_t j = begin; j < end; j++)
    {
      ard_centred_read (work->centred, work->first + j, 0, work->products->n_rows, feature);
      for (size_t band = 0; band < work->n_bands; band++)
        memcpy (work->bands + (band * work->depth + j) * BAND, feature + band * BAND,
                BAND * sizeof (double));
    }
}

/* The products of the rows of band @a with half a band's rows from @b, column by column. */
ARD_KERNEL (void, multiply_bands, (const double *a, const double *b, size_t depth, double *out),
            (a, b, depth, out))
{
  ArdDoubles sums[BAND] = {};

  for (size_t j = 0; j < depth * BAND; j += BAND)
    {
      ARD_UNROLL
      for (size_t s = 0; s < BAND; s++)
        sums[s] += ard_doubles_at (a + j + s % 2 * ARD_DOUBLES) * b[j + s / 2];
    }
  ARD_UNROLL
  for (size_t s = 0; s < BAND; s++)
    ard_doubles_at (out + s * ARD_DOUBLES) = sums[s];
}

static void
add_columns_of_band (void *data, size_t band, unsigned slot)
{
  const Products *work = data;
  size_t n = work->products->n_rows;
  const double *own = work->bands + band * BAND * work->depth;

  if (ard_job_cancelled (work->centred->job))
    return;
  for (size_t row = band * BAND; row < n; row += BAND)
    {
      double block[BAND * BAND];

      for (size_t half = 0; half < BAND; half += BAND / 2)
        multiply_bands (work->bands + row * work->depth, own + half, work->depth,
                        block + half * BAND);
      for (size_t c = 0; c < MIN (BAND, n - band * BAND); c++)
        for (size_t i = 0; i < MIN (BAND, n - row); i++)
          ard_matrix_column (work->products, band * BAND + c)[row + i] += block[c * BAND + i];
    }
}

ArdMatrix *
ard_centred_row_products (const ArdCentred *centred)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t n_rows = centred->x->n_rows, n_columns = centred->x->n_columns;
  Products work = { centred, ard_matrix_new (n_rows, n_rows), (n_rows + BAND - 1) / BAND };

  work.bands = ard_array_raw (scratch, double, work.n_bands * BAND * DEPTH);
  work.features = ard_array (scratch, double, work.n_bands * BAND * ard_pool_threads ());
  for (; work.first < n_columns && !ard_job_cancelled (centred->job); work.first += DEPTH)
    {
      work.depth = MIN (DEPTH, n_columns - work.first);
      ard_parallel_blocks (work.depth, 16000 / n_rows + 1, pack_features, &work);
      ard_parallel_for_sized (work.n_bands, n_rows * n_rows * work.depth / 16, add_columns_of_band,
                              &work);
    }
  return work.products;
}
