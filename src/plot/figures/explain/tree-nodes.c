#include "plot/figures/explain/tree-nodes.h"

constexpr double PADDING = 3.0;
constexpr double STRIPE = 6.0;
constexpr double NARROWEST_TEXT = 40.0;
constexpr int MAX_HOVER_CLASSES = 5;
constexpr int MAX_HOVER_CONDITIONS = 8;

bool
ard_tree_has_classes (const ArdShownTree *tree)
{
  return tree->dataset->task == ARD_CLASSIFICATION && !tree->boosted;
}

ArdRamp
ard_tree_ramp (const ArdShownTree *tree)
{
  return tree->boosted ? ARD_RAMP_DIVERGING : ARD_RAMP_SEQUENTIAL;
}

static const ArdDiagramNode *
node_of (const ArdShownTree *tree, size_t item)
{
  return &tree->layout->diagram->nodes[tree->layout->items[item].node];
}

static size_t
commonest_class (const ArdShownTree *tree, const ArdDiagramNode *node)
{
  size_t best = 0;

  for (size_t k = 1; k < tree->stage->samples->n_classes; k++)
    best = node->value[k] > node->value[best] ? k : best;
  return best;
}

static const char *
answer_text (const ArdShownTree *tree, const ArdDiagramNode *node, ArdNumber *buffer)
{
  if (ard_tree_has_classes (tree))
    return tree->dataset->classes[tree->stage->classes[commonest_class (tree, node)]];
  g_snprintf (buffer->text, sizeof buffer->text, "%s%s",
              tree->boosted && node->value[0] > 0 ? "+" : "",
              ard_typeset_short (node->value[0], tree->boosted ? 3 : 4).text);
  return buffer->text;
}

static char *
rows_text (const ArdDiagramNode *node)
{
  return g_strdup_printf (ngettext ("%s row", "%s rows", node->n_rows),
                          ard_number_count (node->n_rows).text);
}

/* The purer the node, the stronger its class's colour. A box with no text is stronger still. */
static ArdColour
node_colour (const ArdCanvas *canvas, const ArdShownTree *tree, const ArdDiagramNode *node,
             bool bare)
{
  if (!ard_tree_has_classes (tree))
    {
      double span = tree->means.max - tree->means.min;
      return ard_ramp_colour (canvas->theme, ard_tree_ramp (tree),
                              span > 0 ? (node->value[0] - tree->means.min) / span : 0.5);
    }

  size_t k = commonest_class (tree, node);
  double chance = 1 / (double)MAX (tree->stage->samples->n_classes, 2);
  double purity = CLAMP ((node->value[k] - chance) / (1 - chance), 0, 1);
  return ard_colour_mix (canvas->background,
                         ard_stroke_class (canvas, tree->stage->classes[k]).colour,
                         bare ? 0.35 + 0.65 * purity : 0.06 + 0.36 * purity);
}

static void
draw_shares (ArdCanvas *canvas, const ArdShownTree *tree, const ArdDiagramNode *node,
             ArdRect stripe)
{
  double width = stripe.width;

  for (size_t k = 0; k < tree->stage->samples->n_classes; k++)
    ard_draw_rect (canvas, ard_rect_cut (&stripe, ARD_LEFT, width * node->value[k]),
                   ard_stroke_class (canvas, tree->stage->classes[k]).colour);
}

static bool
has_text (ArdRect box)
{
  return box.width >= NARROWEST_TEXT && box.height >= ard_label_height (ARD_TEXT_TINY) + 2;
}

static double
stripe_height (const ArdShownTree *tree, ArdRect box)
{
  return ard_tree_has_classes (tree) && box.height > 36 && box.width > 12 ? STRIPE : 0;
}

