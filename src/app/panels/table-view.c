#include "app/panels/table-view.h"

#include "app/panels/item-menu.h"
#include "app/panels/row-scrolling.h"
#include "app/panels/widgets.h"
#include "app/resources.h"
#include "base/sort.h"
#include "experiment/lane.h"
#include "plot/typeset.h"

#include <float.h>
#include <glib/gi18n.h>

constexpr int MAX_CHARS = 28;
constexpr int MEASURED_ROWS = 60;
constexpr size_t UNSORTED = SIZE_MAX;

typedef struct
{
  const ArdColumn *column;
  const ArdRows *rows; /* NULL for all */
  bool descending;
} Sorting;

struct _ArdTableView
{
  GtkBox parent_instance;

  GtkColumnView *view;
  GtkScrollbar *bar;
  GtkAdjustment *scrolled; /* in rows */

  ArdPositions *positions;
  GHashTable *bound; /* each list item that shows a cell → its column's position */
  GArray *widths;    /* of unsigned: each column's, in characters */
  ArdCellFunc cell_func;
  void *cell_data;

  const ArdTable *table;
  const ArdRows *rows;
  const ArdRows *order; /* the rows, sorted; or NULL */
  size_t sorted;        /* a column, or UNSORTED */
  bool descending;
  ArdLane *lane; /* made by the first sorting */
};

G_DEFINE_FINAL_TYPE (ArdTableView, ard_table_view, GTK_TYPE_BOX)

static unsigned activated_signal;

size_t
ard_table_view_count (ArdTableView *self)
{
  if (self->table == NULL)
    return 0;
  return self->rows != NULL ? self->rows->count : self->table->n_rows;
}

size_t
ard_table_view_row (ArdTableView *self, size_t position)
{
  const ArdRows *rows = self->order != NULL ? self->order : self->rows;

  return rows != NULL ? rows->items[position] : position;
}

static void
read_cell (ArdTableView *self, size_t row, size_t column, ArdCell *cell)
{
  *cell = (ArdCell){ .row = row, .column = column };
  cell->text = ard_column_cell (self->table->columns[column], row, &cell->buffer);
  if (cell->text == cell->buffer.text)
    cell->buffer = ard_typeset_short (self->table->columns[column]->values[row], DBL_DIG);
  if (self->cell_func != NULL)
    self->cell_func (self->cell_data, self->table, cell);
}

/* The start of @text, on one line. */
static char *
shorten (const char *text, long max_chars)
{
  const char *end = text;

  for (long count = 0; *end != '\0' && count < max_chars; count++)
    end = g_utf8_next_char (end);
  return g_strdelimit (g_strdup_printf ("%.*s%s", (int)(end - text), text, *end != '\0' ? "…" : ""),
                       "\r\n\t", ' ');
}

static size_t
first_on_show (ArdTableView *self)
{
  return (size_t)gtk_adjustment_get_value (self->scrolled);
}

static void
refresh_cell (void *item, void *index, void *data)
{
  ArdTableView *self = data;
  size_t position = first_on_show (self) + gtk_list_item_get_position (item),
         column = GPOINTER_TO_SIZE (index);
  GtkInscription *label = GTK_INSCRIPTION (gtk_list_item_get_child (item));
  ArdCell cell;

  if (position >= ard_table_view_count (self) || column >= self->table->n_columns)
    return;
  read_cell (self, ard_table_view_row (self, position), column, &cell);

  g_autofree char *text = shorten (cell.text, 4L * MAX_CHARS);
  gtk_inscription_set_text (label, text);
  gtk_inscription_set_xalign (label, self->table->columns[column]->type == ARD_NUMERIC);
  gtk_inscription_set_min_chars (label, g_array_index (self->widths, unsigned, column));
  ard_widget_set_class (label, "marked", cell.marked);
  ard_widget_set_class (label, "computed", cell.computed);

  /* The focus goes to the row, which holds the cell that holds the label. */
  GtkWidget *row = gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (label)));
  if (column == 0 && row != NULL)
    ard_widget_set_name (row, "%s %s", self->table->columns[0]->name, text);
}

static void
refresh_cells (ArdTableView *self)
{
  g_hash_table_foreach (self->bound, refresh_cell, self);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, ArdTableView *self)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, ArdTableView *self)
{
  void *column = GSIZE_TO_POINTER (ard_widget_index (factory));

  g_hash_table_insert (self->bound, item, column);
  refresh_cell (item, column, self);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item, ArdTableView *self)
{
  g_hash_table_remove (self->bound, item);
}

static void
on_activate (ArdTableView *self, unsigned position)
{
  g_signal_emit (self, activated_signal, 0,
                 (unsigned)ard_table_view_row (self, first_on_show (self) + position));
}

