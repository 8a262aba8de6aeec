#include "base/files.h"
#include "base/locale.h"
#include "cli/invocation.h"
#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

static const struct
{
  const char *name;
  const char *help;
  ArdExit (*run) (char **arguments);
} commands[] = {
  { "describe", N_ ("Show how a file is read"), ard_command_describe },
  { "run", N_ ("Train the models and print their scores"), ard_command_run },
  { "plot", N_ ("Draw a figure, or the PDF handout"), ard_command_plot },
  { "python", N_ ("Print the equivalent scikit-learn script"), ard_command_python },
};

static void
print_help (void)
{
  g_print ("%s\n\n", _ ("Usage: ardoise-cli COMMAND INPUT [OPTION…]"));
  for (size_t i = 0; i < G_N_ELEMENTS (commands); i++)
    g_print ("  %-10s%s\n", commands[i].name, _ (commands[i].help));
  g_print ("\n%s\n",
           _ ("INPUT is an experiment, or CSV files. Add --help to a command to see its options."));
}

static ArdExit
dispatch (char **arguments)
{
  const char *name = arguments[0];

  if (name == NULL)
    return ard_complain_of_usage (_ ("Name a command: describe, run, plot or python."));
  for (size_t i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      {
        g_autofree char *program = g_strconcat ("ardoise-cli ", name, NULL);

        g_set_prgname (program);
        return commands[i].run (arguments);
      }

  if (g_str_equal (name, "--version"))
    g_print ("Ardoise %s\n", ARD_VERSION);
  else if (g_str_equal (name, "--help") || g_str_equal (name, "-h") || g_str_equal (name, "help"))
    print_help ();
  else
    return ard_complain_of_usage (_ ("There is no command “%s”."), name);
  return ARD_EXIT_OK;
}

/* UTF-8 whatever the locale: GLib's own handlers would turn it into question marks. */
static void
print_output (const char *text)
{
  fputs (text, stdout);
}

/* After the output so far, where both go to one file. */
static void
print_diagnostic (const char *text)
{
  fflush (stdout);
  fputs (text, stderr);
}

int
main (int argc, char **argv)
{
  ard_survive_file_size_limit ();
  ard_locale_init ();
  g_set_print_handler (print_output);
  g_set_printerr_handler (print_diagnostic);

  ArdExit status = dispatch (argv + MIN (argc, 1));
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  g_printerr ("ardoise-cli: %s\n", _ ("Could not write all of the output."));
  return ARD_EXIT_FAILURE;
}
