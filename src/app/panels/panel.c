#include "app/panels/panel.h"

typedef struct
{
  ArdDocument *document; /* NULL once disposed */
  unsigned model;
  unsigned pending; /* the source of a queued update, or 0 */
  bool updating;
} ArdPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (ArdPanel, ard_panel, GTK_TYPE_BOX)

static ArdPanelPrivate *
state_of (void *panel)
{
  return ard_panel_get_instance_private (ARD_PANEL (panel));
}

static gboolean
run_update (void *panel)
{
  ArdPanelPrivate *state = state_of (panel);
  g_autoptr (ArdExperiment) experiment = ard_ref (ard_document_get_experiment (state->document));
  g_autoptr (ArdResults) results = ard_ref (ard_document_get_results (state->document));

  state->pending = 0;
  if (experiment == NULL || results == NULL || !gtk_widget_get_mapped (panel))
    return G_SOURCE_REMOVE;

  state->updating = true;
  ARD_PANEL_GET_CLASS (panel)->update (panel, experiment, results);
  state->updating = false;
  return G_SOURCE_REMOVE;
}

void
ard_panel_queue_update (void *panel)
{
  ArdPanelPrivate *state = state_of (panel);

  if (state->pending == 0 && state->document != NULL && ARD_PANEL_GET_CLASS (panel)->update != NULL
      && gtk_widget_get_mapped (panel))
    state->pending = g_idle_add_full (G_PRIORITY_HIGH, run_update, panel, NULL);
}

static void attach (void *panel, ArdDocument *document, unsigned model);

static void
attach_descendants (GtkWidget *widget, ArdDocument *document, unsigned model)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (ARD_IS_PANEL (child))
      attach (child, document, model);
    else
      attach_descendants (child, document, model);
}

static void
attach (void *panel, ArdDocument *document, unsigned model)
{
  ArdPanelClass *klass = ARD_PANEL_GET_CLASS (panel);
  ArdPanelPrivate *state = state_of (panel);

  state->document = g_object_ref (document);
  state->model = model;
  if (klass->update != NULL)
    {
      g_signal_connect_swapped (document, "changed", G_CALLBACK (ard_panel_queue_update), panel);
      g_signal_connect_swapped (document, "results", G_CALLBACK (ard_panel_queue_update), panel);
    }
  if (klass->opened != NULL)
    g_signal_connect_swapped (document, "opened", G_CALLBACK (klass->opened), panel);
  attach_descendants (panel, document, model);
}

GtkWidget *
ard_panel_new (GType type, ArdDocument *document, unsigned model)
{
  GtkWidget *panel = g_object_new (type, NULL);

  attach (panel, document, model);
  return panel;
}

GtkWidget *
ard_panel_new_inside (GType type, void *parent)
{
  return ard_panel_new (type, state_of (parent)->document, state_of (parent)->model);
}

ArdDocument *
ard_panel_document (void *panel)
{
  return state_of (panel)->document;
}

const ArdModelSpec *
ard_panel_model (void *panel)
{
  const ArdPanelPrivate *state = state_of (panel);
  const ArdExperiment *experiment =
      state->document != NULL ? ard_document_get_experiment (state->document) : NULL;

  if (experiment == NULL)
    return NULL;
  return state->model != 0 ? ard_experiment_model (experiment, state->model)
                           : ard_experiment_selected (experiment);
}

const ArdModelResult *
ard_panel_model_result (void *panel)
{
  const ArdModelSpec *model = ard_panel_model (panel);

  if (model == NULL)
    return NULL;
  return ard_results_model (ard_document_get_results (ard_panel_document (panel)), model->id);
}

bool
ard_panel_is_listening (void *panel)
{
  const ArdPanelPrivate *state = state_of (panel);

  return !state->updating && state->document != NULL
         && ard_document_get_experiment (state->document) != NULL;
}

ArdExperiment *
ard_panel_edit (void *panel)
{
  return ard_panel_is_listening (panel) ? ard_document_edit (ard_panel_document (panel)) : NULL;
}

ArdModelSpec *
ard_panel_edit_model (void *panel, ArdExperiment **next)
{
  const ArdModelSpec *model = ard_panel_model (panel);

  *next = model != NULL ? ard_panel_edit (panel) : NULL;
  return *next != NULL ? ard_experiment_model (*next, model->id) : NULL;
}

void
ard_panel_commit (void *panel, ArdExperiment *next)
{
  ard_document_commit (ard_panel_document (panel), next);
}

void
ard_panel_select_model (void *panel, unsigned id)
{
  ArdExperiment *next = ard_panel_edit (panel);

  if (next == NULL)
    return;
  next->view.model = id;
  ard_document_show (ard_panel_document (panel), next);
}

static void
ard_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ard_panel_parent_class)->map (widget);
  ard_panel_queue_update (widget);
}

static void
ard_panel_dispose (GObject *object)
{
  ArdPanelPrivate *state = state_of (object);

  g_clear_handle_id (&state->pending, g_source_remove);
  if (state->document != NULL)
    g_signal_handlers_disconnect_by_data (state->document, object);
  g_clear_object (&state->document);
  G_OBJECT_CLASS (ard_panel_parent_class)->dispose (object);
}

static void
ard_panel_class_init (ArdPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ard_panel_dispose;
  GTK_WIDGET_CLASS (klass)->map = ard_panel_map;
}

static void
ard_panel_init (ArdPanel *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
