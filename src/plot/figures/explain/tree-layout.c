#include "plot/figures/explain/tree-layout.h"

#include <math.h>
#include <string.h>

constexpr int MAX_ITEMS = 30000;
constexpr double MAX_BOX_WIDTH = 190.0;
constexpr double MAX_BOX_HEIGHT = 72.0;

static const ArdSize readable_step = { 72, 74 };
static const ArdSize largest_step = { 200, 128 };

/* Follows each path from the root. One that no longer leads anywhere is passed over. */
static bool *
mark_toggled (const ArdDiagram *diagram, const char *paths)
{
  bool *toggled = g_new0 (bool, diagram->n_nodes);
  g_auto (GStrv) list = g_strsplit (paths, " ", -1);

  for (size_t i = 0; list[i] != NULL; i++)
    {
      const char *turn = list[i];
      uint32_t node = 0;

      if (*turn++ != 'T')
        continue;
      for (; *turn != '\0' && diagram->nodes[node].feature >= 0; turn++)
        node = *turn == 'L' ? diagram->nodes[node].left : diagram->nodes[node].right;
      if (*turn == '\0')
        toggled[node] = true;
    }
  return toggled;
}

/* Under a node unfolded by hand, the children start folded. */
static size_t
list_items (const ArdDiagram *diagram, size_t levels, const bool *toggled, ArdTreeItem *items)
{
  size_t count = 1;

  items[0] = (ArdTreeItem){};
  for (size_t i = 0; i < count; i++)
    {
      const ArdDiagramNode *node = &diagram->nodes[items[i].node];
      bool open = (items[i].level < levels) != (toggled != NULL && toggled[items[i].node]);

      if (node->feature < 0 || !open || count + 2 > MAX_ITEMS)
        continue;
      items[i].child = count;
      items[count++] = (ArdTreeItem){ node->left, i, 0, items[i].level + 1 };
      items[count++] = (ArdTreeItem){ node->right, i, 0, items[i].level + 1 };
    }
  return count;
}

static size_t
readable_levels (const ArdDiagram *diagram, ArdRect rect, ArdTreeItem *items)
{
  size_t levels = 1;

  for (; levels < ARD_TREE_LISTED_LEVELS
         && (double)(levels + 2) * readable_step.height <= rect.height;
       levels++)
    {
      size_t n_slots = (list_items (diagram, levels + 1, NULL, items) + 1) / 2;
      if ((double)n_slots * readable_step.width > rect.width)
        break;
    }
  return levels;
}

static void
give_slots (ArdTreeItem *items, size_t count)
{
  g_autofree double *leaves = g_new (double, count);

  for (size_t i = count; i-- > 0;)
    leaves[i] = items[i].child != 0 ? leaves[items[i].child] + leaves[items[i].child + 1] : 1;
  items[0].slot = 0.5;
  for (size_t i = 0; i < count; i++)
    if (items[i].child != 0)
      {
        items[items[i].child].slot = items[i].slot;
        items[items[i].child + 1].slot = items[i].slot + leaves[items[i].child];
      }
  for (size_t i = count; i-- > 0;)
    if (items[i].child != 0)
      items[i].slot = (items[items[i].child].slot + items[items[i].child + 1].slot) / 2;
}

/* As far as the nearest item of the same level, or the edge of the tree. */
static void
measure_room (ArdTreeItem *items, size_t count, size_t n_slots)
{
  for (size_t i = 0; i < count; i++)
    {
      items[i].room = 2 * MIN (items[i].slot, (double)n_slots - items[i].slot);
      if (i > 0 && items[i - 1].level == items[i].level)
        {
          double distance = items[i].slot - items[i - 1].slot;
          items[i].room = MIN (items[i].room, distance);
          items[i - 1].room = MIN (items[i - 1].room, distance);
        }
    }
}

static ArdSize
fitting_step (const ArdTreeLayout *layout)
{
  return (ArdSize){ MIN (layout->rect.width / (double)layout->n_slots, largest_step.width),
                    MIN (layout->rect.height / (double)layout->n_levels, largest_step.height) };
}

/* The room left around the tree; negative where it overflows. */
static ArdSize
slack (const ArdTreeLayout *layout)
{
  return (ArdSize){ layout->rect.width - layout->step.width * (double)layout->n_slots,
                    layout->rect.height - layout->step.height * (double)layout->n_levels };
}

static void
apply_view (ArdTreeLayout *layout)
{
  ArdSize fit = fitting_step (layout);
  double zoom = layout->view.zoom / 100;

  layout->step.width = fit.width * pow (largest_step.width / fit.width, zoom);
  layout->step.height = fit.height * pow (largest_step.height / fit.height, zoom);

  ArdSize spare = slack (layout);
  layout->origin.x =
      layout->rect.x + spare.width * (spare.width > 0 ? 0.5 : layout->view.across / 100);
  layout->origin.y = layout->rect.y + MIN (spare.height, 0) * layout->view.down / 100;
}

