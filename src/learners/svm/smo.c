/* Each step raises the coefficient whose slope is highest, and lowers another by as much. At the
 * optimum, no coefficient that can rise has a higher slope than one that can fall.
 *
 * Late steps concern few points. Shrinking solves for those as a smaller problem of the same kind,
 * then brings the others' slopes up to date and looks again. */
#include "learners/svm/smo.h"

#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"

#include <math.h>

constexpr double TOLERANCE = 1e-3;
constexpr float FLATTEST = 1e-12F;
constexpr int FEWEST_TO_SHRINK = 48;
/* A step's fixed cost, counted in points visited. */
constexpr int STEP_COST = 128;

typedef float HalfFloats ARD_VECTOR (16);

/* Arrays are padded to whole vectors with points that can neither rise nor fall. */
typedef struct
{
  ArdKernelCache *cache;
  size_t count;
  double *coefficients, *lowest, *highest;
  double *slopes;
  float *near_slopes; /* less the origin, so that single precision is enough */
  double origin;
  float *rise_bar, *fall_bar; /* 0 where the coefficient can move that way, else infinite */
  double *effort;             /* the points that may still be visited */
  ArdJob *job;
} Problem;
ARD_DEFINE_AUTOPTR (Problem)

/* The largest value so far in each lane, and where it was. */
typedef struct
{
  ArdFloats value;
  ArdInts place, next;
} Leader;

ARD_INLINE Leader
leader_new (float least)
{
  return (Leader){ ard_floats (least), { 0 }, { 0, 1, 2, 3, 4, 5, 6, 7 } };
}

ARD_INLINE void
leader_offer (Leader *leader, ArdFloats values)
{
  ArdInts better = values > leader->value;

  leader->place = (better & leader->next) | (~better & leader->place);
  leader->value = ard_floats_max (values, leader->value);
  leader->next += ARD_FLOATS;
}

ARD_INLINE size_t
leader_place (const Leader *leader)
{
  float value = leader->value[0];
  int32_t place = leader->place[0];

  ARD_UNROLL
  for (size_t lane = 1; lane < ARD_FLOATS; lane++)
    {
      place ^= (place ^ leader->place[lane]) & -(leader->value[lane] > value);
      value = MAX (leader->value[lane], value);
    }
  return place;
}

/* Lowers the slopes by @step times (@risen − @fallen), and finds the highest that can rise. */
ARD_KERNEL (size_t, update_slopes,
            (const Problem *problem, double step, const float *risen, const float *fallen),
            (problem, step, risen, fallen))
{
  const Problem p = *problem;
  Leader leader = leader_new (-INFINITY);

  for (size_t i = 0; i < p.count; i += ARD_FLOATS)
    {
      HalfFloats halves[2];

      ARD_UNROLL
      for (size_t h = 0; h < 2; h++)
        {
          size_t at = i + h * ARD_DOUBLES;
          double *slopes = p.slopes + at;

          ard_doubles_at (slopes) -=
              step * (ard_doubles_widen (risen + at) - ard_doubles_widen (fallen + at));
          halves[h] = __builtin_convertvector (ard_doubles_at (slopes) - p.origin, HalfFloats);
        }

      ArdFloats near = __builtin_shufflevector (halves[0], halves[1], 0, 1, 2, 3, 4, 5, 6, 7);
      ard_floats_at (p.near_slopes + i) = near;
      leader_offer (&leader, near - ard_floats_at (p.rise_bar + i));
    }
  return leader_place (&leader);
}

/* The point that gains most by falling as point @up rises, whose row is @likeness. Also finds the
 * widest @gap in slope from @up to any point that can fall. */
