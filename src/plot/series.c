#include "plot/series.h"

#include <glib/gi18n.h>

static const void *
shown_value (const ArdModelResult *result, ArdShown shown)
{
  if (result == NULL || result->outcome == NULL)
    return NULL;
  return shown == ARD_SHOW_OUTCOME ? (const void *)result->outcome->test : result->analysis;
}

/* The analysis waits for the model, so a model that is not done speaks for both. */
static const ArdStatus *
shown_status (const ArdModelResult *result, ArdShown shown)
{
  return shown == ARD_SHOW_OUTCOME || result->outcome == NULL
                 || result->status.state == ARD_STATE_FAILED
             ? &result->status
             : &result->analysis_status;
}

/* Results may still carry the analysis of the figure that was on show before. */
static bool
has_own_analysis (const ArdCanvas *canvas, const ArdResults *results)
{
  return results->request.analyse == ard_figure_request (canvas->figure, canvas->scene).analyse;
}

static const ArdModelResult *
find_ghost (const ArdCanvas *canvas, ArdShown shown, const ArdModelResult *result)
{
  const ArdResults *before = canvas->scene->ghost;

  if (before == NULL || (shown == ARD_SHOW_ANALYSIS && !has_own_analysis (canvas, before)))
    return NULL;

  const ArdModelResult *ghost = ard_results_model (before, result->model->id);
  const void *value = shown_value (ghost, shown);
  return value != NULL && value != shown_value (result, shown) ? ghost : NULL;
}

static ArdSeries
make_series (ArdCanvas *canvas, ArdShown shown, const ArdModelResult *result)
{
  ArdSeries series = {
    .result = result,
    .model = result->model,
    .outcome = result->outcome,
    .label = ard_strdup (canvas->picture, ard_model_title (result->model)),
    .ghost = find_ghost (canvas, shown, result),
    .stale = result->status.stale || shown_status (result, shown)->stale,
    .stroke = ard_stroke_model (canvas, result->model->colour),
  };

  series.ghost_stroke =
      (ArdStroke){ ard_colour_fade (series.stroke.colour, 0.28), ARD_LINE_WIDTH + 0.6 };
  if (series.stale)
    series.stroke.colour = ard_colour_fade (series.stroke.colour, 0.6);
  if (result->outcome->grown > 0)
    series.stroke.width = 0.65 * ARD_LINE_WIDTH;
  return series;
}

static void
tell_status (ArdCanvas *canvas, const ArdSeries *series, size_t count)
{
  const char *stale_label = NULL;
  size_t n_stale = 0;

  for (size_t i = 0; i < count; i++)
    {
      size_t grown = series[i].outcome->grown;
      /* During a drag even a quick model is a step behind. Its paler line says so, without words
       * that would flicker. */
      bool following =
          series[i].ghost != NULL && series[i].result->status.state == ARD_STATE_WORKING;

      if (grown > 0)
        /* Translators: an ensemble's name, and the number of its trees that are fitted. */
        ard_canvas_status (
            canvas, ard_printf (canvas->scratch,
                                ngettext ("%s: %s tree so far", "%s: %s trees so far", grown),
                                series[i].label, ard_number_count (grown).text));
      else if (series[i].stale && !following)
        {
          stale_label = series[i].label;
          n_stale++;
        }
    }
  if (n_stale == 1)
    /* Translators: a model's name, where its result was made for earlier settings. */
    ard_canvas_status (canvas, ard_printf (canvas->scratch, _ ("%s: out of date"), stale_label));
  else if (n_stale > 1)
    ard_canvas_status (canvas, _ ("Pale results are out of date"));
}

/* Why none of @results has anything to show. */
static const char *
explain_absence (ArdCanvas *canvas, ArdShown shown, const ArdModelResult *const *results,
                 size_t count)
{
  const char *reason = NULL;

  for (size_t i = count; i-- > 0;)
    {
      const ArdStatus *status = shown_status (results[i], shown);
      if (status->state == ARD_STATE_WORKING)
        return results[i]->outcome == NULL ? _ ("Training…") : _ ("Working…");
      if (status->state == ARD_STATE_STOPPED)
        reason = _ ("The work was stopped before it had anything to show.");
      else if (status->state == ARD_STATE_FAILED && status->error != NULL)
        /* Translators: a model's name, and why it cannot be shown. */
        reason = ard_canvas_printf (canvas, C_ ("model and error", "%s: %s"),
                                    ard_model_title (results[i]->model), status->error);
    }
  if (reason != NULL)
    return reason;
  if (count > 0)
    return _ ("Working…");
  return canvas->scene->results->n_models > 0
             ? _ ("Every model is hidden. Show one to see this figure.")
             : _ ("Add a model to see this figure.");
}

static size_t
collect (ArdCanvas *canvas, ArdShown shown, const ArdModelResult *const *results, size_t count,
         ArdSeries *series)
{
  size_t found = 0;

  if (shown == ARD_SHOW_OUTCOME || has_own_analysis (canvas, canvas->scene->results))
    for (size_t i = 0; i < count; i++)
      if (shown_value (results[i], shown) != NULL)
        series[found++] = make_series (canvas, shown, results[i]);
  tell_status (canvas, series, found);
  if (found == 0)
    ard_canvas_message (canvas, canvas->area, explain_absence (canvas, shown, results, count));
  return found;
}

size_t
ard_series_collect (ArdCanvas *canvas, ArdShown shown, ArdSeries series[ARD_MAX_MODELS])
{
  const ArdResults *results = canvas->scene->results;
  const ArdModelResult *visible[ARD_MAX_MODELS];
  size_t count = 0;

  for (size_t m = 0; m < results->n_models; m++)
    if (!results->models[m].model->hidden)
      visible[count++] = &results->models[m];
  return collect (canvas, shown, visible, count, series);
}

bool
ard_series_single (ArdCanvas *canvas, ArdShown shown, const ArdModelResult *result,
                   ArdSeries *series)
{
  return collect (canvas, shown, &result, result != NULL, series) > 0;
}

ArdLegendEntry
ard_series_entry (const ArdSeries *series, const char *value)
{
  return (ArdLegendEntry){ series->label, value, ARD_KEY_LINE, series->stroke };
}

void
ard_canvas_ghost_status (ArdCanvas *canvas)
{
  /* Translators: the faint marks show a model as it was before a slider was dragged. */
  ard_canvas_status (canvas, _ ("Faint: before the change"));
}

void
ard_series_explain_ghosts (ArdCanvas *canvas, const ArdSeries *series, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (series[i].ghost != NULL)
      ard_canvas_ghost_status (canvas);
}

void
ard_series_veil (ArdCanvas *canvas, const ArdSeries *series, ArdRect rect)
{
  if (series->stale)
    ard_draw_rect (canvas, rect, ard_colour_fade (canvas->background, 0.35));
}
