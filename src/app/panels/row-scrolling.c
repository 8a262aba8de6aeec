#include "app/panels/row-scrolling.h"

#include <math.h>

/* Until a row has been measured. */
constexpr int FIRST_ROWS = 8;
constexpr int WHEEL_ROWS = 3;

/* The view owns it. */
typedef struct
{
  GtkColumnView *view;
  ArdPositions *positions;
  GtkScrollbar *bar;
  GtkAdjustment *rows;
  int row_height;
  unsigned fit_callback;
} Scrolling;

/* The parent of the rows' widgets. */
static GtkWidget *
list_of (const Scrolling *scrolling)
{
  return gtk_widget_get_last_child (GTK_WIDGET (scrolling->view));
}

static void
scroll_by (const Scrolling *scrolling, double n_rows)
{
  gtk_adjustment_set_value (scrolling->rows, gtk_adjustment_get_value (scrolling->rows) + n_rows);
}

static void
on_rows_changed (Scrolling *scrolling)
{
  double count = gtk_adjustment_get_upper (scrolling->rows),
         n_fitting = gtk_adjustment_get_page_size (scrolling->rows);

  scroll_by (scrolling, 0); /* back within the ends */
  ard_positions_set_count (scrolling->positions, (size_t)MIN (count, n_fitting));
  gtk_widget_set_visible (GTK_WIDGET (scrolling->bar), count > n_fitting);
}

static gboolean
fit (GtkWidget *view, GdkFrameClock *clock, void *data)
{
  Scrolling *scrolling = data;
  GtkWidget *list = list_of (scrolling), *row = gtk_widget_get_first_child (list);

  scrolling->fit_callback = 0;
  if (row == NULL || gtk_widget_get_height (list) < 1)
    return G_SOURCE_REMOVE;
  gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &scrolling->row_height, NULL, NULL, NULL);

  int n_fitting = MAX (gtk_widget_get_height (list) / MAX (scrolling->row_height, 1), 1);
  g_object_set (scrolling->rows, "page-size", (double)n_fitting, "page-increment",
                (double)n_fitting, NULL);
  return G_SOURCE_REMOVE;
}

/* It is called during layout, when no row may be added. */
static void
queue_fit (Scrolling *scrolling)
{
  if (scrolling->fit_callback == 0)
    scrolling->fit_callback =
        gtk_widget_add_tick_callback (GTK_WIDGET (scrolling->view), fit, scrolling, NULL);
}

static gboolean
on_scroll (Scrolling *scrolling, double dx, double dy, GtkEventControllerScroll *wheel)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (wheel));

  if (held & GDK_SHIFT_MASK || fabs (dx) > fabs (dy))
    return GDK_EVENT_PROPAGATE;
  scroll_by (scrolling, gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL
                            ? dy * WHEEL_ROWS
                            : dy / MAX (scrolling->row_height, 1));
  return GDK_EVENT_STOP;
}

/* Where there is nothing to scroll, the view moves the focus among the rows that it has. */
static gboolean
on_key_pressed (Scrolling *scrolling, unsigned key)
{
  GtkWidget *focus = gtk_widget_get_focus_child (list_of (scrolling));
  double before = gtk_adjustment_get_value (scrolling->rows);

  if (key == GDK_KEY_Home || key == GDK_KEY_End)
    {
      scroll_by (scrolling,
                 (key == GDK_KEY_End ? 1 : -1) * gtk_adjustment_get_upper (scrolling->rows));
      return GDK_EVENT_PROPAGATE;
    }
  if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    scroll_by (scrolling, (key == GDK_KEY_Page_Down ? 1 : -1)
                              * gtk_adjustment_get_page_size (scrolling->rows));
  else if (key == GDK_KEY_Up && focus != NULL && gtk_widget_get_prev_sibling (focus) == NULL)
    scroll_by (scrolling, -1);
  else if (key == GDK_KEY_Down && focus != NULL && gtk_widget_get_next_sibling (focus) == NULL)
    scroll_by (scrolling, 1);
  return gtk_adjustment_get_value (scrolling->rows) != before;
}

static void
intercept (Scrolling *scrolling, GtkEventController *controller, const char *signal,
           GCallback handler)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (controller, signal, handler, scrolling);
  gtk_widget_add_controller (GTK_WIDGET (scrolling->view), controller);
}

void
ard_scroll_by_rows (GtkColumnView *view, ArdPositions *positions, GtkScrollbar *bar)
{
  Scrolling *scrolling = g_new (Scrolling, 1);

  *scrolling = (Scrolling){ view, positions, bar, gtk_scrollbar_get_adjustment (bar) };
  g_object_set_data_full (G_OBJECT (view), "ard-row-scrolling", scrolling, g_free);
  gtk_adjustment_configure (scrolling->rows, 0, 0, 0, 1, FIRST_ROWS, FIRST_ROWS);
  g_signal_connect_swapped (scrolling->rows, "changed", G_CALLBACK (on_rows_changed), scrolling);
  g_signal_connect_swapped (scrolling->rows, "changed", G_CALLBACK (queue_fit), scrolling);
  g_signal_connect_swapped (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)), "changed",
                            G_CALLBACK (queue_fit), scrolling);
  intercept (scrolling, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
             "scroll", G_CALLBACK (on_scroll));
  intercept (scrolling, gtk_event_controller_key_new (), "key-pressed",
             G_CALLBACK (on_key_pressed));
}
