#include "app/shortcuts.h"

#include "app/resources.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  const char *title;
  const char *action;  /* NULL where a widget handles the key itself */
  const char *keys[4]; /* the first is listed; with none, the title is a heading */
} Shortcut;

static const Shortcut shortcuts[] = {
  { N_ ("Files") },
  { N_ ("Open"), "win.open", { "<Control>o" } },
  { N_ ("Lessons and examples"), "win.start-page", { "<Alt>Home" } },
  { N_ ("Save"), "win.save", { "<Control>s" } },
  { N_ ("Save as"), "win.save-as", { "<Control><Shift>s" } },
  { N_ ("Read the data again"), "win.reload", { "<Control>r" } },
  { N_ ("Import options"), "win.import-options", { "<Control>i" } },
  { N_ ("New window"), "app.new-window", { "<Control>n" } },
  { N_ ("Close the window"), "window.close", { "<Control>w" } },
  { N_ ("Quit"), "app.quit", { "<Control>q" } },
  { N_ ("Experiment") },
  { N_ ("Undo"), "win.undo", { "<Control>z" } },
  { N_ ("Redo"), "win.redo", { "<Control><Shift>z", "<Control>y" } },
  { N_ ("Draw another seed"), "win.new-seed", { "<Control>d" } },
  { N_ ("Add a model"), "win.add-model", { "<Control>m" } },
  { N_ ("Go to the model’s sliders"), "win.focus-sliders", { "<Control>l" } },
  { N_ ("Go to the next panel"), NULL, { "F6" } },
  { N_ ("Stop all work"), "win.stop", { "<Control>period" } },
  { N_ ("Copy the figure"), "win.copy-figure", { "<Control><Shift>c" } },
  { N_ ("Export the figure"), "win.export-figure::.png", { "<Control>e" } },
  { N_ ("Show as Python"), "win.python", { "<Control>u" } },

  { N_ ("Figures") },
  /* On a French keyboard, the digits need Shift. */
  { N_ ("Explore"), "win.group(0)", { "<Alt>1", "<Alt>ampersand" } },
  { N_ ("Compare"), "win.group(1)", { "<Alt>2", "<Alt>eacute" } },
  { N_ ("Explain"), "win.group(2)", { "<Alt>3", "<Alt>quotedbl" } },
  { N_ ("Validate"), "win.group(3)", { "<Alt>4", "<Alt>apostrophe" } },
  { N_ ("Next figure"), "win.next-tab(1)", { "<Control>Page_Down" } },
  { N_ ("Previous figure"), "win.next-tab(-1)", { "<Control>Page_Up" } },
  { N_ ("Point in the figure with the arrow keys"), "win.focus-figure", { "<Control>f" } },
  { N_ ("Click what is pointed at"), NULL, { "Return" } },
  { N_ ("Drag what is pointed at"), NULL, { "<Shift>Right" } },
  { N_ ("Clear the faint earlier curves"), "win.forget-ghost", { "<Control>g" } },
  { N_ ("Next prompt of the lesson"), NULL, { "<Alt>Right" } },
  { N_ ("Previous prompt of the lesson"), NULL, { "<Alt>Left" } },

  { N_ ("Display") },
  { N_ ("Present"), "win.present", { "F5" } },
  { N_ ("Data panel"), "win.data-panel", { "F9" } },
  { N_ ("Model panel"), "win.model-panel", { "<Shift>F9" } },
  { N_ ("Larger"), "win.zoom(1)", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
  { N_ ("Smaller"), "win.zoom(-1)", { "<Control>minus", "<Control>KP_Subtract" } },
  { N_ ("Normal size"), "win.zoom(0)", { "<Control>0", "<Control>KP_0", "<Control>agrave" } },
  { N_ ("Keyboard shortcuts"), "app.shortcuts", { "<Control>question", "F1" } },
};

void
ard_shortcuts_install (GtkApplication *application)
{
  for (size_t i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action)
      gtk_application_set_accels_for_action (application, shortcuts[i].action, shortcuts[i].keys);
}

static void
attach_label (GtkGrid *grid, const char *text, const char *style, int column, int row, int width)
{
  GtkWidget *label = gtk_label_new (text);
  gtk_widget_set_halign (label, GTK_ALIGN_START);
  gtk_widget_add_css_class (label, style);
  gtk_grid_attach (grid, label, column, row, width, 1);
}

void
ard_shortcuts_present (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ARD_TEMPLATE ("shortcuts"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkGrid *grid = NULL;
  for (int i = 0, n_headings = 0, row = 0; i < (int)G_N_ELEMENTS (shortcuts); i++, row++)
    {
      const Shortcut *shortcut = &shortcuts[i];
      unsigned key;
      GdkModifierType modifiers;
      if (!shortcut->keys[0])
        {
          grid = GTK_GRID (gtk_builder_get_object (builder, n_headings++ < 2 ? "left" : "right"));
          attach_label (grid, _ (shortcut->title), "heading", 0, row, 2);
        }
      else if (gtk_accelerator_parse (shortcut->keys[0], &key, &modifiers))
        {
          g_autofree char *keys = gtk_accelerator_get_label (key, modifiers);
          attach_label (grid, keys, "keys", 0, row, 1);
          attach_label (grid, _ (shortcut->title), "body", 1, row, 1);
        }
    }
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