static void
draw_fold_mark (ArdCanvas *canvas, ArdRect box, double room)
{
  double radius = MIN (MIN (room, box.width) / 2 - 1.5, 7), arm = radius * 0.55;
  ArdPoint at = { ard_rect_centre (box).x, ard_rect_bottom (box) + radius + 1.5 };
  ArdStroke stroke = { canvas->background, 1.6 };

  if (radius < 1)
    return;
  ard_marker_path (canvas->cr, at, 0, radius);
  ard_canvas_set_colour (canvas, canvas->muted);
  cairo_fill (canvas->cr);
  ard_draw_segment (canvas, (ArdPoint){ at.x - arm, at.y }, (ArdPoint){ at.x + arm, at.y }, stroke);
  ard_draw_segment (canvas, (ArdPoint){ at.x, at.y - arm }, (ArdPoint){ at.x, at.y + arm }, stroke);
}

static void
draw_box (ArdCanvas *canvas, const ArdShownTree *tree, size_t item, ArdRect box)
{
  const ArdDiagramNode *node = node_of (tree, item);
  ArdColour colour = node_colour (canvas, tree, node, !has_text (box));

  if (box.width < 8)
    {
      box.width = MAX (box.width, canvas->pixel);
      ard_draw_rect (canvas, box, ard_colour_mix (colour, canvas->foreground, 0.12));
      return;
    }
  ard_draw_box (canvas, box, MIN (4, box.height / 4), colour, (ArdStroke){ canvas->muted, 1 });
  if (node->feature >= 0 && tree->layout->items[item].child == 0)
    draw_fold_mark (canvas, box, tree->layout->step.height - box.height - 1);

  ArdRect inside = ard_rect_inset (box, PADDING);
  if (stripe_height (tree, box) > 0)
    draw_shares (canvas, tree, node, ard_rect_cut (&inside, ARD_BOTTOM, STRIPE));
}

/* As thick as the share of the rows that take it. */
static void
draw_branch (ArdCanvas *canvas, const ArdShownTree *tree, size_t item)
{
  const ArdTreeLayout *layout = tree->layout;
  ArdRect parent = ard_tree_layout_box (layout, layout->items[item].parent);
  ArdRect child = ard_tree_layout_box (layout, item);
  ArdPoint from = { ard_rect_centre (parent).x, ard_rect_bottom (parent) };
  ArdPoint to = { ard_rect_centre (child).x, child.y };
  double share = (double)node_of (tree, item)->n_rows / (double)MAX (node_of (tree, 0)->n_rows, 1);
  double unit = CLAMP (layout->step.height / 80, 0.4, 1);

  if (ard_rect_overlaps (ard_rect_between (from.x, from.y, to.x, to.y), layout->rect))
    ard_draw_segment (canvas, from, to,
                      (ArdStroke){ ard_colour_mix (canvas->muted, canvas->background, 0.3),
                                   unit * (1 + 4 * share) });
}

/* One line, shrunk a little before it is cut. */
static void
draw_line (ArdCanvas *canvas, ArdRect rect, const char *text, ArdTextStyle style)
{
  double size = ard_label_fit (canvas, text, style, (ArdSize){ rect.width, rect.height });

  style.size = MAX (size, MIN (10, rect.height / ard_label_height (1)));
  ard_label_draw_in (canvas, rect, text, style);
}

