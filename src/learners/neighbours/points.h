/* Rows as points to measure distances between, each in two forms.
 *
 * The exact form is the row in a common unit. The sketch is the row centred, pulled back into a
 * ball and rounded to 16-bit integers, which are multiplied several times as fast. Pulling back
 * never lengthens a distance, so points whose sketches are far apart are far apart. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"
#include "learners/numeric/vectors.h"

#include <math.h>

/* Of the ball: differences fit in 16 bits, and squared distances in 31. */
constexpr int ARD_SKETCH_RADIUS = 16000;
constexpr int ARD_SKETCH_LANES = 16;

typedef struct
{
  size_t n_features;
  size_t exact_width, sketch_width; /* padded with zeros to whole vectors */
  double unit;                      /* exact = row · unit */
  double zoom;                      /* sketch ≈ (exact − centre) · zoom */
  double slack;                     /* the most that rounding adds to a distance between sketches */
  double *centre; /* the mean; or a sparse feature's usual value, which makes sketches mostly 0 */
} ArdFrame;

typedef struct
{
  size_t count;
  double *exact; /* point after point, like the next */
  int16_t *sketches;
  int32_t *squared_lengths; /* of the sketches */
} ArdPoints;
ARD_DEFINE_AUTOPTR (ArdPoints)

/* A frame that suits the rows of @x. NULL where cancelled. */
ArdFrame *ard_frame_new (const ArdMatrix *x, ArdJob *job);

/* The @count rows of @x from @begin. Unfinished where cancelled. */
ArdPoints *ard_points_new (const ArdFrame *frame, const ArdMatrix *x, size_t begin, size_t count,
                           ArdJob *job);

ARD_INLINE ArdDoubles
ard_squared_gaps (const double *a, const double *b, size_t j)
{
  ArdDoubles gaps = ard_doubles_at (a + j) - ard_doubles_at (b + j);
  return gaps * gaps;
}

/* Between exact forms. Three vectors make a step, so that few additions wait for the last. */
ARD_INLINE double
ard_squared_distance (const double *a, const double *b, size_t width)
{
  ArdDoubles squares = {};
  size_t j = 0;

  for (; j + 3 * ARD_DOUBLES <= width; j += 3 * ARD_DOUBLES)
    squares += ard_squared_gaps (a, b, j) + ard_squared_gaps (a, b, j + ARD_DOUBLES)
               + ard_squared_gaps (a, b, j + 2 * ARD_DOUBLES);
  for (; j < width; j += ARD_DOUBLES)
    squares += ard_squared_gaps (a, b, j);
  return ard_doubles_sum (squares);
}

/* The squared distance from which on a sketch cannot belong to a point within the exact
 * @squared_distance. */
static inline int32_t
ard_frame_limit (const ArdFrame *frame, double squared_distance)
{
  double distance = sqrt (squared_distance) * frame->zoom + frame->slack;
  return (int32_t)MIN (distance * distance + 2, 4.25 * ARD_SKETCH_RADIUS * ARD_SKETCH_RADIUS);
}
