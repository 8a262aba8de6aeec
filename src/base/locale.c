#include "base/locale.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

void
ard_locale_init (void)
{
  const char *folder = g_getenv ("ARDOISE_LOCALEDIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : ARD_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
