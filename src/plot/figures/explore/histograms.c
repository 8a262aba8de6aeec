/* The distribution of every column, as read or as a model's learner sees it. */
#include "base/pool.h"
#include "experiment/edit.h"
#include "plot/figures/explore/bars.h"
#include "plot/figures/explore/grouping.h"
#include "plot/figures/parts.h"

constexpr int PAGE_SIZE = 15;
constexpr int GRID_BINS = 20;
constexpr int MAX_LEVELS = 300;
constexpr int MAX_HOVER_GROUPS = 12;

enum
{
  DATA_RAW,
  DATA_STEPS,
};

static const ArdChoice data_choices[] = { { "raw", N_ ("As read") },
                                          { "steps", N_ ("After a model’s steps") },
                                          { NULL } };
static const ArdChoice style_choices[] = { { "overlaid", N_ ("Overlaid") },
                                           { "stacked", N_ ("Stacked") },
                                           { "shares", N_ ("Percent of each group") },
                                           { NULL } };

/* Where the panels' values come from: the table, or the samples of a stage. */
typedef struct
{
  const ArdDataset *dataset;
  const ArdStage *stage; /* or NULL */
  const ArdRows *rows;
  ArdGrouping grouping;
  size_t n_bins;
} Source;

typedef struct
{
  size_t column;  /* of the table */
  size_t feature; /* of the stage, but for the target */
  bool before;    /* the target, without the rows that resampling added */

  const Source *source;
  const ArdHistogram *histogram;
  ArdBarStyle style;
  ArdPlot plot;
} Panel;

static bool
can_show (const ArdDataset *dataset, size_t j)
{
  const ArdColumn *column = dataset->table->columns[j];

  return column->type == ARD_NUMERIC || column->n_levels <= MAX_LEVELS || j == dataset->target;
}

/* Such a column has a bar for each of its values, whatever the number of bins. */
static bool
holds_categories (const ArdDataset *dataset, size_t column)
{
  if (column == ARD_NO_CHOICE)
    return false;
  return column == dataset->target ? dataset->task == ARD_CLASSIFICATION
                                   : dataset->table->columns[column]->type == ARD_CATEGORICAL;
}

static size_t
count_samples (const ArdStage *stage)
{
  return ard_samples_lens (stage->samples)->n_rows;
}

static bool
is_resampled (const ArdStage *stage)
{
  return stage != NULL && count_samples (stage) > stage->rows->count;
}

/* The target, then the features; or all that comes from one @column. */
static Panel *
list_panels (void *owner, const ArdDataset *dataset, const ArdStage *stage, size_t column,
             size_t *count)
{
  size_t n_features = stage != NULL ? stage->n_features : dataset->n_features;
  Panel *panels = ard_array (owner, Panel, n_features + 2);

  *count = 0;
  if (column == ARD_NO_CHOICE || column == dataset->target)
    {
      if (is_resampled (stage))
        panels[(*count)++] = (Panel){ dataset->target, .before = true };
      panels[(*count)++] = (Panel){ dataset->target };
    }
  else if (stage == NULL)
    panels[(*count)++] = (Panel){ column };

  for (size_t j = 0; j < n_features; j++)
    if (stage != NULL && (column == ARD_NO_CHOICE || column == stage->features[j].column))
      panels[(*count)++] = (Panel){ stage->features[j].column, j };
    else if (stage == NULL && column == ARD_NO_CHOICE && can_show (dataset, dataset->features[j]))
      panels[(*count)++] = (Panel){ dataset->features[j] };
  return panels;
}

static void
histograms_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const ArdPart *part = NULL;
  size_t count;

  size_t column = ard_controls_add_column (controls, scene, "column", _ ("Column"), can_show,
                                           &(ArdChoice){ "", _ ("All") }, ARD_NO_CHOICE);
  if (!holds_categories (dataset, column))
    ard_controls_add_number (controls, "bins", _ ("Bins"), 2, 100, 1,
                             column == ARD_NO_CHOICE ? GRID_BINS : 30);
  bool steps = ard_controls_add_choice (controls, "data", _ ("Data"), data_choices, DATA_RAW);
  if (steps)
    part = ard_controls_add_part (controls, ard_controls_add_model (controls, scene, NULL));

  size_t by = ard_controls_add_grouping (controls, scene, steps ? ARD_BY_SPLIT : SIZE_MAX);
  bool crowded = by == ARD_BY_CLASS && dataset->n_classes > 3;
  if (by != ARD_BY_NOTHING)
    ard_controls_add_choice (controls, "bars", _ ("Bars"), style_choices,
                             by == ARD_BY_SPLIT ? ARD_BARS_SHARES
                             : crowded          ? ARD_BARS_STACKED
                                                : ARD_BARS_OVERLAID);
  list_panels (scratch, dataset, part != NULL ? part->stage : NULL, column, &count);
  ard_controls_add_page (controls, count, PAGE_SIZE, 0);
}

