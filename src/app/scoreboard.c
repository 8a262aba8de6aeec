#include "app/scoreboard.h"

#include "app/pace.h"
#include "app/panels/drop-down.h"
#include "app/panels/widgets.h"
#include "app/score-row.h"

#include <glib/gi18n.h>

/* Past this many rows, half of the next one shows that the list scrolls. */
constexpr int VISIBLE_ROWS = 5;
constexpr int VISIBLE_COMPACT_ROWS = 7;
constexpr int UNSORTED = -1;

struct _ArdScoreboard
{
  ArdPanel parent_instance;
  GtkDropDown *metrics;
  GtkBox *headings;
  GtkWidget *identity, *state, *key;
  GtkScrolledWindow *frame, *scroller;
  GtkListBox *list;

  GtkWidget *buttons[ARD_N_SCORES];
  GtkSizeGroup *columns[ARD_N_CELLS];
  GPtrArray *rows; /* in no order */
  int sorted_by;   /* a column, or UNSORTED for the experiment's order */
  bool worst_first;
  bool compact;
  ArdPace pace;
  unsigned tick_source;
  unsigned revealed; /* the selected model, once it has been scrolled to */
};

G_DEFINE_FINAL_TYPE (ArdScoreboard, ard_scoreboard, ARD_TYPE_PANEL)

static const ArdResults *
results_of (ArdScoreboard *self)
{
  return ard_document_get_results (ard_panel_document (self));
}

static bool
offers (const ArdStudy *study, const ArdMetric *metric)
{
  return ard_metric_applies (metric, study->dataset->task, study->dataset->n_classes);
}

static void
on_metric_chosen (ArdScoreboard *self)
{
  ArdExperiment *next = ard_panel_edit (self);
  if (!next)
    return;
  unsigned to_skip = gtk_drop_down_get_selected (self->metrics);
  for (const ArdMetric *metric = ard_metrics; metric->name; metric++)
    if (offers (results_of (self)->study, metric) && to_skip-- == 0)
      next->metric = metric;
  ard_panel_commit (self, next);
}

static void
update_metrics (ArdScoreboard *self, const ArdExperiment *experiment, const ArdStudy *study)
{
  const ArdMetric *wanted =
      experiment->metric && offers (study, experiment->metric) ? experiment->metric : study->metric;
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();
  size_t chosen = 0;
  for (const ArdMetric *metric = ard_metrics; metric->name; metric++)
    {
      if (metric == wanted)
        chosen = titles->len;
      if (offers (study, metric))
        g_ptr_array_add (titles, (char *)ard_scores_metric_title (study, metric));
    }
  ard_drop_down_fill (self->metrics, (const char *const *)titles->pdata, titles->len, chosen);
}

static void
update_headings (ArdScoreboard *self, const ArdResults *results)
{
  const char *titles[] = {
    C_ ("score on the training rows", "Train"),
    C_ ("score on the test rows", "Test"),
    ard_scores_metric_title (results->study, ard_scores_second_metric (results->study)),
    /* Translators: a narrow column, of scores such as 0.512 ± 0.013. */
    _ ("Cross-validated"),
    C_ ("time taken to train", "Time"),
  };
  for (int column = 0; column < ARD_N_SCORES; column++)
    {
      const char *arrow = column != self->sorted_by ? "" : self->worst_first ? "▴ " : "▾ ";
      g_autofree char *label = g_strconcat (arrow, titles[column], NULL);
      ard_button_show (self->buttons[column], label);
      gtk_widget_set_visible (self->buttons[column],
                              ard_score_is_shown (results->experiment, column, self->compact));
    }
  /* The column of the folds leaves it too little room. */
  gtk_widget_set_visible (
      self->key, !self->compact && !gtk_widget_get_visible (self->buttons[ARD_SCORE_FOLDS]));
}

/* Best first, then worst first, then the order of the models again. */
static void
on_heading_clicked (GtkWidget *button, ArdScoreboard *self)
{
  int column = (int)ard_widget_index (button);
  bool again = column == self->sorted_by;
  self->sorted_by = again && self->worst_first ? UNSORTED : column;
  self->worst_first = again && !self->worst_first;
  ard_panel_queue_update (self);
}

static int
compare_rows (GtkListBoxRow *first, GtkListBoxRow *second, void *data)
{
  ArdScoreboard *self = data;
  const ArdResults *results = results_of (self);
  const ArdModelResult *a =
      ard_results_model (results, ard_score_row_get_model (ARD_SCORE_ROW (first)));
  const ArdModelResult *b =
      ard_results_model (results, ard_score_row_get_model (ARD_SCORE_ROW (second)));
  int order = 0;
  if (self->sorted_by != UNSORTED)
    order = ard_scores_compare (results->study, self->sorted_by,
                                ard_score_value (results->study, a, self->sorted_by),
                                ard_score_value (results->study, b, self->sorted_by));
  return order ? (self->worst_first ? -order : order) : (a > b) - (a < b);
}

