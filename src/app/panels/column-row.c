#include "app/panels/column-row.h"

#include "app/panels/sparkline.h"
#include "app/panels/widgets.h"
#include "plot/typeset.h"

#include <float.h>
#include <glib/gi18n.h>

constexpr int MOST_RANGE_BYTES = 17; /* in both numbers */

struct _ArdColumnRow
{
  ArdPanel parent_instance;

  GtkCheckButton *used;
  GtkLabel *name;
  GtkLabel *detail;
  ArdSparkline *sparkline;
  GtkButton *type;

  const ArdColumn *column;
  ArdColumnType found; /* the type that it was read with */
  bool is_target;
  bool showing;
};

G_DEFINE_FINAL_TYPE (ArdColumnRow, ard_column_row, ARD_TYPE_PANEL)

static void
on_used (ArdColumnRow *self)
{
  ArdExperiment *next = self->showing || self->column == NULL ? NULL : ard_panel_edit (self);

  if (next == NULL)
    return;
  next->ignore = ard_names_set (next, next->ignore, self->column->name,
                                !gtk_check_button_get_active (self->used));
  ard_panel_commit (self, next);
}

static void
on_type (ArdColumnRow *self)
{
  ArdExperiment *next = self->column != NULL ? ard_panel_edit (self) : NULL;

  if (next == NULL)
    return;

  ArdColumnType type = self->column->type == ARD_NUMERIC ? ARD_CATEGORICAL : ARD_NUMERIC;
  const char *word = type == ARD_NUMERIC ? "numeric" : "categorical";
  next->types =
      ard_pairs_set (next, next->types, self->column->name, type == self->found ? NULL : word);
  if (self->is_target && type == ARD_CATEGORICAL)
    ard_experiment_set_task (next, ARD_CLASSIFICATION);
  ard_panel_commit (self, next);
}

/* With as many digits as it takes to tell the ends apart, where there is room for them. */
static char *
describe_range (double low, double high)
{
  for (int digits = 3; digits <= DBL_DIG; digits++)
    {
      ArdNumber from = ard_typeset_short (low, digits), to = ard_typeset_short (high, digits);

      if (g_str_equal (from.text, to.text))
        continue;
      if (digits > 3 && strlen (from.text) + strlen (to.text) > MOST_RANGE_BYTES)
        break;
      /* Translators: the smallest and the largest value of a column. */
      return g_strdup_printf (C_ ("range", "%s to %s"), from.text, to.text);
    }
  return g_strdup_printf (low < high ? C_ ("range", "about %s") : C_ ("range", "always %s"),
                          ard_typeset_short (low, 3).text);
}

static char *
describe (const ArdColumn *column, bool is_target)
{
  const char *const kinds[] = {
    [ARD_COLUMN_EMPTY] = C_ ("column", "empty"),
    [ARD_COLUMN_IDENTIFIER] = C_ ("column", "identifier"),
    [ARD_COLUMN_FREE_TEXT] = C_ ("column", "free text"),
    [ARD_COLUMN_DATE] = C_ ("column", "dates"),
  };
  const char *kind = is_target ? C_ ("column", "target") : kinds[column->kind];

  if (column->n_missing > 0 && column->kind != ARD_COLUMN_EMPTY)
    {
      g_autofree char *missing =
          g_strdup_printf (ngettext ("%s missing", "%s missing", column->n_missing),
                           ard_number_count (column->n_missing).text);
      return kind != NULL ? g_strdup_printf ("%s · %s", kind, missing) : g_steal_pointer (&missing);
    }
  if (kind != NULL)
    return g_strdup (kind);
  if (column->type == ARD_CATEGORICAL)
    return g_strdup_printf (ngettext ("%s value", "%s values", column->n_levels),
                            ard_number_count (column->n_levels).text);
  return describe_range (column->min, column->max);
}

static void
show_column (ArdColumnRow *self)
{
  const ArdColumn *column = self->column;
  bool numeric = column->type == ARD_NUMERIC;
  g_autofree char *detail = describe (column, self->is_target);
  g_autofree char *both = g_strdup_printf ("%s\n%s", column->name, detail);
  g_autofree char *type =
      g_strdup_printf (numeric ? _ ("“%s” holds numbers. Treat it as categories.")
                               : _ ("“%s” holds categories. Treat it as numbers."),
                       column->name);

  gtk_label_set_text (self->name, column->name);
  gtk_label_set_text (self->detail, detail);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), both);
  ard_widget_set_class (self->detail, "warning", column->n_missing > 0);
  ard_widget_set_class (self->detail, "quiet", column->n_missing == 0);
  ard_widget_set_class (self->name, "strong", self->is_target);
  gtk_widget_set_sensitive (GTK_WIDGET (self->used), !self->is_target);
  ard_widget_set_name (self->used, "%s", column->name);
  /* The list's own item, which takes the focus. */
  ard_widget_set_name (gtk_widget_get_parent (GTK_WIDGET (self)), "%s, %s", column->name, detail);

  gtk_button_set_label (self->type, numeric ? "123" : "abc");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->type), type);
  ard_widget_set_name (self->type, "%s", type);
}

void
ard_column_row_show (ArdColumnRow *self, const ArdDataset *dataset, size_t index)
{
  const ArdColumn *column = dataset != NULL ? dataset->table->columns[index] : NULL;
  bool is_target = dataset != NULL && index == dataset->target;

  ard_sparkline_set_column (self->sparkline, column);
  if (column != self->column || is_target != self->is_target)
    {
      ard_unref (self->column);
      self->column = ard_ref (column);
      self->is_target = is_target;
      if (column != NULL)
        show_column (self);
    }
  if (dataset == NULL)
    return;

  self->found = dataset->source->columns[index]->type;
  self->showing = true;
  gtk_check_button_set_active (self->used, dataset->roles[index] != ARD_ROLE_IGNORED);
  ard_widget_set_class (self, "ignored", dataset->roles[index] == ARD_ROLE_IGNORED);
  self->showing = false;
}

void
ard_column_row_toggle (ArdColumnRow *self)
{
  if (!self->is_target)
    gtk_check_button_set_active (self->used, !gtk_check_button_get_active (self->used));
}

static void
ard_column_row_finalize (GObject *object)
{
  ard_unref (ARD_COLUMN_ROW (object)->column);
  G_OBJECT_CLASS (ard_column_row_parent_class)->finalize (object);
}

static void
ard_column_row_class_init (ArdColumnRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_column_row_finalize;
  g_type_ensure (ARD_TYPE_SPARKLINE);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("column-row"));
  gtk_widget_class_bind_template_child (widget_class, ArdColumnRow, used);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnRow, name);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnRow, detail);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnRow, sparkline);
  gtk_widget_class_bind_template_child (widget_class, ArdColumnRow, type);
  gtk_widget_class_bind_template_callback (widget_class, on_used);
  gtk_widget_class_bind_template_callback (widget_class, on_type);
}

static void
ard_column_row_init (ArdColumnRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
