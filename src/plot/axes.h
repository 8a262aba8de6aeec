/* A plot: a rectangle with two scales, its grid, and tick labels that never overlap. */
#pragma once

#include "plot/canvas.h"
#include "plot/scale.h"

/* The least width in which a category's name, cut short, still tells something. */
constexpr double ARD_SHORTEST_NAME = 32.0;

typedef struct
{
  const char *title; /* or NULL */
  ArdRange range;    /* of the data; it is padded a little, except at 0 if @from_zero */
  bool log;
  bool whole;     /* ticks at whole numbers only */
  bool from_zero; /* for bars and counts: includes 0, and ends exactly there */
  bool tight;     /* no padding at all */
  bool bare;      /* no tick labels */
  bool no_grid;

  /* Categories, in place of a range: category i is centred on the value i and is 1 wide. They run
   * from the left, or from the top. Long names are turned or cut, and crowded ones skipped. */
  size_t n_categories;
  const char *const *categories;
  bool bold; /* their names */
} ArdAxis;

typedef struct
{
  ArdAxis x, y;
  const char *title; /* of a panel among several, or NULL, as it must be with @names_above */
  bool small;        /* smaller type, for such panels */
  bool names_above;  /* the title and categories of x head the columns, as in a table */
  double max_aspect; /* if not 0, the plot is at most this many times wider than high, or higher */
} ArdPlotSpec;

/* A plain value: regions may keep a copy. */
typedef struct
{
  ArdRect rect; /* where the marks go */
  ArdScale x, y;
} ArdPlot;

/* Lays out a plot with all its labels inside @area, and draws its grid, axes and labels. */
ArdPlot ard_plot_draw (ArdCanvas *canvas, ArdRect area, const ArdPlotSpec *spec);

/* The same in two steps, for plots that line up with others. The first gives the rectangle for the
 * marks, and draws nothing. The second takes any @rect, and keeps its labels inside @area. */
ArdRect ard_plot_measure (ArdCanvas *canvas, ArdRect area, const ArdPlotSpec *spec);
ArdPlot ard_plot_draw_at (ArdCanvas *canvas, ArdRect area, ArdRect rect, const ArdPlotSpec *spec);

static inline ArdPoint
ard_plot_point (const ArdPlot *plot, double x, double y)
{
  return (ArdPoint){ ard_scale_at (&plot->x, x), ard_scale_at (&plot->y, y) };
}

/* The rectangle between two corners given as values, such as a bar. */
ArdRect ard_plot_box (const ArdPlot *plot, double x0, double y0, double x1, double y1);
