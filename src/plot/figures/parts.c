#include "plot/figures/parts.h"

const char *
ard_group_name (const ArdColumn *groups, int32_t group)
{
  if (group == ARD_ALL_GROUPS)
    return _ ("All rows");
  return group == ARD_MISSING ? _ ("(missing)") : groups->levels[group];
}

const char *
ard_group_title (ArdCanvas *canvas, const char *label, const ArdColumn *groups, int32_t group)
{
  if (groups == NULL)
    return label;
  return ard_canvas_printf (canvas, "%s · %s = %s", label, groups->name,
                            ard_group_name (groups, group));
}

const ArdPart *
ard_controls_add_part (ArdControls *controls, const ArdModelResult *result)
{
  if (result == NULL || result->outcome == NULL)
    return NULL;

  const ArdPipeline *pipeline = result->outcome->pipeline;
  g_autofree ArdChoice *choices = g_new (ArdChoice, pipeline->n_parts);
  size_t count = 0;
  for (size_t p = 0; p < pipeline->n_parts && pipeline->groups != NULL; p++)
    {
      int32_t group = pipeline->parts[p].group;
      const char *name = ard_group_name (pipeline->groups, group);
      if (group != ARD_ALL_GROUPS)
        choices[count++] = (ArdChoice){ group == ARD_MISSING ? "" : name, name, p };
    }
  ard_controls_add_list (controls, "group", _ ("Group"), choices, count, 0);
  return ard_controls_part (controls, result);
}

const ArdPart *
ard_controls_part (const ArdControls *controls, const ArdModelResult *result)
{
  size_t part = ard_controls_choice (controls, "group");

  if (result == NULL || result->outcome == NULL)
    return NULL;
  return &result->outcome->pipeline->parts[part == ARD_NO_CHOICE ? 0 : part];
}

static size_t
page_length (size_t total, size_t size)
{
  size_t n_pages = (total + size - 1) / size;

  return n_pages > 1 ? (total + n_pages - 1) / n_pages : size;
}

void
ard_controls_add_page (ArdControls *controls, size_t total, size_t size, size_t initial)
{
  size_t length = page_length (total, size);
  size_t n_pages = (total + length - 1) / length, page = initial / length + 1;

  if (n_pages > 1)
    ard_controls_add_number (controls, "page", _ ("Page"), 1, (double)n_pages, 1, (double)page);
}

ArdPage
ard_controls_page (const ArdControls *controls, size_t total, size_t size)
{
  double number = ard_controls_number (controls, "page");
  size_t length = page_length (total, size);
  size_t first = isnan (number) ? 0 : ((size_t)number - 1) * length;

  if (first >= total)
    first = 0;
  return (ArdPage){ first, MIN (length, total - first) };
}

const char *
ard_page_describe (ArdCanvas *canvas, ArdPage page, size_t total, const char *format)
{
  return ard_canvas_printf (canvas, format, ard_number_count (page.first + 1).text,
                            ard_number_count (page.first + page.count).text,
                            ard_number_count (total).text);
}

void
ard_note_failed_analysis (ArdCanvas *canvas)
{
  const ArdResults *results = canvas->scene->results;

  for (const ArdModelResult *result = results->models; result < results->models + results->n_models;
       result++)
    if (result->outcome != NULL && result->analysis_status.error != NULL)
      {
        ard_canvas_footnote (canvas, ard_canvas_printf (canvas, C_ ("model and error", "%s: %s"),
                                                        ard_model_title (result->model),
                                                        result->analysis_status.error));
        return;
      }
}

void
ard_draw_shared_titles (ArdCanvas *canvas, ArdRect *area, const char *x, const char *y)
{
  ArdRect bottom = ard_rect_cut (area, ARD_BOTTOM, x != NULL ? ARD_SHARED_TITLE : 0);
  ArdRect left = ard_rect_cut (area, ARD_LEFT, y != NULL ? ARD_SHARED_TITLE : 0);

  ard_rect_cut (&bottom, ARD_LEFT, left.width);
  if (x != NULL)
    ard_label_draw_in (canvas, bottom, x, (ArdTextStyle){ .across = ARD_MIDDLE, .down = ARD_END });
  if (y != NULL)
    ard_label_draw_in (canvas, left, y, (ArdTextStyle){ .down = ARD_MIDDLE, .upward = true });
}
