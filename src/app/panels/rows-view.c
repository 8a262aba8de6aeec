#include "app/panels/rows-view.h"

#include "app/panels/table-view.h"
#include "app/panels/widgets.h"
#include "experiment/lane.h"
#include "experiment/report.h"
#include "plot/target-unit.h"
#include "plot/typeset.h"

#include <glib/gi18n.h>

constexpr int PAGE_COLUMNS = 16;

/* The first columns of ard_predictions_table(). */
enum
{
  NUMBER_COLUMN,
  SET_COLUMN,
  TARGET_COLUMN,
  FIRST_ANSWER,
};

struct _ArdRowsView
{
  ArdPanel parent_instance;

  GtkLabel *title, *picked_title;
  GtkWidget *picked, *back, *show_all;
  GtkCheckButton *scores;
  GtkEditable *filter;
  GtkWidget *pager, *previous, *next;
  GtkLabel *page_label;
  GtkMenuButton *sort;
  ArdTableView *view;

  ArdLane *lane;
  const ArdResults *asked; /* of the lane, with only the models on show */
  const ArdDataset *dataset;
  const ArdTable *answers; /* for that data set */

  const ArdRows *chosen; /* NULL for all */
  char *chosen_title;
  uint64_t chosen_source; /* the id of the table that they are rows of */

  size_t page;
};

G_DEFINE_FINAL_TYPE (ArdRowsView, ard_rows_view, ARD_TYPE_PANEL)

static bool
is_from_model (const ArdRowsView *self, const ArdColumn *column)
{
  for (size_t c = FIRST_ANSWER; c < self->answers->n_columns; c++)
    if (self->answers->columns[c] == column)
      return true;
  return false;
}

static void
style_cell (void *data, const ArdTable *table, ArdCell *cell)
{
  ArdRowsView *self = data;
  const ArdColumn *column = table->columns[cell->column];
  bool is_answer = is_from_model (self, column);
  ArdNumber buffer;

  cell->computed = is_answer;
  if (*cell->text == '\0')
    return;
  if (cell->column == SET_COLUMN)
    cell->text = g_str_equal (cell->text, "test") ? C_ ("set of rows", "test")
                                                  : C_ ("set of rows", "training");
  else if (is_answer && column->type == ARD_CATEGORICAL)
    {
      const char *truth = ard_column_cell (table->columns[TARGET_COLUMN], cell->row, &buffer);
      cell->marked = !g_str_equal (cell->text, truth);
    }
  else if (is_answer)
    {
      double value = column->values[cell->row];
      cell->buffer = self->dataset->task == ARD_REGRESSION
                         ? ard_number_in_target_unit (self->dataset, value)
                         : ard_typeset_fixed (value, 3);
    }
}

static void
show_title (ArdRowsView *self, const ArdRows *rows)
{
  size_t count = rows != NULL ? rows->count : self->answers->n_rows;
  g_autofree char *size =
      g_strdup_printf (ngettext ("%s row", "%s rows", count), ard_number_count (count).text);
  bool marks = self->dataset->task == ARD_CLASSIFICATION && self->answers->n_columns > FIRST_ANSWER;
  const char *detail = rows != NULL ? self->chosen_title
                       : marks      ? _ ("wrong answers in red")
                                    : NULL;
  g_autofree char *title = g_strjoin (" · ", size, detail, NULL);

  ard_label_show_with_tooltip (self->title, rows != NULL ? "" : title);
  ard_label_show_with_tooltip (self->picked_title, rows != NULL ? title : "");
  gtk_widget_set_visible (self->picked, rows != NULL);
  gtk_widget_set_visible (self->show_all, rows != NULL);
}

/* Returns the first of the @count columns that is on the page. */
static size_t
show_pager (ArdRowsView *self, size_t count)
{
  self->page = MIN (self->page, (MAX (count, 1) - 1) / PAGE_COLUMNS);

  size_t first = self->page * PAGE_COLUMNS, end = MIN (count, first + PAGE_COLUMNS);
  gtk_widget_set_visible (self->pager, count > PAGE_COLUMNS);
  gtk_widget_set_sensitive (self->previous, first > 0);
  gtk_widget_set_sensitive (self->next, end < count);
  ard_label_printf (self->page_label, _ ("Columns %s–%s of %s"), ard_number_count (first + 1).text,
                    ard_number_count (end).text, ard_number_count (count).text);
  return first;
}

