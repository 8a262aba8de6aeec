#include "app/panels/search-view.h"

#include "app/panels/grid-editor.h"
#include "app/panels/model-chooser.h"
#include "app/panels/table-view.h"
#include "app/panels/widgets.h"
#include "app/panels/wrap-layout.h"
#include "experiment/key.h"
#include "plot/target-unit.h"

#include <glib/gi18n.h>

struct _ArdSearchView
{
  ArdPanel parent_instance;

  GtkSpinButton *folds;
  GtkWidget *start;
  GtkLabel *count;
  ArdGridEditor *editor;
  GtkProgressBar *progress;
  GtkLabel *status;
  GtkWidget *actions, *apply, *heatmap;
  GtkMenuButton *sort;
  ArdTableView *view;

  /* The search in the table, which stays there once the model no longer has it. */
  const ArdSearch *search;
  const ArdStudy *study;
  char *searched; /* see searched_key() */
  unsigned model;
  unsigned model_folds; /* as last seen in its search */
};

G_DEFINE_FINAL_TYPE (ArdSearchView, ard_search_view, ARD_TYPE_PANEL)

static unsigned
chosen_folds (ArdSearchView *self)
{
  return (unsigned)gtk_spin_button_get_value_as_int (self->folds);
}

static void
forget_search (ArdSearchView *self)
{
  ard_table_view_set (self->view, NULL, NULL);
  g_clear_pointer (&self->search, ard_unref);
  g_clear_pointer (&self->study, ard_unref);
  g_clear_pointer (&self->searched, g_free);
}

/* All that the table's scores depend on in @model: everything but the searched parameters. */
static char *
searched_key (const ArdSearchView *self, const ArdModelSpec *model)
{
  GString *key = g_string_new (NULL);
  ArdModelSpec searching = *model;

  searching.search = self->search->spec;
  ard_key_add_search (key, &searching, self->study->dataset->task);
  return g_string_free (key, FALSE);
}

/* @model may be NULL. */
static bool
table_is_about (const ArdSearchView *self, const ArdModelSpec *model)
{
  if (self->search == NULL || model == NULL || model->id != self->model)
    return false;

  g_autofree char *key = searched_key (self, model);
  return g_str_equal (key, self->searched);
}

static bool
is_running (const ArdModelResult *result)
{
  return result != NULL && result->model->search.n_axes > 0
         && result->status.state == ARD_STATE_WORKING
         && (result->search == NULL || result->search->done < result->search->count);
}

/* The model has no search any more, and goes back to its own values. */
static void
stop (ArdSearchView *self)
{
  ArdExperiment *next;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL)
    return;
  model->search.n_axes = 0;
  ard_panel_commit (self, next);
}

static void
start (ArdSearchView *self)
{
  ArdExperiment *next;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL)
    return;

  unsigned id = model->id;
  gtk_spin_button_update (self->folds);
  ard_grid_editor_apply (self->editor, next, model);
  model->search.folds = chosen_folds (self);
  next->view.model = id;
  forget_search (self);
  ard_panel_commit (self, next);
  ard_runner_resume (ard_document_get_runner (ard_panel_document (self)), id);
}

static void
on_start_or_stop (ArdSearchView *self)
{
  (is_running (ard_panel_model_result (self)) ? stop : start) (self);
}

/* Like ard_panel_edit_model(), but NULL unless the table is about that model. */
static ArdModelSpec *
edit_searched_model (ArdSearchView *self, ArdExperiment **next)
{
  return table_is_about (self, ard_panel_model (self)) ? ard_panel_edit_model (self, next) : NULL;
}

/* The figure shows a model's own search, so one that has given it up takes it back. */
static void
on_heatmap (ArdSearchView *self)
{
  ArdExperiment *next;
  ArdModelSpec *model = edit_searched_model (self, &next);

  if (model == NULL)
    return;

  const ArdSearchSpec *spec = &self->search->spec;
  if (model->search.n_axes == 0)
    {
      for (const ArdGridAxis *axis = spec->axes; axis < spec->axes + spec->n_axes; axis++)
        ard_experiment_set_axis (next, model->id, axis->param, axis->values, axis->count);
      model->search.folds = spec->folds;
    }
  next->view.figure = "tuning";
  ard_experiment_set_option (next, "tuning", "view", NULL);
  ard_experiment_set_option (next, "tuning", "model", NULL);
  ard_panel_commit (self, next);
}

static void
on_candidate_activated (ArdSearchView *self, unsigned row)
{
  ArdExperiment *next;
  ArdModelSpec *model = edit_searched_model (self, &next);

  if (model == NULL)
    return;
  ard_search_apply (self->search, row, model);
  ard_panel_commit (self, next);
}

