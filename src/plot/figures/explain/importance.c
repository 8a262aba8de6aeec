/* The features of a model, from the one that matters most. */
#include "experiment/analyses/importance.h"
#include "base/sort.h"
#include "plot/figures/parts.h"

#include <string.h>

constexpr int PAGE_SIZE = 15;
constexpr double BAR_HEIGHT = 0.72;
constexpr double THICKEST_BAR = 56.0;
constexpr double VALUE_ROOM = 48.0; /* at the end of the longest bar */
constexpr int MAX_HOVER_CLASSES = 12;

enum
{
  KIND_SPLITS,
  KIND_COEFFICIENTS,
  KIND_PERMUTATION,
};

typedef struct
{
  size_t kind;
  ArdSeries series;
  const ArdDataset *dataset;
  const ArdImportance *importance;
  const ArdImportance *ghost; /* or NULL */
  size_t column;              /* of the values; ARD_NO_CHOICE for all of them, as markers */

  size_t count; /* the page */
  const uint32_t *order;
  const char **names;
  double *totals; /* the running total, in percent */
} Chart;

static size_t
add_kind (ArdControls *controls, const ArdLearner *learner)
{
  ArdChoice choices[3];
  size_t count = 0;

  if (learner->importance != NULL)
    choices[count++] = (ArdChoice){ "splits", _ ("Impurity or gain"), KIND_SPLITS };
  if (learner->coefficients != NULL)
    choices[count++] = (ArdChoice){ "coefficients", _ ("Coefficients"), KIND_COEFFICIENTS };
  choices[count++] = (ArdChoice){ "permutation", _ ("Permutation"), KIND_PERMUTATION };
  return ard_controls_add_list (controls, "kind", _ ("Measure"), choices, count, choices[0].value);
}

static void
add_class (ArdControls *controls, const ArdDataset *dataset)
{
  g_autofree ArdChoice *choices = g_new (ArdChoice, dataset->n_classes + 1);

  choices[0] = (ArdChoice){ "", _ ("All"), ARD_NO_CHOICE };
  for (size_t k = 0; k < dataset->n_classes; k++)
    choices[k + 1] = (ArdChoice){ dataset->classes[k], dataset->classes[k], k };
  ard_controls_add_list (controls, "class", _ ("Class"), choices, dataset->n_classes + 1,
                         ARD_NO_CHOICE);
}

static void
importance_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  const ArdModelResult *result = ard_controls_add_model (controls, scene, NULL);

  if (result == NULL)
    return;

  size_t kind = add_kind (controls, result->model->learner);
  if (kind == KIND_PERMUTATION)
    {
      const ArdImportance *known =
          scene->results->request.analyse == ard_analyse_permutation ? result->analysis : NULL;
      ard_controls_add_page (controls, known != NULL ? known->n_columns : dataset->n_features,
                             PAGE_SIZE, 0);
      return;
    }

  const ArdPart *part = ard_controls_add_part (controls, result);
  if (kind == KIND_COEFFICIENTS && dataset->n_classes > 2)
    add_class (controls, dataset);
  if (part != NULL)
    ard_controls_add_page (controls, part->stage->n_features, PAGE_SIZE, 0);
}

static ArdRequest
importance_request (const ArdScene *scene, const ArdControls *controls)
{
  if (ard_controls_choice (controls, "kind") != KIND_PERMUTATION)
    return (ArdRequest){ NULL };
  return (ArdRequest){ ard_analyse_permutation, ard_controls_model (controls, scene)->model->id };
}

/* NULL where @result, which is one of @results, has none of that kind. */
static const ArdImportance *
measure (ArdCanvas *canvas, const ArdControls *controls, const ArdResults *results,
         const ArdModelResult *result)
{
  size_t kind = ard_controls_choice (controls, "kind");

  if (kind == KIND_PERMUTATION)
    return results->request.analyse == ard_analyse_permutation ? result->analysis : NULL;

  const ArdPart *part = ard_controls_part (controls, result);
  if (kind == KIND_SPLITS && part->learner->importance != NULL)
    return ard_adopt (canvas->picture, ard_importance_of_splits (result->outcome->pipeline, part));
  if (kind == KIND_COEFFICIENTS && part->learner->coefficients != NULL)
    return ard_adopt (canvas->picture,
                      ard_importance_of_coefficients (result->outcome->pipeline, part));
  return NULL;
}