/* The samples of a stage are told apart by class; or else the real ones from those made up. */
static void
read_stage (ArdCanvas *canvas, Source *source)
{
  const ArdStage *stage = source->stage;
  size_t n_rows = count_samples (stage);
  bool by_class = source->grouping.codes != NULL;
  int32_t *codes = ard_array (canvas->picture, int32_t, n_rows);

  for (size_t i = 0; i < n_rows; i++)
    codes[i] = by_class ? stage->classes[stage->samples->labels[i]] : i >= stage->rows->count;
  if (!by_class && is_resampled (stage))
    {
      const char *names[] = { _ ("Real rows"), _ ("Synthetic rows") };
      source->grouping = (ArdGrouping){ NULL, 2, ard_canvas_keep (canvas, &names) };
    }
  source->grouping.codes = codes;
  source->rows = ard_adopt (canvas->picture, ard_rows_new_range (n_rows));
}

/* Feature @j; after the last comes the target of a regression. */
static ArdColumn *
sample_column (const ArdStage *stage, size_t j, const char *name)
{
  const ArdLens *lens = ard_samples_lens (stage->samples);
  g_autofree double *buffer = g_new (double, lens->n_rows);

  return ard_column_new_numeric (name, ard_lens_read (lens, j, 0, lens->n_rows, buffer),
                                 lens->n_rows);
}

static ArdColumn *
target_column (const Source *source, bool before)
{
  const ArdDataset *dataset = source->dataset;
  const ArdColumn *target = dataset->table->columns[dataset->target];
  const ArdStage *stage = source->stage;
  size_t n_rows = stage != NULL ? count_samples (stage) : target->n_rows;

  if (dataset->task == ARD_REGRESSION)
    return stage != NULL ? sample_column (stage, stage->n_features, target->name)
                         : ard_column_new_numeric (target->name, dataset->values, n_rows);

  g_autofree int32_t *codes = g_new (int32_t, n_rows);
  for (size_t i = 0; i < n_rows; i++)
    codes[i] = stage != NULL ? stage->classes[stage->samples->labels[i]] : dataset->labels[i];
  const char *name = !is_resampled (stage) ? target->name
                     : before              ? _ ("Before SMOTE")
                                           : _ ("After SMOTE");
  return ard_column_new_categorical (name, codes, n_rows, dataset->classes, dataset->n_classes);
}

static ArdColumn *
panel_column (const Panel *panel)
{
  const ArdStage *stage = panel->source->stage;
  const ArdDataset *dataset = panel->source->dataset;

  if (panel->column == dataset->target)
    return target_column (panel->source, panel->before);
  if (stage == NULL)
    return ard_ref (dataset->table->columns[panel->column]);

  g_autofree char *name = ard_feature_name (&stage->features[panel->feature], dataset->table);
  return sample_column (stage, panel->feature, name);
}

static void
count_panel (void *data, size_t index, unsigned slot)
{
  Panel *panel = (Panel *)data + index;
  const Source *source = panel->source;
  g_autoptr (ArdColumn) column = panel_column (panel);
  g_autoptr (ArdRows) rows =
      panel->before ? ard_rows_new_range (source->stage->rows->count) : ard_ref (source->rows);

  panel->histogram = ard_histogram_new (column, rows, source->grouping.codes,
                                        source->grouping.count, source->n_bins);
}

static bool
hover_bar (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Panel *panel = region->data;
  const ArdHistogram *histogram = panel->histogram;
  size_t bin, listed = 0;

  if (!ard_bins_locate (&histogram->bins, &panel->plot, point, &bin, &hover->highlight))
    return false;

  g_autofree char *name = ard_histogram_bin_name (histogram, bin);
  size_t total = histogram->totals[bin];
  ard_hover_add (hover, _ ("%s: %s"), histogram->column->name, name);
  ard_hover_add_rows (hover, total);
  for (size_t group = 0; group < histogram->n_groups && listed < MAX_HOVER_GROUPS; group++)
    {
      size_t count = histogram->counts[bin * histogram->n_groups + group];
      if (count == 0 || histogram->n_groups == 1)
        continue;
      ard_hover_add (hover, _ ("%s: %s"), panel->source->grouping.names[group],
                     ard_number_count (count).text);
      listed++;
    }
  return true;
}

