/* A grid search as heatmaps: its two longest axes across and down, and a panel for each combination
 * of the others. */
#include "base/sort.h"
#include "plot/figures/parts.h"
#include "plot/figures/validate/views.h"

constexpr int PAGE_SIZE = 6;

/* Axes are positions in the search's list. */
typedef struct
{
  const ArdSearch *search;
  size_t across, down; /* down is SIZE_MAX where there is one axis */
  size_t n_columns, n_rows, n_panels;
} Shape;

typedef struct
{
  Shape shape;
  unsigned model;
  const ArdParam *params;
  const ArdMetric *metric;
  ArdRange range;
  size_t index;
  ArdGrid grid;
} Panel;

static size_t
longest_axis (const ArdSearchSpec *spec, size_t other)
{
  size_t longest = SIZE_MAX;

  for (size_t a = 0; a < spec->n_axes; a++)
    if (a != other && (longest == SIZE_MAX || spec->axes[a].count >= spec->axes[longest].count))
      longest = a;
  return longest;
}

static Shape
shape_of (const ArdSearch *search)
{
  Shape shape = { search, longest_axis (&search->spec, SIZE_MAX) };

  shape.down = longest_axis (&search->spec, shape.across);
  shape.n_columns = search->spec.axes[shape.across].count;
  shape.n_rows = shape.down != SIZE_MAX ? search->spec.axes[shape.down].count : 1;
  shape.n_panels = search->count / shape.n_columns / shape.n_rows;
  return shape;
}

/* Among candidates and among panels alike, the last axis varies fastest. */
static size_t
candidate_at (const Shape *shape, size_t panel, size_t cell)
{
  const ArdSearchSpec *spec = &shape->search->spec;
  size_t candidate = 0, stride = 1;

  for (size_t a = spec->n_axes; a-- > 0; stride *= spec->axes[a].count)
    if (a == shape->across)
      candidate += stride * (cell % shape->n_columns);
    else if (a == shape->down)
      candidate += stride * (cell / shape->n_columns);
    else
      {
        candidate += stride * (panel % spec->axes[a].count);
        panel /= spec->axes[a].count;
      }
  return candidate;
}

void
ard_controls_add_search_page (ArdControls *controls, const ArdModelResult *result)
{
  if (result->search == NULL)
    return;

  Shape shape = shape_of (result->search);
  size_t n_cells = shape.n_rows * shape.n_columns, place = 0;
  while (result->search->done == result->search->count
         && candidate_at (&shape, place / n_cells, place % n_cells) != result->search->best)
    place++;
  ard_controls_add_page (controls, shape.n_panels, PAGE_SIZE, place / n_cells);
}

static const ArdCandidate *
candidate_of (const Panel *panel, size_t cell)
{
  return &panel->shape.search->candidates[candidate_at (&panel->shape, panel->index, cell)];
}

/* "Depth = 3, Trees = 8", on every axis or only on those that tell the panels apart. */
static char *
describe_values (const Panel *panel, const ArdCandidate *candidate, bool all, const char *separator)
{
  const ArdSearchSpec *spec = &panel->shape.search->spec;
  GString *text = g_string_new (NULL);

  for (size_t a = 0; a < spec->n_axes; a++)
    if (all || (a != panel->shape.across && a != panel->shape.down))
      {
        const ArdParam *param = &panel->params[spec->axes[a].param];
        g_string_append_printf (
            text, "%s%s = %s", text->len > 0 ? separator : "", _ (param->label),
            ard_typeset_param (param, candidate->params.at[spec->axes[a].param]).text);
      }
  return g_string_free (text, false);
}

static bool
hover_cell (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Panel *panel = region->data;
  size_t cell = ard_grid_locate (&panel->grid, point.x, point.y);
  const ArdCandidate *candidate = candidate_of (panel, cell);
  g_autofree char *values = describe_values (panel, candidate, true, "\n");

  if (candidate->done)
    ard_hover_add (hover, "%s ± %s\n%s", ard_typeset_score (panel->metric, candidate->score).text,
                   ard_typeset_score (panel->metric, candidate->spread).text, values);
  else
    ard_hover_add (hover, "%s\n%s", _ ("Not tried yet"), values);
  hover->highlight = ard_grid_cell (&panel->grid, cell);
  return true;
}

