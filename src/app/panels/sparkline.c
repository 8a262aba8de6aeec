#include "app/panels/sparkline.h"

constexpr int MAX_BINS = 12;
constexpr int MAX_SAMPLE = 2000;

struct _ArdSparkline
{
  GtkWidget parent_instance;
  const ArdColumn *column;
};

G_DEFINE_FINAL_TYPE (ArdSparkline, ard_sparkline, GTK_TYPE_WIDGET)

typedef struct
{
  size_t n_bins;
  unsigned counts[MAX_BINS];
  unsigned tallest;
} Histogram;

/* Multiples of the golden ratio spread evenly, and fall in step with no pattern of the rows. */
static size_t
sample_row (size_t i, size_t n_rows)
{
  uint32_t fraction = (uint32_t)i * 2654435769U;

  return n_rows <= MAX_SAMPLE ? i : (size_t)(((uint64_t)fraction * n_rows) >> 32);
}

static Histogram
count_sample (const ArdColumn *column)
{
  bool numeric = column->type == ARD_NUMERIC;
  double low = numeric ? column->min : 0;
  double span = numeric ? column->max - low : (double)column->n_levels - 1;
  Histogram histogram = { .n_bins = MAX_BINS };

  if ((!numeric || column->whole) && span >= 0 && span < MAX_BINS)
    histogram.n_bins = (size_t)span + 1;
  for (size_t i = 0; i < MIN (column->n_rows, MAX_SAMPLE); i++)
    {
      double value = ard_column_number (column, sample_row (i, column->n_rows));
      double share = span > 0 && isfinite (span) ? (value - low) / span : 0;

      if (isnan (value))
        continue;

      size_t bin = MIN ((size_t)(share * (double)histogram.n_bins), histogram.n_bins - 1);
      histogram.counts[bin]++;
      histogram.tallest = MAX (histogram.tallest, histogram.counts[bin]);
    }
  return histogram;
}

static void
ard_sparkline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  /* Both show on light and on dark. */
  static const GdkRGBA numbers = { 0.38F, 0.56F, 0.78F, 1 }, levels = { 0.62F, 0.52F, 0.72F, 1 };
  const ArdColumn *column = ARD_SPARKLINE (widget)->column;

  if (column == NULL)
    return;

  Histogram histogram = count_sample (column);
  double height = gtk_widget_get_height (widget);
  double step = floor (gtk_widget_get_width (widget) / (double)histogram.n_bins);
  double gap = histogram.n_bins < MAX_BINS || column->type != ARD_NUMERIC;

  for (size_t bin = 0; bin < histogram.n_bins; bin++)
    if (histogram.counts[bin] > 0)
      {
        double bar = ceil (height * histogram.counts[bin] / histogram.tallest);

        gtk_snapshot_append_color (
            snapshot, column->type == ARD_NUMERIC ? &numbers : &levels,
            &GRAPHENE_RECT_INIT (step * (double)bin, height - bar, step - gap, bar));
      }
}

void
ard_sparkline_set_column (ArdSparkline *self, const ArdColumn *column)
{
  if (column == self->column)
    return;
  ard_unref (self->column);
  self->column = ard_ref (column);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
ard_sparkline_finalize (GObject *object)
{
  ard_unref (ARD_SPARKLINE (object)->column);
  G_OBJECT_CLASS (ard_sparkline_parent_class)->finalize (object);
}

static void
ard_sparkline_class_init (ArdSparklineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ard_sparkline_finalize;
  widget_class->snapshot = ard_sparkline_snapshot;
  gtk_widget_class_set_css_name (widget_class, "sparkline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
ard_sparkline_init (ArdSparkline *self)
{
}