static void
on_apply (ArdSearchView *self)
{
  /* The button is about to go, and would take the focus with it. */
  gtk_widget_grab_focus (self->start);
  if (self->search != NULL)
    on_candidate_activated (self, (unsigned)self->search->best);
}

/* Its levels are in the order of the grid, which is then the order of sorting. */
static ArdColumn *
tabulate_axis (const ArdSearch *search, const ArdGridAxis *axis, const ArdParam *param)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const char **levels = ard_array (scratch, const char *, axis->count);
  int32_t *codes = ard_array (scratch, int32_t, search->count);

  for (size_t level = 0; level < axis->count; level++)
    levels[level] = ard_strdup (scratch, ard_param_format (param, axis->values[level]).text);
  for (size_t i = 0; i < search->count; i++)
    for (size_t level = 0; level < axis->count; level++)
      if (axis->values[level] == search->candidates[i].params.at[axis->param])
        codes[i] = (int32_t)level;
  return ard_column_new_categorical (_ (param->label), codes, search->count, levels, axis->count);
}

static ArdTable *
tabulate (const ArdSearch *search, const ArdLearner *learner, const ArdMetric *metric)
{
  size_t n_axes = search->spec.n_axes;
  ArdTable *table = ard_table_new (search->count, n_axes + 2);
  double *scores = ard_array (table, double, search->count);
  double *spreads = ard_array (table, double, search->count);

  for (size_t a = 0; a < n_axes; a++)
    table->columns[a] =
        ard_adopt (table, tabulate_axis (search, &search->spec.axes[a],
                                         &learner->params[search->spec.axes[a].param]));
  for (size_t i = 0; i < search->count; i++)
    {
      scores[i] = search->candidates[i].done ? search->candidates[i].score : NAN;
      spreads[i] = search->candidates[i].done ? search->candidates[i].spread : NAN;
    }
  table->columns[n_axes] =
      ard_adopt (table, ard_column_new_numeric (_ (metric->title), scores, search->count));
  table->columns[n_axes + 1] =
      ard_adopt (table, ard_column_new_numeric (_ ("Spread"), spreads, search->count));
  return table;
}

static ArdNumber
format_score (const ArdSearchView *self, double score)
{
  return ard_number_score (self->study->dataset, self->study->metric, score);
}

static void
style_cell (void *data, const ArdTable *table, ArdCell *cell)
{
  const ArdSearchView *self = data;
  const ArdColumn *column = table->columns[cell->column];

  cell->marked = self->search->done > 0 && cell->row == self->search->best;
  if (column->type == ARD_NUMERIC && !isnan (column->values[cell->row]))
    cell->buffer = format_score (self, column->values[cell->row]);
}

static void
show_search (ArdSearchView *self, const ArdModelResult *result, const ArdStudy *study)
{
  bool first = self->search == NULL;

  ard_unref (self->search);
  ard_unref (self->study);
  self->search = ard_ref (result->search);
  self->study = ard_ref (study);
  g_free (self->searched);
  self->searched = searched_key (self, result->model);

  g_autoptr (ArdTable) table = tabulate (self->search, result->model->learner, study->metric);
  ard_table_view_set (self->view, table, NULL);
  if (first)
    ard_table_view_sort (self->view, self->search->spec.n_axes,
                         study->metric->direction == ARD_HIGHER_IS_BETTER);
}

static void
show_count (ArdSearchView *self, double size)
{
  size_t count = (size_t)MIN (size, 1e15);

  if (size > ARD_MAX_CANDIDATES)
    ard_label_printf (self->count, _ ("%s settings: the limit is %s"),
                      ard_number_count (count).text, ard_number_count (ARD_MAX_CANDIDATES).text);
  else
    ard_label_printf (self->count, ngettext ("%s setting, %s fits", "%s settings, %s fits", count),
                      ard_number_count (count).text,
                      ard_number_count (count * chosen_folds (self)).text);
  ard_widget_set_class (self->count, "error", size > ARD_MAX_CANDIDATES);
}

/* Whether the model's own values are the best ones of the table. */
static bool
has_best (const ArdSearch *search, const ArdModelSpec *model)
{
  for (size_t a = 0; a < search->spec.n_axes; a++)
    {
      size_t param = search->spec.axes[a].param;

      if (model->params.at[param] != search->candidates[search->best].params.at[param])
        return false;
    }
  return true;
}

