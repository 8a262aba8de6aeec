/* All that a figure's file needs. That file, figures/GROUP/NAME.c, defines
 * `const ArdFigure ard_figure_NAME`, and the folder's meson.build lists its name. */
#pragma once

#include "plot/heatmap.h"
#include "plot/label.h"
#include "plot/options.h"
#include "plot/points.h"
#include "plot/region.h"
#include "plot/series.h"
#include "plot/typeset.h"

#include <glib/gi18n.h>
