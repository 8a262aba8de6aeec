#include "app/score-bar.h"

struct _ArdScoreBar
{
  GtkWidget parent_instance;
  GdkRGBA colour;
  double train, test;
};

G_DEFINE_FINAL_TYPE (ArdScoreBar, ard_score_bar, GTK_TYPE_WIDGET)

void
ard_score_bar_set (ArdScoreBar *self, ArdColour colour, double train, double test)
{
  GdkRGBA rgba = { colour.red, colour.green, colour.blue, 1 };
  if (train == self->train && test == self->test && gdk_rgba_equal (&rgba, &self->colour))
    return;
  self->colour = rgba;
  self->train = train;
  self->test = test;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
ard_score_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ArdScoreBar *self = ARD_SCORE_BAR (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget),
      inset = height / 4;
  GdkRGBA pale = self->colour;
  pale.alpha = 0.28F;
  gtk_snapshot_append_color (snapshot, &pale,
                             &GRAPHENE_RECT_INIT (0, 0, (int)(self->train * width), height));
  gtk_snapshot_append_color (
      snapshot, &self->colour,
      &GRAPHENE_RECT_INIT (0, inset, (int)(self->test * width), height - 2 * inset));
}

static void
ard_score_bar_class_init (ArdScoreBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->snapshot = ard_score_bar_snapshot;
  gtk_widget_class_set_css_name (widget_class, "scorebar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
ard_score_bar_init (ArdScoreBar *self)
{
}
