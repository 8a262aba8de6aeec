/* ardoise-cli python: the experiment as a scikit-learn script. */
#include "experiment/python.h"
#include "cli/invocation.h"

#include <glib/gi18n.h>

ArdExit
ard_command_python (char **arguments)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Save the script, with paths relative to it"), N_ ("OUT.py") },
    { NULL },
  };
  g_autoptr (ArdInvocation) invocation = ard_invocation_new (
      arguments, _ ("INPUT"), _ ("Print the equivalent scikit-learn script"), entries, 1);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return ARD_EXIT_USAGE;

  g_autoptr (ArdResults) results =
      ard_invocation_compute (invocation, invocation->n_operands, ard_results_compute_data, &error);
  if (results == NULL
      || !(output != NULL ? ard_python_save (results, output, &error)
                          : ard_python_save_data (results, NULL, &error)))
    return ard_complain (error);
  if (output == NULL)
    {
      g_autofree char *script = ard_python_absolute_script (results);
      g_autofree char *copy = ard_python_data_path (results, NULL);

      g_print ("%s", script);
      if (copy != NULL)
        g_printerr (_ ("Note: the script reads a copy of the data, %s. To hand both out, save them "
                       "together with -o.\n"),
                    copy);
    }
  return ARD_EXIT_OK;
}
