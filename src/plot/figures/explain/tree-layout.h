/* Where the nodes of a tree go: which are unfolded, and how they are zoomed and panned.
 *
 * Each visible leaf has a slot, each depth a level, and a parent stands midway between its
 * children. Zooming widens the slots and the levels rather than scaling a picture, and a box is as
 * wide as its neighbours allow, so the top of even a huge tree can be read. */
#pragma once

#include "learners/learner.h"
#include "plot/geometry.h"

constexpr int ARD_TREE_LISTED_LEVELS = 10;
constexpr int ARD_TREE_FIT = 0; /* as many of those as can be read */

typedef struct
{
  size_t levels;       /* of questions */
  const char *toggled; /* the nodes that depart from that, as paths from the top: " TLR TRRL " */
  double zoom;         /* from 0, where all fits, to 100 */
  double across, down; /* from 0 to 100, like scroll bars */
} ArdTreeView;

typedef struct
{
  uint32_t node;   /* of the diagram */
  uint32_t parent; /* items, like the next */
  uint32_t child;  /* the left one, which the right one follows; 0 for a leaf or a folded node */
  uint32_t level;
  double slot;
  double room; /* how wide it may be, in slots */
} ArdTreeItem;

typedef struct
{
  const ArdDiagram *diagram;
  ArdRect rect;
  size_t count;
  const ArdTreeItem *items; /* level by level, from the left */
  size_t n_slots, n_levels;

  ArdTreeView view; /* with the number of levels settled */
  ArdSize step;     /* the width of a slot and the height of a level */
  ArdPoint origin;  /* of the whole tree */
} ArdTreeLayout;
ARD_DEFINE_AUTOPTR (ArdTreeLayout)

ArdTreeLayout *ard_tree_layout_new (const ArdDiagram *diagram, const ArdTreeView *view,
                                    ArdRect rect);
ArdRect ard_tree_layout_box (const ArdTreeLayout *layout, size_t item);
/* The item at a point, or SIZE_MAX. */
size_t ard_tree_layout_find (const ArdTreeLayout *layout, ArdPoint point);

/* The view after a gesture. Zooming keeps what is at @point in its place. */
ArdTreeView ard_tree_layout_pan (const ArdTreeLayout *layout, double dx, double dy);
ArdTreeView ard_tree_layout_zoom (const ArdTreeLayout *layout, ArdPoint point, double change);
/* Folds or unfolds @item, keeping it in sight and readable. The new paths belong to @owner. */
ArdTreeView ard_tree_layout_toggle (const ArdTreeLayout *layout, size_t item, void *owner);
