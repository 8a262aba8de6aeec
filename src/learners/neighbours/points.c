#include "learners/neighbours/points.h"

#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"

#include <math.h>
#include <string.h>

constexpr int SAMPLE = 256;
/* Wide rows differ less in length, and fewer of them are read. */
constexpr int SAMPLED_CELLS = 32000;
/* Rows are read a cache line at a time. */
constexpr int BLOCK = 8;
/* How many columns before its use a block's line is asked for. */
constexpr int AHEAD = 16;
/* Keeps squared distances finite. */
constexpr double LARGEST = 1e150;

/* A radius around the centre that holds nearly every row, judged on a few. */
static double
usual_radius (const ArdFrame *frame, const ArdMatrix *x)
{
  double squares[SAMPLE] = {};
  size_t most = CLAMP (SAMPLED_CELLS / (x->n_columns + 1), 2 * BLOCK, SAMPLE);
  size_t count = MIN (x->n_rows / 8 + 1, most), step = x->n_rows / count;

  for (size_t j = 0; j < x->n_columns; j++)
    for (size_t first = 0; first < count; first += BLOCK)
      {
        const double *values = ard_matrix_column (x, j) + first * step;

        for (size_t s = 0; s < MIN (BLOCK, count - first); s++)
          {
            double offset = values[s] * frame->unit - frame->centre[j];
            squares[first + s] += MIN (offset * offset, 1e300 / (double)x->n_columns);
          }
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
  const double *usual = ard_usual_values (x);
  double widest = 0;
  for (size_t j = 0; j < x->n_columns; j++)
    widest = MAX (widest, spreads[j].deviation);
  frame->n_features = x->n_columns;
  frame->exact_width = (x->n_columns + ARD_DOUBLES - 1) / ARD_DOUBLES * ARD_DOUBLES;
  frame->sketch_width = (x->n_columns + ARD_SKETCH_LANES - 1) / ARD_SKETCH_LANES * ARD_SKETCH_LANES;
  frame->unit = ard_unit_for (widest);
  frame->centre = ard_array (frame, double, frame->exact_width);
  for (size_t j = 0; j < x->n_columns; j++)
    frame->centre[j] =
        ard_confine ((isnan (usual[j]) ? spreads[j].mean : usual[j]) * frame->unit, LARGEST);
  frame->zoom = ARD_SKETCH_RADIUS / MAX (usual_radius (frame, x), 1e-6);
  frame->slack = sqrt ((double)x->n_columns) + 0.01;
  return frame;
}

/* Returns the sketch's squared length. */
ARD_KERNEL (int32_t, draw_sketch, (const ArdFrame *frame, const double *exact, int16_t *sketch),
            (frame, exact, sketch))
{
  double radius = sqrt (ard_squared_distance (exact, frame->centre, frame->exact_width) + DBL_MIN);
  double zoom = MIN (frame->zoom, ARD_SKETCH_RADIUS / radius);
  int32_t squared_length = 0;

  memset (sketch + frame->sketch_width - ARD_SKETCH_LANES, 0, ARD_SKETCH_LANES * sizeof *sketch);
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

/* Turns @count rows of @x from @first into points, a vector's worth of features at a time. */
ARD_KERNEL (void, transpose,
            (const ArdFrame *frame, const ArdMatrix *x, size_t first, size_t count, double *exact),
            (frame, x, first, count, exact))
{
  size_t width = frame->exact_width;

  for (size_t j = 0; j < width; j += ARD_DOUBLES)
    {
      const double *columns[ARD_DOUBLES];
      ArdDoubles units;

      for (size_t lane = 0; lane < ARD_DOUBLES; lane++)
        {
          columns[lane] = ard_matrix_column (x, MIN (j + lane, x->n_columns - 1)) + first;
          units[lane] = j + lane < x->n_columns ? frame->unit : 0;
        }
      for (size_t later = j + AHEAD; later < MIN (j + AHEAD + ARD_DOUBLES, x->n_columns); later++)
        {
          __builtin_prefetch (ard_matrix_column (x, later) + first);
          __builtin_prefetch (ard_matrix_column (x, later) + first + count - 1);
        }
      for (size_t i = 0; i < count; i++)
        {
          ArdDoubles values =
              (ArdDoubles){ columns[0][i], columns[1][i], columns[2][i], columns[3][i] } * units;
          values = -ard_doubles_max (-values, ard_doubles (-LARGEST));
          ard_doubles_at (exact + i * width + j) = ard_doubles_max (values, ard_doubles (-LARGEST));
        }
    }
}

static void
read_block (void *data, size_t block, unsigned slot)
{
  const Reading *reading = data;
  const ArdFrame *frame = reading->frame;
  ArdPoints *points = reading->points;
  size_t begin = block * BLOCK, end = MIN (begin + BLOCK, points->count);

  if (ard_job_cancelled (reading->job))
    return;
  transpose (frame, reading->x, reading->first_row + begin, end - begin,
             points->exact + begin * frame->exact_width);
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
  points->sketches = ard_array_raw (points, int16_t, count * frame->sketch_width);
  points->squared_lengths = ard_array (points, int32_t, count);
  ard_parallel_for_sized ((count + BLOCK - 1) / BLOCK, 2 * count * x->n_columns, read_block,
                          &(Reading){ frame, x, begin, points, job });
  return points;
}