static ArdRows *
rows_of_bar (const ArdRegion *region, ArdPoint point, char **title)
{
  const Panel *panel = region->data;
  const ArdStage *stage = panel->source->stage;
  ArdRect column;
  size_t bin;

  if (!ard_bins_locate (&panel->histogram->bins, &panel->plot, point, &bin, &column)
      || panel->histogram->totals[bin] == 0)
    return NULL;

  g_autofree char *name = ard_histogram_bin_name (panel->histogram, bin);
  ArdRows *rows = ard_histogram_rows (panel->histogram, bin);
  *title = g_strdup_printf (_ ("%s: %s"), panel->histogram->column->name, name);
  if (stage != NULL)
    {
      /* Synthetic rows come last, and are in no table. */
      while (rows->count > 0 && rows->items[rows->count - 1] >= stage->rows->count)
        rows->count--;
      for (size_t i = 0; i < rows->count; i++)
        rows->items[i] = stage->rows->items[rows->items[i]];
    }
  return rows;
}

static bool
open_panel (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Panel *panel = region->data;

  ard_experiment_set_option (copy, "histograms", "column",
                             panel->source->dataset->table->columns[panel->column]->name);
  return true;
}

/* The bar of a rare category is too low to read, or even to see. */
static bool
shows_totals (const Panel *panel, size_t count)
{
  return count <= 2 && panel->style == ARD_BARS_STACKED
         && panel->histogram->column->type == ARD_CATEGORICAL;
}

static ArdPlotSpec
panel_plot (const Panel *panel, size_t count, ArdRect cell, const char *y_title)
{
  ArdPlotSpec spec = ard_bars_plot (panel->histogram, panel->style);

  if (panel->before && count > 1)
    spec.y = ard_bars_plot (panel[1].histogram, panel->style).y;
  if (shows_totals (panel, count))
    spec.y.range.max *= count == 1 ? 1.05 : 1.15;
  if (count == 1)
    {
      spec.x.title = panel->histogram->column->name;
      spec.y.title = y_title;
      return spec;
    }
  spec.title = panel->histogram->column->name;
  spec.small = count > 2;
  spec.y.bare = cell.width < 150 || cell.height < 90;
  return spec;
}

/* Whether the names of the categories can be read side by side, if only by their start. */
static bool
names_fit (ArdCanvas *canvas, const ArdAxis *axis, double width)
{
  for (size_t i = 0; i < axis->n_categories; i++)
    if (fmin (ard_label_measure (canvas, axis->categories[i], (ArdTextStyle){ 10 }).width + 3,
              ARD_SHORTEST_NAME)
        > width / (double)axis->n_categories)
      return false;
  return true;
}

static void
draw_panels (ArdCanvas *canvas, Panel *panels, size_t count, bool opens, const char *y_title)
{
  if (count > 1)
    ard_draw_shared_titles (canvas, &canvas->area, NULL, y_title);

  ArdGrid grid = ard_grid_fit (canvas->area, count, 1.45, ARD_GAP);
  ArdPlotSpec specs[PAGE_SIZE];
  double indent = 0;
  for (size_t p = 0; p < count; p++)
    {
      ArdRect cell = ard_grid_cell (&grid, p);
      specs[p] = panel_plot (&panels[p], count, cell, y_title);
      indent = MAX (indent, ard_plot_measure (canvas, cell, &specs[p]).x - cell.x);
    }

  for (size_t p = 0; p < count; p++)
    {
      Panel *panel = &panels[p];
      ArdRect cell = ard_grid_cell (&grid, p);

      /* A low panel has no room for names that must be turned. */
      specs[p].x.bare = cell.height < 160 && !names_fit (canvas, &specs[p].x, cell.width - indent);
      ArdRect rect = ard_plot_measure (canvas, cell, &specs[p]);
      ard_rect_cut (&rect, ARD_LEFT, MAX (cell.x + indent - rect.x, 0));
      panel->plot = ard_plot_draw_at (canvas, cell, rect, &specs[p]);
      ard_bars_draw (canvas, &panel->plot, panel->histogram, panel->style,
                     panel->source->grouping.looks);
      if (shows_totals (panel, count))
        ard_bars_label (canvas, &panel->plot, panel->histogram);
      ard_canvas_add_region (canvas,
                             (ArdRegion){ opens ? cell : panel->plot.rect, panel,
                                          .hover = hover_bar, .rows = opens ? NULL : rows_of_bar,
                                          .respond = open_panel, .clicks = opens });
    }
}

