#include "app/panels/stops.h"

#include <math.h>

constexpr int LINEAR_STOPS = 120;
constexpr double FINE_DECADES = 3.5;

/* The double nearest to that decimal, which a product with 10⁻ⁿ would miss. */
static double
decimal (double digits, int exponent)
{
  return exponent < 0 ? digits / pow (10, -exponent) : digits * pow (10, exponent);
}

static void
add_linear (GArray *numbers, double low, double high, bool whole)
{
  static const double steps[] = { 1, 2, 5, 10 };
  double least = MAX ((high - low) / LINEAR_STOPS, whole ? 1 : 1e-12);
  int exponent = (int)floor (log10 (least));
  size_t s = 0;

  while (s + 1 < G_N_ELEMENTS (steps) && decimal (steps[s], exponent) < least)
    s++;

  int64_t first = (int64_t)(low / decimal (steps[s], exponent));
  for (int64_t i = first; i <= first + LINEAR_STOPS + 1; i++)
    g_array_append_val (numbers, (double){ decimal ((double)i * steps[s], exponent) });
}

static void
add_logarithmic (GArray *numbers, double low, double high)
{
  static const double fine[] = { 10, 11, 12, 14, 15, 16, 18, 20, 22, 25,
                                 30, 35, 40, 45, 50, 60, 70, 80, 90, 0 };
  static const double coarse[] = { 10, 15, 20, 30, 40, 50, 70, 0 };

  for (int exponent = (int)floor (log10 (low)); exponent <= (int)log10 (high) + 1; exponent++)
    for (const double *digits = log10 (high / low) <= FINE_DECADES ? fine : coarse; *digits != 0;
         digits++)
      g_array_append_val (numbers, (double){ decimal (*digits, exponent - 1) });
}

static int
compare_numbers (const void *a, const void *b)
{
  double first = *(const double *)a, second = *(const double *)b;

  return (first > second) - (first < second);
}

static void
add_numbers (GArray *stops, const ArdParam *param, ArdTask task, size_t n_features)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  double low = param->slider_min, high = param->slider_max;
  double initial = ard_param_default (param, task);

  if ((param->flags & ARD_PARAM_FEATURES) && n_features > 0)
    high = MAX (low, MIN ((double)n_features, param->max));
  if (param->flags & ARD_PARAM_LOG)
    {
      add_logarithmic (numbers, low, high);
      if (ard_param_accepts (param, 0))
        g_array_append_val (stops, (double){});
    }
  else
    add_linear (numbers, low, high, param->type == ARD_PARAM_INTEGER);
  g_array_append_vals (numbers, (double[]){ low, high, initial }, 3);
  g_array_sort (numbers, compare_numbers);

  const double *number = (const double *)numbers->data;
  for (unsigned i = 0; i < numbers->len; i++)
    if (number[i] >= low && number[i] <= high && ard_param_accepts (param, number[i])
        && (i == 0 || number[i] != number[i - 1]))
      g_array_append_val (stops, number[i]);
}

static bool
ends_slider (const ArdParam *param, int word)
{
  return ((param->flags & ARD_PARAM_UNLIMITED) && word == 0)
         || ((param->flags & ARD_PARAM_FEATURES)
             && g_strcmp0 (param->words[word].name, "all") == 0);
}

static void
add_words (GArray *stops, const ArdParam *param, ArdTask task, bool last)
{
  for (int i = 0; param->words[i].label != NULL; i++)
    if (ends_slider (param, i) == last
        && (param->words[i].only == 0 || param->words[i].only == task))
      g_array_append_val (stops, (double){ ARD_WORD (i) });
}

ArdStops *
ard_stops_new (const ArdParam *param, ArdTask task, size_t n_features)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  ArdStops *stops = ard_new (ArdStops);

  add_words (values, param, task, false);
  if (param->type != ARD_PARAM_CHOICE)
    add_numbers (values, param, task, n_features);
  add_words (values, param, task, true);
  stops->count = values->len;
  stops->values = ard_memdup (stops, values->data, values->len, sizeof (double));
  return stops;
}

size_t
ard_stops_find (const ArdStops *stops, double value)
{
  size_t nearest = 0;
  double least = INFINITY;

  for (size_t i = 0; i < stops->count; i++)
    {
      double distance = fabs (stops->values[i] - value);

      if ((stops->values[i] < 0) == (value < 0) && distance < least)
        {
          nearest = i;
          least = distance;
        }
    }
  return nearest;
}
