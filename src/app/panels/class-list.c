#include "app/panels/class-list.h"

#include "app/panels/item-menu.h"
#include "app/panels/swatch.h"
#include "app/panels/widgets.h"
#include "plot/looks.h"

#include <glib/gi18n.h>

struct _ArdClassList
{
  ArdPanel parent_instance;

  /* What the rows were made from. */
  const ArdDataset *dataset;
  const ArdExperiment *experiment;
  bool dark;
};

G_DEFINE_FINAL_TYPE (ArdClassList, ard_class_list, ARD_TYPE_PANEL)

static void
merge (ArdClassList *self, const char *from, const char *into)
{
  ArdExperiment *next = ard_panel_edit (self);

  if (next == NULL)
    return;
  ard_experiment_merge_class (next, from, into);
  ard_panel_commit (self, next);
}

static void
on_merge (void *panel, size_t into, GtkMenuButton *button)
{
  ArdClassList *self = panel;

  merge (self, self->dataset->classes[ard_widget_index (button)], self->dataset->classes[into]);
}

static void
on_unmerge (ArdClassList *self, GtkButton *button)
{
  merge (self, self->experiment->merge_classes.items[ard_widget_index (button)].key, NULL);
}

static void
make_menu (GtkMenuButton *button, void *panel)
{
  const ArdDataset *dataset = ARD_CLASS_LIST (panel)->dataset;
  GtkListBox *menu = ard_item_menu_new (button, on_merge, panel);

  for (size_t k = 0; k < dataset->n_classes; k++)
    if (k != ard_widget_index (button))
      {
        g_autofree char *title = g_strdup_printf (_ ("Merge into “%s”"), dataset->classes[k]);
        ard_item_menu_add (menu, k, title, NULL);
      }
}

static GtkBox *
add_row (ArdClassList *self, GtkWidget *swatch, const char *text)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *name = ard_label_new (text, NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_widget_set_tooltip_text (name, text);
  gtk_box_append (row, swatch);
  gtk_box_append (row, name);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (row));
  return row;
}

static void
add_merge_button (ArdClassList *self, GtkBox *row, size_t k)
{
  g_autofree char *name =
      g_strdup_printf (_ ("Merge “%s” into another class"), self->dataset->classes[k]);
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", gtk_label_new (C_ ("class", "Merge")),
                    "tooltip-text", name, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "small");
  ard_widget_set_name (button, "%s", name);
  ard_widget_set_index (button, k);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), make_menu, self, NULL);
  gtk_box_append (row, button);
}

static void
add_class (ArdClassList *self, size_t k, const ArdTheme *theme)
{
  const ArdDataset *dataset = self->dataset;
  GtkWidget *swatch = ard_swatch_new ();
  GtkBox *row = add_row (self, swatch, dataset->classes[k]);
  GtkWidget *count = gtk_label_new (ard_number_count (dataset->class_counts[k]).text);

  ard_swatch_set_colour (ARD_SWATCH (swatch),
                         ard_theme_class_colour (theme, ard_class_looks (dataset)[k]));
  gtk_widget_add_css_class (count, "numeric");
  gtk_box_append (row, count);
  if (dataset->n_classes > 2)
    add_merge_button (self, row, k);
}

static void
add_merged (ArdClassList *self, size_t index)
{
  const ArdPair *pair = &self->experiment->merge_classes.items[index];
  /* Translators: under a class, another that was merged into it. */
  g_autofree char *text = g_strdup_printf (_ ("with “%s”"), pair->key);
  g_autofree char *name = g_strdup_printf (_ ("Separate “%s” from “%s”"), pair->key, pair->value);
  GtkBox *row = add_row (self, ard_swatch_new (), text);
  GtkWidget *button = ard_icon_button_new ("edit-undo-symbolic", name);

  gtk_widget_add_css_class (GTK_WIDGET (row), "merged");
  ard_widget_set_index (button, index);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_unmerge), self);
  gtk_box_append (row, button);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdClassList *self = ARD_CLASS_LIST (panel);
  const ArdTheme *theme = ard_document_get_theme (ard_panel_document (self));
  ArdPairs merges = results->experiment->merge_classes;
  bool had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (results->study->dataset == self->dataset && theme->dark == self->dark)
    return;
  ard_box_clear (GTK_BOX (self));
  ard_unref (self->dataset);
  ard_unref (self->experiment);
  self->dataset = ard_ref (results->study->dataset);
  self->experiment = ard_ref (results->experiment);
  self->dark = theme->dark;

  for (size_t k = 0; k < self->dataset->n_classes; k++)
    {
      add_class (self, k, theme);
      for (size_t i = 0; i < merges.count; i++)
        if (g_str_equal (merges.items[i].value, self->dataset->classes[k]))
          add_merged (self, i);
    }
  if (had_focus)
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}

static void
ard_class_list_finalize (GObject *object)
{
  ard_unref (ARD_CLASS_LIST (object)->dataset);
  ard_unref (ARD_CLASS_LIST (object)->experiment);
  G_OBJECT_CLASS (ard_class_list_parent_class)->finalize (object);
}

static void
ard_class_list_class_init (ArdClassListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ard_class_list_finalize;
  ARD_PANEL_CLASS (klass)->update = update;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "classes");
}

static void
ard_class_list_init (ArdClassList *self)
{
}
