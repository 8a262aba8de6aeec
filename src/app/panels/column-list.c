#include "app/panels/column-list.h"

#include "app/panels/column-row.h"
#include "app/panels/note-list.h"
#include "app/panels/positions.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdColumnList
{
  ArdPanel parent_instance;

  GtkLabel *count;
  GtkEditable *filter;
  ArdNoteList *notes;
  GtkWidget *nothing;
  GtkListView *list;

  const ArdDataset *dataset;
  GArray *listed; /* of size_t: the columns that pass the filter */
  ArdPositions *positions;
  GPtrArray *bound; /* the list items that show a column */
};

G_DEFINE_FINAL_TYPE (ArdColumnList, ard_column_list, ARD_TYPE_PANEL)

static void
refresh_item (GtkListItem *item, ArdColumnList *self)
{
  unsigned position = gtk_list_item_get_position (item);

  if (position < self->listed->len)
    ard_column_row_show (ARD_COLUMN_ROW (gtk_list_item_get_child (item)), self->dataset,
                         g_array_index (self->listed, size_t, position));
}

static void
on_setup (ArdColumnList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, ard_panel_new (ARD_TYPE_COLUMN_ROW, ard_panel_document (self), 0));
}

static void
on_bind (ArdColumnList *self, GtkListItem *item)
{
  g_ptr_array_add (self->bound, item);
  refresh_item (item, self);
}

static void
on_unbind (ArdColumnList *self, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);

  g_ptr_array_remove_fast (self->bound, item);
  if (row != NULL)
    ard_column_row_show (ARD_COLUMN_ROW (row), NULL, 0);
}

static void
on_activate (ArdColumnList *self, unsigned position)
{
  for (unsigned i = 0; i < self->bound->len; i++)
    if (gtk_list_item_get_position (self->bound->pdata[i]) == position)
      ard_column_row_toggle (ARD_COLUMN_ROW (gtk_list_item_get_child (self->bound->pdata[i])));
}

/* Space would select the focused row, which means nothing in this list. */
static gboolean
on_key (GtkEventController *keys, unsigned key)
{
  GtkWidget *item = gtk_widget_get_focus_child (gtk_event_controller_get_widget (keys));
  GtkWidget *row =
      item != NULL && gtk_widget_is_focus (item) ? gtk_widget_get_first_child (item) : NULL;

  if (key != GDK_KEY_space || !ARD_IS_COLUMN_ROW (row))
    return GDK_EVENT_PROPAGATE;
  ard_column_row_toggle (ARD_COLUMN_ROW (row));
  return GDK_EVENT_STOP;
}

static void
apply_filter (ArdColumnList *self)
{
  const char *wanted = gtk_editable_get_text (self->filter);

  if (self->dataset == NULL)
    return;
  g_array_set_size (self->listed, 0);
  for (size_t c = 0; c < self->dataset->table->n_columns; c++)
    if (ard_text_matches (self->dataset->table->columns[c]->name, wanted))
      g_array_append_val (self->listed, c);
  gtk_widget_set_visible (self->nothing, self->listed->len == 0);
  ard_positions_set_count (self->positions, self->listed->len);
  g_ptr_array_foreach (self->bound, (GFunc)refresh_item, self);
}

/* Which columns are features once the listed ones are all taken, or all left out. Identifiers and
 * the like are taken only one by one, and one feature always stays. */
static bool *
choose_features (ArdColumnList *self, bool take, void *owner)
{
  const ArdDataset *dataset = self->dataset;
  bool *used = ard_array (owner, bool, dataset->table->n_columns);
  bool any = false;

  for (size_t f = 0; f < dataset->n_features; f++)
    used[dataset->features[f]] = true;
  for (unsigned i = 0; i < self->listed->len; i++)
    {
      size_t c = g_array_index (self->listed, size_t, i);
      used[c] = take && (used[c] || dataset->table->columns[c]->kind == ARD_COLUMN_ORDINARY);
    }
  for (size_t c = 0; c < dataset->table->n_columns; c++)
    any |= used[c] && c != dataset->target;
  used[dataset->features[0]] |= !any;
  return used;
}

