#include "app/figure-option.h"

#include "app/panels/drag-watch.h"
#include "app/panels/drop-down.h"
#include "app/panels/widgets.h"
#include "app/resources.h"

#include <math.h>

struct _ArdFigureOption
{
  GtkBox parent_instance;
  GtkLabel *label, *value;
  GtkDropDown *choices;
  GtkRange *scale;

  ArdDocument *document;
  const ArdFigure *figure;
  ArdControls *controls;
  const ArdControl *control; /* NULL while the widgets are being set */
};

G_DEFINE_FINAL_TYPE (ArdFigureOption, ard_figure_option, GTK_TYPE_BOX)

static void
set_option (ArdFigureOption *self, const char *value)
{
  ArdExperiment *next = ard_document_edit (self->document);
  ard_experiment_set_option (next, self->figure->name, self->control->name, value);
  ard_document_show (self->document, next);
}

static void
on_chosen (ArdFigureOption *self)
{
  unsigned chosen = gtk_drop_down_get_selected (self->choices);
  if (self->control && self->control->type == ARD_CONTROL_CHOICE
      && chosen < self->control->n_choices)
    set_option (self, self->control->choices[chosen].id);
}

static int
decimals_of (const ArdControl *control)
{
  return control->step > 0 ? CLAMP ((int)ceil (-log10 (control->step) - 1e-9), 0, 9) : 3;
}

static void
on_slid (ArdFigureOption *self)
{
  if (!self->control)
    return;
  double value = gtk_range_get_value (self->scale), step = self->control->step;
  double precision = pow (10, decimals_of (self->control) + 1);
  if (step > 0)
    value = round (round (value / step) * step * precision) / precision;
  set_option (self, ard_number_exact (CLAMP (value, self->control->min, self->control->max)).text);
}

static void
show_choices (ArdFigureOption *self, const ArdControl *control)
{
  g_autofree const char **labels = g_new (const char *, control->n_choices);
  for (size_t i = 0; i < control->n_choices; i++)
    labels[i] = control->choices[i].label;
  ard_drop_down_fill (self->choices, labels, control->n_choices, control->chosen);
}

static void
show_number (ArdFigureOption *self, const ArdControl *control)
{
  double step = control->step > 0 ? control->step : (control->max - control->min) / 100;
  int decimals = decimals_of (control);
  gtk_adjustment_configure (gtk_range_get_adjustment (self->scale), control->value, control->min,
                            control->max, step, 5 * step, 0);
  gtk_label_set_width_chars (
      self->value, (int)MAX (g_utf8_strlen (ard_number_fixed (control->min, decimals).text, -1),
                             g_utf8_strlen (ard_number_fixed (control->max, decimals).text, -1)));
  ard_label_show (self->value, ard_number_fixed (control->value, decimals).text);
}

void
ard_figure_option_show (ArdFigureOption *self, const ArdFigure *figure, const ArdControls *controls,
                        size_t position)
{
  const ArdControl *control = &controls->items[position];
  bool is_number = control->type == ARD_CONTROL_NUMBER;
  g_autoptr (ArdControls) old = self->controls;
  self->controls = ard_ref (controls);
  self->figure = figure;
  self->control = NULL;

  if (!g_str_equal (control->label, gtk_label_get_text (self->label)))
    {
      gtk_label_set_text (self->label, control->label);
      ard_widget_set_name (self->choices, "%s", control->label);
      ard_widget_set_name (self->scale, "%s", control->label);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->choices), !is_number);
  gtk_widget_set_visible (GTK_WIDGET (self->scale), is_number);
  gtk_widget_set_visible (GTK_WIDGET (self->value), is_number);
  (is_number ? show_number : show_choices) (self, control);
  self->control = control;
}

static void
ard_figure_option_dispose (GObject *object)
{
  ArdFigureOption *self = ARD_FIGURE_OPTION (object);
  self->control = NULL;
  g_clear_pointer (&self->controls, ard_unref);
  G_OBJECT_CLASS (ard_figure_option_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
ard_figure_option_class_init (ArdFigureOptionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = ard_figure_option_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("figure-option"));
  gtk_widget_class_bind_template_child (widget_class, ArdFigureOption, label);
  gtk_widget_class_bind_template_child (widget_class, ArdFigureOption, value);
  gtk_widget_class_bind_template_child (widget_class, ArdFigureOption, choices);
  gtk_widget_class_bind_template_child (widget_class, ArdFigureOption, scale);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
}

static void
ard_figure_option_init (ArdFigureOption *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->choices, "");
}

GtkWidget *
ard_figure_option_new (ArdDocument *document)
{
  ArdFigureOption *self = g_object_new (ARD_TYPE_FIGURE_OPTION, NULL);
  self->document = g_object_ref (document);
  ard_watch_drag (GTK_WIDGET (self->scale), document);
  return GTK_WIDGET (self);
}
