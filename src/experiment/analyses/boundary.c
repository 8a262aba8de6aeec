#include "experiment/analyses/boundary.h"

#include "base/error.h"
#include "experiment/analyses/subset.h"

#include <glib/gi18n.h>

/* The grid is coarse, and each step along which the class changes is then halved a few times: the
 * boundary is found to a fraction of a pixel for a few thousand predictions. */
constexpr int GRID_COLUMNS = 96;
constexpr int GRID_ROWS = 72;
constexpr int HALVINGS = 3;
constexpr int CURVE_POINTS = 600;
constexpr double MARGIN = 0.05;
constexpr int MAX_ROWS = 20000;

typedef struct
{
  ArdBoundary *boundary;
  const ArdPipeline *pipeline;
  ArdJob *job;
} Work;

/* Places on the grid, in steps from its corner. */
typedef struct
{
  size_t count;
  double *x, *y;
} Places;

/* A step between two nodes, and the part of it within which the class changes. */
typedef struct
{
  size_t node;
  bool vertical;
  float low, high;
} Crossing;

typedef struct
{
  const ArdDataset *dataset;
  size_t count;
  size_t columns[3];
} Selection;

static void *
make_narrow_dataset (const ArdContext *context, const void *data, GError **error)
{
  const Selection *selection = data;

  return ard_dataset_with_features (selection->dataset, selection->columns, selection->count);
}

/* A request may name a column that has just been switched off. */
static bool
is_every_feature (const Selection *selection)
{
  const ArdDataset *dataset = selection->dataset;

  for (size_t i = 0; i < selection->count; i++)
    if (dataset->roles[selection->columns[i]] != ARD_ROLE_FEATURE)
      return false;
  return selection->count == dataset->n_features;
}

static ArdPipeline *
refit (const ArdContext *context, const ArdOutcome *outcome, const ArdBoundary *boundary,
       GError **error)
{
  const ArdDataset *dataset = boundary->dataset;
  size_t group = boundary->groups != NULL ? outcome->pipeline->group_column : SIZE_MAX;
  Selection selection = { dataset };
  ArdModelSpec model = outcome->model;

  for (size_t j = 0; j < dataset->table->n_columns; j++)
    if (j == boundary->x || j == boundary->y
        || (j == group && dataset->roles[j] == ARD_ROLE_FEATURE))
      selection.columns[selection.count++] = j;
  model.n_steps = 0;
  for (size_t s = 0; s < outcome->model.n_steps; s++)
    if (ard_params_find_flag (outcome->model.steps[s].step->params, ARD_PARAM_FEATURES) < 0)
      model.steps[model.n_steps++] = outcome->model.steps[s];
  if (is_every_feature (&selection) && model.n_steps == outcome->model.n_steps)
    return ard_ref (outcome->pipeline);

  /* The same data set every time, so that its stages are found in the cache. */
  g_autofree char *key = g_strdup_printf ("boundary %" G_GUINT64_FORMAT " %zu %zu %zu",
                                          ard_object_id (dataset), boundary->x, boundary->y, group);
  g_autoptr (ArdDataset) narrow =
      ard_cache_get (context, key, make_narrow_dataset, &selection, error);
  if (narrow == NULL)
    return NULL;
  return ard_pipeline_fit (context, narrow, &model, outcome->study->seed, boundary->train, NULL,
                           error);
}

static const ArdColumn *
coordinates (ArdTable *table, const ArdColumn *column, const double *steps, size_t n_nodes,
             double min, double max)
{
  size_t n = table->n_rows;
  g_autofree double *values = g_new (double, n);
  g_autofree int32_t *codes = column->type == ARD_CATEGORICAL ? g_new (int32_t, n) : NULL;

  for (size_t i = 0; i < n; i++)
    {
      double share = steps[i] / (double)(n_nodes - 1);
      values[i] = min * (1 - share) + max * share;
      if (codes != NULL)
        codes[i] = (int32_t)CLAMP (round (values[i]), 0, (double)column->n_levels - 1);
    }
  return ard_adopt (table, codes != NULL
                               ? ard_column_new_categorical (column->name, codes, n, column->levels,
                                                             column->n_levels)
                               : ard_column_new_numeric (column->name, values, n));
}

static const ArdColumn *
one_group (ArdTable *table, const ArdColumn *groups, int32_t group)
{
  g_autofree int32_t *codes = g_new (int32_t, table->n_rows);

  for (size_t i = 0; i < table->n_rows; i++)
    codes[i] = group;
  return ard_adopt (table, ard_column_new_categorical (groups->name, codes, table->n_rows,
                                                       groups->levels, groups->n_levels));
}

