#include "learners/neighbours/points.h"

#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"

#include <math.h>

#define SAMPLE 256
#define BLOCK 64
/* Beyond any two sketches. */
#define NO_LIMIT 1.1e9

/* A radius around the centre that holds nearly every row, judged on a few. */
static double
usual_radius (const ArdFrame *frame, const ArdMatrix *x)
{
  double squares[SAMPLE] = { 0 };
  size_t count = MIN (x->n_rows, SAMPLE), step = x->n_rows / count;

  for (size_t j = 0; j < x->n_columns; j++)
    for (size_t s = 0; s < count; s++)
      {
        double offset = ard_matrix_column (x, j)[s * step] * frame->unit - frame->centre[j];
        squares[s] += MIN (offset * offset, 1e300 / (double)x->n_columns);
      }
  return 2 * sqrt (ard_quantile (squares, count, 0.98));
}

ArdFrame *
ard_frame_new (const ArdMatrix *x, ArdJob *job)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, NULL);
  if (spreads == NULL)
    return NULL;

  ArdFrame *frame = ard_new (ArdFrame);
  double widest = 0;
  for (size_t j = 0; j < x->n_columns; j++)
    widest = MAX (widest, spreads[j].deviation);
  frame->n_features = x->n_columns;
  frame->exact_width = (x->n_columns + ARD_DOUBLES - 1) / ARD_DOUBLES * ARD_DOUBLES;
  frame->sketch_width = (x->n_columns + ARD_SKETCH_LANES - 1) / ARD_SKETCH_LANES * ARD_SKETCH_LANES;
  frame->unit = ard_unit_for (widest);
  frame->centre = ard_array (frame, double, frame->exact_width);
  for (size_t j = 0; j < x->n_columns; j++)
    frame->centre[j] = ard_confine (spreads[j].mean * frame->unit, 1e150);
  frame->zoom = ARD_SKETCH_RADIUS / MAX (usual_radius (frame, x), 1e-6);
  frame->slack = sqrt ((double)x->n_columns) + 0.01;
  return frame;
}

int32_t
ard_frame_limit (const ArdFrame *frame, double squared_distance)
{
  double distance = sqrt (squared_distance) * frame->zoom + frame->slack;
  return (int32_t)MIN (distance * distance + 2, NO_LIMIT);
}

/* Returns the sketch's squared length. */
ARD_KERNEL (int32_t, draw_sketch, (const ArdFrame *frame, const double *exact, int16_t *sketch),
            (frame, exact, sketch))
{
  ArdDoubles squares = { 0 };
  int32_t squared_length = 0;

  for (size_t j = 0; j < frame->exact_width; j += ARD_DOUBLES)
    {
      ArdDoubles offset = ard_doubles_at (exact + j) - ard_doubles_at (frame->centre + j);
      squares += offset * offset;
    }

  double zoom = MIN (frame->zoom, ARD_SKETCH_RADIUS / sqrt (ard_doubles_sum (squares) + DBL_MIN));
  for (size_t j = 0; j < frame->n_features; j++)
    {
      sketch[j] = (int16_t)((int32_t)((exact[j] - frame->centre[j]) * zoom + 32768.5) - 32768);
      squared_length += sketch[j] * sketch[j];
    }
  return squared_length;
}

typedef struct
{
  const ArdFrame *frame;
  const ArdMatrix *x;
  size_t first_row;
  ArdPoints *points;
  ArdJob *job;
} Reading;

static void
read_block (void *data, size_t block, unsigned slot)
{
  const Reading *reading = data;
  const ArdFrame *frame = reading->frame;
  ArdPoints *points = reading->points;
  size_t begin = block * BLOCK, end = MIN (begin + BLOCK, points->count);

  if (ard_job_cancelled (reading->job))
    return;
  for (size_t first = 0; first < frame->exact_width; first += 4 * ARD_DOUBLES)
    for (size_t i = begin; i < end; i++)
      for (size_t j = first; j < MIN (first + 4 * ARD_DOUBLES, frame->exact_width); j++)
        points->exact[i * frame->exact_width + j] =
            j < frame->n_features ? ard_confine (
                ard_matrix_column (reading->x, j)[reading->first_row + i] * frame->unit, 1e150)
                                  : 0;
  for (size_t i = begin; i < end; i++)
    points->squared_lengths[i] = draw_sketch (frame, points->exact + i * frame->exact_width,
                                              points->sketches + i * frame->sketch_width);
}

ArdPoints *
ard_points_new (const ArdFrame *frame, const ArdMatrix *x, size_t begin, size_t count, ArdJob *job)
{
  ArdPoints *points = ard_new (ArdPoints);

  points->count = count;
  points->exact = ard_array_raw (points, double, count * frame->exact_width);
  points->sketches = ard_array (points, int16_t, count * frame->sketch_width);
  points->squared_lengths = ard_array (points, int32_t, count);
  ard_parallel_for_sized ((count + BLOCK - 1) / BLOCK, 2 * count * x->n_columns, read_block,
                          &(Reading){ frame, x, begin, points, job });
  return points;
}
