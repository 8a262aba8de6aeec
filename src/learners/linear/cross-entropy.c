#include "learners/linear/cross-entropy.h"

#include "base/pool.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/vectors.h"

#include <string.h>

ArdCrossEntropy *
ard_cross_entropy_new (const ArdDesign *design, const ArdSamples *samples,
                       const double *class_weights, ArdJob *job)
{
  ArdCrossEntropy *loss = ard_new (ArdCrossEntropy);

  loss->design = design;
  loss->n_classes = samples->n_classes;
  loss->n_outputs = samples->n_classes > 2 ? samples->n_classes : 1;
  loss->n_weights = loss->n_outputs * design->n_columns;
  loss->n_free = (samples->n_classes - 1) * design->n_columns;
  loss->labels = samples->labels;
  loss->row_weights = ard_array (loss, double, design->n_tiles * ARD_TILE);
  loss->probabilities = ard_array_raw (loss, double, design->n_tiles * ARD_TILE * loss->n_outputs);
  loss->job = job;
  for (size_t i = 0; i < design->n_rows; i++)
    loss->row_weights[i] = class_weights[samples->labels[i]];
  return loss;
}

/* With two classes, the one output is followed by a spare column for the first class's score, 0. */
ARD_KERNEL (double, find_residuals, (void *data, size_t tile, double *scores), (data, tile, scores))
{
  const ArdCrossEntropy *loss = data;
  const int32_t *labels = loss->labels + tile * ARD_TILE;
  const double *row_weights = loss->row_weights + tile * ARD_TILE;
  size_t count = MIN (ARD_TILE, loss->design->n_rows - tile * ARD_TILE);
  size_t size = loss->n_outputs * ARD_TILE;
  int32_t flip = loss->n_classes == 2;
  double losses[ARD_TILE] = {};

  if (loss->n_classes == 2)
    memset (scores + ARD_TILE, 0, ARD_TILE * sizeof (double));
  for (size_t i = 0; i < count; i++)
    losses[i] = scores[(labels[i] ^ flip) * ARD_TILE + i];
  ard_tile_softmax (scores, loss->n_classes, losses);
  for (size_t i = 0; i < size; i += ARD_DOUBLES)
    {
      ard_doubles_at (loss->probabilities + tile * size + i) = ard_doubles_at (scores + i);
      ard_doubles_at (scores + i) *= ard_doubles_at (row_weights + i % ARD_TILE);
    }
  for (size_t i = 0; i < count; i++)
    scores[(labels[i] ^ flip) * ARD_TILE + i] -= row_weights[i];
  return ard_dot (losses, row_weights, count);
}

void
ard_cross_entropy_centre (const ArdCrossEntropy *loss, double *weights)
{
  size_t width = loss->design->n_columns;

  for (size_t c = 0; loss->n_outputs > 1 && c < width; c++)
    {
      double sum = 0;

      for (size_t k = 0; k < loss->n_outputs; k++)
        sum += weights[k * width + c];
      for (size_t k = 0; k < loss->n_outputs; k++)
        weights[k * width + c] -= sum / (double)loss->n_outputs;
    }
}

double
ard_cross_entropy_evaluate (ArdCrossEntropy *loss, const double *weights, double *gradient)
{
  const ArdDesign *design = loss->design;
  g_autofree double *centred = g_memdup2 (weights, loss->n_weights * sizeof (double));
  double penalty = 0;

  ard_cross_entropy_centre (loss, centred);

  double value = ard_design_sweep (design, centred, loss->n_outputs, 1, find_residuals, loss,
                                   gradient, loss->job);
  for (size_t w = 0; w < loss->n_weights; w += design->n_columns)
    for (size_t c = 0; c < design->n_columns; c++)
      {
        gradient[w + c] += design->columns[c].penalty * centred[w + c];
        penalty += design->columns[c].penalty * centred[w + c] * centred[w + c];
      }
  return value + penalty / 2;
}

