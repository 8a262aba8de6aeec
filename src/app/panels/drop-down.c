#include "app/panels/drop-down.h"

#include "app/panels/widgets.h"

constexpr int SEARCH_ABOVE = 10;
constexpr int LIST_WIDTH_CHARS = 40;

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

/* The open list is only as wide as its items insist. */
static void
widen_item (GtkListItemFactory *factory, GtkListItem *item, void *data)
{
  ard_label_claim_room (GTK_LABEL (gtk_list_item_get_child (item)), LIST_WIDTH_CHARS);
}

static GtkListItemFactory *
new_factory (int width_chars)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (setup_item), GINT_TO_POINTER (width_chars));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  return factory;
}

static void
choose_first_match (GtkWidget *drop_down, GtkEditable *entry)
{
  GtkWidget *list = ard_widget_find (drop_down, GTK_TYPE_LIST_VIEW, false);

  /* The search waits for a pause in the typing. */
  g_signal_emit_by_name (entry, "search-changed");
  if (*gtk_editable_get_text (entry) != '\0')
    gtk_widget_activate_action (list, "list.activate-item", "u", 0);
}

static void
focus_at_end (GtkEditable *entry)
{
  gtk_widget_grab_focus (GTK_WIDGET (entry));
  gtk_editable_set_position (entry, -1);
}

/* Typing in the open list searches it for any part of a name, and Enter takes the first match. */
static void
enable_search (GtkDropDown *drop_down)
{
  GtkSearchEntry *entry = ard_widget_find (drop_down, GTK_TYPE_SEARCH_ENTRY, false);
  GtkListView *list = ard_widget_find (drop_down, GTK_TYPE_LIST_VIEW, false);

  gtk_drop_down_set_enable_search (drop_down, TRUE);
  if (entry == NULL || list == NULL)
    return;
  if (gtk_search_entry_get_key_capture_widget (entry) != GTK_WIDGET (list))
    {
      gtk_search_entry_set_key_capture_widget (entry, GTK_WIDGET (list));
      g_signal_connect_swapped (entry, "activate", G_CALLBACK (choose_first_match), drop_down);
      g_signal_connect (entry, "search-started", G_CALLBACK (focus_at_end), NULL);
    }
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_drop_down_set_search_match_mode (drop_down, GTK_STRING_FILTER_MATCH_MODE_SUBSTRING);
#else
  g_autoptr (GListModel) matches = NULL;
  g_object_get (gtk_list_view_get_model (list), "model", &matches, NULL);
  g_object_set (gtk_filter_list_model_get_filter (GTK_FILTER_LIST_MODEL (matches)), "match-mode",
                GTK_STRING_FILTER_MATCH_MODE_SUBSTRING, NULL);
#endif
}

void
ard_drop_down_prepare (GtkDropDown *drop_down, const char *name)
{
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr (GtkListItemFactory) in_button = new_factory (LIST_WIDTH_CHARS / 2);
  g_autoptr (GtkListItemFactory) in_list = new_factory (LIST_WIDTH_CHARS);

  g_signal_connect (in_list, "bind", G_CALLBACK (widen_item), NULL);
  gtk_drop_down_set_expression (drop_down, text);
  gtk_drop_down_set_factory (drop_down, in_button);
  gtk_drop_down_set_list_factory (drop_down, in_list);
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
      if (count > SEARCH_ABOVE)
        enable_search (drop_down);
      else
        gtk_drop_down_set_enable_search (drop_down, FALSE);
    }
  gtk_drop_down_set_selected (drop_down, (unsigned)selected);
}

const char *
ard_drop_down_text (GtkDropDown *drop_down)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);

  return item != NULL ? gtk_string_object_get_string (item) : NULL;
}