/* In the unit of the axis. */
static double
value_of (const Chart *chart, const ArdImportance *importance, size_t feature, size_t column)
{
  double value = ard_matrix_column (importance->values, column)[feature];

  return chart->kind == KIND_SPLITS ? 100 * value : value;
}

static ArdRange
feature_range (const Chart *chart, size_t feature)
{
  const ArdImportance *importance = chart->importance;
  double spread = importance->spreads != NULL ? importance->spreads[feature] : 0;
  ArdRange range = { 0, 0 };

  for (size_t k = 0; k < importance->values->n_columns; k++)
    if (chart->column == ARD_NO_CHOICE || chart->column == k)
      {
        ard_range_add (&range, value_of (chart, importance, feature, k) - spread);
        ard_range_add (&range, value_of (chart, importance, feature, k) + spread);
      }
  return range;
}

/* Coefficients go by their size, whatever their sign. */
static void
sort_page (ArdCanvas *canvas, Chart *chart, ArdPage page)
{
  size_t total = chart->importance->count;
  double *keys = ard_array (canvas->scratch, double, total);
  uint32_t *order = ard_array (canvas->picture, uint32_t, total);
  double sum = 0;

  for (size_t j = 0; j < total; j++)
    {
      ArdRange range = feature_range (chart, j);
      double size = chart->kind == KIND_COEFFICIENTS ? MAX (range.max, -range.min)
                                                     : value_of (chart, chart->importance, j, 0);
      keys[j] = isnan (size) ? INFINITY : -size;
      order[j] = j;
    }
  ard_sort (keys, order, total);

  chart->count = page.count;
  chart->order = order + page.first;
  chart->names = ard_array (canvas->picture, const char *, page.count);
  chart->totals = ard_array (canvas->picture, double, page.count);
  for (size_t i = 0; i < page.first; i++)
    sum -= keys[i];
  for (size_t i = 0; i < page.count; i++)
    {
      chart->names[i] = chart->importance->names[chart->order[i]];
      chart->totals[i] = sum -= keys[page.first + i];
    }
}

static const char *
format_value (ArdCanvas *canvas, const Chart *chart, double value)
{
  if (chart->kind == KIND_SPLITS)
    return ard_strdup (canvas->picture, ard_typeset_percent (value / 100, 1).text);
  return ard_strdup (canvas->picture, fabs (value) < 10 ? ard_typeset_fixed (value, 3).text
                                                        : ard_typeset_short (value, 3).text);
}

static void
add_hover (ArdCanvas *canvas, const Chart *chart, size_t i, ArdRect row)
{
  const ArdImportance *importance = chart->importance;
  size_t feature = chart->order[i];
  g_autoptr (GString) text = g_string_new (chart->names[i]);

  for (size_t k = 0;
       k < MIN (importance->values->n_columns, MAX_HOVER_CLASSES) && chart->column == ARD_NO_CHOICE;
       k++)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text, _ ("%s: %s"), chart->dataset->classes[k],
          format_value (canvas, chart, value_of (chart, importance, feature, k)));
    }
  if (chart->column != ARD_NO_CHOICE)
    g_string_append_printf (
        text, "\n%s",
        format_value (canvas, chart, value_of (chart, importance, feature, chart->column)));
  if (importance->spreads != NULL)
    g_string_append_printf (text, " ± %s",
                            format_value (canvas, chart, importance->spreads[feature]));
  if (chart->kind == KIND_SPLITS)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("Running total: %s"),
                              format_value (canvas, chart, chart->totals[i]));
    }
  ard_canvas_add_region (canvas, (ArdRegion){ row, .text = text->str });
}

/* What the feature of row @i was before the drag, or NaN. */
static double
ghost_value (const Chart *chart, size_t i)
{
  for (size_t j = 0; chart->ghost != NULL && j < chart->ghost->count; j++)
    if (chart->column < chart->ghost->values->n_columns
        && strcmp (chart->ghost->names[j], chart->names[i]) == 0)
      return value_of (chart, chart->ghost, j, chart->column);
  return NAN;
}

