#include "experiment/python.h"

#include "base/files.h"
#include "experiment/python/script.h"
#include "table/csv-writer.h"

#include <glib/gi18n.h>
#include <string.h>

static char *
write_script (const ArdResults *results, const char *folder, bool travels)
{
  g_autoptr (ArdScript) script = ard_script_new (results, folder);

  script->travels = travels;
  ard_script_write_data (script);
  ard_script_write_split (script);
  ard_script_write_scoring (script);
  ard_script_write_models (script);
  ard_script_write_evaluation (script);
  return ard_script_finish (script, ard_printf (script, "\"\"\"%s\"\"\"",
                                                _ ("An Ardoise experiment in scikit-learn. Add "
                                                   "--json for a report that programs can read.")));
}

char *
ard_python_script (const ArdResults *results, const char *folder)
{
  return write_script (results, folder, folder == NULL);
}

char *
ard_python_absolute_script (const ArdResults *results)
{
  return write_script (results, NULL, false);
}

char *
ard_python_data_path (const ArdResults *results, const char *folder)
{
  g_autoptr (ArdScript) script = ard_script_new (results, folder);
  return g_strdup (ard_script_copy_path (script));
}

bool
ard_python_save_data (const ArdResults *results, const char *folder, GError **error)
{
  g_autoptr (ArdScript) script = ard_script_new (results, folder);
  const char *path = ard_script_copy_path (script);

  if (path == NULL)
    return true;

  g_autofree char *parent = g_path_get_dirname (path);
  if (folder == NULL)
    g_mkdir_with_parents (parent, 0700);
  return ard_table_save_csv (ard_script_clean_table (script), false, path, error);
}

bool
ard_python_save (const ArdResults *results, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = ard_python_script (results, folder);

  return ard_experiment_check_output (results->experiment, path, error)
         && ard_python_save_data (results, folder, error)
         && ard_write_file (path, text, strlen (text), error);
}