/* Like Apply best, this ends the search, which would otherwise overrule the values. */
static bool
apply_cell (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Panel *panel = region->data;
  ArdModelSpec *model = ard_experiment_model (copy, panel->model);
  size_t chosen = candidate_at (&panel->shape, panel->index,
                                ard_grid_locate (&panel->grid, gesture->x, gesture->y));

  if (model == NULL || model->learner->params != panel->params)
    return false;
  ard_search_apply (panel->shape.search, chosen, model);
  return true;
}

static ArdNumber
format_cell (const void *data, size_t cell)
{
  const Panel *panel = data;

  return ard_typeset_score (panel->metric, candidate_of (panel, cell)->score);
}

static const char *
axis_title (const Panel *panel, size_t axis)
{
  return axis != SIZE_MAX ? _ (panel->params[panel->shape.search->spec.axes[axis].param].label)
                          : NULL;
}

static ArdAxis
label_axis (ArdCanvas *canvas, const Panel *panel, size_t axis)
{
  static const char *const blank[] = { "" };

  if (axis == SIZE_MAX)
    return (ArdAxis){ .bare = true, .no_grid = true, .n_categories = 1, .categories = blank };

  const ArdGridAxis *values = &panel->shape.search->spec.axes[axis];
  const char **names = ard_array (canvas->scratch, const char *, values->count);
  for (size_t i = 0; i < values->count; i++)
    names[i] = ard_strdup (
        canvas->scratch, ard_typeset_param (&panel->params[values->param], values->values[i]).text);
  return (ArdAxis){ .no_grid = true, .n_categories = values->count, .categories = names };
}

static void
mark_best (ArdCanvas *canvas, ArdRect cell)
{
  ard_draw_box (canvas, cell, 1, (ArdColour){}, (ArdStroke){ canvas->background, 5 });
  ard_draw_box (canvas, cell, 1, (ArdColour){},
                (ArdStroke){ ard_theme_class_colour (canvas->theme, 1), 3 });
}

/* Short values are easier to read level, with some left out, than all of them turned. */
static ArdRect
draw_axes (ArdCanvas *canvas, ArdRect area, ArdPlotSpec spec)
{
  ArdTextStyle style = { spec.small ? 11 : 13, .across = ARD_MIDDLE };
  ArdRect strip = ard_rect_cut (&area, ARD_BOTTOM, ard_label_height (style.size) + 3);
  double widest = 0;

  spec.x.bare = true;
  for (size_t i = 0; i < spec.x.n_categories; i++)
    widest = MAX (widest, ard_label_measure (canvas, spec.x.categories[i], style).width);

  ArdPlot plot = ard_plot_draw (canvas, area, &spec);
  double slot = MAX (plot.rect.width, 1) / (double)spec.x.n_categories;
  size_t stride = slot >= 40 ? 1 : (size_t)ceil ((widest + 4) / slot);
  style.max_width = slot * (double)stride - 2;
  for (size_t i = 0; i < spec.x.n_categories; i += stride)
    ard_label_try (canvas, strip, ard_scale_at (&plot.x, (double)i), strip.y + 3,
                   spec.x.categories[i], style);
  return plot.rect;
}

static void
draw_panel (ArdCanvas *canvas, Panel *panel, ArdRect area, bool small)
{
  const Shape *shape = &panel->shape;
  size_t n_cells = shape->n_rows * shape->n_columns, best = SIZE_MAX;
  double *scores = ard_array (canvas->scratch, double, n_cells);
  g_autofree char *title = describe_values (panel, candidate_of (panel, 0), false, ", ");
  ArdPlotSpec spec = { label_axis (canvas, panel, shape->across),
                       label_axis (canvas, panel, shape->down), *title != '\0' ? title : NULL,
                       small };

  for (size_t cell = 0; cell < n_cells; cell++)
    {
      const ArdCandidate *candidate = candidate_of (panel, cell);
      scores[cell] = candidate->done ? candidate->score : NAN;
      if (candidate->done && candidate == &shape->search->candidates[shape->search->best])
        best = cell;
    }

  ArdRect rect = draw_axes (canvas, area, spec);
  panel->grid =
      ard_draw_heatmap (canvas, rect,
                        &(ArdHeatmap){ shape->n_rows, shape->n_columns, scores, panel->range,
                                       ARD_RAMP_SEQUENTIAL, format_cell, panel });
  if (best != SIZE_MAX)
    mark_best (canvas, ard_grid_cell (&panel->grid, best));
  ard_canvas_add_region (canvas, (ArdRegion){ rect, panel, .hover = hover_cell,
                                              .respond = apply_cell, .clicks = true });
}

/* A few hopeless settings would leave all the good ones the same colour, so the range may stop
 * short of the worst quarter; it then says so. */
