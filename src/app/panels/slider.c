#include "app/panels/slider.h"

#include "app/panels/drag-watch.h"
#include "app/panels/drop-down.h"
#include "app/panels/param-values.h"
#include "app/panels/stops.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdSlider
{
  ArdPanel parent_instance;

  GtkLabel *label;
  GtkWidget *reset;
  GtkEditable *entry;
  GtkDropDown *choices;
  GtkRange *scale;
  GtkLabel *hint;
  GtkLabel *help;

  const ArdParam *param;
  ArdTask task;
  size_t n_features;
  ArdStops *stops;
  double value;
  bool showing; /* the controls are being set, not used */
};

G_DEFINE_FINAL_TYPE (ArdSlider, ard_slider, ARD_TYPE_PANEL)

static unsigned edited_signal;

static double
first_position (ArdSlider *self)
{
  return gtk_adjustment_get_lower (gtk_range_get_adjustment (self->scale));
}

static void
show_hint (ArdSlider *self, bool shown)
{
  g_autofree char *hint = shown ? ard_param_hint (self->param) : NULL;

  ard_label_show (self->hint, hint);
  ard_widget_set_class (self->entry, "error", shown);
}

static void
show_value (ArdSlider *self)
{
  size_t stop = ard_stops_find (self->stops, self->value);
  ArdNumber number = ard_param_format (self->param, self->value);

  self->showing = true;
  if (self->param->type == ARD_PARAM_CHOICE)
    gtk_drop_down_set_selected (self->choices, (unsigned)stop);
  else
    {
      gtk_range_set_value (self->scale, first_position (self) + (double)stop);
      gtk_editable_set_text (self->entry, number.text);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale),
                                      GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, number.text, -1);
    }
  gtk_widget_set_sensitive (self->reset,
                            self->value != ard_param_default (self->param, self->task));
  /* Disabled, the button is invisible: it must not show its tooltip. */
  gtk_widget_set_has_tooltip (self->reset,
                              self->value != ard_param_default (self->param, self->task));
  show_hint (self, false);
  self->showing = false;
}

static void
choose (ArdSlider *self, double value)
{
  double effective = ard_param_effective (self->param, value, self->task);
  bool differs = effective != self->value;

  self->value = effective;
  show_value (self);
  if (differs)
    g_signal_emit (self, edited_signal, 0, value);
}

static void
choose_stop (ArdSlider *self, size_t stop)
{
  if (!self->showing && ard_panel_is_listening (self) && stop < self->stops->count)
    choose (self, self->stops->values[stop]);
}

static void
on_moved (ArdSlider *self)
{
  choose_stop (self, (size_t)lround (gtk_range_get_value (self->scale) - first_position (self)));
}

static void
on_chosen (ArdSlider *self)
{
  choose_stop (self, gtk_drop_down_get_selected (self->choices));
}

static void
on_reset (ArdSlider *self)
{
  /* The button is about to be disabled, and would take the focus with it. */
  if (gtk_widget_is_focus (self->reset))
    gtk_widget_grab_focus (self->param->type == ARD_PARAM_CHOICE ? GTK_WIDGET (self->choices)
                                                                 : GTK_WIDGET (self->scale));
  choose (self, NAN);
}

static void
on_typed (ArdSlider *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  double value;

  if (g_str_equal (text, ard_param_format (self->param, self->value).text))
    show_hint (self, false);
  else if (ard_param_parse (self->param, self->task, text, &value))
    choose (self, value);
  else
    show_hint (self, true);
}

static void
on_entry_left (ArdSlider *self)
{
  if (!ard_panel_is_listening (self))
    return;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    on_typed (self);
  show_value (self);
}

static int
widest_value (ArdSlider *self)
{
  long widest = 4;

  for (size_t i = 0; i < self->stops->count; i++)
    {
      ArdNumber number = ard_param_format (self->param, self->stops->values[i]);
      long length = g_utf8_strlen (number.text, -1);

      /* Letters are narrower than digits. */
      widest = MAX (widest, self->stops->values[i] < 0 ? (4 * length + 4) / 5 : length);
    }
  return (int)MIN (widest, 12);
}

/* Positions count stops, from an origin that makes consecutive whole numbers their own position:
 * that is what assistive technologies read and set. */
