/* What the handout says: the settings, the models, the scores, and then the figures. */
#include "plot/export.h"

#include "experiment/edit.h"
#include "plot/pages.h"
#include "plot/target-unit.h"
#include "plot/toolkit.h"

#include <cairo-pdf.h>

constexpr double ROW_HEIGHT = 22.0;
constexpr int MAX_COLUMNS = 7;
constexpr int MAX_LISTED = 40; /* names, after which a list ends with "…" */

#define text_of(pages, ...) ard_printf ((pages)->canvas.scratch, __VA_ARGS__)

/* For an empty text, gettext would give the catalogue's header. */
static const char *
lesson_text (const char *text)
{
  return text[0] != '\0' ? _ (text) : text;
}

static void
list_add (GString *list, size_t index, const char *item)
{
  if (index <= MAX_LISTED)
    g_string_append_printf (list, "%s%s", list->len > 0 ? C_ ("list separator", ", ") : "",
                            index < MAX_LISTED ? item : "…");
}

static void
write_columns (ArdPages *pages, const char *term, const ArdDataset *dataset, ArdRole role)
{
  g_autoptr (GString) list = g_string_new (NULL);
  size_t count = 0;

  for (size_t c = 0; c < dataset->table->n_columns; c++)
    if (dataset->roles[c] == role)
      list_add (list, count++, dataset->table->columns[c]->name);
  if (count > 0)
    ard_pages_entry (pages, text_of (pages, "%s (%s)", term, ard_number_count (count).text),
                     list->str);
}

static void
write_classes (ArdPages *pages, const ArdDataset *dataset, ArdPairs merged)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t k = 0; k < dataset->n_classes; k++)
    list_add (list, k,
              text_of (pages, "%s (%s)", dataset->classes[k],
                       ard_number_count (dataset->class_counts[k]).text));
  ard_pages_entry (pages, _ ("Classes (rows)"), list->str);

  g_string_truncate (list, 0);
  for (size_t i = 0; i < merged.count; i++)
    list_add (list, i, text_of (pages, "%s → %s", merged.items[i].key, merged.items[i].value));
  if (merged.count > 0)
    ard_pages_entry (pages, _ ("Merged classes"), list->str);
  if (dataset->n_classes == 2)
    ard_pages_entry (pages, _ ("Positive class"), dataset->classes[dataset->positive]);
}

static void
write_validation (ArdPages *pages, const ArdExperiment *experiment)
{
  const ArdFoldSpec *folds = &experiment->cross_validation;

  if (folds->folds > 0)
    ard_pages_entry (pages, _ ("Cross-validation"),
                     text_of (pages,
                              folds->all_rows ? _ ("%u folds of all the rows")
                                              : _ ("%u folds of the training rows"),
                              folds->folds));
  if (folds->folds > 0 && folds->repeats > 1)
    ard_pages_entry (pages, _ ("Repeats of the folds"), ard_number_count (folds->repeats).text);
  if (experiment->repeated_splits > 0)
    ard_pages_entry (pages, _ ("Repeated splits"),
                     ard_number_count (experiment->repeated_splits).text);
}

static void
write_settings (ArdPages *pages, const ArdResults *results)
{
  const ArdExperiment *experiment = results->experiment;
  const ArdStudy *study = results->study;
  const ArdDataset *dataset = study->dataset;
  bool classes = dataset->task == ARD_CLASSIFICATION;

  ard_pages_section (pages, _ ("Data and settings"), 0);
  ard_pages_entry (pages, _ ("Data"), pages->footer);
  if (experiment->data.credit != NULL)
    ard_pages_entry (pages, _ ("Source"), lesson_text (experiment->data.credit));
  ard_pages_entry (pages, _ ("Rows"),
                   text_of (pages,
                            experiment->drop_duplicates ? _ ("%s, without duplicates") : "%s",
                            ard_number_count (dataset->rows->count).text));
  ard_pages_entry (pages, _ ("Target"),
                   text_of (pages, classes ? _ ("%s (classification)") : _ ("%s (regression)"),
                            dataset->table->columns[dataset->target]->name));
  if (classes)
    write_classes (pages, dataset, experiment->merge_classes);
  write_columns (pages, _ ("Features"), dataset, ARD_ROLE_FEATURE);
  write_columns (pages, _ ("Left out"), dataset, ARD_ROLE_IGNORED);
  ard_pages_entry (pages, _ ("Split"),
                   text_of (pages,
                            classes && study->stratify
                                ? _ ("%s for training and %s for testing, stratified")
                                : _ ("%s for training and %s for testing"),
                            ard_number_count (study->split.train->count).text,
                            ard_number_count (study->split.test->count).text));
  ard_pages_entry (pages, _ ("Seed"), text_of (pages, "%" G_GUINT32_FORMAT, study->seed));
  write_validation (pages, experiment);
  for (size_t i = 0; i < results->notes->count; i++)
    ard_pages_entry (pages, i == 0 ? _ ("Worth knowing") : "", results->notes->items[i].text);
}

