/* Rows are drawn one after another, each with the same draws whatever the noise. So a larger size
 * only adds rows, and more noise only moves each point further along its own way. */
#include "table/generator.h"

#include "base/random.h"

#include <glib/gi18n.h>

constexpr int MAX_GENERATED_COLUMNS = 11;
constexpr int NEEDLE_FEATURES = 10;
constexpr int NEEDLE = 6;

const ArdParam ard_generator_params[] = {
  [ARD_GENERATOR_ROWS] = {
    .name = "rows", .label = N_ ("Rows"), .help = N_ ("How many points are drawn."),
    .type = ARD_PARAM_INTEGER, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG,
    .min = 10, .max = 1000000, .slider_min = 20, .slider_max = 5000, .initial = 300,
  },
  [ARD_GENERATOR_NOISE] = {
    .name = "noise", .label = N_ ("Noise"), .help = N_ ("How far the points stray from the pattern."),
    .type = ARD_PARAM_REAL, .flags = ARD_PARAM_MAIN,
    .min = 0, .max = 10, .slider_min = 0, .slider_max = 1, .initial = 0.2,
  },
  { NULL },
};

typedef struct
{
  const char *name;
  size_t n_levels; /* 0 for numbers. Row i has level i modulo their number */
} Heading;

/* Gives the numeric cells of a row. */
typedef void (*DrawFunc) (GRand *random, size_t row, double noise, double *cells);

static ArdColumn *
new_groups (const Heading *heading, size_t n_rows)
{
  static const char *const levels[] = { "A", "B", "C" };
  g_autofree int32_t *codes = g_new (int32_t, n_rows);

  for (size_t row = 0; row < n_rows; row++)
    codes[row] = (int32_t)(row % heading->n_levels);
  return ard_column_new_categorical (heading->name, codes, n_rows, levels,
                                     MIN (heading->n_levels, n_rows));
}

/* Rounding to six decimals keeps the rows readable, and hides the last digits of libm, which differ
 * between computers. */
static ArdTable *
generate (const Heading *headings, size_t n_columns, DrawFunc draw, size_t n_rows, double noise,
          uint32_t seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree double *values = g_new (double, n_rows * n_columns);
  ArdTable *table = ard_table_new (n_rows, n_columns);

  for (size_t row = 0; row < n_rows; row++)
    {
      double cells[MAX_GENERATED_COLUMNS] = {};

      draw (random, row, noise, cells);
      for (size_t i = 0; i < n_columns; i++)
        values[i * n_rows + row] = round (cells[i] * 1e6) / 1e6 + 0.0;
    }
  for (size_t i = 0; i < n_columns; i++)
    table->columns[i] = ard_adopt (
        table, headings[i].n_levels > 0
                   ? new_groups (&headings[i], n_rows)
                   : ard_column_new_numeric (headings[i].name, values + i * n_rows, n_rows));
  return table;
}

static ArdTable *
generate_plane (DrawFunc draw, size_t n_classes, size_t n_rows, double noise, uint32_t seed)
{
  const Heading headings[] = { { "x1" }, { "x2" }, { "class", n_classes } };
  return generate (headings, G_N_ELEMENTS (headings), draw, n_rows, noise, seed);
}

static void
scatter (GRand *random, double x, double y, double deviation, double *cells)
{
  cells[0] = x + deviation * ard_random_normal (random);
  cells[1] = y + deviation * ard_random_normal (random);
}

static void
draw_moons (GRand *random, size_t row, double noise, double *cells)
{
  double angle = G_PI * ard_random_uniform (random);

  if (row % 2 == 0)
    scatter (random, cos (angle), sin (angle), noise, cells);
  else
    scatter (random, 1 - cos (angle), 0.5 - sin (angle), noise, cells);
}

static void
draw_circles (GRand *random, size_t row, double noise, double *cells)
{
  double angle = 2 * G_PI * ard_random_uniform (random);
  double radius = row % 2 == 0 ? 1.5 : 0.7;

  scatter (random, radius * cos (angle), radius * sin (angle), noise, cells);
}

