#include "app/panels/report-view.h"

#include "app/panels/drop-down.h"
#include "app/panels/model-chooser.h"
#include "app/panels/report-sheet.h"
#include "app/panels/widgets.h"
#include "experiment/lane.h"

#include <glib/gi18n.h>

constexpr int HEADING_CHARS = 24;

typedef struct
{
  const ArdOutcome *outcome;
  bool training;
} Question;

struct _ArdReportView
{
  ArdPanel parent_instance;

  GtkDropDown *rows;
  GtkLabel *status;
  GtkBox *grids;
  GtkLabel *caption;

  ArdLane *lane;
  Question *asked;
  const ArdReportSheet *sheet;
  GPtrArray *labels; /* of every cell of the sheet, in order */
};

G_DEFINE_FINAL_TYPE (ArdReportView, ard_report_view, ARD_TYPE_PANEL)

static void
on_rows_chosen (ArdReportView *self)
{
  ArdExperiment *next = ard_panel_edit (self);

  if (next == NULL)
    return;
  ard_experiment_set_option (next, "report", "rows",
                             gtk_drop_down_get_selected (self->rows) == 1 ? "train" : NULL);
  ard_panel_commit (self, next);
}

static void
add_grid (ArdReportView *self, const ArdSection *section)
{
  GtkWidget *grid = gtk_grid_new ();

  for (size_t row = 0; row < section->n_rows; row++)
    for (size_t column = 0; column < section->n_columns; column++)
      {
        GtkWidget *label = column == 0 ? ard_label_new (NULL, NULL) : gtk_label_new (NULL);

        g_object_set (label, "xalign", column == 0 ? 0.0F : 1.0F, "max-width-chars", HEADING_CHARS,
                      "hexpand", TRUE, NULL);
        if (column == 0 && row >= section->first_summary)
          g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, NULL);
        ard_widget_set_class (label, "head", row == 0);
        ard_widget_set_class (label, "stripe", row % 2 == 1 && row < section->first_summary);
        ard_widget_set_class (label, "summary", row >= section->first_summary);
        ard_widget_set_class (label, "ruled", row == section->first_summary);
        gtk_grid_attach (GTK_GRID (grid), label, (int)column, (int)row, 1, 1);
        g_ptr_array_add (self->labels, label);
      }
  gtk_box_append (self->grids, grid);
}

static bool
same_shape (const ArdReportSheet *a, const ArdReportSheet *b)
{
  if (a == NULL || b == NULL || a->n_sections != b->n_sections)
    return false;
  for (size_t s = 0; s < a->n_sections; s++)
    if (a->sections[s].n_rows != b->sections[s].n_rows
        || a->sections[s].n_columns != b->sections[s].n_columns)
      return false;
  return true;
}

/* @sheet may be NULL. */
static void
show_sheet (ArdReportView *self, const ArdReportSheet *sheet)
{
  size_t n_sections = sheet != NULL ? sheet->n_sections : 0, next = 0;

  if (!same_shape (self->sheet, sheet))
    {
      ard_box_clear (self->grids);
      g_ptr_array_set_size (self->labels, 0);
      for (size_t s = 0; s < n_sections; s++)
        add_grid (self, &sheet->sections[s]);
    }
  for (size_t s = 0; s < n_sections; s++)
    {
      const ArdSection *section = &sheet->sections[s];

      for (size_t i = 0; i < section->n_rows * section->n_columns; i++)
        ard_label_show (self->labels->pdata[next++],
                        section->cells[i] != NULL ? section->cells[i] : "");
    }
  ard_label_show (self->caption, sheet != NULL ? sheet->caption : NULL);
  ard_unref (self->sheet);
  self->sheet = ard_ref (sheet);
}

static void *
write_sheet (const void *input, ArdJob *job, GError **error)
{
  const Question *question = input;

  return ard_report_sheet_new (question->outcome, question->training);
}