/* Under their names in Python: "max_depth = 8, criterion = Gini". */
static const char *
list_params (ArdPages *pages, const ArdParam *params, const ArdValues *values, ArdTask task)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t p = 0; p < ard_params_count (params); p++)
    {
      double value = ard_param_effective (&params[p], values->at[p], task);
      if (ard_param_serves (&params[p], value, task))
        list_add (list, 0,
                  text_of (pages, "%s\u00a0=\u00a0%s", params[p].name,
                           ard_typeset_param (&params[p], value).text));
    }
  return text_of (pages, "%s", list->str);
}

/* Its colour, then its name. */
static void
draw_model_name (ArdCanvas *canvas, ArdRect rect, const ArdModelSpec *model, bool bold)
{
  ArdPoint centre = ard_rect_centre (ard_rect_cut (&rect, ARD_LEFT, 12));

  ard_draw_marker (canvas, centre, 0, 5, ard_theme_model_colour (canvas->theme, model->colour));
  ard_rect_cut (&rect, ARD_LEFT, ARD_GAP);
  ard_label_draw_in (canvas, rect, ard_model_title (model),
                     (ArdTextStyle){ .bold = bold, .down = ARD_MIDDLE });
}

static void
write_steps (ArdPages *pages, const ArdModelSpec *model, ArdTask task)
{
  for (size_t s = 0; s < model->n_steps; s++)
    {
      const ArdStep *step = model->steps[s].step;
      const char *params = list_params (pages, step->params, &model->steps[s].params, task);
      ard_pages_entry (pages, s == 0 ? _ ("Steps") : "",
                       params[0] != '\0' ? text_of (pages, "%s (%s)", _ (step->title), params)
                                         : _ (step->title));
    }
}

static void
write_model (ArdPages *pages, const ArdModelResult *result, ArdTask task)
{
  const ArdOutcome *outcome = result->outcome;
  const ArdModelSpec *model = outcome != NULL ? &outcome->model : result->model;
  const char *params = list_params (pages, model->learner->params, &model->params, task);

  ard_pages_reserve (pages, 4 * ROW_HEIGHT);
  draw_model_name (&pages->canvas, ard_pages_take (pages, ROW_HEIGHT + 4), result->model, true);
  if (!g_str_equal (ard_model_title (result->model), _ (model->learner->title)))
    ard_pages_entry (pages, _ ("Learner"), _ (model->learner->title));
  ard_pages_entry (pages, _ ("Parameters"), params[0] != '\0' ? params : C_ ("parameters", "None"));
  write_steps (pages, model, task);
  if (model->per_group != NULL)
    ard_pages_entry (pages, _ ("One model for each"), model->per_group);
  if (outcome != NULL && outcome->search != NULL)
    ard_pages_entry (pages, _ ("Grid search"),
                     text_of (pages,
                              ngettext ("The best of %s setting", "The best of %s settings",
                                        outcome->search->count),
                              ard_number_count (outcome->search->count).text));
  for (size_t i = 0; outcome != NULL && i < outcome->notes->count; i++)
    ard_pages_entry (pages, i == 0 ? _ ("Worth knowing") : "", outcome->notes->items[i].text);
  if (result->status.error != NULL)
    ard_pages_entry (pages, _ ("Failed"), result->status.error);
  else if (result->status.state != ARD_STATE_DONE || result->status.stale)
    ard_pages_entry (pages, _ ("Unfinished"), _ ("Its scores and curves are not final."));
}

typedef enum
{
  ON_TRAINING,
  ON_TEST,
  ON_FOLDS,
} Source;

typedef struct
{
  const ArdMetric *metric;
  Source source;
} Column;

