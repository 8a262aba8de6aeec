#include "app/resources.h"

#include <gtk/gtk.h>

static void
add_style (const char *path)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (provider, path);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
ard_resources_load (void)
{
  add_style (ARD_RESOURCE_PATH "/css/style.css");
  add_style (ARD_RESOURCE_PATH "/css/panels.css");
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                                    ARD_RESOURCE_PATH "/icons");
}