/* Of the columns that the models made: their answers, or their scores for each class. */
static void
list_made_columns (ArdRowsView *self, bool scores, const char *wanted, GPtrArray *columns)
{
  for (size_t c = FIRST_ANSWER; c < self->answers->n_columns; c++)
    {
      const ArdColumn *column = self->answers->columns[c];
      bool is_score = self->dataset->task == ARD_CLASSIFICATION && column->type == ARD_NUMERIC;

      if (is_score == scores && ard_text_matches (column->name, wanted))
        g_ptr_array_add (columns, (void *)column);
    }
}

/* The scores and the data, as far as the page holds them. */
static void
list_paged_columns (ArdRowsView *self, GPtrArray *page)
{
  const ArdDataset *dataset = self->dataset;
  const char *wanted = gtk_editable_get_text (self->filter);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  if (gtk_check_button_get_active (self->scores))
    list_made_columns (self, true, wanted, columns);
  for (size_t c = 0; c < dataset->table->n_columns; c++)
    if (c != dataset->target && ard_text_matches (dataset->table->columns[c]->name, wanted))
      g_ptr_array_add (columns, (void *)dataset->table->columns[c]);

  size_t first = show_pager (self, columns->len);
  for (size_t c = first; c < MIN (columns->len, first + PAGE_COLUMNS); c++)
    g_ptr_array_add (page, columns->pdata[c]);
}

/* The answers are on every page. Rows are picked to see what they hold, so there they come last. */
static ArdTable *
compose_page (ArdRowsView *self, bool picked)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  for (size_t c = 0; c < FIRST_ANSWER; c++)
    g_ptr_array_add (columns, (void *)self->answers->columns[c]);
  if (picked)
    list_paged_columns (self, columns);
  list_made_columns (self, false, "", columns);
  if (!picked)
    list_paged_columns (self, columns);

  ArdTable *page = ard_table_new (self->dataset->table->n_rows, columns->len);
  for (size_t c = 0; c < page->n_columns; c++)
    page->columns[c] = ard_hold (page, columns->pdata[c]);
  return page;
}

static void
show_page (ArdRowsView *self)
{
  if (self->answers == NULL)
    return;

  const ArdRows *rows =
      self->chosen_source == ard_object_id (self->dataset->source) ? self->chosen : NULL;
  g_autoptr (ArdTable) page = compose_page (self, rows != NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->scores), self->dataset->task == ARD_CLASSIFICATION);
  show_title (self, rows);
  ard_table_view_set (self->view, page, rows);
}

static void
on_columns_changed (ArdRowsView *self)
{
  self->page = 0;
  show_page (self);
}

static void
on_page_turned (ArdRowsView *self, GtkWidget *button)
{
  self->page = button == self->next ? self->page + 1 : self->page - 1;
  show_page (self);
}

static void
on_show_all (ArdRowsView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->sort));
  ard_rows_view_show_rows (self, NULL, NULL);
}

void
ard_rows_view_show_rows (ArdRowsView *self, const ArdRows *rows, const char *title)
{
  const ArdResults *results = ard_document_get_results (ard_panel_document (self));
  const ArdTable *source = results != NULL ? results->study->dataset->source : NULL;

  /* A figure may still show the data from before. */
  for (size_t i = 0; rows != NULL && i < rows->count; i++)
    if (source == NULL || rows->items[i] >= source->n_rows)
      rows = NULL;

  ard_unref (self->chosen);
  g_free (self->chosen_title);
  self->chosen = rows != NULL && source != NULL ? ard_rows_sorted (rows, source->n_rows) : NULL;
  self->chosen_title = g_strdup (title);
  self->chosen_source = source != NULL ? ard_object_id (source) : 0;
  show_page (self);

  /* Even before the table is ready, so that Enter leads back. */
  gtk_widget_set_visible (self->picked, rows != NULL);
  if (rows != NULL)
    gtk_widget_grab_focus (self->back);
}

static void
rename_column (ArdTable *table, size_t index, const char *name)
{
  ArdColumn *column = ard_adopt (table, ard_new (ArdColumn));

  *column = *(const ArdColumn *)ard_hold (column, table->columns[index]);
  column->name = name;
  table->columns[index] = column;
}

static void *
tabulate (const void *results, ArdJob *job, GError **error)
{
  ArdTable *table = ard_predictions_table_to_show (results);

  rename_column (table, NUMBER_COLUMN, C_ ("column title", "Row"));
  /* Translators: whether a row is for training or for the test. */
  rename_column (table, SET_COLUMN, C_ ("column title", "Set"));
  return table;
}

