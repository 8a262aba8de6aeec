#include "app/panels/swatch.h"

struct _ArdSwatch
{
  GtkWidget parent_instance;
  GdkRGBA colour;
};

G_DEFINE_FINAL_TYPE (ArdSwatch, ard_swatch, GTK_TYPE_WIDGET)

static void
ard_swatch_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  GskRoundedRect dot;

  gsk_rounded_rect_init_from_rect (&dot, &bounds, bounds.size.height / 2);
  gtk_snapshot_push_rounded_clip (snapshot, &dot);
  gtk_snapshot_append_color (snapshot, &ARD_SWATCH (widget)->colour, &bounds);
  gtk_snapshot_pop (snapshot);
}

static void
ard_swatch_class_init (ArdSwatchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = ard_swatch_snapshot;
  gtk_widget_class_set_css_name (widget_class, "swatch");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
ard_swatch_init (ArdSwatch *self)
{
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}

GtkWidget *
ard_swatch_new (void)
{
  return g_object_new (ARD_TYPE_SWATCH, NULL);
}

void
ard_swatch_set_colour (ArdSwatch *self, ArdColour colour)
{
  GdkRGBA rgba = { colour.red, colour.green, colour.blue, colour.alpha };

  if (gdk_rgba_equal (&rgba, &self->colour))
    return;
  self->colour = rgba;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
