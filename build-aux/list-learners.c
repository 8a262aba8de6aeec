/* Prints docs/learners.md from the descriptors. */
#include "steps/step.h"
#include "table/generator.h"

#include <stdio.h>

static const char *
tasks_of (ArdTask tasks)
{
  return tasks == ARD_BOTH_TASKS   ? "classes and numbers"
         : tasks == ARD_REGRESSION ? "numbers"
                                   : "classes";
}

static void
print_value (const ArdParam *param, double value)
{
  const ArdWord *word = ard_param_word (param, value);

  if (word == NULL)
    printf ("`%s`", ard_number_exact (value).text);
  else
    printf (word->name != NULL ? "`\"%s\"`" : "`%s`", word->name != NULL ? word->name : "null");
}

static void
print_params (const ArdParam *params)
{
  if (ard_params_count (params) > 0)
    printf ("\n| Parameter | Default | Values | What it does |\n|---|---|---|---|\n");
  for (size_t i = 0; i < ard_params_count (params); i++)
    {
      const ArdParam *param = &params[i];
      g_autofree char *range = ard_param_describe_range (param);

      printf ("| `%s` (%s) | ", param->name, param->label);
      print_value (param, param->initial);
      if (ard_param_default (param, ARD_REGRESSION) != param->initial)
        {
          printf ("; for numbers ");
          print_value (param, param->regression_initial);
        }
      printf (" | %s | %s |\n", range, param->help);
    }
}

static void
print_heading (const char *name, const char *title, const char *help, ArdTask tasks,
               const ArdPython *python)
{
  printf ("\n### `%s`: %s\n\n%s\nFor %s. In Python: `%s.%s`", name, title, help, tasks_of (tasks),
          python->module, python->classifier != NULL ? python->classifier : python->regressor);
  if (tasks == ARD_BOTH_TASKS && g_strcmp0 (python->classifier, python->regressor) != 0)
    printf (" or `%s`", python->regressor);
  printf (".\n");
}

int
main (void)
{
  printf (
      "# Learners, steps and generated data\n\n"
      "<!-- Made from the descriptors by build-aux/list-learners.c. -->\n\n"
      "Names and defaults are scikit-learn's: see [how closely results agree](scikit-learn.md).\n\n"
      "## Learners\n");
  for (const ArdLearner *const *learner = ard_learners; *learner != NULL; learner++)
    {
      print_heading ((*learner)->name, (*learner)->title, (*learner)->help, (*learner)->tasks,
                     &(*learner)->python);
      print_params ((*learner)->params);
    }

  printf ("\n## Steps\n");
  for (const ArdStep *const *step = ard_steps; *step != NULL; step++)
    {
      print_heading ((*step)->name, (*step)->title, (*step)->help, (*step)->tasks,
                     &(*step)->python);
      print_params ((*step)->params);
    }

  printf ("\n## Generated data\n\n| Name | Target | Shows |\n|---|---|---|\n");
  for (const ArdGenerator *const *generator = ard_generators; *generator != NULL; generator++)
    printf ("| `%s` (%s) | %s | %s |\n", (*generator)->name, (*generator)->title,
            tasks_of ((*generator)->task), (*generator)->help);
  print_params (ard_generator_params);
  return 0;
}