static ArdRange
colour_range (ArdCanvas *canvas, const ArdSearch *search, const ArdMetric *metric)
{
  double *scores = ard_array (canvas->scratch, double, search->count);
  bool rising = metric->direction == ARD_HIGHER_IS_BETTER;
  ArdRange range = ARD_RANGE_EMPTY;
  size_t count = 0;

  for (size_t c = 0; c < search->count; c++)
    if (search->candidates[c].done && isfinite (search->candidates[c].score))
      scores[count++] = search->candidates[c].score;
  ard_range_add_all (&range, scores, count);

  double quartile = count >= 8 ? ard_quantile (scores, count, rising ? 0.25 : 0.75) : NAN;
  double kept = 2 * (rising ? range.max - quartile : quartile - range.min);
  if (kept > 0 && kept < (range.max - range.min) / 2)
    {
      range = rising ? (ArdRange){ range.max - kept, range.max }
                     : (ArdRange){ range.min, range.min + kept };
      ard_canvas_footnote (
          canvas,
          ard_canvas_printf (canvas, _ ("Scores worse than %s share one colour."),
                             ard_typeset_score (metric, rising ? range.min : range.max).text));
    }
  return ard_scale_new (range, false, 0, 0, 1).range;
}

static void
draw_footnotes (ArdCanvas *canvas, const Panel *panel, ArdPage page)
{
  const ArdSearch *search = panel->shape.search;
  const ArdCandidate *best = &search->candidates[search->best];
  g_autofree char *values = describe_values (panel, best, true, ", ");

  if (page.count < panel->shape.n_panels)
    ard_canvas_footnote (canvas, ard_page_describe (canvas, page, panel->shape.n_panels,
                                                    _ ("Panels %s to %s of %s.")));
  if (search->done > 0)
    /* Translators: a score, then a list such as "Depth = 3, Trees = 8". */
    ard_canvas_footnote (
        canvas, ard_canvas_printf (canvas, _ ("Best: %s, with %s."),
                                   ard_typeset_score (panel->metric, best->score).text, values));
}

static void
draw_heading (ArdCanvas *canvas, const ArdModelResult *result)
{
  const ArdSearch *search = result->search;
  const char *name = ard_model_title (result->model);
  ArdNumber count = ard_number_count (search->count);
  const char *title = ard_canvas_printf (
      canvas,
      ngettext ("%s: %s setting cross-validated", "%s: %s settings cross-validated", search->count),
      name, count.text);

  if (search->done < search->count)
    title = ard_canvas_printf (canvas, _ ("%s: %s of %s settings so far"), name,
                               ard_number_count (search->done).text, count.text);
  ard_canvas_heading (canvas, title,
                      ard_canvas_with_hint (canvas,
                                            _ ("Each cell is one setting, and the best is framed."),
                                            _ ("Click a cell to apply it.")));
}

void
ard_draw_search_map (ArdCanvas *canvas, const ArdControls *controls, const ArdModelResult *result)
{
  const ArdSearch *search = result->search;

  if (search == NULL)
    {
      ard_canvas_message (canvas, canvas->area,
                          result->status.error != NULL ? result->status.error
                          : result->status.state == ARD_STATE_STOPPED
                              ? _ ("The search was stopped.")
                              : _ ("Working…"));
      return;
    }

  Panel panel = { shape_of (search), result->model->id, result->model->learner->params,
                  canvas->scene->results->study->metric };

  ArdPage page = ard_controls_page (controls, panel.shape.n_panels, PAGE_SIZE);
  draw_heading (canvas, result);
  panel.range = colour_range (canvas, search, panel.metric);
  draw_footnotes (canvas, &panel, page);
  ard_draw_colour_bar (canvas, &canvas->area, ARD_RAMP_SEQUENTIAL, panel.range,
                       _ (panel.metric->title));
  ard_draw_shared_titles (canvas, &canvas->area, axis_title (&panel, panel.shape.across),
                          axis_title (&panel, panel.shape.down));

  double aspect = CLAMP ((double)panel.shape.n_columns / (double)panel.shape.n_rows, 0.8, 1.5);
  ArdGrid grid = ard_grid_fit (canvas->area, page.count, aspect, ARD_GAP);
  for (size_t i = 0; i < page.count; i++)
    {
      panel.index = page.first + i;
      draw_panel (canvas, ard_canvas_keep (canvas, &panel), ard_grid_cell (&grid, i),
                  page.count > 1);
    }
}
