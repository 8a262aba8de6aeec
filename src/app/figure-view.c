#include "app/figure-view.h"

#include "app/frame-wait.h"
#include "app/pace.h"
#include "app/rendering.h"
#include "app/resources.h"
#include "app/tabs.h"
#include "experiment/lane.h"

#include <math.h>

/* A quick fit ends within this time, and the figure is then drawn once instead of twice. */
constexpr int WAIT_FOR_FIT_MS = 8;
/* After the runner has announced its results, and before GTK paints. */
constexpr int REDRAW_PRIORITY = G_PRIORITY_HIGH_IDLE + 5;
constexpr GTimeSpan SLOW_DRAWING = 300 * G_TIME_SPAN_MILLISECOND;
constexpr int DRAG_THRESHOLD = 4;
constexpr int KEY_STEP = 10;

struct _ArdFigureView
{
  GtkWidget parent_instance;
  GtkSpinner *spinner;

  ArdDocument *document;
  ArdLane *lane;
  ArdPace pace;
  ArdRendering *shown;
  ArdRenderOrder *in_hand; /* being drawn, or NULL */
  int64_t in_hand_since;
  bool outdated;
  unsigned redraw_source, tick_source;
  ArdFrameWait frame_wait;

  bool pointing, by_keyboard;
  double x, y;
  graphene_point_t mouse; /* where it last was, in the window */
  ArdPointerKind under_pointer;
  ArdRendering *pressed; /* what the button went down on, while it is held */
  bool dragging;
};

G_DEFINE_FINAL_TYPE (ArdFigureView, ard_figure_view, GTK_TYPE_WIDGET)

static unsigned rows_picked_signal;

static const ArdFigure *
wanted_figure (ArdFigureView *self)
{
  const ArdResults *results = ard_document_get_results (self->document);
  return results && gtk_widget_get_mapped (GTK_WIDGET (self))
             ? ard_tab_current (results->experiment)->figure
             : NULL;
}

/* What is on screen, unless it is another figure that has yet to be replaced. */
static ArdRendering *
live_rendering (ArdFigureView *self)
{
  return self->shown && self->shown->order->figure == wanted_figure (self) ? self->shown : NULL;
}

static void
show_waiting (ArdFigureView *self, bool waiting)
{
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), waiting);
  gtk_spinner_set_spinning (self->spinner, waiting);
}

static void
update_request (ArdFigureView *self)
{
  const ArdResults *results = ard_runner_results (ard_document_get_runner (self->document));
  const ArdFigure *figure =
      wanted_figure (self) ? ard_tab_current (results->experiment)->figure : NULL;
  ArdRequest request =
      figure ? ard_figure_request (figure, &(ArdScene){ results }) : (ArdRequest){};
  if (results)
    ard_runner_set_request (ard_document_get_runner (self->document), &request);
}

static gboolean on_tick (void *data);

/* A drawing of the same figure is always left to finish, so however slow it is, and however fast
 * results come, the screen keeps moving. */
static void
redraw (ArdFigureView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const ArdFigure *figure = wanted_figure (self);
  if (!figure || gtk_widget_get_width (widget) < 1 || gtk_widget_get_height (widget) < 1
      || (self->in_hand && self->in_hand->figure == figure))
    return;

  const ArdResults *results = ard_document_get_results (self->document);
  self->in_hand_since = g_get_monotonic_time ();
  ard_pace_update (&self->pace, results, self->in_hand_since);
  g_autoptr (ArdResults) steady = ard_pace_steady (&self->pace, results);

  if (self->in_hand)
    ard_lane_cancel (self->lane);
  ard_unref (self->in_hand);
  self->in_hand = ard_render_order_new ((ArdRenderOrder){
      .figure = figure,
      .scene = { steady, ard_document_get_ghost (self->document) },
      .theme = *ard_document_get_theme (self->document),
      .width = gtk_widget_get_width (widget),
      .height = gtk_widget_get_height (widget),
      .density = gtk_widget_get_scale_factor (widget),
  });
  self->outdated = false;
  ard_lane_submit (self->lane, self->in_hand);
  if (!self->tick_source)
    self->tick_source = g_timeout_add (ARD_PACE_TICK_MS, on_tick, self);
}

