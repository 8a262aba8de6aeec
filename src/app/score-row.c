#include "app/score-row.h"

#include "app/pace.h"
#include "app/panels/swatch.h"
#include "app/panels/widgets.h"
#include "app/resources.h"
#include "app/score-bar.h"

#include <glib/gi18n.h>

constexpr int COMPACT_NAME_CHARS = 22;

struct _ArdScoreRow
{
  GtkListBoxRow parent_instance;
  ArdSwatch *swatch;
  ArdScoreBar *bar;
  GtkLabel *name, *status;
  GtkWidget *identity, *state, *star, *progress, *stop, *resume, *scores;
  GtkLabel *cells[ARD_N_SCORES];

  ArdDocument *document;
  unsigned model;
  bool compact;
  char *spoken; /* the accessible name */
};

G_DEFINE_FINAL_TYPE (ArdScoreRow, ard_score_row, GTK_TYPE_LIST_BOX_ROW)

static void
on_stop (ArdScoreRow *self)
{
  ard_runner_stop (ard_document_get_runner (self->document), self->model);
}

static void
on_resume (ArdScoreRow *self)
{
  ard_runner_resume (ard_document_get_runner (self->document), self->model);
}

/* NULL where there is nothing to say. */
static char *
describe_state (const ArdModelResult *result, bool late, bool stopped)
{
  const ArdOutcome *outcome = result->outcome;
  if (result->status.state == ARD_STATE_FAILED)
    return g_strdup (result->status.error);
  if (stopped)
    return g_strdup (result->status.stale ? _ ("stopped, out of date") : _ ("stopped"));
  if (!late)
    return NULL;
  if (result->status.stale && outcome)
    return g_strdup (_ ("out of date"));
  if (outcome && outcome->grown)
    return g_strdup (C_ ("an ensemble that is still growing", "partial"));
  return NULL;
}

static void
update_cells (ArdScoreRow *self, const ArdResults *results, const ArdModelResult *result)
{
  for (ArdScoreColumn column = 0; column < ARD_N_SCORES; column++)
    {
      bool wanted = ard_score_is_shown (results->experiment, column, self->compact);
      g_autofree char *text = wanted ? ard_score_text (results->study, result, column) : NULL;
      ard_label_show (self->cells[column], text);
      ard_widget_set_class (self->cells[column], "best",
                            ard_score_is_best (results, result, column));
      ard_widget_set_class (self->cells[column], "partial", ard_score_is_partial (result, column));
    }
  ard_widget_set_class (self->scores, "stale", result->status.stale);
  gtk_widget_set_visible (self->scores, result->status.state != ARD_STATE_FAILED);
  gtk_widget_set_visible (self->star, ard_score_is_best (results, result, ARD_SCORE_TEST));
}

static void
update_spoken (ArdScoreRow *self)
{
  /* Translators: a model's name, then its scores on training and test rows. */
  char *spoken = g_strdup_printf (_ ("%s: train %s, test %s"), gtk_label_get_text (self->name),
                                  gtk_label_get_text (self->cells[ARD_SCORE_TRAIN]),
                                  gtk_label_get_text (self->cells[ARD_SCORE_TEST]));
  if (g_strcmp0 (spoken, self->spoken) != 0)
    ard_widget_set_name (self, "%s", spoken);
  g_free (self->spoken);
  self->spoken = spoken;
}

void
ard_score_row_update (ArdScoreRow *self, const ArdResults *results, bool late)
{
  const ArdModelResult *result = ard_results_model (results, self->model);
  bool stopped =
      !late
      && (result->status.state == ARD_STATE_STOPPED
          || (results->request.analyse && result->analysis_status.state == ARD_STATE_STOPPED));
  g_autofree char *state = describe_state (result, late, stopped);

  ArdColour colour =
      ard_theme_model_colour (ard_document_get_theme (self->document), result->model->colour);
  ard_swatch_set_colour (self->swatch, colour);
  ard_score_bar_set (self->bar, colour, ard_score_length (results, result, ARD_SCORE_TRAIN),
                     ard_score_length (results, result, ARD_SCORE_TEST));
  gtk_widget_set_visible (GTK_WIDGET (self->bar), !self->compact && !late && !state);
  ard_label_show_with_tooltip (self->name, ard_model_title (result->model));
  if (self->compact)
    ard_label_claim_room (self->name, COMPACT_NAME_CHARS);
  ard_widget_set_class (self, "hidden-model", result->model->hidden);
  ard_label_show (self->status,
                  !self->compact || result->status.state == ARD_STATE_FAILED ? state : NULL);
  ard_widget_set_class (self->status, "error", result->status.state == ARD_STATE_FAILED);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), state);
  gtk_widget_set_visible (self->progress, late && !self->compact);
  gtk_widget_set_visible (self->stop, late);
  gtk_widget_set_visible (self->resume, stopped);
  update_cells (self, results, result);
  update_spoken (self);
}

void
ard_score_row_tick (ArdScoreRow *self)
{
  if (gtk_widget_get_visible (self->progress))
    ard_progress_show (GTK_PROGRESS_BAR (self->progress),
                       ard_runner_progress (ard_document_get_runner (self->document), self->model));
}

static void
ard_score_row_finalize (GObject *object)
{
  ArdScoreRow *self = ARD_SCORE_ROW (object);
  g_object_unref (self->document);
  g_free (self->spoken);
  G_OBJECT_CLASS (ard_score_row_parent_class)->finalize (object);
}

static void
ard_score_row_class_init (ArdScoreRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = ard_score_row_finalize;
  g_type_ensure (ARD_TYPE_SCORE_BAR);
  g_type_ensure (ARD_TYPE_SWATCH);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("score-row"));
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, identity);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, state);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, swatch);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, name);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, star);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, status);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, progress);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, stop);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, resume);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, scores);
  gtk_widget_class_bind_template_child (widget_class, ArdScoreRow, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_resume);
  gtk_widget_class_bind_template_callback (widget_class, ard_progress_rest);
}

static void
ard_score_row_init (ArdScoreRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

ArdScoreRow *
ard_score_row_new (ArdDocument *document, unsigned model, GtkSizeGroup *const *columns,
                   bool compact)
{
  ArdScoreRow *self = g_object_new (ARD_TYPE_SCORE_ROW, NULL);
  self->document = g_object_ref (document);
  self->model = model;
  self->compact = compact;
  if (compact)
    {
      gtk_label_set_max_width_chars (self->name, COMPACT_NAME_CHARS);
      gtk_label_set_max_width_chars (self->status, 1);
    }
  gtk_size_group_add_widget (columns[ARD_CELL_IDENTITY], self->identity);
  gtk_size_group_add_widget (columns[ARD_CELL_STATE], self->state);
  for (ArdScoreColumn column = 0; column < ARD_N_SCORES; column++)
    {
      GtkWidget *cell = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, NULL);
      gtk_widget_add_css_class (cell, column == ARD_SCORE_TIME ? "time" : "score");
      gtk_size_group_add_widget (columns[column], cell);
      gtk_box_append (GTK_BOX (self->scores), cell);
      self->cells[column] = GTK_LABEL (cell);
    }
  return self;
}

unsigned
ard_score_row_get_model (ArdScoreRow *self)
{
  return self->model;
}
