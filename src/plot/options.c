#include "plot/options.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
ard_controls_saved (const ArdControls *controls, const char *name)
{
  g_autofree char *key = g_strconcat (controls->figure, ".", name, NULL);

  return ard_pairs_get (controls->saved, key);
}

static ArdControl *
add_control (ArdControls *controls, const char *name, const char *label, ArdControlType type)
{
  g_assert (controls->count < ARD_MAX_CONTROLS);

  ArdControl *control = &controls->items[controls->count++];
  *control = (ArdControl){ ard_strdup (controls, name), ard_strdup (controls, label), type };
  return control;
}

/* @choices and their texts last as long as @controls. */
static size_t
add_choices (ArdControls *controls, const char *name, const char *label, const ArdChoice *choices,
             size_t count, size_t initial)
{
  if (count == 0)
    return ARD_NO_CHOICE;

  ArdControl *control = add_control (controls, name, label, ARD_CONTROL_CHOICE);
  const char *saved = ard_controls_saved (controls, name);

  control->choices = choices;
  control->n_choices = count;
  for (size_t i = count; i-- > 0;)
    if (choices[i].value == initial)
      control->chosen = i;
  for (size_t i = count; i-- > 0;)
    if (g_strcmp0 (choices[i].id, saved) == 0)
      control->chosen = i;
  return choices[control->chosen].value;
}

size_t
ard_controls_add_choice (ArdControls *controls, const char *name, const char *label,
                         const ArdChoice *choices, size_t initial)
{
  size_t count = 0;

  while (choices[count].id != NULL)
    count++;

  ArdChoice *translated = ard_array (controls, ArdChoice, count);
  for (size_t i = 0; i < count; i++)
    translated[i] = (ArdChoice){ choices[i].id, _ (choices[i].label), i };
  return add_choices (controls, name, label, translated, count, initial);
}

static ArdChoice
copy_choice (ArdControls *controls, const char *id, const char *label, size_t value)
{
  return (ArdChoice){ ard_strdup (controls, id), ard_strdup (controls, label), value };
}

size_t
ard_controls_add_list (ArdControls *controls, const char *name, const char *label,
                       const ArdChoice *choices, size_t count, size_t initial)
{
  ArdChoice *copies = ard_array (controls, ArdChoice, count);

  for (size_t i = 0; i < count; i++)
    copies[i] = copy_choice (controls, choices[i].id, choices[i].label, choices[i].value);
  return add_choices (controls, name, label, copies, count, initial);
}

double
ard_controls_add_number (ArdControls *controls, const char *name, const char *label, double min,
                         double max, double step, double initial)
{
  ArdControl *control = add_control (controls, name, label, ARD_CONTROL_NUMBER);
  const char *saved = ard_controls_saved (controls, name);
  char *end = NULL;
  double value = saved != NULL ? g_ascii_strtod (saved, &end) : NAN;

  if (!isfinite (value) || end == saved || *end != '\0')
    value = initial;
  if (step >= 1 && step == floor (step))
    value = round (value);
  control->min = min;
  control->max = max;
  control->step = step;
  control->value = CLAMP (value, min, max);
  return control->value;
}

size_t
ard_controls_add_column (ArdControls *controls, const ArdScene *scene, const char *name,
                         const char *label, ArdColumnFilter filter, const ArdChoice *other,
                         size_t initial)
{
  const ArdDataset *dataset = ard_hold (controls, scene->results->study->dataset);
  const ArdTable *table = dataset->table;
  ArdChoice *choices = ard_array (controls, ArdChoice, table->n_columns + 1);
  size_t count = 0;

  if (other != NULL)
    choices[count++] = copy_choice (controls, other->id, other->label, ARD_NO_CHOICE);
  for (size_t c = 0; c < table->n_columns; c++)
    if (filter == NULL || filter (dataset, c))
      choices[count++] = (ArdChoice){ table->columns[c]->name, table->columns[c]->name, c };

  /* A column may have the very name of the other choice, which then gives way. */
  while (other != NULL && ard_table_find (table, choices[0].id) >= 0)
    choices[0].id = ard_printf (controls, "(%s)", choices[0].id);
  return add_choices (controls, name, label, choices, count, initial);
}

