#include "plot/figures/explore/cloud.h"

#include "base/random.h"
#include "experiment/analyses/ranking.h"
#include "experiment/analyses/subset.h"
#include "experiment/edit.h"

constexpr int MAX_CATEGORIES = 30;
constexpr double JITTER = 0.6;

bool
ard_column_is_axis (const ArdDataset *dataset, size_t j)
{
  const ArdColumn *column = dataset->table->columns[j];

  return column->n_missing < column->n_rows
         && (column->type == ARD_NUMERIC || column->n_levels <= MAX_CATEGORIES);
}

static size_t
first_axis (const ArdDataset *dataset, size_t other)
{
  for (size_t j = 0; j < dataset->n_features; j++)
    if (dataset->features[j] != other && ard_column_is_axis (dataset, dataset->features[j]))
      return dataset->features[j];
  return SIZE_MAX;
}

void
ard_usual_axes (const ArdDataset *dataset, const ArdRows *rows, size_t *x, size_t *y)
{
  const ArdRanking *ranking = ard_ranking_get (dataset, rows);

  *x = ranking->count > 0 ? ranking->columns[0] : first_axis (dataset, SIZE_MAX);
  *y = ranking->count > 1 ? ranking->partner : first_axis (dataset, *x);
  if (dataset->task == ARD_CLASSIFICATION && ranking->count > 1 && *y < *x)
    {
      *y = *x;
      *x = ranking->partner;
    }
}

ArdAxis
ard_axis_for_column (const ArdColumn *column)
{
  if (column->type == ARD_CATEGORICAL)
    return (ArdAxis){ column->name, .n_categories = column->n_levels,
                      .categories = column->levels };
  return (ArdAxis){ column->name, { column->min, column->max }, .whole = column->whole };
}

const ArdRows *
ard_cloud_rows (ArdCanvas *canvas, const ArdRows *rows, size_t max)
{
  g_autoptr (ArdRows) sample = ard_rows_sample (rows, max);
  g_autoptr (GRand) random = g_rand_new_with_seed (0);
  ArdRows *mixed = ard_adopt (canvas->picture, ard_rows_new (sample->count));

  for (size_t i = 0; i < sample->count; i++)
    ard_rows_append (mixed, sample->items[i]);
  ard_random_shuffle (random, mixed->items, mixed->count);
  return mixed;
}

void
ard_cloud_note_sample (ArdCanvas *canvas, size_t shown, size_t total)
{
  if (shown < total)
    ard_canvas_footnote (
        canvas, ard_canvas_printf (canvas, _ ("Showing a sample of %s rows out of %s."),
                                   ard_number_count (shown).text, ard_number_count (total).text));
}

static const double *
coordinates (ArdCanvas *canvas, const ArdColumn *column, const ArdRows *rows, uint32_t seed)
{
  if (column->type == ARD_NUMERIC)
    return ard_rows_pick_values (rows, column->values, canvas->picture);

  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  double *values = ard_array_raw (canvas->picture, double, rows->count);
  for (size_t i = 0; i < rows->count; i++)
    values[i] =
        ard_column_number (column, rows->items[i]) + JITTER * (ard_random_uniform (random) - 0.5);
  return values;
}

static void
describe_cell (GString *text, const char *name, const char *value)
{
  g_string_append_c (text, '\n');
  /* Translators: a name, such as a column's, and its value. */
  g_string_append_printf (text, _ ("%s: %s"), name, value);
}

static void
describe_point (const void *data, size_t item, GString *text)
{
  const ArdCloud *cloud = data;
  const ArdGrouping *grouping = &cloud->grouping;
  uint32_t row = cloud->rows->items[item];
  ArdNumber buffer;

  g_string_append_printf (text, _ ("Row %s"), ard_number_count (row + 1).text);
  describe_cell (text, cloud->x->name, ard_column_cell (cloud->x, row, &buffer));
  describe_cell (text, cloud->y->name, ard_column_cell (cloud->y, row, &buffer));
  if (grouping->codes == NULL || grouping->codes[row] < 0)
    return;
  if (grouping->title != NULL)
    describe_cell (text, grouping->title, grouping->names[grouping->codes[row]]);
  else
    g_string_append_printf (text, "\n%s", grouping->names[grouping->codes[row]]);
}

ArdPointStyle
ard_cloud_style (const ArdCanvas *canvas, const ArdCloud *cloud, size_t group)
{
  static const double greys[] = { 0.56, 0.88, 0.38 };
  size_t look = ard_look (cloud->grouping.looks, group);

  if (!cloud->grey)
    return (ArdPointStyle){ ard_theme_class_colour (canvas->theme, look), look };
  return (ArdPointStyle){ ard_colour_mix (canvas->background, canvas->foreground,
                                          greys[look % G_N_ELEMENTS (greys)]),
                          look };
}

void
ard_cloud_draw (ArdCanvas *canvas, const ArdPlot *plot, const ArdCloud *cloud)
{
  const ArdGrouping *grouping = &cloud->grouping;
  ArdPointStyle *styles = ard_array (canvas->picture, ArdPointStyle, grouping->count);
  ArdPoints points = {
    .count = cloud->rows->count,
    .x = coordinates (canvas, cloud->x, cloud->rows, 1),
    .y = coordinates (canvas, cloud->y, cloud->rows, 2),
    .rows = cloud->rows->items,
    .n_styles = grouping->count,
    .styles = styles,
    .ringed = cloud->ringed,
    .describe = cloud->silent ? NULL : describe_point,
    .data = ard_canvas_keep (canvas, cloud),
  };

  for (size_t group = 0; group < grouping->count; group++)
    styles[group] = ard_cloud_style (canvas, cloud, group);
  if (grouping->codes != NULL)
    points.series = ard_rows_pick_labels (cloud->rows, grouping->codes, canvas->picture);
  ard_draw_points (canvas, plot, &points);
}

void
ard_experiment_show_columns (ArdExperiment *copy, const ArdColumn *x, const ArdColumn *y)
{
  copy->view.figure = x == y ? "histograms" : "scatter";
  if (x == y)
    {
      ard_experiment_set_option (copy, "histograms", "column", x->name);
      ard_experiment_set_option (copy, "histograms", "data", NULL);
      return;
    }
  ard_experiment_set_option (copy, "scatter", "x", x->name);
  ard_experiment_set_option (copy, "scatter", "y", y->name);
}