static size_t
choose_columns (const ArdResults *results, Column *columns)
{
  static const char *const usual[] = { "accuracy", "r2", "balanced_accuracy", "f1_macro", "roc_auc",
                                       "rmse",     "mae" };
  const ArdMetric *main_metric = results->study->metric;
  const ArdDataset *dataset = results->study->dataset;
  size_t count = 0;

  columns[count++] = (Column){ main_metric, ON_TRAINING };
  columns[count++] = (Column){ main_metric, ON_TEST };
  if (results->experiment->cross_validation.folds > 0)
    columns[count++] = (Column){ main_metric, ON_FOLDS };
  for (size_t i = 0; i < G_N_ELEMENTS (usual) && count < MAX_COLUMNS - 1; i++)
    {
      const ArdMetric *metric = ard_metric_find (usual[i]);
      if (metric != main_metric && ard_metric_applies (metric, dataset->task, dataset->n_classes))
        columns[count++] = (Column){ metric, ON_TEST };
    }
  return count;
}

static double
score_in (const Column *column, const ArdOutcome *outcome)
{
  if (outcome == NULL)
    return NAN;
  if (column->source == ON_FOLDS)
    return outcome->cross_validation != NULL ? outcome->cross_validation->mean : NAN;
  return column->metric->measure (column->source == ON_TEST ? outcome->test : outcome->train);
}

static void
draw_score (ArdPages *pages, ArdRect cell, const Column *column, const ArdResults *results,
            const ArdOutcome *outcome)
{
  const ArdDataset *dataset = results->study->dataset;
  double score = score_in (column, outcome);
  const char *text = text_of (pages, "%s", ard_number_score (dataset, column->metric, score).text);
  ArdTextStyle style = { .bold = column->source != ON_TRAINING && !isnan (score),
                         .across = ARD_END,
                         .down = ARD_MIDDLE };

  for (size_t m = 0; m < results->n_models; m++)
    if (ard_metric_is_better (column->metric, score_in (column, results->models[m].outcome), score))
      style.bold = false;
  if (column->source == ON_FOLDS && !isnan (score))
    text = text_of (
        pages, "%s ± %s", text,
        ard_number_score (dataset, column->metric, outcome->cross_validation->spread).text);
  style.size = fmax (ARD_TEXT_TINY, ard_label_fit (&pages->canvas, text, style,
                                                   (ArdSize){ cell.width - 4, cell.height }));
  ard_label_draw_in (&pages->canvas, cell, text, style);
}

static double
column_width (const Column *column)
{
  return column->source == ON_FOLDS ? 112 : 82;
}

static void
write_score_headings (ArdPages *pages, const Column *columns, size_t count)
{
  const char *sources[] = { [ON_TRAINING] = _ ("training"),
                            [ON_TEST] = _ ("test"),
                            [ON_FOLDS] = _ ("folds") };
  ArdCanvas *canvas = &pages->canvas;
  ArdTextStyle style = {
    .size = ARD_TEXT_SMALL, .bold = true, .across = ARD_END, .down = ARD_END, .lines = 2
  };
  ArdRect row = ard_pages_take (pages, 3 * ard_label_height (style.size) + 2);

  for (size_t c = count; c-- > 0;)
    {
      ArdRect cell = ard_rect_cut (&row, ARD_RIGHT, column_width (&columns[c]));
      ard_rect_cut (&cell, ARD_LEFT, 4);
      ard_label_draw_in (
          canvas, ard_rect_cut (&cell, ARD_BOTTOM, ard_label_height (style.size) + 2),
          sources[columns[c].source],
          (ArdTextStyle){ .size = style.size, .colour = canvas->muted, .across = ARD_END });
      ard_label_draw_in (canvas, cell, _ (columns[c].metric->title), style);
    }
}

static void
write_scores (ArdPages *pages, const ArdResults *results)
{
  Column columns[MAX_COLUMNS];
  size_t count = choose_columns (results, columns);

  ard_pages_section (pages, _ ("Scores"), (results->n_models + 4) * ROW_HEIGHT);
  write_score_headings (pages, columns, count);
  for (size_t m = 0; m < results->n_models; m++)
    {
      ArdRect row = ard_pages_take (pages, ROW_HEIGHT);
      if (m % 2 == 0)
        ard_draw_rect (&pages->canvas, row,
                       ard_colour_mix (pages->canvas.background, pages->canvas.faint, 0.45));
      for (size_t c = count; c-- > 0;)
        draw_score (pages, ard_rect_cut (&row, ARD_RIGHT, column_width (&columns[c])), &columns[c],
                    results, results->models[m].outcome);
      draw_model_name (&pages->canvas, row, results->models[m].model, false);
    }
  ard_pages_take (pages, ARD_GAP / 2);
  ard_pages_paragraph (pages, _ ("The best score on rows kept from training is in bold."),
                       (ArdTextStyle){ .size = ARD_TEXT_SMALL, .colour = pages->canvas.muted });
}