/* Reaches @reach above and below @middle, but for a @gap that keeps a label clear. */
static void
draw_tick (ArdCanvas *canvas, ArdPoint middle, double reach, double gap)
{
  ArdStroke stroke = { ard_colour_fade (canvas->foreground, 0.4), 2 };

  for (int side = -1; side <= 1 && gap < reach; side += 2)
    ard_draw_segment (canvas, (ArdPoint){ middle.x, middle.y + side * gap },
                      (ArdPoint){ middle.x, middle.y + side * reach }, stroke);
}

static void
draw_bar (ArdCanvas *canvas, const Chart *chart, const ArdPlot *plot, size_t i)
{
  size_t feature = chart->order[i];
  double value = value_of (chart, chart->importance, feature, chart->column);
  double y = (double)i, before = ghost_value (chart, i);
  double spread = chart->importance->spreads != NULL ? chart->importance->spreads[feature] : 0;
  double row = plot->rect.height / (double)chart->count;
  double half = MIN (BAR_HEIGHT, THICKEST_BAR / row) / 2;
  ArdRect bar = ard_plot_box (plot, 0, y - half, value, y + half);

  if (!isfinite (value))
    return;
  ard_draw_bar (canvas, bar, ard_colour_fade (chart->series.stroke.colour, value < 0 ? 0.6 : 1));
  if (spread > 0)
    ard_draw_segment (canvas, ard_plot_point (plot, value - spread, y),
                      ard_plot_point (plot, value + spread, y),
                      (ArdStroke){ canvas->foreground, 1.6 });

  ArdPoint end = ard_plot_point (plot, feature_range (chart, feature).max, y);
  ArdTextStyle style = { MIN (ARD_TEXT_SMALL, row / ard_label_height (1) - 0.1),
                         .down = ARD_MIDDLE };
  const char *text = format_value (canvas, chart, value);
  bool labelled = style.size >= ARD_TEXT_TINY
                  && ard_label_try (canvas, plot->rect, end.x + 4, end.y, text, style);
  if (!isfinite (before))
    return;

  ArdSize size = labelled ? ard_label_measure (canvas, text, style) : (ArdSize){};
  ArdPoint tick = ard_plot_point (plot, before, y);
  bool crosses = tick.x > end.x + 2 && tick.x < end.x + 6 + size.width;
  draw_tick (canvas, tick, 1.25 * half * row, crosses ? 0.4 * size.height : 0);
}

static void
draw_markers (ArdCanvas *canvas, const Chart *chart, const ArdPlot *plot, size_t i)
{
  ArdRange range = feature_range (chart, chart->order[i]);
  double radius = CLAMP (plot->rect.height / (double)chart->count / 4, 3, 6);
  const size_t *looks = ard_class_looks (chart->dataset);

  ard_draw_segment (canvas, ard_plot_point (plot, range.min, (double)i),
                    ard_plot_point (plot, range.max, (double)i),
                    (ArdStroke){ ard_colour_fade (canvas->muted, 0.5), 1.5 });
  for (size_t k = 0; k < chart->importance->values->n_columns; k++)
    ard_draw_marker (
        canvas,
        ard_plot_point (plot, value_of (chart, chart->importance, chart->order[i], k), (double)i),
        looks[k], radius, ard_theme_class_colour (canvas->theme, looks[k]));
}

static void
draw_running_total (ArdCanvas *canvas, const Chart *chart, ArdRect area, ArdPlotSpec spec,
                    ArdRect bars)
{
  double rows[PAGE_SIZE];

  spec.x = (ArdAxis){ _ ("Running total (%)"), { 0, 100 }, .from_zero = true };
  spec.y.bare = true;
  ArdRect rect = ard_plot_measure (canvas, area, &spec);
  rect.y = bars.y;
  rect.height = bars.height;

  ArdPlot plot = ard_plot_draw_at (canvas, area, rect, &spec);
  for (size_t i = 0; i < chart->count; i++)
    rows[i] = (double)i;
  ard_draw_line (canvas, &plot, chart->totals, rows, chart->count, (ArdStroke){ canvas->muted, 2 });
  for (size_t i = 0; i < chart->count; i++)
    ard_draw_marker (canvas, ard_plot_point (&plot, chart->totals[i], rows[i]), 0, 3.5,
                     canvas->foreground);
}

