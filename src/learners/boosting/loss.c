#include "learners/boosting/loss.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "learners/numeric/softmax.h"

#include <math.h>
#include <stdatomic.h>

/* Sums are made block by block, and in lanes within a block, whatever the threads and vectors. */
constexpr int BLOCK_ROWS = 1024;
constexpr int SUM_LANES = 32;
constexpr int ROUNDING_ROWS = 16384;
/* Keeps exponentials, and what is made of them, clear of the slow subnormal numbers. */
constexpr float LOWEST_EXPONENT = -60.0F;

static void
start_numbers (ArdLoss *loss, const double *values, size_t n_rows, ArdJob *job)
{
  double low = values[0], high = values[0], sum = 0;
  int exponent;

  for (size_t begin = 0; begin < n_rows && !ard_job_cancelled (job); begin += BLOCK_ROWS)
    for (size_t i = begin; i < MIN (begin + BLOCK_ROWS, n_rows); i++)
      {
        low = MIN (low, values[i]);
        high = MAX (high, values[i]);
      }
  frexp (MAX (-low, high), &exponent);
  loss->unit = ldexp (1, CLAMP (exponent, -1000, 1000));
  loss->range = high / loss->unit - low / loss->unit;

  double shrink = 1 / loss->unit, first = values[0] * shrink;
  for (size_t i = 0; i < n_rows; i++)
    sum += values[i] * shrink - first;
  loss->start[0] = first + sum / (double)n_rows;
}

ArdLoss
ard_loss_for (const ArdSamples *samples, void *owner, ArdJob *job)
{
  size_t n_rows = samples->x->n_rows;
  size_t n_margins = samples->n_classes > 2 ? samples->n_classes : 1;
  ArdLoss loss = { samples->task, n_margins, 1, ard_array (owner, double, n_margins) };

  if (samples->task == ARD_REGRESSION)
    {
      start_numbers (&loss, samples->values, n_rows, job);
      return loss;
    }

  const size_t *counts = ard_samples_count_classes (samples, owner);
  for (size_t k = 0; k < n_margins; k++)
    loss.start[k] = n_margins == 1 ? log ((double)counts[1] / (double)counts[0])
                                   : log ((double)counts[k] / (double)n_rows);
  return loss;
}

typedef struct
{
  const ArdLoss *loss;
  const ArdMatrix *margins;
  ArdMatrix *scores;
  ArdJob *job;
} Scoring;

static void
score_row (const ArdLoss *loss, const double *margins, size_t stride, double *scores)
{
  if (loss->task == ARD_REGRESSION)
    scores[0] = margins[0] * loss->unit;
  else if (loss->n_margins == 1)
    {
      double odds = exp (-fabs (margins[0]));
      size_t likelier = margins[0] > 0;

      scores[likelier * stride] = 1 / (1 + odds);
      scores[(1 - likelier) * stride] = odds / (1 + odds);
    }
  else
    ard_softmax (margins, loss->n_margins, stride, scores);
}

static void
score_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Scoring *scoring = data;

  if (!ard_job_cancelled (scoring->job))
    for (size_t i = begin; i < end; i++)
      score_row (scoring->loss, scoring->margins->data + i, scoring->margins->n_rows,
                 scoring->scores->data + i);
}

void
ard_loss_scores (const ArdLoss *loss, const ArdMatrix *margins, ArdMatrix *scores, ArdJob *job)
{
  Scoring scoring = { loss, margins, scores, job };
  ard_parallel_blocks (margins->n_rows, 2 * BLOCK_ROWS, score_block, &scoring);
}

