#include "app/preferences.h"

#define FILE_NAME "preferences.ini"
#define GROUP "Ardoise"
constexpr int MAX_RECENT = 8;

char *
ard_state_path (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "ardoise", name, NULL);
}

static GKeyFile *
load (void)
{
  g_autofree char *path = ard_state_path (FILE_NAME);
  GKeyFile *file = g_key_file_new ();
  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  return file;
}

/* Preferences that cannot be written are not worth a message. */
static void
store (GKeyFile *file)
{
  g_autofree char *path = ard_state_path (FILE_NAME);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = g_key_file_to_data (file, NULL, NULL);
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

int
ard_preference_get (const char *key, int fallback)
{
  g_autoptr (GKeyFile) file = load ();
  g_autoptr (GError) error = NULL;
  int value = g_key_file_get_integer (file, GROUP, key, &error);
  return error ? fallback : value;
}

void
ard_preference_set (const char *key, int value)
{
  g_autoptr (GKeyFile) file = load ();
  g_key_file_set_integer (file, GROUP, key, value);
  store (file);
}

/* An entry is the files' URIs, with a space between them. */
GStrv
ard_recent_paths (const char *entry)
{
  g_auto (GStrv) uris = g_strsplit (entry, " ", -1);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (char **uri = uris; *uri; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
      if (path)
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

char *
ard_recent_title (const char *entry)
{
  g_auto (GStrv) paths = ard_recent_paths (entry);
  GString *title = g_string_new (NULL);
  for (char **path = paths; *path; path++)
    {
      g_autofree char *name = g_filename_display_basename (*path);
      g_string_append_printf (title, "%s%s", path == paths ? "" : " + ", name);
    }
  return g_string_free (title, FALSE);
}

static bool
is_still_there (const char *entry)
{
  g_auto (GStrv) paths = ard_recent_paths (entry);
  return paths[0] && g_file_test (paths[0], G_FILE_TEST_EXISTS);
}

GStrv
ard_recent_list (void)
{
  g_autoptr (GKeyFile) file = load ();
  g_auto (GStrv) entries = g_key_file_get_string_list (file, GROUP, "recent", NULL, NULL);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  for (char **entry = entries; entry && *entry; entry++)
    if (is_still_there (*entry))
      g_strv_builder_add (kept, *entry);
  return g_strv_builder_end (kept);
}

void
ard_recent_add (const char *const *paths)
{
  g_autoptr (GString) newest = g_string_new (NULL);
  for (; *paths; paths++)
    {
      g_autofree char *uri = g_filename_to_uri (*paths, NULL, NULL);
      if (!uri)
        return;
      g_string_append_printf (newest, "%s%s", newest->len ? " " : "", uri);
    }

  g_autoptr (GKeyFile) file = load ();
  g_auto (GStrv) older = g_key_file_get_string_list (file, GROUP, "recent", NULL, NULL);
  const char *entries[MAX_RECENT] = { newest->str };
  size_t count = 1;
  for (char **entry = older; entry && *entry && count < MAX_RECENT; entry++)
    if (!g_str_equal (*entry, newest->str))
      entries[count++] = *entry;
  g_key_file_set_string_list (file, GROUP, "recent", entries, count);
  store (file);
}

char *
ard_recent_folder (void)
{
  g_auto (GStrv) entries = ard_recent_list ();
  if (!entries[0])
    return NULL;
  g_auto (GStrv) paths = ard_recent_paths (entries[0]);
  return g_path_get_dirname (paths[0]);
}