ARD_KERNEL (size_t, choose_partner,
            (const Problem *problem, size_t up, const float *likeness, double *gap),
            (problem, up, likeness, gap))
{
  const float *diagonal = problem->cache->diagonal;
  float top = problem->near_slopes[up] - problem->rise_bar[up];
  Leader leader = leader_new (0);
  ArdFloats widest = {};

  for (size_t i = 0; i < problem->count; i += ARD_FLOATS)
    {
      ArdFloats gaps =
          top - ard_floats_at (problem->near_slopes + i) - ard_floats_at (problem->fall_bar + i);
      ArdFloats bends =
          diagonal[up] + ard_floats_at (diagonal + i) - 2 * ard_floats_at (likeness + i);

      widest = ard_floats_max (gaps, widest);
      gaps = ard_floats_max (gaps, ard_floats (0));
      leader_offer (&leader, gaps * gaps / ard_floats_max (bends, ard_floats (FLATTEST)));
    }

  float most = 0;
  ARD_UNROLL
  for (size_t lane = 0; lane < ARD_FLOATS; lane++)
    most = MAX (widest[lane], most);
  *gap = most;
  return leader_place (&leader);
}

static void
set_coefficient (Problem *problem, size_t i, double value)
{
  problem->coefficients[i] = value;
  problem->rise_bar[i] = value < problem->highest[i] ? 0 : INFINITY;
  problem->fall_bar[i] = value > problem->lowest[i] ? 0 : INFINITY;
}

static bool
is_free (const Problem *problem, size_t i)
{
  return problem->rise_bar[i] + problem->fall_bar[i] == 0;
}

/* Borrows @cache. The caller sets the bounds, the slopes and then the coefficients. */
static Problem *
problem_new (ArdKernelCache *cache, double *effort, ArdJob *job)
{
  Problem *problem = ard_new (Problem);
  size_t size = cache->count + ARD_FLOATS;

  *problem = (Problem){ cache, cache->count, .effort = effort, .job = job };
  problem->coefficients = ard_array (problem, double, size);
  problem->lowest = ard_array (problem, double, size);
  problem->highest = ard_array (problem, double, size);
  problem->slopes = ard_array (problem, double, size);
  problem->near_slopes = ard_array (problem, float, size);
  problem->rise_bar = ard_array (problem, float, size);
  problem->fall_bar = ard_array (problem, float, size);
  for (size_t i = cache->count; i < size; i++)
    set_coefficient (problem, i, 0);
  return problem;
}

static size_t
find_highest (const Problem *problem)
{
  return update_slopes (problem, 0, problem->cache->diagonal, problem->cache->diagonal);
}

/* Moves the pair to their best values within their bounds, and returns the next to rise. */
static size_t
take_step (Problem *problem, size_t up, size_t down, const float *up_row)
{
  const float *diagonal = problem->cache->diagonal;
  double bend = (double)diagonal[up] + diagonal[down] - 2.0 * up_row[down];
  double room_up = problem->highest[up] - problem->coefficients[up];
  double room_down = problem->coefficients[down] - problem->lowest[down];
  double step = (problem->slopes[up] - problem->slopes[down]) / MAX (bend, FLATTEST);

  step = CLAMP (step, 0, MIN (room_up, room_down));
  set_coefficient (problem, up,
                   step < room_up ? problem->coefficients[up] + step : problem->highest[up]);
  set_coefficient (problem, down,
                   step < room_down ? problem->coefficients[down] - step : problem->lowest[down]);
  problem->origin = problem->slopes[up];
  *problem->effort -= (double)(problem->count + STEP_COST);
  return update_slopes (problem, step, up_row, ard_kernel_cache_row (problem->cache, down));
}

static void solve (Problem *problem, double tolerance);