static size_t
count_blocks (size_t n_rows)
{
  return (n_rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

ArdSlopes *
ard_slopes_new (const ArdLoss *loss, size_t n_rows, void *owner)
{
  ArdSlopes *slopes = ard_array (owner, ArdSlopes, loss->n_margins);

  for (size_t k = 0; k < loss->n_margins; k++)
    {
      slopes[k].gradients = ard_array_raw (owner, float, n_rows);
      if (loss->task == ARD_CLASSIFICATION)
        slopes[k].hessians = ard_array_raw (owner, float, n_rows);
      slopes[k].block_sums = ard_array (owner, double, 2 * count_blocks (n_rows));
    }
  return slopes;
}

/* e to the power @x, for @x up to 0, within 3e-7. Unlike expf(), it vectorises and gives the same
 * bits everywhere. x = n ln 2 + r, and a polynomial gives e to the r. */
ARD_INLINE float
exponential (float x)
{
  const float rounder = 12582912.0F; /* 1.5 · 2²³: adding it leaves an integer in the low bits */
  union
  {
    float number;
    uint32_t bits;
  } power;

  x = MAX (x, LOWEST_EXPONENT);
  power.number = x * (float)(1 / G_LN2) + rounder;
  float n = power.number - rounder;
  float r = x - n * 0.693359375F + n * 2.12194440e-4F;
  float square = r * r;
  float tail =
      (0.5F + r * (1 / 6.0F)) + square * (1 / 24.0F + r * (1 / 120.0F) + square * (1 / 720.0F));

  power.bits = (power.bits + 127) << 23;
  return (1 + r + square * tail) * power.number;
}

ARD_KERNEL (void, derive_squared_error,
            (const double *margins, const double *values, double shrink, size_t count,
             float *restrict gradients),
            (margins, values, shrink, count, gradients))
{
  for (size_t i = 0; i < count; i++)
    gradients[i] = (float)(margins[i] - values[i] * shrink);
}

ARD_KERNEL (void, derive_logistic,
            (const double *margins, const int32_t *labels, size_t count, float *restrict gradients,
             float *restrict hessians),
            (margins, labels, count, gradients, hessians))
{
  for (size_t i = 0; i < count; i++)
    {
      float margin = (float)margins[i];
      float odds = exponential (-fabsf (margin));
      float likelier = 1 / (1 + odds), rarer = odds * likelier;
      float second = margin > 0 ? likelier : rarer, first = margin > 0 ? rarer : likelier;

      gradients[i] = labels[i] != 0 ? -first : second;
      hessians[i] = likelier * rarer;
    }
}

ARD_KERNEL (void, derive_softmax,
            (const ArdMatrix *margins, const int32_t *labels, size_t begin, size_t count,
             ArdSlopes *slopes),
            (margins, labels, begin, count, slopes))
{
  double largest[BLOCK_ROWS];
  float sums[BLOCK_ROWS];

  for (size_t i = 0; i < count; i++)
    {
      largest[i] = margins->data[begin + i];
      sums[i] = 0;
    }
  for (size_t k = 1; k < margins->n_columns; k++)
    {
      const double *column = ard_matrix_column (margins, k) + begin;
      for (size_t i = 0; i < count; i++)
        largest[i] = MAX (largest[i], column[i]);
    }
  for (size_t k = 0; k < margins->n_columns; k++)
    {
      const double *column = ard_matrix_column (margins, k) + begin;
      float *restrict powers = slopes[k].gradients + begin;

      for (size_t i = 0; i < count; i++)
        sums[i] += powers[i] = exponential ((float)(column[i] - largest[i]));
    }
  for (size_t i = 0; i < count; i++)
    sums[i] = 1 / sums[i];
  for (int32_t k = 0; k < (int32_t)margins->n_columns; k++)
    {
      float *restrict gradients = slopes[k].gradients + begin;
      float *restrict hessians = slopes[k].hessians + begin;

      for (size_t i = 0; i < count; i++)
        {
          float probability = gradients[i] * sums[i];

          gradients[i] = probability - (labels[begin + i] == k ? 1.0F : 0.0F);
          hessians[i] = probability * (1 - probability);
        }
    }
}

ARD_KERNEL (double, sum_magnitudes, (const float *values, size_t count), (values, count))
{
  float lanes[SUM_LANES] = {};
  float sum = 0;
  size_t i = 0;

  for (; i + SUM_LANES <= count; i += SUM_LANES)
    for (size_t lane = 0; lane < SUM_LANES; lane++)
      lanes[lane] += fabsf (values[i + lane]);
  for (; i < count; i++)
    sum += fabsf (values[i]);
  for (size_t lane = 0; lane < SUM_LANES / 4; lane++)
    sum += (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 16] + lanes[lane + 24]);
  return sum;
}

typedef struct
{
  ArdSlopes *slopes;
  const ArdLoss *loss;
  const ArdSamples *samples;
  const ArdMatrix *margins;
  ArdJob *job;
} Deriving;

static void
derive_block (const Deriving *deriving, size_t begin, size_t count)
{
  const ArdSamples *samples = deriving->samples;
  const double *margins = deriving->margins->data + begin;
  ArdSlopes *slopes = deriving->slopes;

  if (samples->task == ARD_REGRESSION)
    derive_squared_error (margins, samples->values + begin, 1 / deriving->loss->unit, count,
                          slopes->gradients + begin);
  else if (deriving->loss->n_margins == 1)
    derive_logistic (margins, samples->labels + begin, count, slopes->gradients + begin,
                     slopes->hessians + begin);
  else
    derive_softmax (deriving->margins, samples->labels, begin, count, slopes);

  for (size_t k = 0; k < deriving->loss->n_margins; k++)
    {
      double *sums = slopes[k].block_sums + 2 * (begin / BLOCK_ROWS);

      sums[0] = sum_magnitudes (slopes[k].gradients + begin, count);
      sums[1] = slopes[k].hessians != NULL ? sum_magnitudes (slopes[k].hessians + begin, count)
                                           : (double)count;
    }
}

static void
derive_blocks (void *data, size_t begin, size_t end, unsigned slot)
{
  const Deriving *deriving = data;

  if (!ard_job_cancelled (deriving->job))
    for (; begin < end; begin += BLOCK_ROWS)
      derive_block (deriving, begin, MIN (BLOCK_ROWS, end - begin));
}

void
ard_slopes_update (ArdSlopes *slopes, const ArdLoss *loss, const ArdSamples *samples,
                   const ArdMatrix *margins, ArdJob *job)
{
  Deriving deriving = { slopes, loss, samples, margins, job };
  size_t n_blocks = count_blocks (margins->n_rows);

  ard_parallel_blocks (margins->n_rows, BLOCK_ROWS * MAX (8 / loss->n_margins, 1), derive_blocks,
                       &deriving);
  for (size_t k = 0; k < loss->n_margins; k++)
    {
      slopes[k].magnitude = slopes[k].hessian = 0;
      for (size_t b = 0; b < n_blocks; b++)
        {
          slopes[k].magnitude += slopes[k].block_sums[2 * b];
          slopes[k].hessian += slopes[k].block_sums[2 * b + 1];
        }
    }
}

typedef struct
{
  const float *gradients, *hessians;
  float gradient_scale, hessian_scale;
  ArdSlopePair *pairs;
  ArdJob *job;
  _Atomic ArdSlopePair sum;
} Rounding;

ARD_KERNEL (ArdSlopePair, round_rows, (const Rounding *rounding, size_t begin, size_t end),
            (rounding, begin, end))
{
  const float *gradients = rounding->gradients, *hessians = rounding->hessians;
  float gradient_scale = rounding->gradient_scale, hessian_scale = rounding->hessian_scale;
  ArdSlopePair *restrict pairs = rounding->pairs;
  ArdSlopePair sum = 0;

  for (size_t i = begin; i < end; i++)
    {
      float gradient = gradients[i] * gradient_scale;
      int32_t hessian = (int32_t)(hessians[i] * hessian_scale + 0.5F);

      sum += pairs[i] =
          ard_pair ((int32_t)(gradient + copysignf (0.5F, gradient)), MAX (hessian, 1));
    }
  return sum;
}

static void
round_block (void *data, size_t begin, size_t end, unsigned slot)
{
  Rounding *rounding = data;

  if (!ard_job_cancelled (rounding->job))
    rounding->sum += round_rows (rounding, begin, end);
}

ArdSlopePair
ard_slopes_round (const ArdSlopes *slopes, size_t n_rows, float gradient_scale, float hessian_scale,
                  ArdSlopePair *pairs, ArdJob *job)
{
  /* Any finite numbers will do for hessians that are multiplied by 0. */
  const float *hessians = hessian_scale != 0 ? slopes->hessians : slopes->gradients;
  Rounding rounding = { slopes->gradients, hessians, gradient_scale, hessian_scale, pairs, job, 0 };

  ard_parallel_blocks (n_rows, ROUNDING_ROWS, round_block, &rounding);
  return rounding.sum;
}