static gboolean
on_redraw_due (void *data)
{
  ArdFigureView *self = data;
  self->redraw_source = 0;
  redraw (self);
  return G_SOURCE_REMOVE;
}

static void
queue_redraw (ArdFigureView *self)
{
  self->outdated = true;
  if (!wanted_figure (self))
    return;
  bool busy = ard_results_busy (ard_document_get_results (self->document));
  if (!busy)
    g_clear_handle_id (&self->redraw_source, g_source_remove);
  if (!self->redraw_source)
    self->redraw_source =
        g_timeout_add_full (REDRAW_PRIORITY, busy ? WAIT_FOR_FIT_MS : 0, on_redraw_due, self, NULL);
}

static gboolean
on_tick (void *data)
{
  ArdFigureView *self = data;
  const ArdResults *results = ard_document_get_results (self->document);
  int64_t now = g_get_monotonic_time ();
  if (ard_pace_update (&self->pace, results, now))
    queue_redraw (self);
  if (self->in_hand && now - self->in_hand_since > SLOW_DRAWING)
    show_waiting (self, true);
  if (wanted_figure (self) && (self->in_hand || ard_results_busy (results)))
    return G_SOURCE_CONTINUE;
  self->tick_source = 0;
  return G_SOURCE_REMOVE;
}

