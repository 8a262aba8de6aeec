#include "app/thumbnail.h"

#include "plot/theme.h"

#include <adwaita.h>

constexpr int N_POINTS = 90;
constexpr int N_AXES = 2;

static double
place (const ArdColumn *column, size_t row, double length, double margin)
{
  return margin
         + (length - 2 * margin) * (column->values[row] - column->min)
               / (column->max - column->min);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
  const ArdTable *table = data;
  const ArdTheme theme = { adw_style_manager_get_dark (adw_style_manager_get_default ()), 1 };
  const ArdColumn *axes[N_AXES], *classes = NULL;
  size_t n_axes = 0;
  for (size_t i = 0; i < table->n_columns; i++)
    if (table->columns[i]->type == ARD_CATEGORICAL)
      classes = table->columns[i];
    else if (n_axes < N_AXES)
      axes[n_axes++] = table->columns[i];

  double radius = width / 34.0;
  for (size_t row = 0; n_axes == N_AXES && row < table->n_rows; row++)
    {
      ArdColour colour = ard_theme_class_colour (&theme, classes ? classes->codes[row] : 0);
      cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
      cairo_arc (cr, place (axes[0], row, width, radius),
                 height - place (axes[1], row, height, radius), radius, 0, 2 * G_PI);
      cairo_fill (cr);
    }
}

GtkWidget *
ard_thumbnail_new (const ArdGenerator *generator)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "valign", GTK_ALIGN_CENTER,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_add_css_class (area, "thumbnail");
  gtk_drawing_area_set_draw_func (
      GTK_DRAWING_AREA (area), draw,
      generator->generate (N_POINTS, ard_generator_params[ARD_GENERATOR_NOISE].initial / 3, 0),
      (GDestroyNotify)ard_unref);
  return area;
}
