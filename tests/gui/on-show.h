/* Finds the widgets that a user could reach. */
#pragma once

#include <gtk/gtk.h>

static inline void
test_collect (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    test_collect (child, type, found);
}

/* Those of that type within @top that are mapped and sensitive, borrowed, in the order of the tree.
 */
static inline GPtrArray *
test_on_show (void *top, GType type)
{
  GPtrArray *found = g_ptr_array_new ();
  test_collect (top, type, found);
  return found;
}
