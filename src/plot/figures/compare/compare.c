#include "plot/figures/compare/compare.h"

#define PANEL_GAP 10.0
#define SMALLEST_PANEL ((ArdSize){ 125, 90 })

enum
{
  TEST_ROWS,
  TRAINING_ROWS,
};

void
ard_compare_add_rows (ArdControls *controls)
{
  static const ArdChoice choices[] = { { "test", N_ ("Test rows") },
                                       { "train", N_ ("Training rows") },
                                       { NULL } };

  ard_controls_add_choice (controls, "rows", _ ("Rows"), choices, TEST_ROWS);
}

bool
ard_compare_on_training (const ArdControls *controls)
{
  return ard_controls_choice (controls, "rows") == TRAINING_ROWS;
}

const ArdPredictions *
ard_compare_predictions (const ArdControls *controls, const ArdModelResult *result)
{
  if (result == NULL || result->outcome == NULL)
    return NULL;
  return ard_compare_on_training (controls) ? result->outcome->train : result->outcome->test;
}

size_t
ard_compare_add_class (ArdControls *controls, const ArdScene *scene)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t commonest = 0;

  for (size_t k = 1; k < dataset->n_classes; k++)
    if (dataset->class_counts[k] > dataset->class_counts[commonest])
      commonest = k;
  return ard_controls_add_class (controls, scene,
                                 dataset->n_classes == 2 ? dataset->positive : commonest);
}

size_t
ard_compare_collect (ArdCanvas *canvas, const ArdControls *controls,
                     ArdSeries series[ARD_MAX_MODELS])
{
  const ArdModelResult *only = ard_controls_model (controls, canvas->scene);

  if (only != NULL)
    return ard_series_single (canvas, ARD_SHOW_OUTCOME, only, series);
  return ard_series_collect (canvas, ARD_SHOW_OUTCOME, series);
}

static void
keep_what_fits (ArdCanvas *canvas, ArdSeries *series, size_t *count)
{
  const ArdModelSpec *selected = ard_experiment_selected (canvas->scene->results->experiment);
  ArdRect room = ard_rect_inset (canvas->area, ARD_GAP);
  size_t capacity = ard_grid_capacity (room, SMALLEST_PANEL, PANEL_GAP);

  if (*count <= capacity)
    return;
  for (size_t i = capacity; i < *count; i++)
    if (series[i].model->id == selected->id)
      series[capacity - 1] = series[i];
  ard_canvas_footnote (
      canvas, ard_canvas_printf (
                  canvas, _ ("Models shown: %zu of %zu. Choose or select another to see it."),
                  capacity, *count));
  *count = capacity;
}

ArdGrid
ard_compare_panels (ArdCanvas *canvas, ArdSeries *series, size_t *count, double aspect,
                    const char *x_title, const char *y_title)
{
  double depth = ard_label_height (ARD_TEXT_BODY) + 3;

  keep_what_fits (canvas, series, count);

  ArdRect area = canvas->area;
  ArdRect bottom = ard_rect_cut (&area, ARD_BOTTOM, depth),
          left = ard_rect_cut (&area, ARD_LEFT, depth);
  ard_rect_cut (&bottom, ARD_LEFT, depth);
  ard_label_draw_in (canvas, bottom, x_title,
                     (ArdTextStyle){ .across = ARD_MIDDLE, .down = ARD_END });
  ard_label_draw_in (canvas, left, y_title, (ArdTextStyle){ .down = ARD_MIDDLE, .upward = true });
  return ard_grid_fit (area, *count, aspect, PANEL_GAP);
}

/* The score's name gives way first, and then the model's. */
static void
draw_panel_title (ArdCanvas *canvas, ArdRect line, double size, const ArdSeries *series,
                  const char *full_score, const char *value)
{
  ArdTextStyle name = { .size = size, .bold = true }, score = { .size = size, .across = ARD_END };

  ard_draw_marker (canvas, (ArdPoint){ line.x + 0.4 * size, line.y + ard_label_height (size) / 2 },
                   0, 0.36 * size, series->stroke.colour);
  ard_rect_cut (&line, ARD_LEFT, 1.15 * size);

  double spare = line.width - ard_label_measure (canvas, series->label, name).width - ARD_GAP;
  const char *text =
      ard_label_measure (canvas, full_score, score).width <= spare ? full_score : value;
  ard_rect_cut (&line, ARD_RIGHT, ard_label_draw_in (canvas, line, text, score).width + ARD_GAP);
  ard_label_draw_in (canvas, line, series->label, name);
}

ArdPlot
ard_compare_draw_panel (ArdCanvas *canvas, ArdRect area, const ArdPlotSpec *spec,
                        const ArdSeries *series, const char *score, const char *value)
{
  double size = area.width < 230 ? ARD_TEXT_SMALL : ARD_TEXT_BODY;
  ArdRect line = ard_rect_cut (&area, ARD_TOP, ard_label_height (size) + 2);
  ArdRect rect = ard_plot_measure (canvas, area, spec);
  /* Translators: a score, such as "accuracy 0.523". */
  const char *full_score =
      ard_printf (canvas->scratch, C_ ("score and value", "%s %s"), score, value);
  const char *summary =
      ard_printf (canvas->scratch, C_ ("name and value", "%s: %s"), series->label, full_score);

  /* Over the plot where that is wide enough, and otherwise over its labels too. */
  if (rect.width >= 200)
    line = (ArdRect){ rect.x, line.y, rect.width, line.height };
  line.y += fmax (0, rect.y - area.y - ARD_GAP);
  draw_panel_title (canvas, line, size, series, full_score, value);
  ard_canvas_add_region (canvas, (ArdRegion){ line, .text = summary });
  ard_canvas_describe (canvas, "%s.", summary);
  return ard_plot_draw_at (canvas, area, rect, spec);
}

ArdNumber
ard_compare_percent (double share, int decimals)
{
  ArdNumber digits = ard_number_fixed (100 * share, decimals), number = digits;

  if (!isnan (share))
    /* Translators: a percentage. */
    g_snprintf (number.text, sizeof number.text, _ ("%s%%"), digits.text);
  return number;
}

void
ard_hover_add (ArdHover *hover, const char *format, ...)
{
  va_list arguments;

  if (hover->text->len > 0)
    g_string_append_c (hover->text, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (hover->text, format, arguments);
  va_end (arguments);
}

void
ard_hover_add_rows (ArdHover *hover, size_t count)
{
  ard_hover_add (hover, ngettext ("%s row", "%s rows", count), ard_number_count (count).text);
}
