#include "app/panels/drop-down.h"

#include "app/panels/widgets.h"

#define SEARCH_ABOVE 10
#define LIST_WIDTH_CHARS 40

static void
setup_item (GtkListItemFactory *factory, GtkListItem *item, void *data)
{
  GtkWidget *label = ard_label_new (NULL, NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), GPOINTER_TO_INT (data));
  gtk_list_item_set_child (item, label);
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item, void *data)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkListItemFactory *
new_factory (int width_chars)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (setup_item), GINT_TO_POINTER (width_chars));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  return factory;
}

void
ard_drop_down_prepare (GtkDropDown *drop_down, const char *name)
{
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr (GtkListItemFactory) in_button = new_factory (LIST_WIDTH_CHARS / 2);
  g_autoptr (GtkListItemFactory) in_list = new_factory (LIST_WIDTH_CHARS);

  gtk_drop_down_set_expression (drop_down, text);
  gtk_drop_down_set_factory (drop_down, in_button);
  gtk_drop_down_set_list_factory (drop_down, in_list);
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_drop_down_set_search_match_mode (drop_down, GTK_STRING_FILTER_MATCH_MODE_SUBSTRING);
#endif
  ard_widget_set_name (drop_down, "%s", name);
}

static bool
holds (GListModel *model, const char *const *labels, size_t count)
{
  if (model == NULL || g_list_model_get_n_items (model) != count)
    return false;
  for (unsigned i = 0; i < count; i++)
    if (!g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (model), i), labels[i]))
      return false;
  return true;
}

void
ard_drop_down_fill (GtkDropDown *drop_down, const char *const *labels, size_t count,
                    size_t selected)
{
  if (!holds (gtk_drop_down_get_model (drop_down), labels, count))
    {
      g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

      for (size_t i = 0; i < count; i++)
        gtk_string_list_append (list, labels[i]);
      gtk_drop_down_set_model (drop_down, G_LIST_MODEL (list));
      gtk_drop_down_set_enable_search (drop_down, count > SEARCH_ABOVE);
    }
  gtk_drop_down_set_selected (drop_down, (unsigned)selected);
}

const char *
ard_drop_down_text (GtkDropDown *drop_down)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);

  return item != NULL ? gtk_string_object_get_string (item) : NULL;
}
