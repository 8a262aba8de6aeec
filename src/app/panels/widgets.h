/* Small things that many panels do with GTK's own widgets. All texts are plain, never markup. */
#pragma once

#include <gtk/gtk.h>

/* Gives the accessible name, also to the inner button that takes a menu's or drop-down's focus. */
void ard_widget_set_name (void *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);
void ard_widget_set_class (void *widget, const char *css_class, bool present);
void ard_box_clear (GtkBox *box);
/* The first widget of that type in the tree of @widget, or NULL; if @on_show, the first mapped. */
void *ard_widget_find (void *widget, GType type, bool on_show);

/* A label that starts at the left and is shortened where there is no room. @css_class may be NULL.
 */
GtkWidget *ard_label_new (const char *text, const char *css_class);
/* The same, but wrapped, and never the reason for a wider panel. */
GtkWidget *ard_paragraph_new (const char *text, const char *css_class);
/* Hides the label where @text is NULL. Costs no layout where the text is the same. */
void ard_label_show (GtkLabel *label, const char *text);
/* The same, with @text as the tooltip too, for a label that may have no room for all of it. */
void ard_label_show_with_tooltip (GtkLabel *label, const char *text);
/* Makes the label insist on room for all of its present text, or for @max_chars of it. */
void ard_label_claim_room (GtkLabel *label, int max_chars);
void ard_label_printf (GtkLabel *label, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Costs no layout where the label is the same. */
void ard_button_show (void *button, const char *label);
/* A small flat button, whose @name is also its tooltip. */
GtkWidget *ard_icon_button_new (const char *icon, const char *name);

/* The position that a widget stands for, in whatever list its handler knows. */
void ard_widget_set_index (void *widget, size_t index);
size_t ard_widget_index (void *widget);

/* Whether @text holds @wanted, whatever their case and accents. Anything holds the empty text. */
bool ard_text_matches (const char *text, const char *wanted);