/* Each row's second derivative in outputs @k and @l: p_k (δ − p_l), times its weight. */
ARD_KERNEL (void, find_curvatures,
            (const ArdCrossEntropy *loss, size_t tile, size_t k, size_t l, double *out),
            (loss, tile, k, l, out))
{
  const double *p = loss->probabilities + tile * loss->n_outputs * ARD_TILE;
  double delta = k == l;

  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    ard_doubles_at (out + i) = ard_doubles_at (loss->row_weights + tile * ARD_TILE + i)
                               * ard_doubles_at (p + k * ARD_TILE + i)
                               * (delta - ard_doubles_at (p + l * ARD_TILE + i));
}

void
ard_cross_entropy_diagonal (const ArdCrossEntropy *loss, double *diagonal)
{
  const ArdDesign *design = loss->design;

  for (size_t k = 0; k < loss->n_outputs && !ard_job_cancelled (loss->job); k++)
    {
      double curvatures[ARD_TILE];
      double total = 1e-12;

      for (size_t t = 0; t < design->n_tiles; t += design->step)
        {
          find_curvatures (loss, t, k, k, curvatures);
          total += (double)design->step * ARD_TILE * ard_mean (curvatures, ARD_TILE);
        }
      for (size_t c = 0; c < design->n_columns; c++)
        diagonal[k * design->n_columns + c] =
            total * design->columns[c].variance + design->columns[c].penalty;
    }
}

typedef struct
{
  const ArdCrossEntropy *loss;
  ArdMatrix *matrix;
  double *curvatures; /* of every row, for each slot */
} Hessian;

static void
fill_block (const Hessian *hessian, size_t k, size_t l, double *block, unsigned slot)
{
  const ArdCrossEntropy *loss = hessian->loss;
  const ArdDesign *design = loss->design;
  size_t stride = hessian->matrix->n_rows;
  double *curvatures = hessian->curvatures + slot * design->n_tiles * ARD_TILE;
  double share = (k == l) - (loss->n_outputs > 1 ? 1 / (double)loss->n_outputs : 0);

  if (ard_job_cancelled (loss->job))
    return;
  for (size_t t = 0; t < design->n_tiles; t += design->step)
    find_curvatures (loss, t, k, l, curvatures + t * ARD_TILE);
  ard_design_gram (design, curvatures, block, stride, loss->job);
  for (size_t c = 0; c < design->n_columns; c++)
    block[c * stride + c] += share * design->columns[c].penalty;
}

static ArdMatrix *
fill_blocks (const ArdCrossEntropy *loss, ArdMatrix *matrix, size_t n_blocks, ArdLoopFunc func)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t height = loss->design->n_tiles * ARD_TILE;
  Hessian hessian = { loss, matrix, ard_array_raw (scratch, double, ard_pool_threads () * height) };

  ard_parallel_for_sized (n_blocks, n_blocks * height * (size_t)loss->design->gram_cost / 16, func,
                          &hessian);
  return matrix;
}

static void
fill_lower_block (void *data, size_t index, unsigned slot)
{
  const Hessian *hessian = data;
  size_t side = hessian->loss->n_classes - 1, width = hessian->loss->design->n_columns;
  size_t k = index / side, l = index % side;

  if (l <= k)
    fill_block (hessian, k, l, ard_matrix_column (hessian->matrix, l * width) + k * width, slot);
}

ArdMatrix *
ard_cross_entropy_hessian (const ArdCrossEntropy *loss)
{
  return fill_blocks (loss, ard_matrix_new (loss->n_free, loss->n_free),
                      (loss->n_classes - 1) * (loss->n_classes - 1), fill_lower_block);
}

static void
fill_own_block (void *data, size_t k, unsigned slot)
{
  const Hessian *hessian = data;
  fill_block (hessian, k, k, ard_matrix_column (hessian->matrix, k * hessian->matrix->n_rows),
              slot);
}

ArdMatrix *
ard_cross_entropy_blocks (const ArdCrossEntropy *loss)
{
  return fill_blocks (loss, ard_matrix_new (loss->design->n_columns, loss->n_weights),
                      loss->n_outputs, fill_own_block);
}