static void
lay_out_scale (ArdSlider *self)
{
  size_t first_number = ard_stops_find (self->stops, 0);
  double count = (double)self->stops->count;
  double origin = self->param->type == ARD_PARAM_INTEGER
                      ? self->stops->values[first_number] - (double)first_number
                      : 0;

  gtk_range_set_range (self->scale, origin, origin + count - 1);
  gtk_range_set_increments (self->scale, 1, MAX (1, round (count / 10)));
  gtk_editable_set_width_chars (self->entry, widest_value (self));
  gtk_editable_set_max_width_chars (self->entry, widest_value (self));
}

static void
list_choices (ArdSlider *self)
{
  const char *labels[ARD_MAX_WORDS];

  for (size_t i = 0; i < self->stops->count; i++)
    labels[i] = _ (ard_param_word (self->param, self->stops->values[i])->label);
  ard_drop_down_fill (self->choices, labels, self->stops->count, 0);
}

static void
make_stops (ArdSlider *self)
{
  ard_unref (self->stops);
  self->stops = ard_stops_new (self->param, self->task, self->n_features);
  self->showing = true;
  if (self->param->type == ARD_PARAM_CHOICE)
    list_choices (self);
  else
    lay_out_scale (self);
  show_value (self);
}

static void
describe (ArdSlider *self, bool explained)
{
  const char *label = _ (self->param->label), *help = _ (self->param->help);
  g_autofree char *markup =
      g_markup_printf_escaped ("<tt><b>%s</b></tt>  %s", self->param->name, help);
  g_autofree char *reset = g_strdup_printf (
      /* Translators: a parameter, and its default value. */
      _ ("Reset %s to %s"), label,
      ard_param_format (self->param, ard_param_default (self->param, self->task)).text);

  gtk_label_set_text (self->label, label);
  gtk_label_set_markup (self->help, markup);
  gtk_widget_set_visible (GTK_WIDGET (self->help), explained);
  if (!explained)
    gtk_widget_set_tooltip_markup (GTK_WIDGET (self->label), markup);

  gtk_widget_set_tooltip_text (self->reset, reset);
  ard_widget_set_name (self->reset, "%s", reset);
  ard_widget_set_name (self->entry, _ ("Value of %s"), label);
  ard_drop_down_prepare (self->choices, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help, -1);
}

GtkWidget *
ard_slider_new (ArdDocument *document, const ArdParam *param, ArdTask task, bool explained)
{
  ArdSlider *self = ARD_SLIDER (ard_panel_new (ARD_TYPE_SLIDER, document, 0));
  bool choice = param->type == ARD_PARAM_CHOICE;

  self->param = param;
  self->task = task;
  self->value = ard_param_default (param, task);
  gtk_widget_set_visible (GTK_WIDGET (self->choices), choice);
  gtk_widget_set_visible (GTK_WIDGET (self->entry), !choice);
  gtk_widget_set_visible (GTK_WIDGET (self->scale), !choice);
  describe (self, explained);
  make_stops (self);
  ard_watch_drag (GTK_WIDGET (self->scale), document);
  return GTK_WIDGET (self);
}

void
ard_slider_set_value (ArdSlider *self, double value)
{
  value = ard_param_effective (self->param, value, self->task);
  if (value == self->value)
    return;
  self->value = value;
  show_value (self);
}

void
ard_slider_set_features (ArdSlider *self, size_t n_features)
{
  if (!(self->param->flags & ARD_PARAM_FEATURES) || n_features == self->n_features
      || ard_drag_in_progress (ard_panel_document (self)))
    return;
  self->n_features = n_features;
  make_stops (self);
}

static void
ard_slider_finalize (GObject *object)
{
  ard_unref (ARD_SLIDER (object)->stops);
  G_OBJECT_CLASS (ard_slider_parent_class)->finalize (object);
}

static void
ard_slider_class_init (ArdSliderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_slider_finalize;
  edited_signal = g_signal_new ("edited", ARD_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_DOUBLE);

  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("slider"));
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, label);
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, reset);
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, entry);
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, choices);
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, scale);
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, hint);
  gtk_widget_class_bind_template_child (widget_class, ArdSlider, help);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_left);
}

static void
ard_slider_init (ArdSlider *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
