#include "app/tabs.h"

#include <glib/gi18n.h>

/* Each comes after the figures of its group. */
static const ArdTab widget_tabs[] = {
  { "table", N_ ("Table"), ARD_GROUP_EXPLORE, ARD_BOTH_TASKS },
  { "report", N_ ("Report"), ARD_GROUP_COMPARE, ARD_BOTH_TASKS },
  { "grid", N_ ("Grid search"), ARD_GROUP_VALIDATE, ARD_BOTH_TASKS },
};

const ArdTab *
ard_tabs (void)
{
  static GArray *tabs;
  if (tabs)
    return (const ArdTab *)tabs->data;

  tabs = g_array_new (TRUE, TRUE, sizeof (ArdTab));
  for (ArdFigureGroup group = 0; group < ARD_N_GROUPS; group++)
    {
      for (const ArdFigure *const *figure = ard_figures; *figure; figure++)
        if ((*figure)->group == group)
          g_array_append_vals (
              tabs,
              &(ArdTab){ (*figure)->name, (*figure)->title, group, (*figure)->tasks, *figure }, 1);
      for (size_t i = 0; i < G_N_ELEMENTS (widget_tabs); i++)
        if (widget_tabs[i].group == group)
          g_array_append_val (tabs, widget_tabs[i]);
    }
  return (const ArdTab *)tabs->data;
}

const ArdTab *
ard_tab_find (const ArdExperiment *experiment, const char *name)
{
  for (const ArdTab *tab = ard_tabs (); tab->name; tab++)
    if (g_strcmp0 (tab->name, name) == 0 && tab->tasks & experiment->task)
      return tab;
  return NULL;
}

const ArdTab *
ard_tab_usual (const ArdExperiment *experiment, ArdFigureGroup group)
{
  const ArdTab *first =
      ard_tab_find (experiment, experiment->task == ARD_REGRESSION ? "residuals" : "roc");
  if (first && first->group == group)
    return first;
  for (const ArdTab *tab = ard_tabs (); tab->name; tab++)
    if (tab->group == group && tab->tasks & experiment->task)
      return tab;
  return ard_tabs ();
}

const ArdTab *
ard_tab_current (const ArdExperiment *experiment)
{
  const ArdTab *named = ard_tab_find (experiment, experiment->view.figure);
  return named ? named : ard_tab_usual (experiment, ARD_GROUP_COMPARE);
}

const ArdTab *
ard_tab_beside (const ArdExperiment *experiment, int step)
{
  const ArdTab *tabs = ard_tabs ();
  ptrdiff_t count = 1, start = ard_tab_current (experiment) - tabs, position = start;
  while (tabs[count].name)
    count++;
  do
    position = (position + count + step) % count;
  while (position != start && !(tabs[position].tasks & experiment->task));
  return &tabs[position];
}