size_t
ard_controls_add_class (ArdControls *controls, const ArdScene *scene, size_t initial)
{
  const ArdDataset *dataset = ard_hold (controls, scene->results->study->dataset);
  ArdChoice *choices = ard_array (controls, ArdChoice, dataset->n_classes);

  for (size_t k = 0; k < dataset->n_classes; k++)
    choices[k] = (ArdChoice){ dataset->classes[k], dataset->classes[k], k };
  return add_choices (controls, "class", _ ("Class"), choices, dataset->n_classes, initial);
}

/* A file may give two models one name: the later one is then told by its place in the list. */
static void
tell_apart (ArdControls *controls, ArdChoice *choices, size_t last)
{
  for (size_t i = 0; i < last; i++)
    if (g_str_equal (choices[i].id, choices[last].id))
      {
        choices[last].id = ard_printf (controls, "%s#%zu", choices[last].id, last);
        choices[last].label = ard_printf (controls, "%s (%zu)", choices[last].label, last);
      }
}

/* A @first choice whose value is 0, which is no id, stands for the first model on offer. */
static const ArdModelResult *
add_models (ArdControls *controls, const ArdScene *scene, ArdModelFilter filter, ArdChoice first,
            size_t initial)
{
  const ArdExperiment *experiment = scene->results->experiment;
  ArdChoice *choices = ard_array (controls, ArdChoice, experiment->n_models + 1);
  size_t count = 1;

  for (size_t m = 0; m < experiment->n_models; m++)
    {
      const ArdModelSpec *model = &experiment->models[m];
      if (filter == NULL || filter (model))
        choices[count++] =
            copy_choice (controls, ard_model_name (model), ard_model_title (model), model->id);
    }
  if (count == 1)
    return NULL;

  choices[0] = first;
  if (first.value == 0)
    choices[0].value = choices[1].value;
  for (size_t i = 1; i < count; i++)
    tell_apart (controls, choices, i);
  add_choices (controls, "model", _ ("Model"), choices, count, initial);
  return ard_controls_model (controls, scene);
}

static ArdChoice
selected_choice (const ArdScene *scene, ArdModelFilter filter)
{
  const ArdModelSpec *selected = ard_experiment_selected (scene->results->experiment);
  bool usable = selected != NULL && (filter == NULL || filter (selected));

  return (ArdChoice){ "selected", _ ("Selected model"), usable ? selected->id : 0 };
}

const ArdModelResult *
ard_controls_add_model (ArdControls *controls, const ArdScene *scene, ArdModelFilter filter)
{
  return add_models (controls, scene, filter, selected_choice (scene, filter), 0);
}

const ArdModelResult *
ard_controls_add_model_or (ArdControls *controls, const ArdScene *scene, unsigned unselected)
{
  return add_models (controls, scene, NULL, selected_choice (scene, NULL),
                     scene->results->experiment->view.model == 0 ? unselected : 0);
}

const ArdModelResult *
ard_controls_add_model_or_all (ArdControls *controls, const ArdScene *scene)
{
  return add_models (controls, scene, NULL, (ArdChoice){ "all", _ ("All models"), ARD_NO_CHOICE },
                     0);
}

const ArdControl *
ard_controls_find (const ArdControls *controls, const char *name)
{
  for (size_t i = 0; i < controls->count; i++)
    if (g_str_equal (controls->items[i].name, name))
      return &controls->items[i];
  return NULL;
}

size_t
ard_controls_choice (const ArdControls *controls, const char *name)
{
  const ArdControl *control = ard_controls_find (controls, name);

  return control != NULL ? control->choices[control->chosen].value : ARD_NO_CHOICE;
}

double
ard_controls_number (const ArdControls *controls, const char *name)
{
  const ArdControl *control = ard_controls_find (controls, name);

  return control != NULL ? control->value : NAN;
}

const ArdModelResult *
ard_controls_model (const ArdControls *controls, const ArdScene *scene)
{
  size_t id = ard_controls_choice (controls, "model");

  return id != ARD_NO_CHOICE ? ard_results_model (scene->results, (unsigned)id) : NULL;
}