/* Missing cells go last either way. */
static void *
sort_rows (const void *input, ArdJob *job, GError **error)
{
  const Sorting *sorting = input;
  size_t count = sorting->rows != NULL ? sorting->rows->count : sorting->column->n_rows;
  ArdRows *order = ard_rows_new (count);
  g_autofree double *keys = g_new (double, count + 1);

  for (size_t i = 0; i < count; i++)
    {
      uint32_t row = sorting->rows != NULL ? sorting->rows->items[i] : (uint32_t)i;
      double value = ard_column_number (sorting->column, row);

      keys[i] = isnan (value) ? INFINITY : sorting->descending ? -value : value;
      ard_rows_append (order, row);
    }
  ard_sort (keys, order->items, count);
  return order;
}

static void
set_order (ArdTableView *self, const ArdRows *order)
{
  ard_unref (self->order);
  self->order = ard_ref (order);
  refresh_cells (self);
}

static void
on_sorted (const void *input, const void *output, bool final, const GError *error, void *data)
{
  set_order (data, output);
}

static void
start_sorting (ArdTableView *self)
{
  if (self->lane != NULL)
    ard_lane_cancel (self->lane);
  if (self->sorted == UNSORTED)
    {
      set_order (self, NULL);
      return;
    }

  Sorting *sorting = ard_new (Sorting);
  sorting->column = ard_hold (sorting, self->table->columns[self->sorted]);
  sorting->rows = ard_hold (sorting, self->rows);
  sorting->descending = self->descending;
  if (self->lane == NULL)
    self->lane = ard_lane_new (sort_rows, on_sorted, self, ARD_LANE_FOREGROUND);
  ard_lane_submit (self->lane, sorting);
  ard_unref (sorting);
}

static void
scroll_to_top (ArdTableView *self)
{
  gtk_adjustment_set_value (self->scrolled, 0);
}

/* GTK 4.8 does not tell which header was clicked. So each column's sorter, asked to compare, owns
 * up to being the first, and the view's answer tells the direction. */
static int
own_up (const void *a, const void *b, void *factory)
{
  ArdTableView *self = ARD_TABLE_VIEW ((void *)a);

  self->sorted = ard_widget_index (factory);
  return GTK_ORDERING_SMALLER;
}

static void
on_sorter_changed (ArdTableView *self)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (self->view);

  self->sorted = UNSORTED;
  self->descending = gtk_sorter_compare (sorter, self, self->view) == GTK_ORDERING_LARGER;
  scroll_to_top (self);
  start_sorting (self);
}

static void
mark_sorted_header (ArdTableView *self)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (self->view);
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (self->view), (unsigned)self->sorted);

  g_signal_handlers_block_by_func (sorter, on_sorter_changed, self);
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);
  if (column != NULL)
    gtk_column_view_sort_by_column (self->view, column,
                                    self->descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  g_signal_handlers_unblock_by_func (sorter, on_sorter_changed, self);
}

void
ard_table_view_sort (ArdTableView *self, size_t column, bool descending)
{
  self->sorted = self->table != NULL && column < self->table->n_columns ? column : UNSORTED;
  self->descending = descending;
  mark_sorted_header (self);
  scroll_to_top (self);
  start_sorting (self);
}

static void
on_sort_picked (void *data, size_t column, GtkMenuButton *button)
{
  ArdTableView *self = data;

  ard_table_view_sort (self, column, column == self->sorted && !self->descending);
}

static void
make_sort_menu (GtkMenuButton *button, void *data)
{
  ArdTableView *self = data;
  GtkListBox *menu = ard_item_menu_new (button, on_sort_picked, self);

  ard_item_menu_add (menu, UNSORTED, _ ("Original order"), NULL);
  for (size_t c = 0; self->table != NULL && c < self->table->n_columns; c++)
    {
      const char *name = self->table->columns[c]->name;
      g_autofree char *reversed = g_strdup_printf (_ ("%s, largest first"), name);

      ard_item_menu_add (menu, c, c == self->sorted && !self->descending ? reversed : name, NULL);
    }
}

void
ard_table_view_offer_sorting (ArdTableView *self, GtkMenuButton *button)
{
  g_object_set (button, "icon-name", "view-sort-ascending-symbolic", "tooltip-text", _ ("Sort by…"),
                NULL);
  ard_widget_set_name (button, "%s", _ ("Sort by…"));
  gtk_menu_button_set_create_popup_func (button, make_sort_menu, self, NULL);
}

static GtkColumnViewColumn *
append_column (ArdTableView *self, size_t index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (own_up, factory, NULL);

  ard_widget_set_index (factory, index);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), self);

  GtkColumnViewColumn *column = gtk_column_view_column_new (NULL, factory);
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_column_set_expand (column, TRUE);
  gtk_column_view_append_column (self->view, column);
  return column;
}

static unsigned
measure_column (ArdTableView *self, size_t column)
{
  size_t n_rows = self->table->n_rows, n_measured = MIN (n_rows, MEASURED_ROWS);
  long widest = 2;
  ArdCell cell;

  for (size_t i = 1; i <= n_measured; i++)
    {
      read_cell (self, i * n_rows / n_measured - 1, column, &cell);
      widest = MAX (widest, g_utf8_strlen (cell.text, 4L * MAX_CHARS));
    }
  return (unsigned)MIN (widest + 2, MAX_CHARS);
}

