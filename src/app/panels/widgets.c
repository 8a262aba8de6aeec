#include "app/panels/widgets.h"

/* Whatever labelled it before would be read out as well. */
static void
give_name (GtkAccessible *accessible, const char *name)
{
  gtk_accessible_reset_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
ard_widget_set_name (void *widget, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *name = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  give_name (widget, name);
  if (GTK_IS_DROP_DOWN (widget) || GTK_IS_MENU_BUTTON (widget))
    give_name (GTK_ACCESSIBLE (gtk_widget_get_first_child (widget)), name);
}

void
ard_widget_set_class (void *widget, const char *css_class, bool present)
{
  if (present == (bool)gtk_widget_has_css_class (widget, css_class))
    return;
  if (present)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

void
ard_box_clear (GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL;)
    gtk_box_remove (box, child);
}

void *
ard_widget_find (void *widget, GType type, bool on_show)
{
  if (on_show && !gtk_widget_get_mapped (widget))
    return NULL;

  void *found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = ard_widget_find (child, type, on_show);
  return found;
}

GtkWidget *
ard_label_new (const char *text, const char *css_class)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  gtk_label_set_single_line_mode (GTK_LABEL (label), TRUE);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *
ard_paragraph_new (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

void
ard_label_show (GtkLabel *label, const char *text)
{
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
  if (text != NULL && !g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}

void
ard_label_show_with_tooltip (GtkLabel *label, const char *text)
{
  if (g_strcmp0 (text, gtk_widget_get_tooltip_text (GTK_WIDGET (label))) != 0)
    gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
  ard_label_show (label, text);
}

void
ard_label_claim_room (GtkLabel *label, int max_chars)
{
  bool too_long = g_utf8_strlen (gtk_label_get_text (label), -1) > max_chars;

  gtk_label_set_ellipsize (label, too_long ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (label, too_long ? max_chars : -1);
}

void
ard_label_printf (GtkLabel *label, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  ard_label_show (label, text);
}

void
ard_button_show (void *button, const char *label)
{
  if (g_strcmp0 (label, gtk_button_get_label (button)) != 0)
    gtk_button_set_label (button, label);
}

GtkWidget *
ard_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "small");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, name);
  ard_widget_set_name (button, "%s", name);
  return button;
}

void
ard_widget_set_index (void *widget, size_t index)
{
  g_object_set_data (widget, "ard-index", GSIZE_TO_POINTER (index));
}

size_t
ard_widget_index (void *widget)
{
  return GPOINTER_TO_SIZE (g_object_get_data (widget, "ard-index"));
}

static char *
fold (const char *text)
{
  g_autofree char *lower = g_utf8_casefold (text, -1);
  g_autofree char *parts = g_utf8_normalize (lower, -1, G_NORMALIZE_ALL);
  GString *bare = g_string_new (NULL);

  for (const char *at = parts; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_ismark (g_utf8_get_char (at)))
      g_string_append_unichar (bare, g_utf8_get_char (at));
  return g_string_free (bare, FALSE);
}

bool
ard_text_matches (const char *text, const char *wanted)
{
  if (*wanted == '\0')
    return true;

  g_autofree char *haystack = fold (text);
  g_autofree char *needle = fold (wanted);
  return strstr (haystack, needle) != NULL;
}