static void
on_written (const void *input, const void *output, bool final, const GError *error, void *data)
{
  show_sheet (data, output);
}

static void
ask (ArdReportView *self, const ArdOutcome *outcome, bool training)
{
  if (self->asked != NULL && self->asked->outcome == outcome && self->asked->training == training)
    return;
  ard_unref (self->asked);
  self->asked = ard_new (Question);
  *self->asked = (Question){ ard_hold (self->asked, outcome), training };

  if (self->lane == NULL)
    self->lane = ard_lane_new (write_sheet, on_written, self, ARD_LANE_FOREGROUND);
  if (outcome != NULL)
    ard_lane_submit (self->lane, self->asked);
  else
    {
      ard_lane_cancel (self->lane);
      show_sheet (self, NULL);
    }
}

static char *
describe_status (const ArdModelResult *result)
{
  if (result == NULL)
    return g_strdup (_ ("Add a model to see its report."));
  if (result->status.state == ARD_STATE_FAILED)
    return g_strdup (result->status.error);
  if (result->outcome == NULL)
    return g_strdup (result->status.state == ARD_STATE_STOPPED ? _ ("Stopped") : _ ("Training…"));
  if (result->outcome->grown > 0)
    return g_strdup_printf (
        ngettext ("Partial: %s tree so far", "Partial: %s trees so far", result->outcome->grown),
        ard_number_count (result->outcome->grown).text);
  return g_strdup ("");
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdReportView *self = ARD_REPORT_VIEW (panel);
  const ArdModelResult *result = ard_panel_model_result (self);
  const char *const sets[] = { _ ("Test rows"), _ ("Training rows") };
  bool training = g_strcmp0 (ard_pairs_get (experiment->view.options, "report.rows"), "train") == 0;
  bool usable = result != NULL && result->status.state != ARD_STATE_FAILED;
  g_autofree char *status = describe_status (result);

  ard_drop_down_fill (self->rows, sets, G_N_ELEMENTS (sets), training);
  gtk_widget_set_visible (GTK_WIDGET (self->rows), results->study->dataset->n_classes > 0
                                                       || (usable && result->model->per_group));
  ard_label_show (self->status, status);
  ard_widget_set_class (self->grids, "out-of-date", usable && result->status.stale);
  ask (self, usable ? result->outcome : NULL, training);
}

static void
forget_sheet (ArdReportView *self)
{
  g_clear_pointer (&self->lane, ard_lane_free);
  g_clear_pointer (&self->asked, ard_unref);
  g_clear_pointer (&self->sheet, ard_unref);
}

static void
opened (ArdPanel *panel)
{
  forget_sheet (ARD_REPORT_VIEW (panel));
  show_sheet (ARD_REPORT_VIEW (panel), NULL);
}

static void
ard_report_view_dispose (GObject *object)
{
  ArdReportView *self = ARD_REPORT_VIEW (object);

  forget_sheet (self);
  g_clear_pointer (&self->labels, g_ptr_array_unref);
  G_OBJECT_CLASS (ard_report_view_parent_class)->dispose (object);
}

static void
ard_report_view_class_init (ArdReportViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ard_report_view_dispose;
  ARD_PANEL_CLASS (klass)->update = update;
  ARD_PANEL_CLASS (klass)->opened = opened;
  g_type_ensure (ARD_TYPE_MODEL_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("report-view"));
  gtk_widget_class_bind_template_child (widget_class, ArdReportView, rows);
  gtk_widget_class_bind_template_child (widget_class, ArdReportView, status);
  gtk_widget_class_bind_template_child (widget_class, ArdReportView, grids);
  gtk_widget_class_bind_template_child (widget_class, ArdReportView, caption);
  gtk_widget_class_bind_template_callback (widget_class, on_rows_chosen);
}

static void
ard_report_view_init (ArdReportView *self)
{
  self->labels = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->rows, _ ("Rows"));
}

GtkWidget *
ard_report_view_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_REPORT_VIEW, document, 0);
}
