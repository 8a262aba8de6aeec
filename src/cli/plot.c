/* ardoise-cli plot: draws a figure, or the handout, into a file. */
#include "base/error.h"
#include "base/files.h"
#include "cli/invocation.h"
#include "cli/text-table.h"
#include "experiment/edit.h"
#include "plot/export.h"
#include "plot/options.h"

#include <glib/gi18n.h>
#include <math.h>

#define HANDOUT "handout"
constexpr int MAX_LISTED = 60;

typedef struct
{
  /* As typed. */
  char *output, *size, *scale;
  char **options, **models;
  gboolean dark;

  const ArdFigure *figure; /* NULL for the handout */
  ArdImageFormat format;
  ArdTheme theme;
  double width, height;
} Request;

static void
request_clear (Request *request)
{
  g_free (request->output);
  g_free (request->size);
  g_free (request->scale);
  g_strfreev (request->options);
  g_strfreev (request->models);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static void
list_add (GString *list, size_t index, const char *item)
{
  g_autofree char *plain = ard_text_for_terminal (item);

  if (index <= MAX_LISTED)
    g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                            index < MAX_LISTED ? plain : "…");
}

/* Whether @text is a number in that range. */
static bool
read_number (const char *text, double min, double max, double *value)
{
  char *end;

  *value = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && *value >= min && *value <= max;
}

static bool
read_figure (Request *request, const char *name, GError **error)
{
  request->figure = ard_figure_find (name);
  if (request->figure != NULL || g_str_equal (name, HANDOUT))
    return true;

  g_autoptr (GString) names = g_string_new (NULL);
  for (size_t i = 0; ard_figures[i] != NULL; i++)
    list_add (names, i, ard_figures[i]->name);
  list_add (names, 0, HANDOUT);
  return ard_fail (error, ARD_ERROR_INVALID, _ ("There is no figure “%s”. The figures are: %s."),
                   name, names->str);
}

static bool
read_size (Request *request, GError **error)
{
  request->theme = (ArdTheme){ request->dark, 1 };
  if (request->scale != NULL && !read_number (request->scale, 0.25, 8, &request->theme.scale))
    return ard_fail (error, ARD_ERROR_INVALID, _ ("--scale needs a number from 0.25 to 8."));

  request->width = 800;
  request->height = 500;
  if (request->size == NULL)
    return true;

  g_auto (GStrv) sides = g_strsplit (request->size, "x", 0);
  if (g_strv_length (sides) != 2
      || !read_number (sides[0], 100, ARD_MAX_FIGURE_SIDE, &request->width)
      || !read_number (sides[1], 100, ARD_MAX_FIGURE_SIDE, &request->height))
    return ard_fail (error, ARD_ERROR_INVALID,
                     _ ("--size needs a width and a height from 100 to %d, such as 800x500."),
                     ARD_MAX_FIGURE_SIDE);
  return true;
}

/* All that can be checked before the data is read. */
static bool
read_request (Request *request, const char *figure, GError **error)
{
  if (!read_figure (request, figure, error) || !read_size (request, error))
    return false;
  if (request->output == NULL)
    return ard_fail (error, ARD_ERROR_INVALID, _ ("Name the file to write with -o."));
  if (!ard_image_format_for_path (request->output, &request->format, error))
    return false;
  for (char **option = request->options; option != NULL && *option != NULL; option++)
    if (strchr (*option, '=') == NULL)
      return ard_fail (error, ARD_ERROR_INVALID, _ ("--option needs NAME=VALUE, not “%s”."),
                       *option);

  if (request->figure != NULL)
    return true;
  if (request->format != ARD_IMAGE_PDF)
    return ard_fail (error, ARD_ERROR_INVALID,
                     _ ("The handout can only be written as a PDF file."));
  if (request->options != NULL || request->size != NULL || request->scale != NULL || request->dark)
    return ard_fail (error, ARD_ERROR_INVALID,
                     _ ("The handout takes no --option, --size, --scale or --dark."));
  return true;
}

