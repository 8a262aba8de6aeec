#include "app/catalogue.h"

#include "base/files.h"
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

static bool
is_on_shelf (const char *path, const char *shelf)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *shelf_folder = find_shelf (shelf);
  return ard_same_file (folder, shelf_folder);
}

/* False where that would replace a file that is no copy of it already. */
static bool
copy_example (const char *source, const char *copy)
{
  g_autofree char *contents = NULL;
  g_autofree char *existing = NULL;
  size_t length, existing_length;
  if (!g_file_get_contents (source, &contents, &length, NULL))
    return false;
  if (!g_file_test (copy, G_FILE_TEST_EXISTS))
    return ard_write_file (copy, contents, length, NULL);
  return g_file_get_contents (copy, &existing, &existing_length, NULL) && existing_length == length
         && memcmp (existing, contents, length) == 0;
}

ArdExperiment *
ard_catalogue_pack (const ArdExperiment *experiment, const char *path)
{
  ArdExperiment *packed = ard_experiment_copy (experiment);
  const char *const *sources = experiment->data.import.paths;
  if (!sources || is_on_shelf (path, "lessons"))
    return packed;

  g_autofree char *folder = g_path_get_dirname (path);
  const char **paths = ard_array (packed, const char *, ard_names_count (sources) + 1);
  for (size_t i = 0; sources[i]; i++)
    {
      g_autofree char *name = g_path_get_basename (sources[i]);
      g_autofree char *beside = g_build_filename (folder, name, NULL);
      g_autofree char *copy = ard_path_absolute (beside);
      bool copied = is_on_shelf (sources[i], "examples") && copy_example (sources[i], copy);
      paths[i] = ard_strdup (packed, copied ? copy : sources[i]);
    }
  packed->data.import.paths = paths;
  return packed;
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
