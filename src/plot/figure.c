#include "plot/figure.h"

#include "base/error.h"
#include "plot/figure-list.h"
#include "plot/label.h"
#include "plot/marks.h"
#include "plot/picture-private.h"

#include <glib/gi18n.h>

constexpr double MARGIN = 10.0;
constexpr double SMALLEST_SIDE = 100.0;

#define DECLARE(name) extern const ArdFigure ard_figure_##name;
#define ADDRESS(name) &ard_figure_##name,

ARD_FIGURES (DECLARE)
const ArdFigure *const ard_figures[] = { ARD_FIGURES (ADDRESS) NULL };

const ArdFigure *
ard_figure_find (const char *name)
{
  const ArdFigure *const *figure = ard_figures;

  while (*figure != NULL && g_strcmp0 ((*figure)->name, name) != 0)
    figure++;
  return *figure;
}

bool
ard_figure_check_task (const ArdFigure *figure, ArdTask task, GError **error)
{
  return (figure->tasks & task) != 0
         || ard_fail (error, ARD_ERROR_INVALID, "%s",
                      task == ARD_REGRESSION ? _ ("This figure is for classification only.")
                                             : _ ("This figure is for regression only."));
}

static bool
suits_task (const ArdFigure *figure, const ArdScene *scene, GError **error)
{
  return ard_figure_check_task (figure, scene->results->study->dataset->task, error);
}

ArdControls *
ard_figure_controls (const ArdFigure *figure, const ArdScene *scene)
{
  ArdControls *controls = ard_new (ArdControls);
  const ArdExperiment *experiment = ard_hold (controls, scene->results->experiment);

  controls->figure = figure->name;
  controls->saved = experiment->view.options;
  if (figure->controls != NULL && suits_task (figure, scene, NULL))
    figure->controls (scene, controls);
  return controls;
}

ArdRequest
ard_figure_request (const ArdFigure *figure, const ArdScene *scene)
{
  if (figure->request == NULL || !suits_task (figure, scene, NULL))
    return (ArdRequest){};

  g_autoptr (ArdControls) controls = ard_figure_controls (figure, scene);
  return figure->request (scene, controls);
}

void
ard_figure_drop_unseen_work (const ArdFigure *figure, ArdExperiment *experiment)
{
  if (figure->group == ARD_GROUP_VALIDATE)
    return;
  experiment->cross_validation.folds = 0;
  experiment->repeated_splits = 0;
}

/* At the end of the title's line or in a bottom corner, and cut short only where none has room. */
static void
draw_status (ArdCanvas *canvas, ArdRect page)
{
  ArdTextStyle style = { .size = ARD_TEXT_SMALL, .colour = canvas->muted, .backed = true };

  ard_canvas_describe (canvas, "%s.", canvas->status);

  for (int eighths = 8; eighths > 0; eighths--)
    {
      style.max_width = page.width * eighths / 8;
      if (ard_label_try (canvas, page, ard_rect_right (page), page.y + 4, canvas->status, style)
          || ard_label_try (canvas, page, ard_rect_right (page), ard_rect_bottom (page),
                            canvas->status, style))
        return;
    }
}

ArdPicture *
ard_figure_draw (const ArdFigure *figure, const ArdScene *scene, const ArdTheme *theme, cairo_t *cr,
                 double width, double height, ArdJob *job)
{
  ArdPicture *picture = ard_picture_new (scene, theme, width, height);
  ArdCanvas canvas = ard_canvas_begin (cr, &picture->theme, picture);
  const ArdControls *controls = ard_adopt (picture, ard_figure_controls (figure, scene));

  canvas.scene = &picture->scene;
  canvas.figure = figure;
  canvas.job = job;
  ard_canvas_clip (&canvas, canvas.area);
  ard_draw_rect (&canvas, canvas.area, canvas.background);
  canvas.area = ard_rect_inset (canvas.area, MARGIN);

  g_autoptr (GError) error = NULL;
  if (!suits_task (figure, scene, &error))
    ard_canvas_message (&canvas, canvas.area, error->message);
  else if (fmin (canvas.area.width, canvas.area.height) < SMALLEST_SIDE)
    ard_canvas_message (&canvas, canvas.area, _ ("There is no room for the figure."));
  else
    figure->draw (&canvas, canvas.scene, controls);

  if (canvas.status != NULL)
    draw_status (&canvas, ard_rect_inset (picture->bounds, MARGIN));

  ard_canvas_unclip (&canvas);
  ard_canvas_end (&canvas);
  return picture;
}