static const ArdModelSpec *
find_model (const ArdExperiment *experiment, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (size_t m = 0; m < experiment->n_models; m++)
    {
      const ArdModelSpec *model = &experiment->models[m];
      if (g_str_equal (name, ard_model_name (model)) || g_str_equal (name, ard_model_title (model)))
        return model;
      list_add (names, m, ard_model_name (model));
    }
  return ard_fail_null (error, ARD_ERROR_INVALID, _ ("There is no model “%s”. The models are: %s."),
                        name, names->str);
}

/* Keeps only the models of those @names, so that no other is trained, and selects the first. */
static bool
choose_models (ArdExperiment *experiment, char **names, GError **error)
{
  for (size_t m = 0; m < experiment->n_models; m++)
    experiment->models[m].hidden = true;
  for (size_t i = g_strv_length (names); i-- > 0;)
    {
      const ArdModelSpec *model = find_model (experiment, names[i], error);
      if (model == NULL)
        return false;
      ard_experiment_model (experiment, model->id)->hidden = false;
      experiment->view.model = model->id;
    }
  for (size_t m = experiment->n_models; m-- > 0;)
    if (experiment->models[m].hidden)
      ard_experiment_remove_model (experiment, experiment->models[m].id);
  return true;
}

static char *
option_name (const char *option)
{
  return g_strndup (option, strcspn (option, "="));
}

static void
set_options (ArdExperiment *experiment, const Request *request)
{
  if (request->models != NULL)
    ard_experiment_set_option (experiment, request->figure->name, "model", NULL);
  for (char **option = request->options; option != NULL && *option != NULL; option++)
    {
      g_autofree char *name = option_name (*option);
      ard_experiment_set_option (experiment, request->figure->name, name,
                                 strchr (*option, '=') + 1);
    }
  ard_figure_drop_unseen_work (request->figure, experiment);
}

static bool
check_value (const ArdControl *control, const char *value, GError **error)
{
  double number;

  if (control->type == ARD_CONTROL_NUMBER)
    return read_number (value, control->min, control->max, &number)
           || ard_fail (error, ARD_ERROR_INVALID,
                        _ ("The option “%s” needs a number from %s to %s."), control->name,
                        ard_number_exact (control->min).text, ard_number_exact (control->max).text);
  if (g_str_equal (control->choices[control->chosen].id, value))
    return true;

  g_autoptr (GString) ids = g_string_new (NULL);
  for (size_t i = 0; i < control->n_choices; i++)
    list_add (ids, i, control->choices[i].id);
  return ard_fail (error, ARD_ERROR_INVALID,
                   _ ("The option “%s” cannot be “%s”. Its values are: %s."), control->name, value,
                   ids->str);
}

static bool
refuse_name (const ArdControls *controls, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (size_t i = 0; i < controls->count; i++)
    list_add (names, i, controls->items[i].name);
  return ard_fail (error, ARD_ERROR_INVALID,
                   _ ("With these settings, the figure has no option “%s”. Its options are: %s."),
                   name, names->str);
}

/* A wrong value may hide other options, so it is the one to report. */
static bool
check_options (const Request *request, const ArdResults *results, GError **error)
{
  g_autoptr (ArdControls) controls = ard_figure_controls (request->figure, &(ArdScene){ results });
  g_autofree char *unknown = NULL;

  for (char **option = request->options; option != NULL && *option != NULL; option++)
    {
      g_autofree char *name = option_name (*option);
      const ArdControl *control = ard_controls_find (controls, name);
      if (control != NULL && !check_value (control, ard_controls_saved (controls, name), error))
        return false;
      if (control == NULL && unknown == NULL)
        unknown = g_steal_pointer (&name);
    }
  return unknown == NULL || refuse_name (controls, unknown, error);
}