static ArdPredictions *
predict (const Work *work, int32_t group, const Places *places, GError **error)
{
  const ArdBoundary *boundary = work->boundary;
  const ArdColumn **columns = boundary->dataset->table->columns;
  g_autoptr (ArdTable) table = ard_table_new (places->count, boundary->dataset->table->n_columns);
  g_autoptr (ArdRows) rows = ard_rows_new_range (places->count);

  table->columns[boundary->x] = coordinates (table, columns[boundary->x], places->x, boundary->n_x,
                                             boundary->x_min, boundary->x_max);
  if (boundary->y != SIZE_MAX)
    table->columns[boundary->y] = coordinates (table, columns[boundary->y], places->y,
                                               boundary->n_y, boundary->y_min, boundary->y_max);
  if (boundary->groups != NULL)
    table->columns[work->pipeline->group_column] = one_group (table, boundary->groups, group);
  return ard_pipeline_predict_table (work->pipeline, table, rows, work->job, error);
}

static size_t
find_crossings (const ArdBoundary *boundary, const int32_t *labels, Crossing *crossings)
{
  size_t n_x = boundary->n_x, n_nodes = n_x * boundary->n_y, count = 0;

  for (size_t node = 0; node < n_nodes; node++)
    {
      if ((node + 1) % n_x != 0 && labels[node] != labels[node + 1])
        crossings[count++] = (Crossing){ node, false, 0, 1 };
      if (node + n_x < n_nodes && labels[node] != labels[node + n_x])
        crossings[count++] = (Crossing){ node, true, 0, 1 };
    }
  return count;
}

static bool
halve_crossings (const Work *work, const ArdBoundaryLayer *layer, Crossing *crossings,
                 Places *places, GError **error)
{
  for (size_t i = 0; i < places->count; i++)
    {
      size_t column = crossings[i].node % work->boundary->n_x;
      size_t row = crossings[i].node / work->boundary->n_x;
      double middle = (crossings[i].low + crossings[i].high) / 2;
      places->x[i] = (double)column + (crossings[i].vertical ? 0 : middle);
      places->y[i] = (double)row + (crossings[i].vertical ? middle : 0);
    }

  g_autoptr (ArdPredictions) found = predict (work, layer->group, places, error);
  if (found == NULL)
    return false;
  for (size_t i = 0; i < places->count; i++)
    {
      Crossing *crossing = &crossings[i];
      bool unchanged = found->predicted[i] == layer->labels[crossing->node];
      *(unchanged ? &crossing->low : &crossing->high) = (crossing->low + crossing->high) / 2;
    }
  return true;
}

static bool
trace_boundaries (const Work *work, ArdBoundaryLayer *layer, Places *places, GError **error)
{
  size_t n_nodes = work->boundary->n_x * work->boundary->n_y;
  g_autofree Crossing *crossings = g_new (Crossing, 2 * n_nodes);
  float *cross = ard_array_raw (work->boundary, float, 2 * n_nodes);

  places->count = find_crossings (work->boundary, layer->labels, crossings);
  for (int pass = 0; pass < HALVINGS && places->count > 0; pass++)
    if (!halve_crossings (work, layer, crossings, places, error))
      return false;

  for (size_t i = 0; i < 2 * n_nodes; i++)
    cross[i] = 0.5F;
  for (size_t i = 0; i < places->count; i++)
    cross[crossings[i].vertical * n_nodes + crossings[i].node] =
        (crossings[i].low + crossings[i].high) / 2;
  layer->cross_x = cross;
  layer->cross_y = cross + n_nodes;
  return true;
}

static bool
fill_layer (const Work *work, ArdBoundaryLayer *layer, GError **error)
{
  ArdBoundary *boundary = work->boundary;
  size_t n_nodes = boundary->n_x * boundary->n_y;
  g_autofree double *x = g_new (double, 2 * n_nodes);
  g_autofree double *y = g_new (double, 2 * n_nodes);
  Places places = { 0, x, y };

  for (size_t row = 0; row < boundary->n_y; row++)
    for (size_t column = 0; column < boundary->n_x; column++)
      {
        x[places.count] = (double)column;
        y[places.count++] = (double)row;
      }
  g_autoptr (ArdPredictions) found = predict (work, layer->group, &places, error);
  if (found == NULL)
    return false;

  if (found->task == ARD_REGRESSION)
    {
      layer->values = ard_memdup (boundary, found->scores->data, n_nodes, sizeof (double));
      return true;
    }
  layer->labels = ard_memdup (boundary, found->predicted, n_nodes, sizeof (int32_t));
  if (!found->margins)
    {
      float *confidence = ard_array_raw (boundary, float, n_nodes);
      for (size_t node = 0; node < n_nodes; node++)
        confidence[node] = (float)ard_matrix_column (found->scores, layer->labels[node])[node];
      layer->confidence = confidence;
    }
  return trace_boundaries (work, layer, &places, error);
}

static void
widen (const ArdColumn *column, bool vertical, double *min, double *max)
{
  double margin = column->max * MARGIN - column->min * MARGIN;

  if (column->type == ARD_CATEGORICAL)
    {
      *(vertical ? max : min) = -0.5;
      *(vertical ? min : max) = (double)column->n_levels - 0.5;
      return;
    }
  if (margin == 0)
    margin = MAX (1, fabs (column->min) * MARGIN);
  *min = MAX (column->min - margin, -G_MAXDOUBLE);
  *max = MIN (column->max + margin, G_MAXDOUBLE);
}