/* Titles over numbers sit at the right, as the numbers do. */
static void
align_titles (ArdTableView *self)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (self->view));
  GtkWidget *title = gtk_widget_get_first_child (header);

  for (size_t c = 0; c < self->widths->len && title != NULL; c++)
    {
      gtk_widget_set_halign (gtk_widget_get_first_child (title),
                             self->table->columns[c]->type == ARD_NUMERIC ? GTK_ALIGN_END
                                                                          : GTK_ALIGN_FILL);
      title = gtk_widget_get_next_sibling (title);
    }
}

/* Columns are kept and renamed, since making them is slow. */
static void
arrange_columns (ArdTableView *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  size_t n_columns = self->widths->len;

  for (size_t c = 0; c < MAX (n_columns, g_list_model_get_n_items (columns)); c++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, (unsigned)c);

      if (column == NULL)
        column = append_column (self, c);
      gtk_column_view_column_set_visible (column, c < n_columns);
      if (c >= n_columns)
        continue;

      g_autofree char *title = shorten (self->table->columns[c]->name, MAX_CHARS);
      gtk_column_view_column_set_title (column, title);
    }
}

void
ard_table_view_set (ArdTableView *self, const ArdTable *table, const ArdRows *rows)
{
  g_autoptr (ArdTable) old = (ArdTable *)self->table;
  g_autoptr (ArdRows) old_rows = (ArdRows *)self->rows;
  const ArdColumn *key = self->sorted != UNSORTED ? old->columns[self->sorted] : NULL;
  bool same_rows = old != NULL && table != NULL && old->n_rows == table->n_rows && old_rows == rows;
  size_t was_sorted = self->sorted;

  self->table = ard_ref (table);
  self->rows = ard_ref (rows);
  self->sorted =
      key != NULL && table != NULL ? (size_t)ard_table_find (table, key->name) : UNSORTED;
  if (!same_rows)
    g_clear_pointer (&self->order, ard_unref);

  g_array_set_size (self->widths, table != NULL ? (unsigned)table->n_columns : 0);
  for (size_t c = 0; c < self->widths->len; c++)
    g_array_index (self->widths, unsigned, c) = measure_column (self, c);
  arrange_columns (self);
  align_titles (self);
  gtk_adjustment_set_upper (self->scrolled, (double)ard_table_view_count (self));

  if (self->sorted != was_sorted)
    mark_sorted_header (self);
  if (!same_rows)
    scroll_to_top (self);
  if (key != NULL
      && (!same_rows || self->sorted == UNSORTED || table->columns[self->sorted] != key))
    start_sorting (self);
  refresh_cells (self);
}

void
ard_table_view_set_cell_func (ArdTableView *self, ArdCellFunc func, void *data)
{
  self->cell_func = func;
  self->cell_data = data;
}

/* Tab leaves the table, rather than walk through every row. */
static gboolean
ard_table_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (gtk_widget_get_focus_child (widget) != NULL
      && (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
    return FALSE;
  return GTK_WIDGET_CLASS (ard_table_view_parent_class)->focus (widget, direction);
}

static void
ard_table_view_dispose (GObject *object)
{
  ArdTableView *self = ARD_TABLE_VIEW (object);

  g_clear_pointer (&self->lane, ard_lane_free);
  if (self->view != NULL)
    {
      g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->view), self);
      gtk_column_view_set_model (self->view, NULL);
    }
  gtk_widget_dispose_template (GTK_WIDGET (self), ARD_TYPE_TABLE_VIEW);
  G_OBJECT_CLASS (ard_table_view_parent_class)->dispose (object);
}

static void
ard_table_view_finalize (GObject *object)
{
  ArdTableView *self = ARD_TABLE_VIEW (object);

  g_hash_table_unref (self->bound);
  g_array_unref (self->widths);
  ard_unref (self->table);
  ard_unref (self->rows);
  ard_unref (self->order);
  G_OBJECT_CLASS (ard_table_view_parent_class)->finalize (object);
}

static void
ard_table_view_class_init (ArdTableViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ard_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = ard_table_view_finalize;
  widget_class->focus = ard_table_view_focus;
  activated_signal = g_signal_new ("activated", ARD_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("table-view"));
  gtk_widget_class_bind_template_child (widget_class, ArdTableView, view);
  gtk_widget_class_bind_template_child (widget_class, ArdTableView, bar);
  gtk_widget_class_bind_template_child (widget_class, ArdTableView, scrolled);
  gtk_widget_class_bind_template_callback (widget_class, refresh_cells);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
ard_table_view_init (ArdTableView *self)
{
  self->sorted = UNSORTED;
  self->bound = g_hash_table_new (NULL, NULL);
  self->widths = g_array_new (FALSE, TRUE, sizeof (unsigned));
  self->positions = ard_positions_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (self->positions));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (model));
  ard_scroll_by_rows (self->view, self->positions, self->bar);
  g_signal_connect_swapped (gtk_column_view_get_sorter (self->view), "changed",
                            G_CALLBACK (on_sorter_changed), self);
}
