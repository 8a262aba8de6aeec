/* Menus whose items are users' text, or come with a sentence of help. */
#pragma once

#include <gtk/gtk.h>

typedef void (*ArdPickFunc) (void *owner, size_t index, GtkMenuButton *button);

/* Gives @button a new, empty menu. Call it from the button's create-popup function. */
GtkListBox *ard_item_menu_new (GtkMenuButton *button, ArdPickFunc pick, void *owner);
/* @help may be NULL. Picking the item closes the menu, and hands over @index. */
void ard_item_menu_add (GtkListBox *menu, size_t index, const char *title, const char *help);
