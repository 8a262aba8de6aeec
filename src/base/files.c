#include "base/files.h"

#include "base/error.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

char *
ard_path_resolve (const char *path)
{
#ifdef G_OS_UNIX
  char *real = realpath (path, NULL);
  if (real != NULL)
    return real;
#endif
  return g_canonicalize_filename (path, NULL);
}

char *
ard_path_absolute (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = ard_path_resolve (folder);
  g_autofree char *name = g_path_get_basename (path);

  return g_canonicalize_filename (name, real);
}

char *
ard_path_relative (const char *path, const char *folder)
{
  if (folder == NULL)
    return g_strdup (path);

  g_autofree char *absolute = ard_path_resolve (folder);
  g_autofree char *target = ard_path_absolute (path);
  g_auto (GStrv) from = g_strsplit (absolute, G_DIR_SEPARATOR_S, -1);
  g_auto (GStrv) to = g_strsplit (target, G_DIR_SEPARATOR_S, -1);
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
query (const char *path, const char *attribute)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, attribute, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, attribute)) : NULL;
}

bool
ard_same_file (const char *a, const char *b)
{
  g_autofree char *first = query (a, G_FILE_ATTRIBUTE_ID_FILE);
  g_autofree char *second = query (b, G_FILE_ATTRIBUTE_ID_FILE);

  return first != NULL && g_strcmp0 (first, second) == 0;
}

char *
ard_file_version (const char *path)
{
  return query (path, G_FILE_ATTRIBUTE_ETAG_VALUE);
}

void
ard_survive_file_size_limit (void)
{
#ifdef SIGXFSZ
  signal (SIGXFSZ, SIG_IGN);
#endif
}

static bool
refuse_to_write (const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  return ard_fail (error, ARD_ERROR_FILE, _ ("Could not write “%s”: %s"), name, cause);
}

static bool
write_to_device (const char *path, const void *contents, size_t length, GError **error)
{
  FILE *device = g_fopen (path, "wb");
  bool written = device != NULL && fwrite (contents, 1, length, device) == length;

  return (device != NULL && fclose (device) == 0 && written)
         || refuse_to_write (path, g_strerror (errno), error);
}

/* A new file has the writer's group and umask, which would shut a group out of its shared file. */
static void
keep_access (const char *path, const GStatBuf *old)
{
#ifdef G_OS_UNIX
  if (chown (path, (uid_t)-1, old->st_gid) != 0)
    return; /* the old group's rights are not for another */
#endif
  g_chmod (path, (int)(old->st_mode & 0777));
}

/* g_file_replace() writes in place where it cannot make a temporary file, so it is not used. */
bool
ard_write_file (const char *path, const void *contents, size_t length, GError **error)
{
  g_autoptr (GError) failure = NULL;
  GStatBuf status;
  bool exists = g_stat (path, &status) == 0;

  if (exists && !S_ISREG (status.st_mode))
    return write_to_device (path, contents, length, error);
  if (exists && g_access (path, W_OK) != 0)
    return refuse_to_write (path, g_strerror (errno), error);

  g_autofree char *target = exists ? ard_path_resolve (path) : g_strdup (path);
  int mode = exists ? (int)(status.st_mode & 0777) : 0666;
  if (g_file_set_contents_full (target, contents, (gssize)length,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                &failure))
    {
      if (exists)
        keep_access (target, &status);
      return true;
    }

  /* GLib's message names the temporary file, and ends with the cause. */
  const char *cause = g_strrstr (failure->message, ": ");
  return refuse_to_write (path, cause != NULL ? cause + 2 : failure->message, error);
}
