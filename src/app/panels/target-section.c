#include "app/panels/target-section.h"

#include "app/panels/class-list.h"
#include "app/panels/drop-down.h"
#include "app/panels/note-list.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdTargetSection
{
  ArdPanel parent_instance;

  GtkDropDown *target;
  GtkToggleButton *classification, *regression;
  GtkWidget *positive_label;
  GtkDropDown *positive;
  GtkWidget *expander;
  GtkLabel *n_classes;
  ArdClassList *classes;
  ArdNoteList *notes;

  const ArdDataset *dataset; /* whose columns and classes are listed */
};

G_DEFINE_FINAL_TYPE (ArdTargetSection, ard_target_section, ARD_TYPE_PANEL)

static void
on_target (ArdTargetSection *self)
{
  unsigned column = gtk_drop_down_get_selected (self->target);
  g_autoptr (ArdExperiment) next = ard_panel_edit (self);

  if (next == NULL || self->dataset == NULL || column >= self->dataset->table->n_columns)
    return;
  ard_experiment_set_target (next, self->dataset->table->columns[column]);
  ard_panel_commit (self, g_steal_pointer (&next));
}

static void
on_task (ArdTargetSection *self, GtkToggleButton *button)
{
  ArdExperiment *next = gtk_toggle_button_get_active (button) ? ard_panel_edit (self) : NULL;

  if (next == NULL)
    return;
  ard_experiment_set_task (next, button == self->regression ? ARD_REGRESSION : ARD_CLASSIFICATION);
  ard_panel_commit (self, next);
}

static void
on_positive (ArdTargetSection *self)
{
  ArdExperiment *next = ard_panel_edit (self);

  if (next == NULL)
    return;
  next->positive = ard_strdup (next, ard_drop_down_text (self->positive));
  ard_panel_commit (self, next);
}

static void
list_columns (ArdTargetSection *self, const ArdDataset *dataset)
{
  g_autofree const char **names = g_new (const char *, dataset->table->n_columns);

  for (size_t c = 0; c < dataset->table->n_columns; c++)
    names[c] = dataset->table->columns[c]->name;
  ard_drop_down_fill (self->target, names, dataset->table->n_columns, dataset->target);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->target), names[dataset->target]);
}

static void
show_dataset (ArdTargetSection *self, const ArdDataset *dataset)
{
  bool two = dataset->n_classes == 2;

  gtk_drop_down_set_selected (self->target, (unsigned)dataset->target);
  gtk_toggle_button_set_active (
      dataset->task == ARD_REGRESSION ? self->regression : self->classification, TRUE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->regression),
                            dataset->table->columns[dataset->target]->type == ARD_NUMERIC);

  gtk_widget_set_visible (self->positive_label, two);
  gtk_widget_set_visible (GTK_WIDGET (self->positive), two);
  if (two)
    ard_drop_down_fill (self->positive, dataset->classes, 2, dataset->positive);
  gtk_widget_set_visible (self->expander, dataset->n_classes > 0);
  ard_label_printf (self->n_classes, ngettext ("%s class", "%s classes", dataset->n_classes),
                    ard_number_count (dataset->n_classes).text);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdTargetSection *self = ARD_TARGET_SECTION (panel);
  const ArdDataset *dataset = results->study->dataset;
  bool fresh = dataset != self->dataset;

  if (fresh)
    {
      ard_unref (self->dataset);
      self->dataset = ard_ref (dataset);
      list_columns (self, dataset);
    }
  /* The controls keep the user's word while its data loads, and go back if that is refused. */
  if (fresh || experiment == results->experiment)
    show_dataset (self, dataset);
  gtk_widget_set_visible (GTK_WIDGET (self->classes),
                          dataset->n_classes > 0
                              && gtk_expander_get_expanded (GTK_EXPANDER (self->expander)));
  ard_note_list_set (self->notes, NULL, results->notes, ARD_TOPIC (ARD_NOTE_TARGET));
}

static void
ard_target_section_finalize (GObject *object)
{
  ard_unref (ARD_TARGET_SECTION (object)->dataset);
  G_OBJECT_CLASS (ard_target_section_parent_class)->finalize (object);
}

static void
ard_target_section_class_init (ArdTargetSectionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_target_section_finalize;
  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_CLASS_LIST);
  g_type_ensure (ARD_TYPE_NOTE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("target-section"));
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, target);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, classification);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, regression);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, positive_label);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, positive);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, expander);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, n_classes);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, classes);
  gtk_widget_class_bind_template_child (widget_class, ArdTargetSection, notes);
  gtk_widget_class_bind_template_callback (widget_class, on_target);
  gtk_widget_class_bind_template_callback (widget_class, on_task);
  gtk_widget_class_bind_template_callback (widget_class, on_positive);
  gtk_widget_class_bind_template_callback (widget_class, ard_panel_queue_update);
}

static void
ard_target_section_init (ArdTargetSection *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->target, _ ("Target"));
  ard_drop_down_prepare (self->positive, _ ("Positive class"));
}
