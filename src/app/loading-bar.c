#include "app/loading-bar.h"

#include "app/pace.h"
#include "app/panels/widgets.h"
#include "app/resources.h"

#include <glib/gi18n.h>

constexpr int QUIET_TICKS = 3;

struct _ArdLoadingBar
{
  GtkBox parent_instance;
  GtkLabel *label;
  GtkProgressBar *progress;

  ArdDocument *document;
  unsigned timer, n_ticks;
};

G_DEFINE_FINAL_TYPE (ArdLoadingBar, ard_loading_bar, GTK_TYPE_BOX)

static gboolean
on_tick (void *data)
{
  ArdLoadingBar *self = data;
  const ArdExperiment *loading = ard_document_get_loading (self->document);
  if (loading && ++self->n_ticks >= QUIET_TICKS)
    {
      g_autofree char *title = ard_experiment_title (loading);
      /* Translators: %s is the name of a data set. */
      ard_label_printf (self->label, _ ("Loading %s…"), title);
      ard_progress_show (self->progress, ard_document_get_loading_progress (self->document));
      gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
    }
  return G_SOURCE_CONTINUE;
}

static void
on_results (ArdLoadingBar *self)
{
  if (!ard_document_get_loading (self->document))
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      self->n_ticks = 0;
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    }
  else if (!self->timer)
    self->timer = g_timeout_add (ARD_PACE_TICK_MS, on_tick, self);
}

static void
on_cancel (ArdLoadingBar *self)
{
  ard_document_cancel_loading (self->document);
}

static void
ard_loading_bar_dispose (GObject *object)
{
  ArdLoadingBar *self = ARD_LOADING_BAR (object);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (ard_loading_bar_parent_class)->dispose (object);
}

static void
ard_loading_bar_class_init (ArdLoadingBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = ard_loading_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("loading-bar"));
  gtk_widget_class_bind_template_child (widget_class, ArdLoadingBar, label);
  gtk_widget_class_bind_template_child (widget_class, ArdLoadingBar, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, ard_progress_rest);
}

static void
ard_loading_bar_init (ArdLoadingBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ard_loading_bar_new (ArdDocument *document)
{
  ArdLoadingBar *self = g_object_new (ARD_TYPE_LOADING_BAR, NULL);
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "results", G_CALLBACK (on_results), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