static void
describe_panel (ArdCanvas *canvas, const ArdHistogram *histogram)
{
  size_t fullest = 0;

  for (size_t bin = 0; bin < histogram->bins.count; bin++)
    fullest = histogram->totals[bin] > histogram->totals[fullest] ? bin : fullest;

  g_autofree char *name = ard_histogram_bin_name (histogram, fullest);
  if (histogram->totals[fullest] > 0)
    ard_canvas_describe (canvas, _ ("%s is most often %s."), histogram->column->name, name);
}

static void
draw_heading (ArdCanvas *canvas, const Source *source, const ArdSeries *series, size_t column)
{
  const char *title = _ ("Distribution of each column");
  const char *sentence = holds_categories (source->dataset, column)
                             ? _ ("Each bar counts the rows that have one value.")
                             : _ ("Each bar counts the rows in a range.");

  if (source->stage != NULL)
    title = ard_canvas_printf (canvas, _ ("Training rows after the steps of %s"), series->label);
  else if (column != ARD_NO_CHOICE)
    title = ard_canvas_printf (canvas, _ ("Distribution of %s"),
                               source->dataset->table->columns[column]->name);
  ard_canvas_heading (canvas, title,
                      ard_canvas_with_hint (canvas, sentence,
                                            column == ARD_NO_CHOICE
                                                ? _ ("Click a column to enlarge it.")
                                                : _ ("Click one to list them.")));
}

static void
count_panels (ArdCanvas *canvas, const ArdControls *controls, const Source *source, Panel *panels,
              size_t count)
{
  size_t style = ard_controls_choice (controls, "bars");
  bool by_class = ard_controls_choice (controls, "by") == ARD_BY_CLASS;

  for (size_t p = 0; p < count; p++)
    {
      bool plain =
          style == ARD_NO_CHOICE || (by_class && panels[p].column == source->dataset->target);
      panels[p].source = source;
      panels[p].style = plain ? ARD_BARS_STACKED : (ArdBarStyle)style;
    }
  ard_parallel_for_sized (count, count * source->rows->count * 8, count_panel, panels);
  for (size_t p = 0; p < count; p++)
    {
      ard_adopt (canvas->picture, (void *)panels[p].histogram);
      describe_panel (canvas, panels[p].histogram);
    }
}

static void
histograms_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t column = ard_controls_choice (controls, "column"), total;
  double n_bins = ard_controls_number (controls, "bins");
  Source *source = ard_array (canvas->picture, Source, 1);
  ArdSeries series = {};

  *source = (Source){ dataset, NULL, dataset->rows,
                      ard_grouping_get (canvas, ard_controls_choice (controls, "by")),
                      isnan (n_bins) ? GRID_BINS : (size_t)n_bins };
  if (ard_controls_choice (controls, "data") == DATA_STEPS)
    {
      if (!ard_series_single (canvas, ARD_SHOW_OUTCOME, ard_controls_model (controls, scene),
                              &series))
        return;
      source->stage = ard_controls_part (controls, series.result)->stage;
      read_stage (canvas, source);
    }
  draw_heading (canvas, source, &series, column);

  Panel *panels = list_panels (canvas->picture, dataset, source->stage, column, &total);
  if (total == 0)
    {
      ard_canvas_message (canvas, canvas->area, _ ("This column does not reach the learner."));
      return;
    }

  ArdPage page = ard_controls_page (controls, total, PAGE_SIZE);
  panels += page.first;
  count_panels (canvas, controls, source, panels, page.count);
  if (page.count < total)
    ard_canvas_footnote (canvas,
                         ard_page_describe (canvas, page, total, _ ("Columns %s to %s of %s.")));
  else if (total == 1 && panels->histogram->n_missing > 0)
    ard_canvas_footnote (
        canvas, ard_canvas_printf (canvas,
                                   ngettext ("%s row has no value.", "%s rows have no value.",
                                             panels->histogram->n_missing),
                                   ard_number_count (panels->histogram->n_missing).text));

  ard_grouping_draw_legend (canvas, &source->grouping, ARD_KEY_BOX, 1.5);
  draw_panels (canvas, panels, page.count, column == ARD_NO_CHOICE,
               panels[page.count - 1].style == ARD_BARS_SHARES ? _ ("Percent of the group")
                                                               : _ ("Rows"));
  if (source->stage != NULL)
    ard_series_veil (canvas, &series, canvas->area);
}

const ArdFigure ard_figure_histograms = {
  .name = "histograms",
  .title = N_ ("Histograms"),
  .group = ARD_GROUP_EXPLORE,
  .tasks = ARD_BOTH_TASKS,
  .controls = histograms_controls,
  .draw = histograms_draw,
};