static void
update_pointer (ArdFigureView *self)
{
  static const char *const cursors[] = { [ARD_POINTER_CLICK] = "pointer",
                                         [ARD_POINTER_DRAG] = "grab" };
  const ArdRendering *live = live_rendering (self);
  ArdPointerKind before = self->under_pointer;
  self->under_pointer = live && self->pointing && !self->dragging
                            ? ard_picture_probe (live->picture, self->x, self->y)
                            : ARD_POINTER_NOTHING;
  if (self->under_pointer != before)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     self->dragging ? "grabbing" : cursors[self->under_pointer]);
  if (before || self->under_pointer || self->by_keyboard)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drawn (const void *input, const void *output, bool final, const GError *error, void *data)
{
  ArdFigureView *self = data;
  g_clear_pointer (&self->in_hand, ard_unref);
  ard_unref (self->shown);
  self->shown = ard_ref (output);
  if (self->outdated && !self->redraw_source)
    redraw (self);

  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      output ? ard_picture_description (self->shown->picture) : error->message, -1);
  show_waiting (self, false);
  update_pointer (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static bool
await_figure (GtkWidget *widget, int64_t since, int64_t deadline)
{
  ArdFigureView *self = ARD_FIGURE_VIEW (widget);
  if (!live_rendering (self))
    return true;
  if (!ard_runner_await (ard_document_get_runner (self->document), since, deadline))
    return false;
  g_clear_handle_id (&self->redraw_source, g_source_remove);
  if (self->outdated)
    redraw (self);
  while (self->in_hand && ard_lane_await (self->lane, deadline))
    continue;
  return !self->in_hand;
}

static void
on_results (ArdFigureView *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  update_request (self);
  queue_redraw (self);
}

static void
on_changed (ArdFigureView *self)
{
  if (live_rendering (self))
    ard_frame_wait_start (&self->frame_wait, GTK_WIDGET (self));
}

static void
forget_drawings (ArdFigureView *self)
{
  ard_lane_cancel (self->lane);
  g_clear_pointer (&self->in_hand, ard_unref);
  g_clear_pointer (&self->shown, ard_unref);
  g_clear_pointer (&self->pressed, ard_unref);
  self->pace = (ArdPace){};
  show_waiting (self, false);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* False where the figure does nothing with it. */
static bool
respond (ArdFigureView *self, const ArdRendering *rendering, ArdGesture gesture)
{
  ArdExperiment *next = rendering
                            ? ard_picture_respond (rendering->picture, &gesture,
                                                   ard_document_get_experiment (self->document))
                            : NULL;
  if (next)
    ard_document_commit (self->document, next);
  return next != NULL;
}

static void
click (ArdFigureView *self, const ArdRendering *rendering, double x, double y)
{
  if (!rendering || respond (self, rendering, (ArdGesture){ ARD_GESTURE_CLICK, x, y }))
    return;
  /* Row numbers mean nothing in another table. */
  if (rendering->order->scene.results->study->dataset->source
      != ard_document_get_results (self->document)->study->dataset->source)
    return;
  g_autofree char *title = NULL;
  g_autoptr (ArdRows) rows = ard_picture_rows (rendering->picture, x, y, &title);
  if (rows && rows->count > 0)
    g_signal_emit (self, rows_picked_signal, 0, rows, title);
}

static void
on_motion (ArdFigureView *self, double x, double y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  graphene_point_t before = self->mouse;

  /* GTK also reports a resting mouse after each layout, which must not undo on_key_pressed(). */
  if (gtk_widget_compute_point (widget, GTK_WIDGET (gtk_widget_get_root (widget)),
                                &GRAPHENE_POINT_INIT ((float)x, (float)y), &self->mouse)
      && graphene_point_near (&before, &self->mouse, 0.5F)
      && (!self->pointing || self->by_keyboard))
    return;
  if (self->by_keyboard)
    gtk_widget_queue_draw (widget);
  self->pointing = true;
  self->by_keyboard = false;
  self->x = x;
  self->y = y;
  update_pointer (self);
}

static void
on_leave (ArdFigureView *self)
{
  self->pointing = false;
  update_pointer (self);
  self->by_keyboard = false;
}

static void
on_drag_begin (ArdFigureView *self)
{
  ard_unref (self->pressed);
  self->pressed = ard_ref (live_rendering (self));
}

static void
on_drag_update (ArdFigureView *self, double dx, double dy, GtkGestureDrag *drag)
{
  if (!self->pressed || (!self->dragging && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  if (!self->dragging)
    ard_document_begin_drag (self->document);
  self->dragging = true;

  ArdGesture gesture = { ARD_GESTURE_DRAG, .dx = dx, .dy = dy };
  gtk_gesture_drag_get_start_point (drag, &gesture.x, &gesture.y);
  respond (self, self->pressed, gesture);
}

static void
on_drag_end (ArdFigureView *self, double dx, double dy, GtkGestureDrag *drag)
{
  g_autoptr (ArdRendering) pressed = g_steal_pointer (&self->pressed);
  double x, y;
  if (self->dragging)
    {
      self->dragging = false;
      ard_document_end_drag (self->document);
      gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
      update_pointer (self);
    }
  else if (gtk_gesture_drag_get_start_point (drag, &x, &y))
    click (self, pressed, x, y);
}

static gboolean
on_scroll (ArdFigureView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  /* A touchpad gives pixels, of which about this many make a step of the wheel. */
  double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? 1 : 40;
  return respond (self, live_rendering (self),
                  (ArdGesture){ ARD_GESTURE_SCROLL, self->x, self->y, dx / step, dy / step });
}

static void
move_by_keyboard (ArdFigureView *self, double dx, double dy, bool drag)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self)),
      height = gtk_widget_get_height (GTK_WIDGET (self));
  if (!self->pointing)
    {
      self->x = width / 2.0;
      self->y = height / 2.0;
    }
  if (drag)
    respond (self, live_rendering (self),
             (ArdGesture){ ARD_GESTURE_DRAG, self->x, self->y, dx, dy });
  self->x = CLAMP (self->x + dx, 0, width);
  self->y = CLAMP (self->y + dy, 0, height);
  self->pointing = self->by_keyboard = true;
  update_pointer (self);
}

static gboolean
on_key_pressed (ArdFigureView *self, unsigned key, unsigned code, GdkModifierType modifiers)
{
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int wheel = (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
              - (key == GDK_KEY_plus || key == GDK_KEY_KP_Add);
  /* Going through a lesson by keyboard, a resting mouse would cover each figure with its values. */
  if ((key == GDK_KEY_Alt_L || key == GDK_KEY_Alt_R) && !self->by_keyboard)
    on_leave (self);
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;

  if (right || down || wheel)
    move_by_keyboard (self, right * KEY_STEP, down * KEY_STEP,
                      !wheel && modifiers & GDK_SHIFT_MASK);
  else if (self->pointing
           && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space))
    {
      g_autoptr (ArdRendering) live = ard_ref (live_rendering (self));
      click (self, live, self->x, self->y);
    }
  else
    return FALSE;
  if (wheel)
    respond (self, live_rendering (self),
             (ArdGesture){ ARD_GESTURE_SCROLL, self->x, self->y, 0, wheel });
  return TRUE;
}

static GdkRGBA
to_rgba (ArdColour colour)
{
  return (GdkRGBA){ colour.red, colour.green, colour.blue, colour.alpha };
}

static void
ard_figure_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ArdFigureView *self = ARD_FIGURE_VIEW (widget);
  const ArdTheme *theme = ard_document_get_theme (self->document);
  GdkRGBA paper = to_rgba (ard_theme_background (theme)),
          ink = to_rgba (ard_theme_foreground (theme));
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  const ArdRendering *live = live_rendering (self);
  /* The figure of the last tab stays for the moment that it takes to draw this one. */
  bool drawn = live || (self->shown && !gtk_spinner_get_spinning (self->spinner));

  if (drawn)
    ard_rendering_paint (self->shown, snapshot, &bounds);
  else
    gtk_snapshot_append_color (snapshot, &paper, &bounds);
  if (live && self->under_pointer)
    {
      cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);
      ard_picture_draw_hover (live->picture, cr, self->x, self->y);
      cairo_destroy (cr);
    }
  if (self->pointing && self->by_keyboard)
    {
      gtk_snapshot_append_color (snapshot, &ink,
                                 &GRAPHENE_RECT_INIT (self->x - 8, self->y - 1, 16, 2));
      gtk_snapshot_append_color (snapshot, &ink,
                                 &GRAPHENE_RECT_INIT (self->x - 1, self->y - 8, 2, 16));
    }
  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->spinner), snapshot);
}