static const char *
axis_title (ArdCanvas *canvas, const Chart *chart)
{
  const ArdDataset *dataset = chart->dataset;
  const ArdMetric *metric = chart->series.outcome->study->metric;

  if (chart->kind == KIND_SPLITS)
    return _ ("Share (%)");
  if (chart->kind == KIND_PERMUTATION)
    return ard_canvas_printf (canvas, _ ("%s: loss on the test rows"), _ (metric->title));
  if (dataset->task == ARD_REGRESSION || chart->column == ARD_NO_CHOICE)
    return _ ("Standardised coefficient");
  return ard_canvas_printf (
      canvas, _ ("Coefficient in favour of %s"),
      dataset->classes[dataset->n_classes == 2 ? dataset->positive : chart->column]);
}

/* The names matter as much as the bars, so they may take more than on other plots. */
static ArdRect
make_room_for_names (ArdCanvas *canvas, const Chart *chart, ArdRect area, const ArdPlotSpec *spec)
{
  ArdRect rect = ard_plot_measure (canvas, area, spec);
  ArdTextStyle style = { spec->small ? 11 : 13, .max_width = area.width * 0.45 };
  double widest = 0;

  for (size_t i = 0; i < chart->count; i++)
    widest = MAX (widest, ard_label_measure (canvas, spec->y.categories[i], style).width);
  ard_rect_cut (&rect, ARD_LEFT, MAX (area.x + widest + 6 - rect.x, 0));
  ard_rect_cut (&rect, ARD_RIGHT, ARD_GAP);
  return rect;
}

static void
draw_chart (ArdCanvas *canvas, const Chart *chart)
{
  ArdRect area = canvas->area;
  ArdPlotSpec spec = { { axis_title (canvas, chart), { 0, 0 } },
                       { .n_categories = chart->count,
                         .categories = ard_legend_shorten (canvas, chart->names, chart->count),
                         .no_grid = true },
                       .small = area.height / (double)chart->count < 24 };

  for (size_t i = 0; i < chart->count; i++)
    {
      ArdRange range = feature_range (chart, chart->order[i]);
      ard_range_add_all (&spec.x.range, (double[]){ range.min, range.max, ghost_value (chart, i) },
                         3);
    }
  spec.x.from_zero = spec.x.range.min == 0;
  if (spec.x.range.max == spec.x.range.min)
    spec.x.range.max = 1;

  ArdRect totals = ard_rect_cut (&area, ARD_RIGHT,
                                 chart->kind == KIND_SPLITS ? MAX (area.width * 0.27, 140) : 0);
  ard_rect_cut (&totals, ARD_LEFT, ARD_GAP);

  ArdRect rect = make_room_for_names (canvas, chart, area, &spec);
  if (chart->column != ARD_NO_CHOICE)
    spec.x.range.max += (spec.x.range.max - spec.x.range.min) * VALUE_ROOM
                        / MAX (rect.width - VALUE_ROOM, VALUE_ROOM);

  ArdPlot plot = ard_plot_draw_at (canvas, area, rect, &spec);
  if (!spec.x.from_zero)
    ard_draw_vertical (canvas, &plot, 0, (ArdStroke){ canvas->muted, 1 });
  for (size_t i = 0; i < chart->count; i++)
    {
      ArdRect row = ard_plot_box (&plot, 0, (double)i - 0.5, 0, (double)i + 0.5);

      (chart->column == ARD_NO_CHOICE ? draw_markers : draw_bar) (canvas, chart, &plot, i);
      add_hover (canvas, chart, i, (ArdRect){ area.x, row.y, canvas->area.width, row.height });
    }
  if (chart->kind == KIND_SPLITS)
    draw_running_total (canvas, chart, totals, spec, plot.rect);
}

