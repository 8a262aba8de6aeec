#include "app/panels/grid-editor.h"

#include "app/panels/drop-down.h"
#include "app/panels/param-values.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

constexpr int USUAL_AXES = 3; /* a file may have more */
constexpr int SUGGESTED_AXES = 2;
constexpr int SUGGESTED_VALUES = 5;

typedef struct
{
  GtkDropDown *chooser;
  GtkEditable *entry;
  const ArdParam *param; /* or NULL */
  GArray *values;        /* NULL where they cannot be read */
} Axis;

struct _ArdGridEditor
{
  ArdPanel parent_instance;

  GtkGrid *grid;
  GtkLabel *hint;

  size_t n_axes;
  Axis axes[ARD_MAX_PARAMS];
  size_t n_offered;
  const ArdParam *offered[ARD_MAX_PARAMS]; /* in the choosers, after "none" */

  /* What the draft was made for. */
  unsigned model;
  const ArdLearner *learner;
  ArdTask task;
  char *search; /* the model's own, as text */
};

G_DEFINE_FINAL_TYPE (ArdGridEditor, ard_grid_editor, ARD_TYPE_PANEL)

static unsigned changed_signal;

static void
read_values (ArdGridEditor *self)
{
  g_autofree char *hint = NULL;

  for (Axis *axis = self->axes; axis < self->axes + self->n_axes; axis++)
    {
      g_clear_pointer (&axis->values, g_array_unref);
      if (axis->param != NULL)
        axis->values =
            ard_param_parse_list (axis->param, self->task, gtk_editable_get_text (axis->entry));

      bool wrong = axis->param != NULL && axis->values == NULL;
      ard_widget_set_class (axis->entry, "error", wrong);
      if (wrong && hint == NULL)
        hint = ard_param_hint (axis->param);
    }
  ard_label_show (self->hint, hint);
  g_signal_emit (self, changed_signal, 0);
}

static void
set_axis (ArdGridEditor *self, Axis *axis, const ArdParam *param, const double *values,
          size_t count)
{
  g_autofree char *text = ard_param_format_list (param, values, count);
  unsigned position = 0;

  for (unsigned i = 0; i < self->n_offered; i++)
    if (self->offered[i] == param)
      position = i + 1;
  axis->param = position > 0 ? param : NULL;
  gtk_drop_down_set_selected (axis->chooser, position);
  gtk_editable_set_text (axis->entry, text);
  gtk_widget_set_sensitive (GTK_WIDGET (axis->entry), axis->param != NULL);
  if (param != NULL)
    ard_widget_set_name (axis->entry, _ ("Values of %s"), _ (param->label));
}

static void
suggest (ArdGridEditor *self, Axis *axis, const ArdParam *param)
{
  const ArdResults *results = ard_document_get_results (ard_panel_document (self));
  double values[SUGGESTED_VALUES];
  size_t count = param != NULL
                     ? ard_search_suggest (param, self->task, results->study->dataset->n_features,
                                           values, SUGGESTED_VALUES)
                     : 0;

  set_axis (self, axis, param, values, count);
}

static void
on_chosen (ArdGridEditor *self, GParamSpec *property, GtkDropDown *chooser)
{
  Axis *axis = &self->axes[ard_widget_index (chooser)];
  size_t position = gtk_drop_down_get_selected (chooser);
  const ArdParam *param =
      position > 0 && position <= self->n_offered ? self->offered[position - 1] : NULL;

  if (!ard_panel_is_listening (self) || param == axis->param)
    return;
  for (Axis *other = self->axes; other < self->axes + self->n_axes; other++)
    if (param != NULL && other->param == param)
      suggest (self, other, NULL);
  suggest (self, axis, param);
  read_values (self);
}

static void
add_axis (ArdGridEditor *self)
{
  size_t index = self->n_axes++;
  Axis *axis = &self->axes[index];
  g_autofree char *name = g_strdup_printf (_ ("Parameter %zu"), index + 1);

  axis->chooser = GTK_DROP_DOWN (gtk_drop_down_new (NULL, NULL));
  axis->entry = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "max-length", 2000, NULL);
  ard_drop_down_prepare (axis->chooser, name);
  ard_widget_set_name (axis->entry, "%s", _ ("Values to try"));
  ard_widget_set_index (axis->chooser, index);
  g_signal_connect_swapped (axis->chooser, "notify::selected", G_CALLBACK (on_chosen), self);
  g_signal_connect_swapped (axis->entry, "changed", G_CALLBACK (read_values), self);
  gtk_grid_attach (self->grid, GTK_WIDGET (axis->chooser), 0, (int)index, 1, 1);
  gtk_grid_attach (self->grid, GTK_WIDGET (axis->entry), 1, (int)index, 1, 1);
}