static ArdScoreRow *
row_for (ArdScoreboard *self, unsigned model)
{
  for (unsigned i = 0; i < self->rows->len; i++)
    if (ard_score_row_get_model (self->rows->pdata[i]) == model)
      return self->rows->pdata[i];
  ArdScoreRow *row =
      ard_score_row_new (ard_panel_document (self), model, self->columns, self->compact);
  g_ptr_array_add (self->rows, row);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

/* It waits until the row has been laid out. */
static gboolean
reveal_row (GtkWidget *row, GdkFrameClock *clock, void *data)
{
  ArdScoreboard *self = data;
  graphene_rect_t bounds;
  if (gtk_widget_get_height (row) == 0)
    return gtk_widget_get_mapped (row);
  if (gtk_widget_compute_bounds (row, GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
  return G_SOURCE_REMOVE;
}

static void
update_rows (ArdScoreboard *self, const ArdResults *results)
{
  const ArdModelSpec *selected = ard_experiment_selected (results->experiment);
  for (unsigned i = self->rows->len; i-- > 0;)
    if (!ard_results_model (results, ard_score_row_get_model (self->rows->pdata[i])))
      gtk_list_box_remove (self->list, g_ptr_array_steal_index (self->rows, i));
  for (size_t i = 0; i < results->n_models; i++)
    {
      ArdScoreRow *row = row_for (self, results->models[i].model->id);
      ard_score_row_update (row, results, self->pace.at[i].late);
      ard_widget_set_class (row, "chosen", selected->id == results->models[i].model->id);
    }
  gtk_list_box_invalidate_sort (self->list);
  if (selected && selected->id != self->revealed)
    gtk_widget_add_tick_callback (GTK_WIDGET (row_for (self, selected->id)), reveal_row, self,
                                  NULL);
  self->revealed = selected ? selected->id : 0;

  int row_height = 0, n_visible = self->compact ? VISIBLE_COMPACT_ROWS : VISIBLE_ROWS;
  if ((int)self->rows->len > n_visible)
    gtk_widget_measure (self->rows->pdata[0], GTK_ORIENTATION_VERTICAL, -1, NULL, &row_height, NULL,
                        NULL);
  gtk_scrolled_window_set_min_content_height (
      self->scroller, row_height ? row_height * n_visible + row_height / 2 : -1);
  gtk_scrolled_window_set_policy (self->scroller, GTK_POLICY_NEVER,
                                  row_height ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER);
}

static void
on_row_activated (ArdScoreboard *self, ArdScoreRow *row)
{
  ard_panel_select_model (self, ard_score_row_get_model (row));
}

static gboolean
on_tick (void *data)
{
  ArdScoreboard *self = data;
  if (ard_pace_update (&self->pace, results_of (self), g_get_monotonic_time ()))
    ard_panel_queue_update (self);
  for (unsigned i = 0; i < self->rows->len; i++)
    ard_score_row_tick (self->rows->pdata[i]);
  if (ard_results_busy (results_of (self)))
    return G_SOURCE_CONTINUE;
  self->tick_source = 0;
  return G_SOURCE_REMOVE;
}

static void
ard_scoreboard_update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdScoreboard *self = ARD_SCOREBOARD (panel);
  ard_pace_update (&self->pace, results, g_get_monotonic_time ());
  g_autoptr (ArdResults) steady = ard_pace_steady (&self->pace, results);
  update_metrics (self, experiment, results->study);
  update_headings (self, results);
  update_rows (self, steady);
  if (ard_results_busy (results) && !self->tick_source)
    self->tick_source = g_timeout_add (ARD_PACE_TICK_MS, on_tick, self);
}

static void
ard_scoreboard_dispose (GObject *object)
{
  ArdScoreboard *self = ARD_SCOREBOARD (object);
  g_clear_handle_id (&self->tick_source, g_source_remove);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  for (size_t i = 0; i < ARD_N_CELLS; i++)
    g_clear_object (&self->columns[i]);
  G_OBJECT_CLASS (ard_scoreboard_parent_class)->dispose (object);
}

static void
ard_scoreboard_class_init (ArdScoreboardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = ard_scoreboard_dispose;
  ARD_PANEL_CLASS (klass)->update = ard_scoreboard_update;
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("scoreboard"));
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, metrics);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, headings);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, identity);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, state);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, key);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, frame);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, scroller);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreboard, list);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
add_heading (ArdScoreboard *self, ArdScoreColumn column)
{
  static const char *const tips[] = {
    N_ ("The score on the rows that the model learnt from"),
    N_ ("The score on rows that the model has never seen"),
    N_ ("Another measure, on the test rows"),
    N_ ("The mean and standard deviation of the folds’ scores"),
    N_ ("How long training took"),
  };
  GtkWidget *button = gtk_button_new_with_label ("");
  gtk_label_set_xalign (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), 1);
  gtk_widget_set_tooltip_text (button, _ (tips[column]));
  gtk_widget_add_css_class (button, "flat");
  ard_widget_set_index (button, column);
  g_signal_connect (button, "clicked", G_CALLBACK (on_heading_clicked), self);
  gtk_box_append (self->headings, button);

  self->buttons[column] = button;
  gtk_size_group_add_widget (self->columns[column], button);
}

static void
ard_scoreboard_init (ArdScoreboard *self)
{
  self->rows = g_ptr_array_new ();
  self->sorted_by = UNSORTED;
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->metrics, _ ("Metric"));
  gtk_list_box_set_sort_func (self->list, compare_rows, self, NULL);
  for (size_t i = 0; i < ARD_N_CELLS; i++)
    self->columns[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_size_group_add_widget (self->columns[ARD_CELL_IDENTITY], self->identity);
  gtk_size_group_add_widget (self->columns[ARD_CELL_STATE], self->state);
  for (ArdScoreColumn column = 0; column < ARD_N_SCORES; column++)
    add_heading (self, column);
}

GtkWidget *
ard_scoreboard_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_SCOREBOARD, document, 0);
}

GtkWidget *
ard_scoreboard_new_compact (ArdDocument *document)
{
  GtkWidget *self = ard_scoreboard_new (document);
  ARD_SCOREBOARD (self)->compact = true;
  gtk_scrolled_window_set_policy (ARD_SCOREBOARD (self)->frame, GTK_POLICY_NEVER, GTK_POLICY_NEVER);
  gtk_widget_add_css_class (self, "compact");
  return self;
}