static void
draw_heading (ArdCanvas *canvas, const ArdControls *controls, const Chart *chart)
{
  static const char *const sentences[] = {
    [KIND_SPLITS] =
        N_ ("The longer the bar, the more the splits on that feature improved the fit."),
    [KIND_COEFFICIENTS] =
        N_ ("How far the answer moves when a feature rises by one standard deviation."),
    [KIND_PERMUTATION] =
        N_ ("The longer the bar, the worse the score gets when that column is shuffled."),
  };
  const ArdColumn *groups =
      chart->kind != KIND_PERMUTATION ? chart->series.outcome->pipeline->groups : NULL;
  const char *name = ard_group_title (canvas, chart->series.label, groups,
                                      ard_controls_part (controls, chart->series.result)->group);

  ard_canvas_heading (canvas, ard_canvas_printf (canvas, _ ("What matters to %s"), name),
                      _ (sentences[chart->kind]));
}

static void
draw_footnotes (ArdCanvas *canvas, const Chart *chart, ArdPage page)
{
  const ArdImportance *importance = chart->importance;
  size_t n_test = chart->series.outcome->study->split.test->count;

  if (importance->count < importance->n_columns)
    ard_canvas_footnote (canvas, ard_canvas_printf (canvas, _ ("%s columns of %s shuffled so far."),
                                                    ard_number_count (importance->count).text,
                                                    ard_number_count (importance->n_columns).text));
  else if (page.count < importance->count)
    ard_canvas_footnote (canvas, ard_page_describe (canvas, page, importance->count,
                                                    _ ("Features %s to %s of %s.")));
  if (chart->kind == KIND_PERMUTATION && importance->n_rows < n_test)
    ard_canvas_footnote (canvas,
                         ard_canvas_printf (canvas, _ ("Measured on a sample of %s test rows."),
                                            ard_number_count (importance->n_rows).text));
  if (chart->kind == KIND_PERMUTATION)
    ard_canvas_footnote (canvas,
                         _ ("The thin lines show the standard deviation over five shuffles."));
  if (page.first == 0)
    ard_canvas_describe (canvas, _ ("The feature that matters most is %s."), chart->names[0]);
}

static void
importance_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  Chart chart = { ard_controls_choice (controls, "kind") };

  if (!ard_series_single (canvas,
                          chart.kind == KIND_PERMUTATION ? ARD_SHOW_ANALYSIS : ARD_SHOW_OUTCOME,
                          ard_controls_model (controls, scene), &chart.series))
    return;
  chart.dataset = chart.series.outcome->study->dataset;
  chart.importance = measure (canvas, controls, scene->results, chart.series.result);
  draw_heading (canvas, controls, &chart);
  if (chart.importance == NULL || chart.importance->count == 0)
    {
      ard_canvas_message (canvas, canvas->area,
                          chart.importance != NULL
                              ? _ ("Working…")
                              : _ ("These rows are all of one class, so no feature matters."));
      return;
    }
  if (chart.series.ghost != NULL && chart.series.outcome->pipeline->groups == NULL)
    chart.ghost = measure (canvas, controls, scene->ghost, chart.series.ghost);
  if (chart.importance->values->n_columns > 1)
    chart.column = ard_controls_choice (controls, "class");

  ArdPage page = ard_controls_page (controls, chart.importance->count, PAGE_SIZE);
  sort_page (canvas, &chart, page);
  draw_footnotes (canvas, &chart, page);
  if (chart.ghost != NULL && chart.column != ARD_NO_CHOICE)
    ard_canvas_ghost_status (canvas);
  if (chart.column == ARD_NO_CHOICE)
    {
      ArdLegend *legend = ard_legend_new (canvas, _ ("In favour of"), NULL);
      ard_legend_add_classes (legend, chart.dataset->classes, ard_class_looks (chart.dataset),
                              chart.dataset->n_classes, ARD_KEY_MARKER);
      ard_legend_draw_beside (legend, &canvas->area, 1.4);
    }
  draw_chart (canvas, &chart);
}

const ArdFigure ard_figure_importance = {
  .name = "importance",
  .title = N_ ("Importance"),
  .group = ARD_GROUP_EXPLAIN,
  .tasks = ARD_BOTH_TASKS,
  .controls = importance_controls,
  .request = importance_request,
  .draw = importance_draw,
};
