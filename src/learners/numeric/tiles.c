#include "learners/numeric/tiles.h"

#include "base/pool.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/vectors.h"

#include <float.h>
#include <string.h>

/* The columns of a tile that stay in the nearest cache. */
#define BATCH 20
/* The vectors of a column that one step takes. */
#define WIDTH ((size_t)8)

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

/* The dot products of @n_a ≤ 5 columns with @n_b ≤ 2. Both are constants where this is inlined. */
ARD_INLINE void
add_block (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride)
{
  ArdDoubles sums[10] = { 0 };

  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    {
      ARD_UNROLL
      for (size_t s = 0; s < n_a * n_b; s++)
        sums[s] += ard_doubles_at (a + s / n_b * ARD_TILE + i)
                   * ard_doubles_at (b + s % n_b * ARD_TILE + i);
    }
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
add_strip (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride)
{
  size_t i = 0;

  for (; i + 5 < n_a; i += 4)
    add_block (a + i * ARD_TILE, 4, b, n_b, out + i, stride);
  ARD_UNROLL
  for (size_t left = 1; left <= 5; left++)
    if (i + left == n_a)
      add_block (a + i * ARD_TILE, left, b, n_b, out + i, stride);
}

ARD_KERNEL (void, add_products,
            (const double *a, size_t n_a, const double *b, size_t n_b, double *out, size_t stride),
            (a, n_a, b, n_b, out, stride))
{
  size_t j = 0;

  for (; j + 2 <= n_b; j += 2)
    add_strip (a, n_a, b + j * ARD_TILE, 2, out + j * stride, stride);
  if (j < n_b)
    add_strip (a, n_a, b + j * ARD_TILE, 1, out + j * stride, stride);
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
  for (size_t first = 0, end; first < n_columns && !ard_job_cancelled (job); first = end)
    {
      /* A short last batch joins the one before. */
      end = n_columns - first < BATCH + BATCH / 2 ? n_columns : first + BATCH;
      add_products (a + first * ARD_TILE, end - first, b, first, out + first, stride);
      for (size_t j = first; j < end; j += 2)
        add_products (a + j * ARD_TILE, end - j, b + j * ARD_TILE, MIN (2, end - j),
                      out + j * stride + j, stride);
    }
}

ARD_KERNEL (void, softmax, (double *scores, size_t n_classes, double *losses),
            (scores, n_classes, losses))
{
  double largest[ARD_TILE];
  /* The terms that are 1 are summed apart, so as not to swallow the digits of the others. */
  double ones[ARD_TILE] = { 0 };
  double rest[ARD_TILE] = { 0 };

  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    {
      ArdDoubles most = ard_doubles (-DBL_MAX);
      for (size_t k = 0; k < n_classes; k++)
        most = ard_doubles_max (ard_doubles_at (scores + k * ARD_TILE + i), most);
      ard_doubles_at (largest + i) = most;
    }
  for (double *column = scores; column < scores + n_classes * ARD_TILE; column += ARD_TILE)
    for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
      {
        ArdDoubles term =
            ard_doubles_exp (ard_doubles_at (column + i) - ard_doubles_at (largest + i));
        ArdDoubles one = ard_doubles_select (term == 1, term, ard_doubles (0));

        ard_doubles_at (column + i) = term;
        ard_doubles_at (ones + i) += one;
        ard_doubles_at (rest + i) += term - one;
      }
  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    {
      ArdDoubles inverse = 1 / (ard_doubles_at (ones + i) + ard_doubles_at (rest + i));
      ArdDoubles excess = (ard_doubles_at (ones + i) - 1) + ard_doubles_at (rest + i);

      for (size_t k = 0; k < n_classes; k++)
        ard_doubles_at (scores + k * ARD_TILE + i) *= inverse;
      if (losses != NULL)
        ard_doubles_at (losses + i) = (ard_doubles_at (largest + i) - ard_doubles_at (losses + i))
                                      + ard_log1p_end (ard_log1p_begin (excess));
    }
}

void
ard_tile_softmax (double *scores, size_t n_classes, double *losses)
{
  softmax (scores, n_classes, losses);
}

typedef struct
{
  const void *model;
  ArdTileFunc func;
  const ArdMatrix *x;
  ArdMatrix *scores;
  ArdJob *job;
  size_t run;     /* the tiles that a thread takes at a time */
  double *spaces; /* a tile of features and one of scores for each slot */
} Prediction;

static void
predict_tile (const Prediction *prediction, size_t begin, double *features)
{
  const ArdMatrix *x = prediction->x;
  double *scores = features + x->n_columns * ARD_TILE;
  size_t count = MIN (ARD_TILE, x->n_rows - begin);

  if (count < ARD_TILE)
    memset (features, 0, x->n_columns * ARD_TILE * sizeof (double));
  for (size_t j = 0; j < x->n_columns; j++)
    memmove (features + j * ARD_TILE, ard_matrix_column (x, j) + begin, count * sizeof (double));
  prediction->func (prediction->model, features, scores, prediction->job);
  for (size_t k = 0; k < prediction->scores->n_columns; k++)
    memmove (ard_matrix_column (prediction->scores, k) + begin, scores + k * ARD_TILE,
             count * sizeof (double));
}

static void
predict_run (void *data, size_t index, unsigned slot)
{
  const Prediction *prediction = data;
  size_t space = (prediction->x->n_columns + prediction->scores->n_columns) * ARD_TILE;
  size_t height = prediction->run * ARD_TILE;
  size_t end = MIN ((index + 1) * height, prediction->x->n_rows);

  if (!ard_job_cancelled (prediction->job))
    for (size_t begin = index * height; begin < end; begin += ARD_TILE)
      predict_tile (prediction, begin, prediction->spaces + slot * space);
}

void
ard_predict_by_tiles (const void *model, ArdTileFunc func, size_t operations, const ArdMatrix *x,
                      ArdMatrix *scores, ArdJob *job)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t space = (x->n_columns + scores->n_columns) * ARD_TILE;
  size_t run = CLAMP (500 / (operations + 1), 1, 16);
  Prediction prediction = {
    model, func, x, scores, job, run, ard_array_raw (scratch, double, ard_pool_threads () * space)
  };

  ard_parallel_for_sized ((ard_count_tiles (x->n_rows) + run - 1) / run, x->n_rows * operations / 4,
                          predict_run, &prediction);
}