static void
draw_blobs (GRand *random, size_t row, double noise, double *cells)
{
  static const double centres[3][2] = { { -1, -0.5 }, { 1, -0.7 }, { 0.1, 1.1 } };

  scatter (random, centres[row % 3][0], centres[row % 3][1], 0.1 + 2 * noise, cells);
}

/* The upper line lies to the left of the lower one, so that one line through both hardly rises. */
static void
draw_lines (GRand *random, size_t row, double noise, double *cells)
{
  bool upper = row % 2 == 0;

  cells[0] = (upper ? 0 : 2) + 4 * ard_random_uniform (random);
  cells[2] = cells[0] + (upper ? 4 : 0) + noise * ard_random_normal (random);
}

/* Every column has mean 0 and variance 1, so that the needle does not show by its scale. */
static void
draw_needle (GRand *random, size_t row, double noise, double *cells)
{
  double deviation = 3 * noise;

  for (size_t i = 0; i < NEEDLE_FEATURES; i++)
    cells[i] = ard_random_normal (random);
  cells[NEEDLE] =
      ((row % 2 == 0 ? -1 : 1) + deviation * cells[NEEDLE]) / sqrt (1 + deviation * deviation);
}

static ArdTable *
generate_moons (size_t n_rows, double noise, uint32_t seed)
{
  return generate_plane (draw_moons, 2, n_rows, noise, seed);
}

static ArdTable *
generate_circles (size_t n_rows, double noise, uint32_t seed)
{
  return generate_plane (draw_circles, 2, n_rows, noise, seed);
}

static ArdTable *
generate_blobs (size_t n_rows, double noise, uint32_t seed)
{
  return generate_plane (draw_blobs, 3, n_rows, noise, seed);
}

static ArdTable *
generate_lines (size_t n_rows, double noise, uint32_t seed)
{
  static const Heading headings[] = { { "x" }, { "group", 2 }, { "y" } };
  return generate (headings, G_N_ELEMENTS (headings), draw_lines, n_rows, noise, seed);
}

static ArdTable *
generate_needle (size_t n_rows, double noise, uint32_t seed)
{
  static const Heading headings[NEEDLE_FEATURES + 1] = {
    { "x1" }, { "x2" }, { "x3" }, { "x4" },  { "x5" },       { "x6" },
    { "x7" }, { "x8" }, { "x9" }, { "x10" }, { "class", 2 },
  };
  return generate (headings, G_N_ELEMENTS (headings), draw_needle, n_rows, noise, seed);
}

static const ArdGenerator moons = {
  "moons",
  N_ ("Two moons"),
  N_ ("Two interlocking half circles, which no straight line separates."),
  ARD_CLASSIFICATION,
  generate_moons,
};
static const ArdGenerator circles = {
  "circles",          N_ ("Circles"),   N_ ("One class surrounds the other."),
  ARD_CLASSIFICATION, generate_circles,
};
static const ArdGenerator blobs = {
  "blobs",
  N_ ("Blobs"),
  N_ ("Three round clouds, which straight lines separate well."),
  ARD_CLASSIFICATION,
  generate_blobs,
};
static const ArdGenerator lines = {
  "lines",
  N_ ("Two parallel lines"),
  N_ ("Each group follows its own line, and one line through both fits neither."),
  ARD_REGRESSION,
  generate_lines,
};
static const ArdGenerator needle = {
  "needle",
  N_ ("Needle in a haystack"),
  N_ ("One column tells the classes apart, and the nine others are noise."),
  ARD_CLASSIFICATION,
  generate_needle,
};

const ArdGenerator *const ard_generators[] = { &moons, &circles, &blobs, &lines, &needle, NULL };

const ArdGenerator *
ard_generator_find (const char *name)
{
  for (size_t i = 0; ard_generators[i] != NULL; i++)
    if (g_strcmp0 (ard_generators[i]->name, name) == 0)
      return ard_generators[i];
  return NULL;
}