static ArdResults *
compute (const ArdContext *context, const ArdExperiment *experiment, const ArdFigure *figure,
         GError **error)
{
  g_autoptr (ArdResults) data = ard_results_compute_data (context, experiment, error);

  if (data == NULL)
    return NULL;
  if (figure != NULL && !ard_figure_check_task (figure, data->study->dataset->task, error))
    return NULL;
  if (figure != NULL && figure->group == ARD_GROUP_EXPLORE)
    {
      g_autoptr (ArdControls) controls = ard_figure_controls (figure, &(ArdScene){ data });
      if (ard_controls_find (controls, "model") == NULL)
        return g_steal_pointer (&data);
    }
  return ard_results_compute (context, experiment, error);
}

/* Replaces @results with those that hold the figure's analysis. */
static GBytes *
render (const ArdContext *context, const Request *request, ArdResults **results, GError **error)
{
  if (request->figure == NULL)
    return ard_export_handout (context, *results, error);

  ArdRequest work = ard_figure_request (request->figure, &(ArdScene){ *results });
  if (work.analyse != NULL)
    {
      g_autoptr (ArdResults) plain = *results;
      *results = ard_results_analyse (context, plain, &work);
    }
  return ard_export_figure (request->figure, &(ArdScene){ *results }, &request->theme,
                            request->format, request->width, request->height, error);
}

static ArdExit
plot (const ArdContext *context, const Request *request, const ArdExperiment *experiment)
{
  g_autoptr (GError) error = NULL;
  ArdProgress *progress = ard_progress_begin (context->job);
  g_autoptr (ArdResults) results = compute (context, experiment, request->figure, &error);
  bool misused =
      results != NULL && request->figure != NULL && !check_options (request, results, &error);
  g_autoptr (GBytes) file = error == NULL ? render (context, request, &results, &error) : NULL;

  ard_progress_end (progress);
  if (misused)
    return ard_complain_of_usage ("%s", error->message);
  if (file == NULL
      || !ard_write_file (request->output, g_bytes_get_data (file, NULL), g_bytes_get_size (file),
                          &error))
    return ard_complain (error);
  return ard_print_notes_and_failures (results);
}

ArdExit
ard_command_plot (char **arguments)
{
  g_auto (Request) request = {};
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, N_ ("The file to write"),
      N_ ("OUT.png|svg|pdf") },
    { "option", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.options,
      N_ ("Set one of the figure’s options (repeatable)"), N_ ("NAME=VALUE") },
    { "model", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.models,
      N_ ("Show only this model (repeatable)"), N_ ("NAME") },
    { "size", 0, 0, G_OPTION_ARG_STRING, &request.size,
      N_ ("In points, of two pixels each in a PNG (800x500)"), N_ ("WxH") },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &request.scale, N_ ("Enlarge type and lines (1)"),
      N_ ("FACTOR") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &request.dark, N_ ("Draw on a dark ground"), NULL },
    { NULL },
  };
  g_autoptr (ArdInvocation) invocation = ard_invocation_new (
      arguments, _ ("INPUT FIGURE"), _ ("Draw a figure, or the PDF handout"), entries, 2);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return ARD_EXIT_USAGE;
  if (!read_request (&request, invocation->operands[invocation->n_operands - 1], &error))
    return ard_complain_of_usage ("%s", error->message);

  g_autoptr (ArdExperiment) given =
      ard_invocation_experiment (invocation, invocation->n_operands - 1, &error);
  if (given == NULL || !ard_experiment_check_output (given, request.output, &error))
    return ard_complain (error);

  /* The models of a CSV file are known only once it is read. */
  g_autoptr (ArdDataset) dataset = ard_dataset_get (&invocation->context, given, &error);
  if (dataset == NULL)
    return ard_complain (error);

  g_autoptr (ArdExperiment) complete = ard_experiment_complete (given, dataset);
  g_autoptr (ArdExperiment) experiment = ard_experiment_copy (complete);
  if (request.models != NULL && !choose_models (experiment, request.models, &error))
    return ard_complain_of_usage ("%s", error->message);
  if (request.figure != NULL)
    set_options (experiment, &request);
  return plot (&invocation->context, &request, experiment);
}
