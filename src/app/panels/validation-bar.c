#include "app/panels/validation-bar.h"

#include "app/panels/drop-down.h"
#include "app/panels/widgets.h"
#include "app/panels/wrap-layout.h"
#include "experiment/analyses/variability.h"

#include <glib/gi18n.h>

struct _ArdValidationBar
{
  ArdPanel parent_instance;

  GtkCheckButton *enabled;
  GtkSpinButton *folds, *repeats;
  GtkCheckButton *stratify, *shuffle;
  GtkDropDown *rows;

  ArdFoldSpec shown; /* while it is off: what the figure uses, and it would be */
};

G_DEFINE_FINAL_TYPE (ArdValidationBar, ard_validation_bar, ARD_TYPE_PANEL)

/* Changing any setting also turns cross-validation on. */
static void
on_changed (ArdValidationBar *self, GtkWidget *control)
{
  ArdExperiment *next = ard_panel_edit (self);
  ArdFoldSpec spec = self->shown;

  if (next == NULL)
    return;
  spec.folds = (unsigned)gtk_spin_button_get_value_as_int (self->folds);
  spec.repeats = (unsigned)gtk_spin_button_get_value_as_int (self->repeats);
  spec.all_rows = gtk_drop_down_get_selected (self->rows) == 1;
  spec.shuffle = gtk_check_button_get_active (self->shuffle);
  if (control == GTK_WIDGET (self->stratify))
    spec.stratify = gtk_check_button_get_active (self->stratify);

  /* Without shuffling, every repeat would be the same. */
  if (control == GTK_WIDGET (self->repeats) && spec.repeats > 1)
    spec.shuffle = true;
  if (!spec.shuffle)
    spec.repeats = 1;

  if (control == GTK_WIDGET (self->enabled) && !gtk_check_button_get_active (self->enabled))
    spec.folds = 0;
  next->cross_validation = spec;
  ard_panel_commit (self, next);
}

static void
on_rows_chosen (ArdValidationBar *self)
{
  on_changed (self, GTK_WIDGET (self->rows));
}

/* Setting the value that it has would wipe what is being typed. */
static void
show_number (GtkSpinButton *button, unsigned value)
{
  if (gtk_spin_button_get_value (button) != value)
    gtk_spin_button_set_value (button, value);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdValidationBar *self = ARD_VALIDATION_BAR (panel);
  const char *const sets[] = { _ ("Training rows"), _ ("All rows") };
  bool enabled = experiment->cross_validation.folds > 0;

  if (enabled)
    self->shown = experiment->cross_validation;
  else if (results->request.analyse == ard_analyse_folds
           || results->request.analyse == ard_analyse_variability)
    {
      self->shown = ard_request_folds (&results->request);
      self->shown.repeats = 1;
    }
  gtk_check_button_set_active (self->enabled, enabled);
  show_number (self->folds, self->shown.folds);
  show_number (self->repeats, self->shown.repeats);
  gtk_check_button_set_active (self->stratify, self->shown.stratify);
  gtk_check_button_set_active (self->shuffle, self->shown.shuffle);
  ard_drop_down_fill (self->rows, sets, G_N_ELEMENTS (sets), self->shown.all_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->stratify), results->study->dataset->n_classes > 0);
  ard_widget_set_class (self, "off", !enabled);
}

static void
ard_validation_bar_class_init (ArdValidationBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("validation-bar"));
  gtk_widget_class_bind_template_child (widget_class, ArdValidationBar, enabled);
  gtk_widget_class_bind_template_child (widget_class, ArdValidationBar, folds);
  gtk_widget_class_bind_template_child (widget_class, ArdValidationBar, repeats);
  gtk_widget_class_bind_template_child (widget_class, ArdValidationBar, stratify);
  gtk_widget_class_bind_template_child (widget_class, ArdValidationBar, shuffle);
  gtk_widget_class_bind_template_child (widget_class, ArdValidationBar, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_rows_chosen);
}

static void
ard_validation_bar_init (ArdValidationBar *self)
{
  self->shown = ARD_FOLDS_DEFAULT;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->folds, 2, ARD_MAX_FOLDS);
  gtk_spin_button_set_range (self->repeats, 1, ARD_MAX_REPEATS);
  ard_drop_down_prepare (self->rows, _ ("Rows to cross-validate on"));
}

GtkWidget *
ard_validation_bar_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_VALIDATION_BAR, document, 0);
}
