#include "app/panels/item-menu.h"

#include "app/panels/widgets.h"

constexpr int MAX_HEIGHT = 580;
constexpr int WIDTH_CHARS = 72;

typedef struct
{
  GtkMenuButton *button;
  ArdPickFunc pick;
  void *owner;
} Menu;

static void
on_row_activated (const Menu *menu, GtkListBoxRow *row)
{
  gtk_menu_button_popdown (menu->button);
  menu->pick (menu->owner, ard_widget_index (row), menu->button);
}

GtkListBox *
ard_item_menu_new (GtkMenuButton *button, ArdPickFunc pick, void *owner)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL);
  GtkWidget *scrolled =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "propagate-natural-width", TRUE, "propagate-natural-height",
                    TRUE, "max-content-height", MAX_HEIGHT, NULL);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", scrolled, "has-arrow", FALSE, NULL);
  Menu *menu = g_new (Menu, 1);

  *menu = (Menu){ button, pick, owner };
  g_object_set_data_full (G_OBJECT (list), "ard-menu", menu, g_free);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), menu);
  gtk_widget_add_css_class (popover, "item-menu");
  gtk_menu_button_set_popover (button, popover);
  return GTK_LIST_BOX (list);
}

void
ard_item_menu_add (GtkListBox *menu, size_t index, const char *title, const char *help)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *heading = ard_label_new (title, help != NULL ? "heading" : NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (heading), WIDTH_CHARS);
  gtk_box_append (box, heading);
  if (help != NULL)
    {
      GtkWidget *sentence = ard_paragraph_new (help, "fine-print");

      g_object_set (sentence, "width-chars", WIDTH_CHARS, "max-width-chars", WIDTH_CHARS, NULL);
      gtk_box_append (box, sentence);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      help, -1);
    }
  ard_widget_set_name (row, "%s", title);
  ard_widget_set_index (row, index);
  gtk_list_box_append (menu, row);
}
