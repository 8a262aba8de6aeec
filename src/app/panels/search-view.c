#include "app/panels/search-view.h"

#include "app/panels/grid-editor.h"
#include "app/panels/model-chooser.h"
#include "app/panels/table-view.h"
#include "app/panels/widgets.h"
#include "app/panels/wrap-layout.h"

#include <glib/gi18n.h>

struct _ArdSearchView
{
  ArdPanel parent_instance;

  GtkSpinButton *folds;
  GtkWidget *start, *stop;
  GtkLabel *count;
  ArdGridEditor *editor;
  GtkProgressBar *progress;
  GtkLabel *status;
  GtkWidget *actions, *apply, *heatmap;
  GtkMenuButton *sort;
  ArdTableView *view;

  /* The search in the table, which stays there after its best has been applied. */
  const ArdSearch *search;
  const ArdMetric *metric;
  const ArdStudy *study;
  unsigned model;
  unsigned model_folds; /* as last seen in its search */
};

G_DEFINE_FINAL_TYPE (ArdSearchView, ard_search_view, ARD_TYPE_PANEL)

static unsigned
chosen_folds (ArdSearchView *self)
{
  return (unsigned)gtk_spin_button_get_value_as_int (self->folds);
}

static bool
is_draft_of (ArdSearchView *self, const ArdModelSpec *model)
{
  return ard_grid_editor_matches (self->editor, model)
         && model->search.folds == chosen_folds (self);
}

static void
on_start (ArdSearchView *self)
{
  g_autoptr (ArdExperiment) next = NULL;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL)
    return;

  unsigned id = model->id;
  gtk_spin_button_update (self->folds);
  ard_grid_editor_apply (self->editor, next, model);
  model->search.folds = chosen_folds (self);
  next->view.model = id;
  ard_panel_commit (self, g_steal_pointer (&next));
  ard_runner_resume (ard_document_get_runner (ard_panel_document (self)), id);
}

static void
on_stop (ArdSearchView *self)
{
  const ArdModelSpec *model = ard_panel_model (self);

  if (model != NULL)
    ard_runner_stop (ard_document_get_runner (ard_panel_document (self)), model->id);
}

static void
on_heatmap (ArdSearchView *self)
{
  ArdExperiment *next = ard_panel_edit (self);

  if (next == NULL)
    return;
  next->view.figure = "tuning";
  ard_experiment_set_option (next, "tuning", "view", NULL);
  ard_document_show (ard_panel_document (self), next);
}

static void
on_candidate_activated (ArdSearchView *self, unsigned row)
{
  g_autoptr (ArdExperiment) next = NULL;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL || self->search == NULL || model->id != self->model)
    return;
  for (size_t a = 0; a < self->search->spec.n_axes; a++)
    {
      size_t param = self->search->spec.axes[a].param;
      model->params.at[param] = self->search->candidates[row].params.at[param];
    }
  model->search.n_axes = 0;
  ard_panel_commit (self, g_steal_pointer (&next));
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

static void
style_cell (void *data, const ArdTable *table, ArdCell *cell)
{
  const ArdSearchView *self = data;
  const ArdColumn *column = table->columns[cell->column];

  cell->marked = self->search->done > 0 && cell->row == self->search->best;
  if (column->type == ARD_NUMERIC && !isnan (column->values[cell->row]))
    cell->buffer = ard_metric_format (self->metric, column->values[cell->row]);
}

static void
forget_search (ArdSearchView *self)
{
  ard_table_view_set (self->view, NULL, NULL);
  g_clear_pointer (&self->search, ard_unref);
  g_clear_pointer (&self->study, ard_unref);
}

static void
show_search (ArdSearchView *self, const ArdModelResult *result, const ArdStudy *study)
{
  bool first = self->search == NULL;

  ard_unref (self->search);
  ard_unref (self->study);
  self->search = ard_ref (result->search);
  self->study = ard_ref (study);
  self->metric = study->metric;

  g_autoptr (ArdTable) table = tabulate (self->search, result->model->learner, self->metric);
  ard_table_view_set (self->view, table, NULL);
  if (first)
    ard_table_view_sort (self->view, self->search->spec.n_axes,
                         self->metric->direction == ARD_HIGHER_IS_BETTER);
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
                        "rows. The test rows are never seen."));

  ArdNumber best = ard_metric_format (self->metric, search->candidates[search->best].score);
  if (search->done < search->count)
    return g_strdup_printf (_ ("%s of %s tried. Best so far: %s."),
                            ard_number_count (search->done).text,
                            ard_number_count (search->count).text, best.text);
  return g_strdup_printf (_ ("Best: %s, and the model now uses it. Apply best keeps it; a double "
                             "click takes another row."),
                          best.text);
}

static void
show_progress (ArdSearchView *self, const ArdModelResult *result)
{
  bool searches = result != NULL && result->model->search.n_axes > 0;
  bool running = searches && result->status.state == ARD_STATE_WORKING;
  bool found = searches && result->search != NULL && result->search->done > 0;
  bool answered =
      searches && result->status.state != ARD_STATE_STOPPED && is_draft_of (self, result->model);
  double size = ard_grid_editor_size (self->editor);
  g_autofree char *status = describe_status (self, result);

  show_count (self, size);
  gtk_widget_set_sensitive (self->start, size > 0 && size <= ARD_MAX_CANDIDATES && !answered);
  gtk_widget_set_sensitive (self->stop, running);
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), running);
  gtk_progress_bar_set_fraction (
      self->progress, found ? (double)result->search->done / (double)result->search->count : 0);
  gtk_widget_set_visible (self->actions, self->search != NULL);
  gtk_widget_set_sensitive (self->apply, found);
  gtk_widget_set_sensitive (self->heatmap, found);
  gtk_widget_set_opacity (GTK_WIDGET (self->view), self->search != NULL);
  ard_label_show (self->status, status);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdSearchView *self = ARD_SEARCH_VIEW (panel);
  const ArdModelResult *result = ard_panel_model_result (self);
  unsigned id = result != NULL ? result->model->id : 0;
  unsigned folds = id != 0 && result->model->search.n_axes > 0 ? result->model->search.folds : 0;

  if (self->search != NULL && (id != self->model || results->study != self->study))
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
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, stop);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, count);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, editor);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, progress);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, status);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, actions);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, apply);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, heatmap);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, sort);
  gtk_widget_class_bind_template_child (widget_class, ArdSearchView, view);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_heatmap);
  gtk_widget_class_bind_template_callback (widget_class, on_candidate_activated);
  gtk_widget_class_bind_template_callback (widget_class, ard_panel_apply_best);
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