/* Its question, or its answer where it has no children on show; then its rows, if there is room. */
static void
draw_text (ArdCanvas *canvas, const ArdShownTree *tree, size_t item, ArdRect box)
{
  const ArdDiagramNode *node = node_of (tree, item);
  ArdColour ink = ard_colour_ink (node_colour (canvas, tree, node, false));
  ArdTextStyle style = { ARD_TEXT_BODY, true, ink, ARD_MIDDLE, ARD_MIDDLE };
  g_autofree char *rows = rows_text (node), *condition = NULL, *question = NULL;
  const char *lines[3];
  size_t count = 1;
  ArdNumber buffer;

  ard_rect_cut (&box, ARD_LEFT, PADDING);
  ard_rect_cut (&box, ARD_RIGHT, PADDING);
  ard_rect_cut (&box, ARD_TOP, 1);
  ard_rect_cut (&box, ARD_BOTTOM, stripe_height (tree, box) > 0 ? STRIPE + PADDING : 1);
  size_t room = (size_t)MAX (box.height / ard_label_height (10), 1);

  lines[0] = answer_text (tree, node, &buffer);
  if (tree->layout->items[item].child != 0)
    {
      condition = ard_tree_words_condition (tree->words, node, true);
      lines[0] = question =
          g_strconcat (ard_tree_words_subject (tree->words, node), " ", condition, NULL);
      if (room > 1 && ard_label_fit (canvas, question, style, (ArdSize){ box.width, 30 }) < 12)
        {
          lines[0] = ard_tree_words_subject (tree->words, node);
          lines[count++] = condition;
        }
    }
  if (count < room)
    lines[count++] = rows;

  double height = MIN (box.height / (double)count, ard_label_height (ARD_TEXT_BODY) + 1);
  ard_rect_cut (&box, ARD_TOP, (box.height - height * (double)count) / 2);
  for (size_t i = 0; i < count; i++)
    {
      style.bold = lines[i] != rows;
      style.size = style.bold ? ARD_TEXT_BODY : ARD_TEXT_SMALL;
      draw_line (canvas, ard_rect_cut (&box, ARD_TOP, height), lines[i], style);
    }
}

/* A box too narrow for more may still hold a short answer. */
static void
draw_short_answer (ArdCanvas *canvas, const ArdShownTree *tree, size_t item, ArdRect box)
{
  const ArdDiagramNode *node = node_of (tree, item);
  ArdTextStyle style = { ARD_TEXT_SMALL, true,
                         ard_colour_ink (node_colour (canvas, tree, node, true)), ARD_MIDDLE,
                         ARD_MIDDLE };
  ArdNumber buffer;
  const char *text = answer_text (tree, node, &buffer);

  ard_rect_cut (&box, ARD_BOTTOM, stripe_height (tree, box));
  style.size = ard_label_fit (canvas, text, style, (ArdSize){ box.width - 3, box.height });
  if (style.size > 0)
    ard_label_draw_in (canvas, box, text, style);
}

static ArdRect
visible_part (ArdRect box, ArdRect view)
{
  return ard_rect_between (MAX (box.x, view.x), MAX (box.y, view.y),
                           MIN (ard_rect_right (box), ard_rect_right (view)),
                           MIN (ard_rect_bottom (box), ard_rect_bottom (view)));
}

static void
draw_yes_and_no (ArdCanvas *canvas, const ArdTreeLayout *layout)
{
  ArdRect root = ard_tree_layout_box (layout, 0);
  ArdTextStyle style = { ARD_TEXT_SMALL, false, canvas->muted, ARD_END, ARD_END };
  ArdRect around = { root.x - 40, root.y, root.width + 80, root.height };

  if (layout->count == 1 || root.height < 20 || !ard_rect_overlaps (around, layout->rect)
      || visible_part (around, layout->rect).width < around.width - 1 || root.y < layout->rect.y)
    return;
  ard_label_draw (canvas, root.x - 6, ard_rect_bottom (root), _ ("yes"), style);
  style.across = ARD_START;
  ard_label_draw (canvas, ard_rect_right (root) + 6, ard_rect_bottom (root), _ ("no"), style);
}

void
ard_tree_draw (ArdCanvas *canvas, const ArdShownTree *tree)
{
  const ArdTreeLayout *layout = tree->layout;

  ard_canvas_clip (canvas, layout->rect);
  for (size_t i = 1; i < layout->count; i++)
    draw_branch (canvas, tree, i);
  for (size_t i = 0; i < layout->count; i++)
    if (ard_rect_overlaps (ard_tree_layout_box (layout, i), layout->rect))
      draw_box (canvas, tree, i, ard_tree_layout_box (layout, i));
  ard_canvas_unclip (canvas);

  for (size_t i = 0; i < layout->count; i++)
    {
      ArdRect box = ard_tree_layout_box (layout, i), part = visible_part (box, layout->rect);

      if (!ard_rect_overlaps (box, layout->rect) || part.height < MIN (box.height - 1, 30)
          || part.width < MAX (box.width / 2, 10))
        continue;
      if (has_text (part))
        draw_text (canvas, tree, i, part);
      else if (!has_text (box) && layout->items[i].child == 0)
        draw_short_answer (canvas, tree, i, part);
    }
  draw_yes_and_no (canvas, layout);
}

