#include "support/support.h"

#include <glib/gstdio.h>

static const char *
until_test_ends (char *path)
{
  g_test_queue_free (path);
  return path;
}

const char *
test_source_path (const char *relative)
{
  return until_test_ends (g_test_build_filename (G_TEST_DIST, relative, NULL));
}

const char *
test_external_path (const char *relative)
{
  const char *folder = g_getenv ("ARDOISE_TEST_DATA");

  if (folder == NULL || *folder == '\0')
    {
      g_test_skip ("ARDOISE_TEST_DATA is not set");
      return NULL;
    }
  return until_test_ends (g_build_filename (folder, relative, NULL));
}

static char *scratch_folder;

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);
      remove_tree (child);
    }
  g_remove (path);
}

static void
remove_scratch_folder (void *unused)
{
  remove_tree (scratch_folder);
  g_clear_pointer (&scratch_folder, g_free);
}

const char *
test_write_file (const char *name, const char *contents)
{
  if (scratch_folder == NULL)
    {
      scratch_folder = g_dir_make_tmp ("ardoise-test-XXXXXX", NULL);
      g_test_queue_destroy (remove_scratch_folder, NULL);
    }

  char *path = g_build_filename (scratch_folder, name, NULL);
  if (contents != NULL)
    g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return until_test_ends (path);
}
