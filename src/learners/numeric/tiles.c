#include "learners/numeric/tiles.h"

#include "base/pool.h"
#include "learners/numeric/vectors.h"

#include <float.h>
#include <string.h>

ARD_KERNEL (void, softmax, (double *scores, size_t n_classes, double *losses),
            (scores, n_classes, losses))
{
  double largest[ARD_TILE];
  /* The terms that are 1 are summed apart, so as not to swallow the digits of the others. */
  double ones[ARD_TILE] = {};
  double rest[ARD_TILE] = {};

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