static void
on_tabulated (const void *input, const void *output, bool final, const GError *error, void *data)
{
  ArdRowsView *self = data;

  if (output == NULL)
    return;
  ard_unref (self->dataset);
  ard_unref (self->answers);
  self->dataset = ard_ref (((const ArdResults *)input)->study->dataset);
  self->answers = ard_ref (output);
  show_page (self);
}

/* Stale and partial answers keep their columns, so that the table holds still during a drag. */
static ArdModelResult
as_shown (const ArdModelResult *result, void *owner)
{
  ArdOutcome *outcome = ard_memdup (owner, result->outcome, 1, sizeof *outcome);

  outcome->grown = 0;
  return (ArdModelResult){ .model = result->model, .outcome = outcome };
}

static ArdResults *
models_on_show (const ArdResults *results, bool *current)
{
  ArdResults *shown = ard_new (ArdResults);

  *shown = *(const ArdResults *)ard_hold (shown, results);
  shown->models = ard_array (shown, ArdModelResult, results->n_models);
  shown->n_models = 0;
  for (size_t m = 0; m < results->n_models; m++)
    {
      const ArdModelResult *result = &results->models[m];

      if (result->model->hidden || result->outcome == NULL
          || result->status.state == ARD_STATE_FAILED
          || result->outcome->study->dataset->source != results->study->dataset->source)
        continue;
      shown->models[shown->n_models++] = as_shown (result, shown);
      *current &= !result->status.stale && result->outcome->grown == 0;
    }
  return shown;
}

static bool
same_answers (const ArdResults *a, const ArdResults *b)
{
  if (a == NULL || a->study != b->study || a->n_models != b->n_models)
    return false;
  for (size_t m = 0; m < a->n_models; m++)
    if (a->models[m].outcome->test != b->models[m].outcome->test
        || !g_str_equal (ard_model_title (a->models[m].model),
                         ard_model_title (b->models[m].model)))
      return false;
  return true;
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdRowsView *self = ARD_ROWS_VIEW (panel);
  bool current = true;
  g_autoptr (ArdResults) shown = models_on_show (results, &current);

  ard_widget_set_class (self->view, "out-of-date", !current);

  if (same_answers (self->asked, shown))
    return;
  ard_unref (self->asked);
  self->asked = ard_ref (shown);
  if (self->lane == NULL)
    self->lane = ard_lane_new (tabulate, on_tabulated, self, ARD_LANE_FOREGROUND);
  ard_lane_submit (self->lane, shown);
}

static void
forget_data (ArdRowsView *self)
{
  g_clear_pointer (&self->lane, ard_lane_free);
  g_clear_pointer (&self->asked, ard_unref);
  g_clear_pointer (&self->dataset, ard_unref);
  g_clear_pointer (&self->answers, ard_unref);
  g_clear_pointer (&self->chosen, ard_unref);
  g_clear_pointer (&self->chosen_title, g_free);
}

static void
opened (ArdPanel *panel)
{
  ArdRowsView *self = ARD_ROWS_VIEW (panel);

  ard_table_view_set (self->view, NULL, NULL);
  forget_data (self);
  self->page = 0;
  gtk_editable_set_text (self->filter, "");
}

static void
ard_rows_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (ard_rows_view_parent_class)->dispose (object);
  forget_data (ARD_ROWS_VIEW (object));
}

static void
ard_rows_view_class_init (ArdRowsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ard_rows_view_dispose;
  ARD_PANEL_CLASS (klass)->update = update;
  ARD_PANEL_CLASS (klass)->opened = opened;
  g_type_ensure (ARD_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("rows-view"));
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, title);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, picked);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, picked_title);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, back);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, show_all);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, scores);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, filter);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, pager);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, previous);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, next);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, page_label);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, sort);
  gtk_widget_class_bind_template_child (widget_class, ArdRowsView, view);
  gtk_widget_class_bind_template_callback (widget_class, on_columns_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_page_turned);
  gtk_widget_class_bind_template_callback (widget_class, on_show_all);
}

static void
ard_rows_view_init (ArdRowsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_table_view_set_cell_func (self->view, style_cell, self);
  ard_table_view_offer_sorting (self->view, self->sort);
}

GtkWidget *
ard_rows_view_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_ROWS_VIEW, document, 0);
}
