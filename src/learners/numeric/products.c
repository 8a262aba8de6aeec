#include "learners/numeric/products.h"

#include "learners/numeric/vectors.h"

#include <string.h>

#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

/* The columns of a tile that stay in the nearest cache. */
constexpr int BATCH = 20;
/* The vectors of a column that one step takes. */
constexpr size_t WIDTH = 8;
constexpr int WIDE_STRIP = 4; /* columns */
constexpr int MOST_SUMS = 5 * WIDE_STRIP;

/* Adds a few columns, each times its weight, to @out. Meanwhile it asks for the memory from @ahead,
 * @pace items at each step. */
ARD_KERNEL (void, add_columns,
            (const double *tile, size_t n_columns, const double *weights, const double *ahead,
             size_t pace, double *out),
            (tile, n_columns, weights, ahead, pace, out))
{
  for (size_t i = 0; i < ARD_TILE; i += WIDTH * ARD_DOUBLES)
    {
      ArdDoubles sums[WIDTH];

      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        sums[v] = ard_doubles_at (out + i + v * ARD_DOUBLES);
      for (size_t j = 0; j < n_columns; j++)
        {
          ARD_UNROLL
          for (size_t v = 0; v < WIDTH; v++)
            sums[v] += weights[j] * ard_doubles_at (tile + j * ARD_TILE + i + v * ARD_DOUBLES);
          ard_prefetch (ahead, pace * sizeof *ahead);
          ahead += pace;
        }
      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        ard_doubles_at (out + i + v * ARD_DOUBLES) = sums[v];
    }
}

void
ard_tile_combine (const double *tile, size_t n_columns, const double *weights, size_t stride,
                  size_t n_outputs, double *out)
{
  /* The next batch is fetched little by little, a share during each output. */
  size_t pace = (WIDTH * ARD_DOUBLES + n_outputs - 1) / n_outputs;
  size_t share = pace * BATCH * ARD_TILE / (WIDTH * ARD_DOUBLES);

  memset (out, 0, n_outputs * ARD_TILE * sizeof *out);
  for (size_t j = 0; j < n_columns; j += BATCH)
    for (size_t k = 0; k < n_outputs; k++)
      add_columns (tile + j * ARD_TILE, MIN (BATCH, n_columns - j), weights + k * stride + j,
                   tile + MIN (j + BATCH, n_columns) * ARD_TILE + k * share, pace,
                   out + k * ARD_TILE);
}

/* Adds the products of column i of @a and column k of @b to the lanes of sums[i * n_b + k], which
 * start at 0. The counts are constants where this is inlined. */
typedef void (*MultiplyFunc) (const double *a, size_t n_a, const double *b, size_t n_b,
                              ArdDoubles *sums);

ARD_INLINE void
multiply_narrow (const double *a, size_t n_a, const double *b, size_t n_b, ArdDoubles *sums)
{
  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    {
      ARD_UNROLL
      for (size_t s = 0; s < n_a * n_b; s++)
        sums[s] += ard_doubles_at (a + s / n_b * ARD_TILE + i)
                   * ard_doubles_at (b + s % n_b * ARD_TILE + i);
    }
}

/* The dot products of @n_a ≤ 5 columns with @n_b ≤ 4. */
ARD_INLINE void
add_block (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride,
           MultiplyFunc multiply)
{
  ArdDoubles sums[MOST_SUMS] = {};

  multiply (a, n_a, b, n_b, sums);
  ARD_UNROLL
  for (size_t k = 0; k < n_b; k++)
    {
      size_t whole = n_a / ARD_DOUBLES * ARD_DOUBLES;

      if (whole > 0)
        ard_doubles_at (out + k * stride) +=
            ard_doubles_sums (sums[k], sums[n_b + k], sums[2 * n_b + k], sums[3 * n_b + k]);
      ARD_UNROLL
      for (size_t i = whole; i < n_a; i++)
        out[k * stride + i] += ard_doubles_sum (sums[i * n_b + k]);
    }
}