static void
ard_figure_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ArdFigureView *self = ARD_FIGURE_VIEW (widget);
  const ArdRenderOrder *latest = self->in_hand ? self->in_hand
                                 : self->shown ? self->shown->order
                                               : NULL;
  if (gtk_widget_should_layout (GTK_WIDGET (self->spinner)))
    {
      gtk_widget_measure (GTK_WIDGET (self->spinner), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL,
                          NULL, NULL);
      gtk_widget_allocate (GTK_WIDGET (self->spinner), width, height, -1, NULL);
    }
  if (!latest || latest->width != width || latest->height != height)
    queue_redraw (self);
}

static void
ard_figure_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ard_figure_view_parent_class)->map (widget);
  on_results (ARD_FIGURE_VIEW (widget));
}

static void
ard_figure_view_unmap (GtkWidget *widget)
{
  ArdFigureView *self = ARD_FIGURE_VIEW (widget);
  forget_drawings (self);
  GTK_WIDGET_CLASS (ard_figure_view_parent_class)->unmap (widget);
  update_request (self);
}

static void
ard_figure_view_dispose (GObject *object)
{
  ArdFigureView *self = ARD_FIGURE_VIEW (object);
  g_clear_handle_id (&self->redraw_source, g_source_remove);
  g_clear_handle_id (&self->tick_source, g_source_remove);
  g_clear_pointer (&self->lane, ard_lane_free);
  g_clear_object (&self->document);
  gtk_widget_dispose_template (GTK_WIDGET (self), ARD_TYPE_FIGURE_VIEW);
  G_OBJECT_CLASS (ard_figure_view_parent_class)->dispose (object);
}

static void
ard_figure_view_class_init (ArdFigureViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = ard_figure_view_dispose;
  widget_class->snapshot = ard_figure_view_snapshot;
  widget_class->size_allocate = ard_figure_view_size_allocate;
  widget_class->map = ard_figure_view_map;
  widget_class->unmap = ard_figure_view_unmap;
  rows_picked_signal =
      g_signal_new ("rows-picked", ARD_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);

  gtk_widget_class_set_css_name (widget_class, "figure");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("figure-view"));
  gtk_widget_class_bind_template_child (widget_class, ArdFigureView, spinner);
  gtk_widget_class_bind_template_callback (widget_class, queue_redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
ard_figure_view_init (ArdFigureView *self)
{
  self->lane = ard_lane_new (ard_render, on_drawn, self, ARD_LANE_FOREGROUND);
  self->frame_wait.await = await_figure;
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ard_figure_view_new (ArdDocument *document)
{
  ArdFigureView *self = g_object_new (ARD_TYPE_FIGURE_VIEW, NULL);
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "opened", G_CALLBACK (forget_drawings), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "results", G_CALLBACK (on_results), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

const ArdResults *
ard_figure_view_get_drawn (ArdFigureView *self)
{
  return live_rendering (self) ? self->shown->order->scene.results : NULL;
}