static void
describe_shares (const ArdShownTree *tree, const ArdDiagramNode *node, GString *text)
{
  size_t n_classes = tree->stage->samples->n_classes;
  g_autofree double *shares = g_memdup2 (node->value, n_classes * sizeof *shares);
  ArdDiagramNode rest = { .value = shares };

  for (size_t i = 0; i < MIN (n_classes, MAX_HOVER_CLASSES); i++)
    {
      size_t k = commonest_class (tree, &rest);
      if (shares[k] <= 0)
        break;
      g_string_append_c (text, '\n');
      /* Translators: a class and its share, in percent. */
      g_string_append_printf (text, _ ("%s: %s%%"), tree->dataset->classes[tree->stage->classes[k]],
                              ard_typeset_short (100 * shares[k], 3).text);
      shares[k] = 0;
    }
}

static void
append_condition (const ArdShownTree *tree, size_t item, bool left, GString *text)
{
  g_autofree char *condition = ard_tree_words_condition (tree->words, node_of (tree, item), left);

  g_string_append_printf (text, "%s %s", ard_tree_words_subject (tree->words, node_of (tree, item)),
                          condition);
}

/* The last @limit conditions on the way to @item, from the top. */
static void
describe_path (const ArdShownTree *tree, size_t item, size_t limit, GString *text)
{
  size_t parent = tree->layout->items[item].parent;

  if (item == 0 || limit == 0)
    {
      g_string_append (text, item != 0 ? "\n…" : "");
      return;
    }
  describe_path (tree, parent, limit - 1, text);
  g_string_append (text, "\n→ ");
  append_condition (tree, parent, tree->layout->items[parent].child == item, text);
}

void
ard_tree_describe_item (const ArdShownTree *tree, size_t item, GString *text)
{
  const ArdDiagramNode *node = node_of (tree, item);
  g_autofree char *rows = rows_text (node);
  ArdNumber buffer;

  if (node->feature >= 0)
    {
      append_condition (tree, item, true, text);
      g_string_append_c (text, '\n');
    }
  if (tree->boosted)
    {
      g_string_append_printf (text,
                              node->feature >= 0 ? _ ("Mean correction: %s") : _ ("Correction: %s"),
                              answer_text (tree, node, &buffer));
      g_string_append_printf (text, "\n%s", rows);
    }
  else
    {
      g_string_append_printf (text, node->feature >= 0 ? _ ("Answer so far: %s") : _ ("Answer: %s"),
                              answer_text (tree, node, &buffer));
      g_string_append_c (text, '\n');
      /* Translators: "120 rows" and a number. */
      g_string_append_printf (text, _ ("%s, impurity %s"), rows,
                              ard_typeset_short (node->impurity, 3).text);
      describe_shares (tree, node, text);
    }
  describe_path (tree, item, MAX_HOVER_CONDITIONS, text);
}

ArdRows *
ard_tree_item_rows (const ArdShownTree *tree, size_t item)
{
  const ArdTreeItem *items = tree->layout->items;
  ArdRows *rows = ard_rows_new_range (tree->stage->rows->count);

  for (; item != 0; item = items[item].parent)
    {
      const ArdDiagramNode *node = node_of (tree, items[item].parent);
      const double *values = ard_matrix_column (tree->stage->samples->x, node->feature);
      bool left = items[items[item].parent].child == item;
      size_t count = rows->count;

      rows->count = 0;
      for (size_t i = 0; i < count; i++)
        {
          double value = values[rows->items[i]];

          /* Except in boosting, trees see their features as 32-bit numbers. */
          if (((tree->boosted ? value : (float)value) <= node->threshold) == left)
            ard_rows_append (rows, rows->items[i]);
        }
    }
  for (size_t i = 0; i < rows->count; i++)
    rows->items[i] = tree->stage->rows->items[rows->items[i]];
  return rows;
}
