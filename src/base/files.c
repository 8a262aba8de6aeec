#include "base/files.h"

#include "base/error.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_LINKS 20

char *
ard_path_relative (const char *path, const char *folder)
{
  if (folder == NULL)
    return g_strdup (path);

  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_auto (GStrv) from = g_strsplit (absolute, G_DIR_SEPARATOR_S, -1);
  g_auto (GStrv) to = g_strsplit (path, G_DIR_SEPARATOR_S, -1);
  size_t common = 0;

  while (from[common] != NULL && to[common] != NULL && to[common + 1] != NULL
         && g_str_equal (from[common], to[common]))
    common++;
  if (common == 0)
    return g_strdup (path);

  GString *relative = g_string_new (NULL);
  for (size_t i = common; from[i] != NULL; i++)
    g_string_append (relative, *from[i] != '\0' ? "../" : "");
  for (size_t i = common; to[i] != NULL; i++)
    g_string_append_printf (relative, i > common ? "/%s" : "%s", to[i]);
  return g_string_free (relative, FALSE);
}

static char *
identify (const char *path)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE))
                      : NULL;
}

bool
ard_same_file (const char *a, const char *b)
{
  g_autofree char *first = identify (a);
  g_autofree char *second = identify (b);

  return first != NULL && g_strcmp0 (first, second) == 0;
}

static char *
follow_links (const char *path)
{
  char *target = g_canonicalize_filename (path, NULL);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      if (link == NULL)
        break;

      g_autofree char *folder = g_path_get_dirname (target);
      g_free (target);
      target = g_canonicalize_filename (link, folder);
    }
  return target;
}

/* g_file_replace() would write in place where it cannot make a temporary file, so it is not used.
 */
bool
ard_write_file (const char *path, const void *contents, size_t length, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) failure = NULL;
  GStatBuf status;
  bool exists = g_stat (path, &status) == 0;

  if (exists && g_access (path, W_OK) != 0)
    return ard_fail (error, ARD_ERROR_FILE, _ ("Could not write “%s”: %s"), name,
                     g_strerror (errno));

  /* A device or a pipe is written to, never replaced. */
  bool replace = !exists || S_ISREG (status.st_mode);
  g_autofree char *target = replace ? follow_links (path) : g_strdup (path);
  if (!g_file_set_contents_full (target, contents, (gssize)length,
                                 replace
                                     ? G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE
                                     : G_FILE_SET_CONTENTS_NONE,
                                 exists ? (int)(status.st_mode & 0777) : 0666, &failure))
    {
      /* GLib's message names the temporary file, and ends with the cause. */
      const char *cause = g_strrstr (failure->message, ": ");
      return ard_fail (error, ARD_ERROR_FILE, _ ("Could not write “%s”: %s"), name,
                       cause != NULL ? cause + 2 : failure->message);
    }
  return true;
}
