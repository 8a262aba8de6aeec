#include "app/application.h"

#include "app/opening.h"
#include "app/preferences.h"
#include "app/resources.h"
#include "app/shortcuts.h"
#include "config.h"

#include <glib/gi18n.h>

struct _ArdApplication
{
  AdwApplication parent_instance;
  bool has_shown_window;
};

G_DEFINE_FINAL_TYPE (ArdApplication, ard_application, ADW_TYPE_APPLICATION)

static void
show_window (ArdApplication *self, ArdWindow *window)
{
  gtk_window_present (GTK_WINDOW (window));
  if (!self->has_shown_window)
    ard_offer_leftovers (window);
  self->has_shown_window = true;
}

static void
ard_application_activate (GApplication *application)
{
  show_window (ARD_APPLICATION (application), ard_window_new (GTK_APPLICATION (application)));
}

static void
ard_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  GSList *list = NULL;
  for (int i = n_files; i-- > 0;)
    list = g_slist_prepend (list, files[i]);

  /* The data loads while the window comes up. */
  ArdWindow *window = ard_window_vacant (GTK_APPLICATION (application));
  ard_open_files (window, list);
  g_slist_free (list);
  show_window (ARD_APPLICATION (application), window);
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, void *application)
{
  g_application_activate (application);
}

/* Each window asks about its own changes. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, void *application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));
  for (GList *link = windows; link; link = link->next)
    gtk_window_close (link->data);
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, void *application)
{
  ard_shortcuts_present (gtk_application_get_active_window (application));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, void *application)
{
  gtk_show_about_dialog (gtk_application_get_active_window (application), "program-name", "Ardoise",
                         "version", ARD_VERSION, "logo-icon-name", ARD_APPLICATION_ID, "comments",
                         _ ("Show how supervised learning behaves"), "license-type",
                         GTK_LICENSE_GPL_3_0, "modal", TRUE, NULL);
}

static void
on_colour_scheme (GSimpleAction *action, GVariant *value, void *application)
{
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };
  int chosen = CLAMP (g_variant_get_int32 (value), 0, (int)G_N_ELEMENTS (schemes) - 1);
  g_simple_action_set_state (action, g_variant_new_int32 (chosen));
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), schemes[chosen]);
  if (chosen != ard_preference_get ("colour-scheme", 0))
    ard_preference_set ("colour-scheme", chosen);
}

static void
ard_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", on_new_window },
    { "quit", on_quit },
    { "shortcuts", on_shortcuts },
    { "about", on_about },
    { "colour-scheme", NULL, "i", "0", on_colour_scheme },
  };
  G_APPLICATION_CLASS (ard_application_parent_class)->startup (application);

  ard_resources_load ();
  gtk_window_set_default_icon_name (ARD_APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  g_action_group_change_action_state (
      G_ACTION_GROUP (application), "colour-scheme",
      g_variant_new_int32 (ard_preference_get ("colour-scheme", 0)));
  ard_shortcuts_install (GTK_APPLICATION (application));
}

static int
ard_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("ardoise %s\n", ARD_VERSION);
  return 0;
}

static void
ard_application_class_init (ArdApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);
  application_class->startup = ard_application_startup;
  application_class->activate = ard_application_activate;
  application_class->open = ard_application_open;
  application_class->handle_local_options = ard_application_handle_local_options;
}

static void
ard_application_init (ArdApplication *self)
{
  GApplication *application = G_APPLICATION (self);
  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_set_option_context_summary (application,
                                            _ ("Opens the window, on CSV files or an experiment."));
  g_application_add_main_option (application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

ArdApplication *
ard_application_new (void)
{
  g_set_application_name ("Ardoise");
  return g_object_new (ARD_TYPE_APPLICATION, "application-id", ARD_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