/* The same sample every time, so that its stages are found in the cache. */
static const ArdRows *
bounded_rows (const ArdRows *rows)
{
  static const char kind;

  if (rows->count <= MAX_ROWS)
    return rows;
  const ArdRows *known = ard_memo_find (rows, &kind, 0);
  return known != NULL ? known : ard_memo_keep (rows, &kind, 0, ard_rows_sample (rows, MAX_ROWS));
}

static ArdBoundary *
boundary_new (const ArdOutcome *outcome, size_t x, size_t y)
{
  const ArdStudy *study = outcome->study;
  const ArdLearner *learner = outcome->model.learner;
  ArdBoundary *boundary = ard_new (ArdBoundary);

  ard_hold (boundary, study);
  *boundary = (ArdBoundary){
    .dataset = study->dataset,
    .x = x,
    .y = y,
    .n_x = y == SIZE_MAX ? CURVE_POINTS : GRID_COLUMNS,
    .n_y = y == SIZE_MAX ? 1 : GRID_ROWS,
    .upright = learner->importance != NULL,
    .train = bounded_rows (study->split.train),
    .test = bounded_rows (study->split.test),
    .groups = ard_hold (boundary, outcome->pipeline->groups),
  };
  widen (study->dataset->table->columns[x], false, &boundary->x_min, &boundary->x_max);
  if (y != SIZE_MAX)
    widen (study->dataset->table->columns[y], true, &boundary->y_min, &boundary->y_max);
  return boundary;
}

static bool
check_column (const ArdPipeline *pipeline, size_t column, GError **error)
{
  if (column == SIZE_MAX)
    return true;

  const ArdColumn *cells = pipeline->dataset->table->columns[column];
  if (pipeline->groups != NULL && pipeline->group_column == column)
    return ard_fail (error, ARD_ERROR_INVALID,
                     _ ("“%s” makes the groups of this model. Choose another column."),
                     cells->name);
  if (cells->n_missing == cells->n_rows)
    return ard_fail (error, ARD_ERROR_INVALID, _ ("“%s” is empty. Choose another column."),
                     cells->name);
  return true;
}

static double
score_group (const ArdMetric *metric, const ArdPipeline *pipeline,
             const ArdPredictions *predictions, int32_t group)
{
  if (pipeline->groups == NULL)
    return metric->measure (predictions);

  g_autoptr (ArdPredictions) own = ard_pipeline_group_predictions (pipeline, predictions, group);
  return own->count > 0 ? metric->measure (own) : NAN;
}

static bool
add_scores (const ArdContext *context, const ArdOutcome *outcome, const Work *work, GError **error)
{
  const ArdMetric *metric = outcome->study->metric;
  ArdBoundary *boundary = work->boundary;
  bool same = work->pipeline == outcome->pipeline;
  g_autoptr (ArdPredictions) train =
      same ? ard_ref (outcome->train)
           : ard_pipeline_predict (context, work->pipeline, boundary->train, error);

  if (train == NULL)
    return false;
  g_autoptr (ArdPredictions) test =
      same ? ard_ref (outcome->test)
           : ard_pipeline_predict (context, work->pipeline, boundary->test, error);
  if (test == NULL)
    return false;

  boundary->train = ard_hold (boundary, train->rows);
  boundary->test = ard_hold (boundary, test->rows);
  boundary->train_score = metric->measure (train);
  boundary->test_score = metric->measure (test);
  for (size_t i = 0; i < boundary->n_layers; i++)
    {
      ArdBoundaryLayer *layer = &boundary->layers[i];
      layer->train_score = score_group (metric, work->pipeline, train, layer->group);
      layer->test_score = score_group (metric, work->pipeline, test, layer->group);
    }
  return true;
}

void *
ard_analyse_boundary (const ArdContext *context, const ArdOutcome *outcome,
                      const ArdRequest *request, GError **error)
{
  size_t x = request->arguments[0], y = request->arguments[1];

  if (!check_column (outcome->pipeline, x, error) || !check_column (outcome->pipeline, y, error))
    return NULL;

  g_autoptr (ArdBoundary) boundary = boundary_new (outcome, x, y);
  g_autoptr (ArdPipeline) pipeline = refit (context, outcome, boundary, error);
  Work work = { boundary, pipeline, context->job };
  if (pipeline == NULL)
    return NULL;

  for (size_t p = 0; p < MIN (pipeline->n_parts, ARD_BOUNDARY_MAX_LAYERS); p++)
    if (pipeline->groups == NULL || pipeline->parts[p].group != ARD_ALL_GROUPS)
      {
        ArdBoundaryLayer *layer = &boundary->layers[boundary->n_layers++];
        layer->group = pipeline->parts[p].group;
        if (!fill_layer (&work, layer, error))
          return NULL;
      }
  return add_scores (context, outcome, &work, error) ? g_steal_pointer (&boundary) : NULL;
}
