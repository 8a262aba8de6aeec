/* Experiments are saved the same in French as in English. Run it in French. */
#include "base/locale.h"
#include "experiment/experiment-file.h"
#include "support/support.h"

#include <locale.h>

static char *
saved_in (const char *locale, const char *path)
{
  g_assert_nonnull (setlocale (LC_ALL, locale));

  g_autoptr (GError) error = NULL;
  g_autoptr (ArdExperiment) experiment = ard_experiment_load (path, &error);
  g_assert_no_error (error);
  return ard_experiment_to_json (experiment, test_source_path ("data"));
}

static void
test_lessons (void)
{
  const char *folder = test_source_path ("data/lessons");
  g_autoptr (GDir) lessons = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (lessons)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *english = saved_in ("C.UTF-8", path);
      g_autofree char *french = saved_in ("fr_FR.UTF-8", path);

      g_assert_cmpstr (french, ==, english);
    }
}

int
main (int argc, char **argv)
{
  ard_locale_init ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/french/saved-lessons", test_lessons);
  return g_test_run ();
}