static void
set_all (ArdColumnList *self, bool take)
{
  ArdExperiment *next = self->dataset != NULL ? ard_panel_edit (self) : NULL;

  if (next == NULL)
    return;

  const ArdTable *table = self->dataset->table;
  const bool *used = choose_features (self, take, next);
  const char **ignore = ard_array (next, const char *, table->n_columns + 1);
  size_t count = 0;

  for (size_t c = 0; c < table->n_columns; c++)
    if (!used[c] && c != self->dataset->target)
      ignore[count++] = ard_strdup (next, table->columns[c]->name);
  next->ignore = ignore;
  ard_panel_commit (self, next);
}

static void
on_all (ArdColumnList *self)
{
  set_all (self, true);
}

static void
on_none (ArdColumnList *self)
{
  set_all (self, false);
}

static void
clear_filter (ArdColumnList *self)
{
  gtk_editable_set_text (self->filter, "");
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdColumnList *self = ARD_COLUMN_LIST (panel);
  const ArdDataset *dataset = results->study->dataset;

  ard_note_list_set (self->notes, NULL, results->notes, ARD_TOPIC (ARD_NOTE_COLUMN));
  if (dataset != self->dataset)
    {
      ard_unref (self->dataset);
      self->dataset = ard_ref (dataset);
      /* Translators: how many of the columns are features. */
      ard_label_printf (self->count, ngettext ("%s feature", "%s features", dataset->n_features),
                        ard_number_count (dataset->n_features).text);
      apply_filter (self);
    }
  /* A switch keeps the user's word while its data loads, and goes back if that is refused. */
  else if (experiment == results->experiment)
    g_ptr_array_foreach (self->bound, (GFunc)refresh_item, self);
}

static void
opened (ArdPanel *panel)
{
  clear_filter (ARD_COLUMN_LIST (panel));
}

/* Tab goes through one row, then leaves the list. The arrows go from row to row. */
static gboolean
ard_column_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  ArdColumnList *self = ARD_COLUMN_LIST (widget);
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (self->list));

  if (row == NULL || (direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD))
    return GTK_WIDGET_CLASS (ard_column_list_parent_class)->focus (widget, direction);
  return gtk_widget_child_focus (row, direction)
         || (direction == GTK_DIR_TAB_BACKWARD
             && gtk_widget_grab_focus (GTK_WIDGET (self->filter)));
}

static void
ard_column_list_finalize (GObject *object)
{
  ArdColumnList *self = ARD_COLUMN_LIST (object);

  ard_unref (self->dataset);
  g_array_unref (self->listed);
  g_ptr_array_unref (self->bound);
  G_OBJECT_CLASS (ard_column_list_parent_class)->finalize (object);
}

static void
ard_column_list_class_init (ArdColumnListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_column_list_finalize;
  widget_class->focus = ard_column_list_focus;
  ARD_PANEL_CLASS (klass)->update = update;
  ARD_PANEL_CLASS (klass)->opened = opened;
  g_type_ensure (ARD_TYPE_NOTE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("column-list"));
  gtk_widget_class_bind_template_child (widget_class, ArdColumnList, count);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnList, filter);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnList, notes);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnList, nothing);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, apply_filter);
  gtk_widget_class_bind_template_callback (widget_class, clear_filter);
  gtk_widget_class_bind_template_callback (widget_class, on_all);
  gtk_widget_class_bind_template_callback (widget_class, on_none);
}

static void
ard_column_list_init (ArdColumnList *self)
{
  self->listed = g_array_new (FALSE, FALSE, sizeof (size_t));
  self->bound = g_ptr_array_new ();
  self->positions = ard_positions_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (self->positions));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}
