#include "app/toast.h"

#include "app/resources.h"

constexpr int SHOWN_MILLISECONDS = 3000;

struct _ArdToast
{
  GtkBox parent_instance;
  GtkLabel *label;
  GtkWidget *cancel;

  unsigned timer; /* while something is being said */
  unsigned n_holds;
  char *held_text;
};

G_DEFINE_FINAL_TYPE (ArdToast, ard_toast, GTK_TYPE_BOX)

static void
present (ArdToast *self, const char *text, bool held)
{
  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (self->cancel, held);
  gtk_widget_set_can_target (GTK_WIDGET (self), held);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
#if GTK_CHECK_VERSION(4, 14, 0)
  gtk_accessible_announce (GTK_ACCESSIBLE (self), text,
                           GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif
}

static void
rest (ArdToast *self)
{
  if (self->timer != 0)
    return;
  if (self->n_holds > 0)
    present (self, self->held_text, true);
  else
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
ard_toast_dismiss (ArdToast *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  rest (self);
}

static void
on_timeout (void *data)
{
  ArdToast *self = data;

  self->timer = 0;
  rest (self);
}

void
ard_toast_say (ArdToast *self, const char *text)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (SHOWN_MILLISECONDS, on_timeout, self);
  present (self, text, false);
}

void
ard_toast_hold (ArdToast *self, const char *text, const char *cancel_action)
{
  self->n_holds++;
  g_free (self->held_text);
  self->held_text = g_strdup (text);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->cancel), cancel_action);
  ard_toast_dismiss (self);
}

void
ard_toast_release (ArdToast *self)
{
  g_return_if_fail (self->n_holds > 0);
  self->n_holds--;
  rest (self);
}

static void
ard_toast_dispose (GObject *object)
{
  ArdToast *self = ARD_TOAST (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->held_text, g_free);
  G_OBJECT_CLASS (ard_toast_parent_class)->dispose (object);
}

static void
ard_toast_class_init (ArdToastClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ard_toast_dispose;
  gtk_widget_class_set_css_name (widget_class, "toast");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("toast"));
  gtk_widget_class_bind_template_child (widget_class, ArdToast, label);
  gtk_widget_class_bind_template_child (widget_class, ArdToast, cancel);
}

static void
ard_toast_init (ArdToast *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