static char *
describe_status (ArdSearchView *self, const ArdModelResult *result)
{
  const ArdSearch *search = self->search;

  if (result == NULL)
    return g_strdup (_ ("Add a model to search for its best parameters."));
  if (ard_params_count (result->model->learner->params) == 0)
    return g_strdup (_ ("This model has no parameter to search."));
  if (result->status.state == ARD_STATE_FAILED)
    return g_strdup (result->status.error);
  if (search == NULL || search->done == 0)
    return g_strdup (_ ("Every combination of these values is cross-validated on the training "
                        "rows, and the model then uses the best. The test rows are never seen."));

  ArdNumber best = format_score (self, search->candidates[search->best].score);
  if (search->done < search->count)
    return g_strdup_printf (is_running (result) ? _ ("%s of %s tried. Best so far: %s.")
                                                : _ ("Stopped at %s of %s. Best so far: %s."),
                            ard_number_count (search->done).text,
                            ard_number_count (search->count).text, best.text);
  return g_strdup_printf (
      result->model->search.n_axes > 0 || has_best (search, result->model)
          ? _ ("Best mean over the folds: %s. The model uses that setting; "
               "double-click a row to try another.")
          : _ ("Best mean over the folds: %s. The model now has another setting."),
      best.text);
}

/* A model that still has its finished search already uses the best values. */
static void
show_actions (ArdSearchView *self, const ArdModelResult *result)
{
  const ArdSearch *search = self->search;
  bool found = result != NULL && search != NULL && search->done > 0;

  gtk_widget_set_visible (self->actions, found);
  if (!found)
    return;

  bool searches = result->model->search.n_axes > 0, finished = search->done == search->count;
  bool applied = !searches && has_best (search, result->model);
  ard_button_show (self->apply, searches && finished ? _ ("Keep best") : _ ("Apply best"));
  gtk_widget_set_visible (self->apply, !applied);
  gtk_widget_set_visible (self->heatmap, searches || (finished && applied));
}

static void
show_progress (ArdSearchView *self, const ArdModelResult *result)
{
  const ArdSearch *search = result != NULL ? result->search : NULL;
  bool running = is_running (result);
  double size = ard_grid_editor_size (self->editor);
  g_autofree char *status = describe_status (self, result);

  show_count (self, size);
  ard_button_show (self->start, running ? _ ("Stop") : _ ("Start"));
  ard_widget_set_class (self->start, "suggested-action", !running);
  gtk_widget_set_sensitive (self->start, running || (size > 0 && size <= ARD_MAX_CANDIDATES));
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), running);
  gtk_progress_bar_set_fraction (self->progress,
                                 search != NULL ? (double)search->done / (double)search->count : 0);
  gtk_widget_set_opacity (GTK_WIDGET (self->view), self->search != NULL);
  ard_label_show (self->status, status);
  show_actions (self, result);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdSearchView *self = ARD_SEARCH_VIEW (panel);
  const ArdModelResult *result = ard_panel_model_result (self);
  unsigned id = result != NULL ? result->model->id : 0;
  unsigned folds = id != 0 && result->model->search.n_axes > 0 ? result->model->search.folds : 0;

  if (self->search != NULL
      && (results->study != self->study
          || !table_is_about (self, result != NULL ? result->model : NULL)))
    forget_search (self);
  if (folds > 0 && (folds != self->model_folds || id != self->model))
    gtk_spin_button_set_value (self->folds, folds);
  self->model = id;
  self->model_folds = folds;
  if (result != NULL && result->search != NULL && result->search != self->search)
    show_search (self, result, results->study);
  show_progress (self, result);
}

static void
opened (ArdPanel *panel)
{
  forget_search (ARD_SEARCH_VIEW (panel));
}

static void
ard_search_view_finalize (GObject *object)
{
  ard_unref (ARD_SEARCH_VIEW (object)->search);
  ard_unref (ARD_SEARCH_VIEW (object)->study);
  g_free (ARD_SEARCH_VIEW (object)->searched);
  G_OBJECT_CLASS (ard_search_view_parent_class)->finalize (object);
}

static void
ard_search_view_class_init (ArdSearchViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_search_view_finalize;
  ARD_PANEL_CLASS (klass)->update = update;
  ARD_PANEL_CLASS (klass)->opened = opened;
  g_type_ensure (ARD_TYPE_GRID_EDITOR);
  g_type_ensure (ARD_TYPE_MODEL_CHOOSER);
  g_type_ensure (ARD_TYPE_TABLE_VIEW);
  g_type_ensure (ARD_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("search-view"));
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, folds);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, start);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, count);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, editor);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, progress);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, status);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, actions);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, apply);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, heatmap);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, sort);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, view);
  gtk_widget_class_bind_template_callback (widget_class, on_start_or_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_heatmap);
  gtk_widget_class_bind_template_callback (widget_class, on_candidate_activated);
  gtk_widget_class_bind_template_callback (widget_class, ard_panel_queue_update);
}

static void
ard_search_view_init (ArdSearchView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->folds, 2, ARD_MAX_FOLDS);
  gtk_spin_button_set_value (self->folds, 3);
  ard_table_view_set_cell_func (self->view, style_cell, self);
  ard_table_view_offer_sorting (self->view, self->sort);
}

GtkWidget *
ard_search_view_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_SEARCH_VIEW, document, 0);
}