/* The same results, seen with one of a figure's options changed. */
static ArdResults *
with_option (const ArdResults *results, const char *figure, const char *option, const char *value)
{
  ArdResults *copy = ard_new (ArdResults);
  ArdExperiment *experiment = ard_adopt (copy, ard_experiment_copy (results->experiment));

  *copy = *(const ArdResults *)ard_hold (copy, results);
  ard_experiment_set_option (experiment, figure, option, value);
  copy->experiment = experiment;
  return copy;
}

static void
write_figure (ArdPages *pages, const ArdContext *context, const ArdFigure *figure,
              const ArdResults *results)
{
  ArdRequest request = ard_figure_request (figure, &(ArdScene){ results });
  g_autoptr (ArdResults) analysed = request.analyse != NULL
                                        ? ard_results_analyse (context, results, &request)
                                        : ard_ref (results);

  if (analysed != NULL)
    ard_pages_figure (pages, figure, analysed, context->job);
}

/* Those that compare the models, the histograms, and whichever is on show. */
static void
write_figures (ArdPages *pages, const ArdContext *context, const ArdResults *results)
{
  static const char *const residual_modes[] = { "sorted", "predicted" };
  ArdTask task = results->study->dataset->task;

  ard_rect_cut (&pages->canvas.area, ARD_TOP, 2 * ARD_GAP);
  for (size_t f = 0; ard_figures[f] != NULL && !ard_job_cancelled (context->job); f++)
    {
      const ArdFigure *figure = ard_figures[f];
      bool usual = figure->group == ARD_GROUP_COMPARE ? results->n_models > 0
                                                      : g_str_equal (figure->name, "histograms");

      if ((figure->tasks & task) == 0
          || !(usual || g_strcmp0 (figure->name, results->experiment->view.figure) == 0))
        continue;
      if (task == ARD_CLASSIFICATION || !g_str_equal (figure->name, "residuals"))
        write_figure (pages, context, figure, results);
      else
        for (size_t i = 0; i < G_N_ELEMENTS (residual_modes); i++)
          {
            g_autoptr (ArdResults) variant =
                with_option (results, figure->name, "mode", residual_modes[i]);
            write_figure (pages, context, figure, variant);
          }
    }
}

static void
write_title (ArdPages *pages, const ArdLesson *lesson)
{
  const char *title = lesson->title != NULL ? lesson_text (lesson->title) : pages->footer;

  cairo_pdf_surface_set_metadata (pages->sheet.surface, CAIRO_PDF_METADATA_CREATOR, "Ardoise");
  ard_pages_paragraph (pages, title, (ArdTextStyle){ .size = 28, .bold = true });
  if (lesson->summary != NULL)
    ard_pages_paragraph (pages, lesson_text (lesson->summary),
                         (ArdTextStyle){ .colour = pages->canvas.muted });
}

static void
write_prompts (ArdPages *pages, const ArdLesson *lesson)
{
  if (lesson->n_prompts > 0)
    ard_pages_section (pages, _ ("To try"), 3 * ROW_HEIGHT);
  for (size_t i = 0; i < lesson->n_prompts; i++)
    ard_pages_paragraph (pages,
                         text_of (pages, "%zu. %s", i + 1, lesson_text (lesson->prompts[i].text)),
                         (ArdTextStyle){});
}

GBytes *
ard_export_handout (const ArdContext *context, const ArdResults *results, GError **error)
{
  g_autofree char *title = ard_experiment_title (results->experiment);
  ArdPages pages;

  ard_pages_begin (&pages, title);
  write_title (&pages, &results->experiment->lesson);
  write_settings (&pages, results);
  if (results->n_models > 0)
    {
      write_scores (&pages, results);
      ard_pages_section (&pages, _ ("Models"), 4 * ROW_HEIGHT);
    }
  for (size_t m = 0; m < results->n_models; m++)
    write_model (&pages, &results->models[m], results->study->dataset->task);
  write_prompts (&pages, &results->experiment->lesson);
  write_figures (&pages, context, results);

  g_autoptr (GBytes) bytes = ard_pages_finish (&pages, error);
  return bytes != NULL && ard_job_check (context->job, error) ? g_steal_pointer (&bytes) : NULL;
}
