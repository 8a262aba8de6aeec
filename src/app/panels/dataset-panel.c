#include "app/panels/dataset-panel.h"

#include "app/panels/column-list.h"
#include "app/panels/note-list.h"
#include "app/panels/slider-list.h"
#include "app/panels/split-section.h"
#include "app/panels/target-section.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdDatasetPanel
{
  ArdPanel parent_instance;

  GtkLabel *title, *names;
  GtkWidget *file_buttons;
  GtkLabel *size;
  GtkLabel *credit;
  GtkBox *generator;
  ArdNoteList *notes;
};

G_DEFINE_FINAL_TYPE (ArdDatasetPanel, ard_dataset_panel, ARD_TYPE_PANEL)

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdDatasetPanel *self = ARD_DATASET_PANEL (panel);
  const ArdTable *table = results->study->dataset->table;
  const ArdGenerator *generator = experiment->data.generator;
  g_autofree char *title = ard_experiment_title (experiment);
  g_autofree char *rows = g_strdup_printf (ngettext ("%s row", "%s rows", table->n_rows),
                                           ard_number_count (table->n_rows).text);
  g_autofree char *columns =
      g_strdup_printf (ngettext ("%s column", "%s columns", table->n_columns),
                       ard_number_count (table->n_columns).text);

  /* Shortened to one line, several names would read as one. */
  size_t n_files = generator == NULL ? ard_names_count (experiment->data.import.paths) : 0;
  g_autofree char *files = g_strdup_printf (ngettext ("%zu file", "%zu files", n_files), n_files);
  ard_label_show_with_tooltip (self->title, n_files > 1 ? files : title);
  ard_label_show_with_tooltip (self->names, n_files > 1 ? title : NULL);
  ard_label_printf (self->size, "%s × %s", rows, columns);
  const char *about = generator != NULL ? generator->help : experiment->data.credit;
  ard_label_show_with_tooltip (self->credit, about != NULL && *about != '\0' ? _ (about) : NULL);
  gtk_widget_set_visible (self->file_buttons, generator == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->generator), generator != NULL);
  ard_note_list_set (self->notes, NULL, results->notes, ARD_TOPIC (ARD_NOTE_FILE));
}

static void
ard_dataset_panel_class_init (ArdDatasetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_COLUMN_LIST);
  g_type_ensure (ARD_TYPE_NOTE_LIST);
  g_type_ensure (ARD_TYPE_SPLIT_SECTION);
  g_type_ensure (ARD_TYPE_TARGET_SECTION);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("dataset-panel"));
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, title);
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, names);
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, file_buttons);
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, size);
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, credit);
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, generator);
  gtk_widget_class_bind_template_child (widget_class, ArdDatasetPanel, notes);
}

static void
ard_dataset_panel_init (ArdDatasetPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ard_dataset_panel_new (ArdDocument *document)
{
  ArdDatasetPanel *self = ARD_DATASET_PANEL (ard_panel_new (ARD_TYPE_DATASET_PANEL, document, 0));

  gtk_box_append (self->generator, ard_slider_list_new (self, ARD_SLIDERS_GENERATOR, 0));
  return GTK_WIDGET (self);
}
