#include "plot/scale.h"

#include "plot/typeset.h"

#include <float.h>

/* Ranges narrower than this, beside their values or outright, count as a single value. */
constexpr double NARROWEST_SHARE = 1e-13;
constexpr double NARROWEST = 1e-300;

void
ard_range_add (ArdRange *range, double value)
{
  ard_range_add_all (range, &value, 1);
}

void
ard_range_add_all (ArdRange *range, const double *values, size_t count)
{
  double min = range->min, max = range->max;

  for (size_t i = 0; i < count; i++)
    if (isfinite (values[i]))
      {
        min = MIN (min, values[i]);
        max = MAX (max, values[i]);
      }
  *range = (ArdRange){ min, max };
}

static double
magnitude (ArdRange range)
{
  return fmax (fabs (range.min), fabs (range.max));
}

static double
half_length (ArdRange range)
{
  return range.max / 2 - range.min / 2;
}

static ArdRange
widen (ArdRange range, double margin)
{
  return (ArdRange){ fmax (range.min - margin, -DBL_MAX), fmin (range.max + margin, DBL_MAX) };
}

ArdRange
ard_range_round (ArdRange range)
{
  double tenth = half_length (range) / 5, step = pow (10, floor (log10 (tenth)));

  step *= tenth >= 5 * step ? 5 : tenth >= 2 * step ? 2 : 1;

  ArdRange rounded = { floor (range.min / step) * step, ceil (range.max / step) * step };
  return isfinite (rounded.min) && isfinite (rounded.max) ? rounded : range;
}

static ArdRange
usable_range (ArdRange range, double padding)
{
  if (!(range.min <= range.max && isfinite (magnitude (range))))
    range = ARD_RANGE_UNIT;
  if (half_length (range) <= fmax (magnitude (range) * NARROWEST_SHARE, NARROWEST))
    return widen (range, magnitude (range) > 1e3 * NARROWEST ? magnitude (range) / 10 : 1);
  return widen (range, half_length (range) * (2 * padding));
}

static ArdRange
usable_log_range (ArdRange range, double padding)
{
  double max = range.max > 0 && isfinite (range.max) ? range.max : 10;
  double min = range.min > 0 && range.min <= max ? range.min : max / 1000;
  ArdRange powers = { fmax (log10 (min), -300), fmax (log10 (max), -300) };

  powers = widen (powers, half_length (powers) < 1e-9 ? 0.5 : half_length (powers) * 2 * padding);
  return (ArdRange){ fmax (pow (10, powers.min), DBL_MIN), fmin (pow (10, powers.max), DBL_MAX) };
}

ArdScale
ard_scale_new (ArdRange range, bool log, double padding, double start, double end)
{
  return (ArdScale){ log ? usable_log_range (range, padding) : usable_range (range, padding), start,
                     end, log };
}

double
ard_scale_value (const ArdScale *scale, double position)
{
  double share =
      scale->end == scale->start ? 0 : (position - scale->start) / (scale->end - scale->start);
  double min = scale->range.min, max = scale->range.max;
  double value = scale->log ? exp (log (min) + share * (log (max) - log (min)))
                            : 2 * (min / 2 + share * half_length (scale->range));

  return CLAMP (value, -DBL_MAX, DBL_MAX);
}

static void
add_tick (ArdTicks *ticks, double value, ArdNumber label)
{
  ticks->values[ticks->count] = value;
  ticks->labels[ticks->count++] = label;
}

/* Steps run through 1, 2, 5, 10… from one that is too small. */
static void
linear_ticks (ArdRange range, size_t most, bool whole, ArdTicks *ticks)
{
  static const int factors[] = { 1, 2, 5 };
  int power = (int)floor (log10 (half_length (range) / most));

  for (power = whole ? MAX (power, 0) : power; power <= DBL_MAX_10_EXP; power++)
    for (size_t f = 0; f < G_N_ELEMENTS (factors); f++)
      {
        double step = fmin (factors[f] * pow (10, power), DBL_MAX);
        double first = ceil (range.min / step - 1e-9),
               count = floor (range.max / step + 1e-9) - first + 1;
        if (count > most)
          continue;

        bool plain = magnitude (range) < 1e7 && power >= -5;
        int digits = MAX (1, (int)floor (log10 (magnitude (range))) - power + 1);
        for (int i = 0; i < (int)count; i++)
          {
            double value = (first + i) * step;
            add_tick (ticks, value,
                      plain ? ard_typeset_fixed (value, MAX (0, -power))
                            : ard_typeset_short (value, digits));
          }
        return;
      }
}

/* The first @n_factors of 1, 3 or of 1, 2, 5 times every @stride-th power of ten, if few enough. */
static bool
try_log_ticks (ArdRange range, size_t most, int n_factors, int stride, ArdTicks *ticks)
{
  static const int factors[][3] = { { 1 }, { 1, 3 }, { 1, 2, 5 } };

  ticks->count = 0;
  for (int power = (int)floor (log10 (range.min)); power <= log10 (range.max) + 1e-9; power++)
    for (int f = 0; f < n_factors && power % stride == 0; f++)
      {
        double value = factors[n_factors - 1][f] * pow (10, power);
        if (value < range.min * (1 - 1e-9) || value * (1 - 1e-9) > range.max)
          continue;
        if (ticks->count == most)
          return false;
        add_tick (ticks, value, ard_typeset_short (value, 1));
      }
  return true;
}

void
ard_scale_ticks (const ArdScale *scale, size_t most, bool whole, ArdTicks *ticks)
{
  ArdRange range = scale->range;

  most = CLAMP (most, 1, ARD_MAX_TICKS);
  ticks->count = 0;
  if (!scale->log || range.max / 5 < range.min)
    {
      linear_ticks (range, most, whole, ticks);
      return;
    }

  if (whole && range.max >= 1)
    range.min = fmax (range.min, 1);
  if (try_log_ticks (range, most, 3, 1, ticks) || try_log_ticks (range, most, 2, 1, ticks))
    return;
  for (int stride = 1; !try_log_ticks (range, most, 1, stride, ticks); stride += 1 + stride / 4)
    continue;
}
