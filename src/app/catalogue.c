#include "app/catalogue.h"

#include "config.h"
#include "experiment/experiment-file.h"

static char *
find_shelf (const char *shelf)
{
  const char *chosen = g_getenv ("ARDOISE_DATA_DIR");
  if (chosen)
    return g_build_filename (chosen, shelf, NULL);

  char *folder = g_build_filename (ARD_DATADIR, shelf, NULL);
  for (const char *const *base = g_get_system_data_dirs ();
       *base && !g_file_test (folder, G_FILE_TEST_IS_DIR); base++)
    {
      g_free (folder);
      folder = g_build_filename (*base, "ardoise", shelf, NULL);
    }
  return folder;
}

static int
compare_paths (const void *a, const void *b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

ArdCatalogue *
ard_catalogue_load (const char *shelf)
{
  g_autofree char *folder = find_shelf (shelf);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; names && (name = g_dir_read_name (names));)
    if (g_str_has_suffix (name, ARD_EXTENSION))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);

  ArdCatalogue *catalogue = ard_new (ArdCatalogue);
  catalogue->items = ard_array (catalogue, ArdShipped, paths->len);
  for (unsigned i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) error = NULL;
      ArdExperiment *experiment = ard_experiment_load (paths->pdata[i], &error);
      if (experiment)
        catalogue->items[catalogue->count++] =
            (ArdShipped){ ard_strdup (catalogue, paths->pdata[i]),
                          ard_adopt (catalogue, experiment) };
      else
        g_warning ("%s", error->message);
    }
  return catalogue;
}