ArdTreeLayout *
ard_tree_layout_new (const ArdDiagram *diagram, const ArdTreeView *view, ArdRect rect)
{
  ArdTreeLayout *layout = ard_new (ArdTreeLayout);
  ArdTreeItem *items = ard_array_raw (layout, ArdTreeItem, MIN (diagram->n_nodes, MAX_ITEMS));
  g_autofree bool *toggled = mark_toggled (diagram, view->toggled);
  size_t levels =
      view->levels != ARD_TREE_FIT ? view->levels : readable_levels (diagram, rect, items);
  size_t count = list_items (diagram, levels, toggled, items);

  give_slots (items, count);
  rect.width = MAX (rect.width, 1);
  rect.height = MAX (rect.height, 1);
  *layout =
      (ArdTreeLayout){ ard_hold (layout, diagram), rect,         count, items, (count + 1) / 2,
                       items[count - 1].level + 1, .view = *view };
  layout->view.levels = levels;
  layout->view.toggled = ard_strdup (layout, view->toggled);
  measure_room (items, count, layout->n_slots);
  apply_view (layout);
  return layout;
}

ArdRect
ard_tree_layout_box (const ArdTreeLayout *layout, size_t item)
{
  const ArdTreeItem *place = &layout->items[item];
  double room = place->room * layout->step.width;
  double width = MIN (MAX (room - 6, room * 0.8), MAX_BOX_WIDTH), height = layout->step.height;

  return (ArdRect){ layout->origin.x + place->slot * layout->step.width - width / 2,
                    layout->origin.y + place->level * layout->step.height + 1, width,
                    MIN (MAX (height * 0.74, MIN (height * 0.86, 15)), MAX_BOX_HEIGHT) };
}

size_t
ard_tree_layout_find (const ArdTreeLayout *layout, ArdPoint point)
{
  for (size_t i = 0; i < layout->count; i++)
    {
      ArdRect box = ard_tree_layout_box (layout, i);

      /* With the mark that hangs under a folded node. */
      box.height = MIN (box.height + 16, layout->step.height);
      if (ard_rect_contains (box, point.x, point.y))
        return i;
    }
  return SIZE_MAX;
}

/* The view that puts the tree's origin as near to @origin as it can go. */
static ArdTreeView
move_origin (const ArdTreeLayout *layout, ArdPoint origin)
{
  ArdSize spare = slack (layout);
  ArdTreeView view = layout->view;

  view.across =
      spare.width < -0.5 ? CLAMP (100 * (origin.x - layout->rect.x) / spare.width, 0, 100) : 50;
  view.down =
      spare.height < -0.5 ? CLAMP (100 * (origin.y - layout->rect.y) / spare.height, 0, 100) : 0;
  return view;
}

ArdTreeView
ard_tree_layout_pan (const ArdTreeLayout *layout, double dx, double dy)
{
  return move_origin (layout, (ArdPoint){ layout->origin.x + dx, layout->origin.y + dy });
}

ArdTreeView
ard_tree_layout_zoom (const ArdTreeLayout *layout, ArdPoint point, double change)
{
  ArdTreeLayout zoomed = *layout;

  zoomed.view.zoom = CLAMP (layout->view.zoom + change, 0, 100);
  apply_view (&zoomed);
  return move_origin (
      &zoomed,
      (ArdPoint){ point.x - (point.x - layout->origin.x) * zoomed.step.width / layout->step.width,
                  point.y
                      - (point.y - layout->origin.y) * zoomed.step.height / layout->step.height });
}

static const char *
toggle_path (const ArdTreeLayout *layout, size_t item, void *owner)
{
  g_autoptr (GString) path = g_string_new (" ");
  g_autoptr (GString) paths = g_string_new (layout->view.toggled);

  for (size_t i = item; i != 0; i = layout->items[i].parent)
    g_string_prepend_c (path, layout->items[layout->items[i].parent].child == i ? 'L' : 'R');
  g_string_prepend (path, " T");
  if (g_string_replace (paths, path->str, " ", 1) == 0)
    g_string_append (paths, path->str + (paths->len > 0));
  return ard_strdup (owner, paths->str);
}

/* The least zoom at which a side of the step is @wanted. */
static double
zoom_for (double wanted, double fit, double largest)
{
  return wanted > fit && fit < largest ? 100 * log (wanted / fit) / log (largest / fit) : 0;
}

ArdTreeView
ard_tree_layout_toggle (const ArdTreeLayout *layout, size_t item, void *owner)
{
  ArdTreeView view = layout->view;
  ArdRect box = ard_tree_layout_box (layout, item);

  view.toggled = toggle_path (layout, item, owner);
  g_autoptr (ArdTreeLayout) next = ard_tree_layout_new (layout->diagram, &view, layout->rect);
  ArdSize fit = fitting_step (next), wanted = layout->step;
  if (view.zoom == 0)
    wanted = (ArdSize){ MIN (wanted.width, readable_step.width),
                        MIN (wanted.height, readable_step.height) };
  next->view.zoom = MIN (MAX (zoom_for (wanted.width, fit.width, largest_step.width),
                              zoom_for (wanted.height, fit.height, largest_step.height)),
                         100);
  apply_view (next);

  /* It stays where it was, but far enough from the edges for its children to show. */
  const ArdTreeItem *place = next->items;
  while (place < next->items + next->count - 1 && place->node != layout->items[item].node)
    place++;
  double x = fmin (fmax (ard_rect_centre (box).x, next->rect.x + next->step.width),
                   ard_rect_right (next->rect) - next->step.width);
  double y = MIN (box.y, ard_rect_bottom (next->rect) - 2 * next->step.height);
  ArdTreeView moved = move_origin (
      next, (ArdPoint){ x - place->slot * next->step.width, y - place->level * next->step.height });
  moved.toggled = view.toggled;
  return moved;
}