/* The last block takes all that is left: one with few sums would wait for each addition. */
ARD_INLINE void
add_strip (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride,
           MultiplyFunc multiply)
{
  size_t i = 0;

  for (; i + 5 < n_a; i += 4)
    add_block (a + i * ARD_TILE, 4, b, n_b, out + i, stride, multiply);
  ARD_UNROLL
  for (size_t left = 1; left <= 5; left++)
    if (i + left == n_a)
      add_block (a + i * ARD_TILE, left, b, n_b, out + i, stride, multiply);
}

ARD_KERNEL (void, add_narrow_strips,
            (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride),
            (a, n_a, b, n_b, out, stride))
{
  size_t j = 0;

  for (; j + 2 <= n_b; j += 2)
    add_strip (a, n_a, b + j * ARD_TILE, 2, out + j * stride, stride, multiply_narrow);
  if (j < n_b)
    add_strip (a, n_a, b + j * ARD_TILE, 1, out + j * stride, stride, multiply_narrow);
}

#if ARD_HAVE_AVX2
/* A wide vector holds two of the sums, which thus keep their bits. */
ARD_AVX512 ARD_INLINE void
multiply_wide (const double *a, size_t n_a, const double *b, size_t n_b, ArdDoubles *sums)
{
  __m512d pairs[MOST_SUMS / 2] = {};

  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    {
      ARD_UNROLL
      for (size_t s = 0; s < n_a * n_b; s += 2)
        {
          const double *first = b + s % n_b * ARD_TILE + i;

          pairs[s / 2] += _mm512_broadcast_f64x4 (ard_doubles_at (a + s / n_b * ARD_TILE + i))
                          * _mm512_insertf64x4 (_mm512_castpd256_pd512 (ard_doubles_at (first)),
                                                ard_doubles_at (first + ARD_TILE), 1);
        }
    }
  ARD_UNROLL
  for (size_t s = 0; s < n_a * n_b; s += 2)
    {
      sums[s] = _mm512_castpd512_pd256 (pairs[s / 2]);
      sums[s + 1] = _mm512_extractf64x4_pd (pairs[s / 2], 1);
    }
}

ARD_AVX512 static void
add_wide_strip (const double *a, size_t n_a, const double *b, double *out, size_t stride)
{
  add_strip (a, n_a, b, WIDE_STRIP, out, stride, multiply_wide);
}
#endif

static void
add_products (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride)
{
  size_t j = 0;

#if ARD_HAVE_AVX2
  for (; j + WIDE_STRIP <= n_b && ard_cpu_wide (); j += WIDE_STRIP)
    add_wide_strip (a, n_a, b + j * ARD_TILE, out + j * stride, stride);
#endif
  add_narrow_strips (a, n_a, b + j * ARD_TILE, n_b - j, out + j * stride, stride);
}

void
ard_tile_add_products (const double *a, size_t n_a, const double *b, size_t n_b, double *out,
                       size_t stride)
{
  for (size_t i = 0; i < n_a; i += BATCH)
    add_products (a + i * ARD_TILE, MIN (BATCH, n_a - i), b, n_b, out + i, stride);
}

void
ard_tile_add_symmetric (const double *a, const double *b, size_t n_columns, double *out,
                        size_t stride, ArdJob *job)
{
  size_t strip = ard_cpu_wide () ? WIDE_STRIP : 2;

  for (size_t first = 0, end; first < n_columns && !ard_job_cancelled (job); first = end)
    {
      /* A short last batch joins the one before. */
      end = n_columns - first < BATCH + BATCH / 2 ? n_columns : first + BATCH;
      add_products (a + first * ARD_TILE, end - first, b, first, out + first, stride);
      for (size_t j = first; j < end; j += strip)
        add_products (a + j * ARD_TILE, end - j, b + j * ARD_TILE, MIN (strip, end - j),
                      out + j * stride + j, stride);
    }
}