/* The main ones first. */
static void
offer_parameters (ArdGridEditor *self, size_t n_searched)
{
  const char *labels[ARD_MAX_PARAMS + 1] = { _ ("(no parameter)") };
  size_t n_params = self->learner != NULL ? ard_params_count (self->learner->params) : 0;

  self->n_offered = 0;
  for (int is_main = 1; is_main >= 0; is_main--)
    for (size_t p = 0; p < n_params; p++)
      {
        const ArdParam *param = &self->learner->params[p];

        if (((param->flags & ARD_PARAM_MAIN) != 0) != is_main
            || !ard_param_serves (param, 0, self->task))
          continue;
        self->offered[self->n_offered++] = param;
        labels[self->n_offered] = _ (param->label);
      }

  size_t n_shown = MAX (n_searched, MIN (self->n_offered, USUAL_AXES));
  while (self->n_axes < n_shown)
    add_axis (self);
  for (size_t a = 0; a < self->n_axes; a++)
    {
      self->axes[a].param = NULL;
      ard_drop_down_fill (self->axes[a].chooser, labels, self->n_offered + 1, 0);
      gtk_widget_set_visible (GTK_WIDGET (self->axes[a].chooser), a < n_shown);
      gtk_widget_set_visible (GTK_WIDGET (self->axes[a].entry), a < n_shown);
    }
}

static void
start_draft (ArdGridEditor *self, const ArdSearchSpec *search)
{
  offer_parameters (self, search->n_axes);
  for (size_t a = 0; a < self->n_axes; a++)
    {
      bool suggested = search->n_axes == 0 && a < MIN (self->n_offered, SUGGESTED_AXES);

      if (a < search->n_axes)
        set_axis (self, &self->axes[a], &self->learner->params[search->axes[a].param],
                  search->axes[a].values, search->axes[a].count);
      else
        suggest (self, &self->axes[a], suggested ? self->offered[a] : NULL);
    }
  read_values (self);
}

static char *
search_as_text (const ArdSearchSpec *search)
{
  GString *text = g_string_new (NULL);

  for (size_t a = 0; a < search->n_axes; a++)
    for (size_t i = 0; i < search->axes[a].count; i++)
      g_string_append_printf (text, "%zu=%a ", search->axes[a].param, search->axes[a].values[i]);
  return g_string_free (text, FALSE);
}

static bool
has_axis (const ArdModelSpec *model, const Axis *axis)
{
  for (size_t a = 0; axis->values != NULL && a < model->search.n_axes; a++)
    {
      const ArdGridAxis *own = &model->search.axes[a];
      bool same =
          &model->learner->params[own->param] == axis->param && own->count == axis->values->len;

      for (size_t i = 0; same && i < own->count; i++)
        same = own->values[i] == g_array_index (axis->values, double, i);
      if (same)
        return true;
    }
  return false;
}

static bool
matches (ArdGridEditor *self, const ArdModelSpec *model)
{
  size_t count = 0;

  for (const Axis *axis = self->axes; axis < self->axes + self->n_axes; axis++)
    {
      if (axis->param != NULL && !has_axis (model, axis))
        return false;
      count += axis->param != NULL;
    }
  return count > 0 && count == model->search.n_axes;
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  static const ArdModelSpec none;
  ArdGridEditor *self = ARD_GRID_EDITOR (panel);
  const ArdModelSpec *model = ard_panel_model (self) != NULL ? ard_panel_model (self) : &none;
  ArdTask task = results->study->dataset->task;
  g_autofree char *old_search = g_steal_pointer (&self->search);
  bool same_model =
      model->id == self->model && model->learner == self->learner && task == self->task;

  self->search = search_as_text (&model->search);
  self->model = model->id;
  self->learner = model->learner;
  self->task = task;
  if (!same_model
      || (model->search.n_axes > 0 && g_strcmp0 (old_search, self->search) != 0
          && !matches (self, model)))
    start_draft (self, &model->search);
}

double
ard_grid_editor_size (ArdGridEditor *self)
{
  double size = 1;
  bool any = false;

  for (const Axis *axis = self->axes; axis < self->axes + self->n_axes; axis++)
    if (axis->param != NULL)
      {
        size *= axis->values != NULL ? axis->values->len : 0;
        any = true;
      }
  return any ? size : 0;
}

void
ard_grid_editor_apply (ArdGridEditor *self, ArdExperiment *next, ArdModelSpec *model)
{
  model->search.n_axes = 0;
  for (const Axis *axis = self->axes; axis < self->axes + self->n_axes; axis++)
    if (axis->values != NULL && model->learner == self->learner)
      ard_experiment_set_axis (next, model->id, (size_t)(axis->param - self->learner->params),
                               (const double *)axis->values->data, axis->values->len);
}

static void
opened (ArdPanel *panel)
{
  ARD_GRID_EDITOR (panel)->task = ARD_TASK_UNKNOWN;
}

static void
ard_grid_editor_finalize (GObject *object)
{
  ArdGridEditor *self = ARD_GRID_EDITOR (object);

  for (size_t a = 0; a < self->n_axes; a++)
    g_clear_pointer (&self->axes[a].values, g_array_unref);
  g_free (self->search);
  G_OBJECT_CLASS (ard_grid_editor_parent_class)->finalize (object);
}

static void
ard_grid_editor_class_init (ArdGridEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_grid_editor_finalize;
  ARD_PANEL_CLASS (klass)->update = update;
  ARD_PANEL_CLASS (klass)->opened = opened;
  changed_signal = g_signal_new ("changed", ARD_TYPE_GRID_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("grid-editor"));
  gtk_widget_class_bind_template_child (widget_class, ArdGridEditor, grid);
  gtk_widget_class_bind_template_child (widget_class, ArdGridEditor, hint);
}

static void
ard_grid_editor_init (ArdGridEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