static void
solve_part (Problem *whole, const uint32_t *places, size_t count, double tolerance)
{
  g_autoptr (ArdKernelCache) cache = ard_kernel_cache_new_part (whole->cache, places, count);
  g_autoptr (Problem) part = problem_new (cache, whole->effort, whole->job);
  const float *nothing = ard_array (part, float, whole->count + ARD_FLOATS);

  part->origin = whole->origin;
  for (size_t i = 0; i < count; i++)
    {
      part->lowest[i] = whole->lowest[places[i]];
      part->highest[i] = whole->highest[places[i]];
      part->slopes[i] = whole->slopes[places[i]];
      set_coefficient (part, i, whole->coefficients[places[i]]);
    }
  solve (part, tolerance);
  for (size_t i = 0; i < count && !ard_job_cancelled (whole->job); i++)
    if (part->coefficients[i] != whole->coefficients[places[i]])
      {
        update_slopes (whole, part->coefficients[i] - whole->coefficients[places[i]],
                       ard_kernel_cache_row (whole->cache, places[i]), nothing);
        set_coefficient (whole, places[i], part->coefficients[i]);
        *whole->effort -= (double)whole->count;
      }
}

/* Leaves out the points at a bound whose slopes, outside the range from @bottom to @top, hold them
 * there; if they are many. Returns the number of steps after which it is worth another look. */
static size_t
shrink (Problem *problem, double bottom, double top, double tolerance)
{
  g_autofree uint32_t *places = g_new0 (uint32_t, problem->count);
  size_t count = 0, n_free = 0;

  for (size_t i = 0; i < problem->count; i++)
    {
      places[count] = i;
      count += (problem->slopes[i] - problem->rise_bar[i] >= bottom)
               | (problem->slopes[i] + problem->fall_bar[i] <= top);
      n_free += is_free (problem, i);
    }
  if (count < 2 || 2 * count > problem->count)
    return 100 + n_free / 2;
  solve_part (problem, places, count, MAX (tolerance, (top - bottom) / 10));
  return 10 + n_free / 4;
}

static void
solve (Problem *problem, double tolerance)
{
  size_t up = find_highest (problem);
  size_t until_shrinking = 100;

  while (*problem->effort > 0 && !ard_job_cancelled (problem->job))
    {
      const float *up_row = ard_kernel_cache_row (problem->cache, up);
      double gap;
      size_t down = choose_partner (problem, up, up_row, &gap);

      if (gap < tolerance)
        return;
      if (problem->count < FEWEST_TO_SHRINK || until_shrinking-- > 0)
        up = take_step (problem, up, down, up_row);
      else
        {
          until_shrinking =
              shrink (problem, problem->slopes[up] - gap, problem->slopes[up], tolerance);
          up = find_highest (problem);
        }
    }
}

/* The slope that the free points share; without any, the middle of what the others allow. */
static double
find_bias (const Problem *problem)
{
  double sum = 0, top = -INFINITY, bottom = INFINITY;
  size_t n_free = 0;

  for (size_t i = 0; i < problem->count; i++)
    {
      n_free += is_free (problem, i);
      sum += is_free (problem, i) ? problem->slopes[i] : 0;
      top = MAX (top, problem->slopes[i] - problem->rise_bar[i]);
      bottom = MIN (bottom, problem->slopes[i] + problem->fall_bar[i]);
    }
  return ard_confine (n_free > 0 ? sum / (double)n_free : (top + bottom) / 2, 1e100);
}

bool
ard_smo_solve (ArdKernelCache *cache, size_t n_positive, const double costs[2],
               double *coefficients, double *bias, ArdJob *job)
{
  double count = (double)cache->count;
  /* A few seconds, less for few points, and more where a usual fit takes that long. */
  double effort = MIN (5e6 * count, 1e10) + 20 * count * count;
  g_autoptr (Problem) problem = problem_new (cache, &effort, job);

  for (size_t i = 0; i < cache->count; i++)
    {
      problem->lowest[i] = i < n_positive ? 0 : -costs[1];
      problem->highest[i] = i < n_positive ? costs[0] : 0;
      problem->slopes[i] = i < n_positive ? 1 : -1;
      set_coefficient (problem, i, 0);
    }
  solve (problem, TOLERANCE);
  for (size_t i = 0; i < cache->count; i++)
    coefficients[i] = problem->coefficients[i];
  *bias = find_bias (problem);
  return effort > 0 && !ard_job_cancelled (job);
}
