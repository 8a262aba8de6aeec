#include "app/panels/drag-watch.h"

#define HELD_KEY "ard-held-slider"

typedef struct
{
  GtkWidget *scale;
  ArdDocument *document;
} Watch;

bool
ard_drag_in_progress (ArdDocument *document)
{
  return g_object_get_data (G_OBJECT (document), HELD_KEY) != NULL;
}

/* Content that shrank below the slider would make the view scroll, and the slider move. */
static void
pin_scrolled_content (GtkWidget *scale, bool pinned)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (scale, GTK_TYPE_VIEWPORT);
  GtkWidget *content = viewport != NULL ? gtk_viewport_get_child (GTK_VIEWPORT (viewport)) : NULL;
  graphene_rect_t bounds;

  if (content != NULL && gtk_widget_compute_bounds (content, content, &bounds))
    gtk_widget_set_size_request (content, -1, pinned ? (int)bounds.size.height : -1);
}

static void
take (Watch *watch)
{
  if (g_object_get_data (G_OBJECT (watch->document), HELD_KEY) == watch)
    return;
  g_object_set_data (G_OBJECT (watch->document), HELD_KEY, watch);
  pin_scrolled_content (watch->scale, true);
  ard_document_begin_drag (watch->document);
}

static void
let_go (Watch *watch)
{
  if (g_object_get_data (G_OBJECT (watch->document), HELD_KEY) != watch)
    return;
  g_object_set_data (G_OBJECT (watch->document), HELD_KEY, NULL);
  pin_scrolled_content (watch->scale, false);
  ard_document_end_drag (watch->document);
}

static bool
moves_slider (GdkEvent *event)
{
  unsigned key = gdk_key_event_get_keyval (event);

  return (key >= GDK_KEY_Home && key <= GDK_KEY_End)
         || (key >= GDK_KEY_KP_Home && key <= GDK_KEY_KP_End) || key == GDK_KEY_plus
         || key == GDK_KEY_minus;
}

/* A gesture would not do: the range claims the sequence, which ends every other gesture. */
static gboolean
on_event (Watch *watch, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN
      || (type == GDK_KEY_PRESS && moves_slider (event)))
    take (watch);
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL
           || type == GDK_GRAB_BROKEN || (type == GDK_KEY_RELEASE && moves_slider (event)))
    let_go (watch);
  return GDK_EVENT_PROPAGATE;
}

/* A long press would start the range's fine tuning, in which the handle leaves the pointer. */
static void
ignore_wheel_and_pauses (GtkWidget *scale)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (scale);

  for (unsigned i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller) || GTK_IS_GESTURE_LONG_PRESS (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
free_watch (void *data)
{
  Watch *watch = data;

  g_object_unref (watch->document);
  g_free (watch);
}

void
ard_watch_drag (GtkWidget *scale, ArdDocument *document)
{
  Watch *watch = g_new (Watch, 1);
  GtkEventController *events = gtk_event_controller_legacy_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  *watch = (Watch){ scale, g_object_ref (document) };
  g_object_set_data_full (G_OBJECT (scale), "ard-drag-watch", watch, free_watch);

  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), watch);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (let_go), watch);
  g_signal_connect_swapped (scale, "unmap", G_CALLBACK (let_go), watch);
  gtk_widget_add_controller (scale, events);
  gtk_widget_add_controller (scale, focus);
  ignore_wheel_and_pauses (scale);
}
