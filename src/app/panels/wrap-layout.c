#include "app/panels/wrap-layout.h"

constexpr int COLUMN_GAP = 12;
constexpr int LINE_GAP = 4;

struct _ArdWrapLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (ArdWrapLayout, ard_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

typedef struct
{
  int widest; /* the largest minimum width of a child */
  int length; /* of all children on one line */
  int line;   /* the height of every line */
} Sizes;

static Sizes
measure_children (GtkWidget *widget)
{
  Sizes sizes = { 0, -COLUMN_GAP, 0 };

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        GtkRequisition minimum, natural;

        gtk_widget_get_preferred_size (child, &minimum, &natural);
        sizes.widest = MAX (sizes.widest, minimum.width);
        sizes.length += natural.width + COLUMN_GAP;
        sizes.line = MAX (sizes.line, natural.height);
      }
  sizes.length = MAX (sizes.length, 0);
  return sizes;
}

/* Returns the height of the lines. */
static int
flow (GtkWidget *widget, int width, int line, bool allocate)
{
  GtkAllocation place = { .height = line };

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &place.width, NULL, NULL);
        place.width = MIN (place.width, width);
        if (place.x + place.width > width)
          {
            place.x = 0;
            place.y += line + LINE_GAP;
          }
        if (allocate)
          gtk_widget_size_allocate (child, &place, -1);
        place.x += place.width + COLUMN_GAP;
      }
  return place.y + line;
}

static GtkSizeRequestMode
get_request_mode (GtkLayoutManager *manager, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkLayoutManager *manager, GtkWidget *widget, GtkOrientation orientation, int for_size,
         int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  Sizes sizes = measure_children (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = sizes.widest;
      *natural = sizes.length;
    }
  else
    *minimum = *natural = flow (widget, for_size < 0 ? sizes.length : for_size, sizes.line, false);
}

static void
allocate (GtkLayoutManager *manager, GtkWidget *widget, int width, int height, int baseline)
{
  flow (widget, width, measure_children (widget).line, true);
}

static void
ard_wrap_layout_class_init (ArdWrapLayoutClass *klass)
{
  GtkLayoutManagerClass *layout_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  layout_class->get_request_mode = get_request_mode;
  layout_class->measure = measure;
  layout_class->allocate = allocate;
}

static void
ard_wrap_layout_init (ArdWrapLayout *self)
{
}

GtkLayoutManager *
ard_wrap_layout_new (void)
{
  return g_object_new (ARD_TYPE_WRAP_LAYOUT, NULL);
}
