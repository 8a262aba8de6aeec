/* One tree of a model as a diagram, to unfold, pan and zoom. */
#include "experiment/edit.h"
#include "plot/figures/explain/tree-nodes.h"
#include "plot/figures/parts.h"

#include <string.h>

constexpr int ALL_LEVELS = 100000;
constexpr int ZOOM_PER_NOTCH = 6;
constexpr double SCROLL_BAR = 4.0;

static bool
has_trees (const ArdModelSpec *model)
{
  return model->learner->diagram != NULL;
}

/* Among more than two classes, each round of boosting grows a tree for each. */
static size_t
trees_per_round (const ArdPart *part)
{
  size_t n_classes = part->stage->samples->n_classes;

  return part->learner->corrections && n_classes > 2 ? n_classes : 1;
}

static void
add_class (ArdControls *controls, const ArdDataset *dataset, const ArdPart *part)
{
  size_t count = trees_per_round (part);
  g_autofree ArdChoice *choices = g_new (ArdChoice, count);

  for (size_t k = 0; k < count; k++)
    {
      const char *name = dataset->classes[part->stage->classes[k]];
      choices[k] = (ArdChoice){ name, name, k };
    }
  ard_controls_add_list (controls, "class", _ ("Class"), choices, count, 0);
}

static void
add_levels (ArdControls *controls)
{
  ArdChoice choices[ARD_TREE_LISTED_LEVELS + 2] = { { "fit", _ ("As many as fit"), ARD_TREE_FIT } };
  ArdNumber numbers[ARD_TREE_LISTED_LEVELS + 1];

  for (size_t n = 1; n <= ARD_TREE_LISTED_LEVELS; n++)
    {
      numbers[n] = ard_number_exact ((double)n);
      choices[n] = (ArdChoice){ numbers[n].text, numbers[n].text, n };
    }
  choices[ARD_TREE_LISTED_LEVELS + 1] =
      (ArdChoice){ "all", C_ ("levels of a tree", "All"), ALL_LEVELS };
  ard_controls_add_list (controls, "levels", _ ("Levels"), choices, G_N_ELEMENTS (choices),
                         ARD_TREE_FIT);
}

static void
tree_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdModelResult *result = ard_controls_add_model (controls, scene, has_trees);

  if (result == NULL)
    return;
  const ArdPart *part = ard_controls_add_part (controls, result);
  if (part != NULL && trees_per_round (part) > 1)
    add_class (controls, result->outcome->pipeline->dataset, part);

  const ArdParam *params = result->model->learner->params;
  int size = ard_params_find_flag (params, ARD_PARAM_GROWS);
  if (size >= 0)
    ard_controls_add_number (
        controls, "tree", result->model->learner->corrections ? _ ("Round") : _ ("Tree"), 1,
        MAX (2, ard_param_effective (&params[size], result->model->params.at[size],
                                     scene->results->study->dataset->task)),
        1, 1);
  add_levels (controls);
  if (ard_controls_add_number (controls, "zoom", _ ("Zoom"), 0, 100, 2.5, 0) > 0)
    {
      ard_controls_add_number (controls, "across", _ ("Across"), 0, 100, 0.5, 50);
      ard_controls_add_number (controls, "down", _ ("Down"), 0, 100, 2.5, 0);
    }
}

/* The nodes toggled by hand are saved after the number of levels, and go when that changes. */
static ArdTreeView
read_view (const ArdControls *controls)
{
  size_t levels = ard_controls_choice (controls, "levels");
  const char *saved = ard_controls_saved (controls, "toggled");
  char *paths = NULL;
  bool current = saved != NULL && g_ascii_strtoull (saved, &paths, 10) == levels;
  bool zoomed = ard_controls_find (controls, "across") != NULL;

  return (ArdTreeView){ levels, current ? paths : "", ard_controls_number (controls, "zoom"),
                        zoomed ? ard_controls_number (controls, "across") : 50,
                        zoomed ? ard_controls_number (controls, "down") : 0 };
}

static void
write_view (ArdExperiment *copy, const ArdTreeView *view)
{
  g_autofree char *toggled = g_strdup_printf ("%zu%s", view->levels, view->toggled);

  /* From the first gesture on, the levels no longer follow the size of the figure. */
  if (view->levels != ALL_LEVELS)
    ard_experiment_set_option (copy, "tree", "levels",
                               ard_number_exact ((double)view->levels).text);
  ard_experiment_set_option (copy, "tree", "toggled", strchr (toggled, 'T') ? toggled : NULL);
  ard_experiment_set_option (copy, "tree", "zoom", ard_number_exact (view->zoom).text);
  ard_experiment_set_option (copy, "tree", "across", ard_number_exact (view->across).text);
  ard_experiment_set_option (copy, "tree", "down", ard_number_exact (view->down).text);
}

static bool
is_leaf (const ArdTreeLayout *layout, size_t item)
{
  return layout->diagram->nodes[layout->items[item].node].feature < 0;
}

static bool
hover_node (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const ArdShownTree *tree = region->data;
  size_t item = ard_tree_layout_find (tree->layout, point);

  if (item == SIZE_MAX)
    return false;
  ard_tree_describe_item (tree, item, hover->text);
  hover->highlight = ard_tree_layout_box (tree->layout, item);
  return true;
}

static ArdRows *
rows_of_leaf (const ArdRegion *region, ArdPoint point, char **title)
{
  const ArdShownTree *tree = region->data;
  size_t item = ard_tree_layout_find (tree->layout, point);

  if (item == SIZE_MAX || !is_leaf (tree->layout, item))
    return NULL;
  *title = g_strdup (_ ("Training rows in this leaf"));
  return ard_tree_item_rows (tree, item);
}

static bool
respond (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const ArdTreeLayout *layout = ((const ArdShownTree *)region->data)->layout;
  ArdPoint point = { gesture->x, gesture->y };
  size_t item = ard_tree_layout_find (layout, point);
  ArdTreeView view;

  if (gesture->kind == ARD_GESTURE_DRAG)
    view = ard_tree_layout_pan (layout, gesture->dx, gesture->dy);
  else if (gesture->kind == ARD_GESTURE_SCROLL)
    view = ard_tree_layout_zoom (layout, point, -gesture->dy * ZOOM_PER_NOTCH);
  else if (item != SIZE_MAX && !is_leaf (layout, item))
    view = ard_tree_layout_toggle (layout, item, copy);
  else
    return false;
  write_view (copy, &view);
  return true;
}

/* Thin bars that tell which part of the tree is in sight. */
static void
draw_scroll_bars (ArdCanvas *canvas, const ArdTreeLayout *layout)
{
  ArdRect rect = layout->rect;
  double wide = rect.width / (layout->step.width * (double)layout->n_slots);
  double high = rect.height / (layout->step.height * (double)layout->n_levels);
  ArdRect across = { 0, ard_rect_bottom (rect) + 2, MAX (rect.width * wide, 12), SCROLL_BAR };
  ArdRect down = { ard_rect_right (rect) + 2, 0, SCROLL_BAR, MAX (rect.height * high, 12) };
  ArdColour colour = ard_colour_fade (canvas->muted, 0.6);

  across.x = rect.x + (rect.width - across.width) * layout->view.across / 100;
  down.y = rect.y + (rect.height - down.height) * layout->view.down / 100;
  if (wide < 0.999)
    ard_draw_box (canvas, across, SCROLL_BAR / 2, colour, (ArdStroke){});
  if (high < 0.999)
    ard_draw_box (canvas, down, SCROLL_BAR / 2, colour, (ArdStroke){});
}

static void
draw_heading (ArdCanvas *canvas, const char *name, const ArdDiagram *diagram, size_t index)
{
  size_t n_leaves = (diagram->n_nodes + 1) / 2;
  const char *title =
      ard_canvas_printf (canvas, ngettext ("%s: %s leaf", "%s: %s leaves", n_leaves), name,
                         ard_number_count (n_leaves).text);

  if (diagram->n_trees > 1)
    title = ard_canvas_printf (canvas, _ ("%s: tree %s of %s"), name,
                               ard_number_count (MIN (index + 1, diagram->n_trees)).text,
                               ard_number_count (diagram->n_trees).text);
  ard_canvas_heading (canvas, title,
                      ard_canvas_with_hint (canvas, _ ("Rows go left where the answer is yes."),
                                            _ ("Click to unfold, scroll to zoom, drag to move.")));
}

static void
explain_draw (ArdCanvas *canvas, size_t n_drawn, size_t n_rows)
{
  if (n_drawn < n_rows)
    ard_canvas_footnote (
        canvas,
        ard_canvas_printf (
            canvas,
            _ ("This tree’s random draw holds %s of the %s training rows, some more than once."),
            ard_number_count (n_drawn).text, ard_number_count (n_rows).text));
}

static void
draw_round_heading (ArdCanvas *canvas, const char *name, size_t index, size_t n_rounds)
{
  ard_canvas_heading (
      canvas,
      ard_canvas_printf (canvas, _ ("%s: round %s of %s"), name,
                         ard_number_count (MIN (index + 1, n_rounds)).text,
                         ard_number_count (n_rounds).text),
      ard_canvas_with_hint (
          canvas,
          _ ("Rows go left for yes, and their leaf is added to what the earlier rounds predict."),
          _ ("Click to unfold, scroll to zoom, drag to move.")));
}

/* What the numbers in the nodes are, for the round's tree @k. */
static const char *
name_values (ArdCanvas *canvas, const ArdShownTree *tree, size_t k)
{
  const ArdDataset *dataset = tree->dataset;
  const char *target = dataset->table->columns[dataset->target]->name;

  if (!tree->boosted)
    return target;
  if (dataset->task == ARD_REGRESSION)
    /* Translators: the name of the column that is predicted. */
    return ard_canvas_printf (canvas, _ ("Correction to %s"), target);
  if (tree->stage->samples->n_classes == 2)
    return ard_canvas_printf (canvas, _ ("Correction to the log odds of “%s”"),
                              dataset->classes[tree->stage->classes[1]]);
  return ard_canvas_printf (canvas, _ ("Correction to the score of “%s”"),
                            dataset->classes[tree->stage->classes[k]]);
}

static void
draw_legend (ArdCanvas *canvas, ArdShownTree *tree, const ArdDiagram *diagram, size_t k)
{
  const ArdDataset *dataset = tree->dataset;

  if (ard_tree_has_classes (tree))
    {
      ArdLegend *legend =
          ard_legend_new (canvas, dataset->table->columns[dataset->target]->name, NULL);
      ard_legend_add_classes (legend, dataset->classes, ard_class_looks (dataset),
                              dataset->n_classes, ARD_KEY_BOX);
      ard_legend_draw_beside (legend, &canvas->area, 1.5);
      return;
    }

  /* Corrections have no colour at zero. */
  tree->means = ARD_RANGE_EMPTY;
  for (size_t i = 0; i < diagram->n_nodes; i++)
    {
      double value = diagram->nodes[i].value[0];
      ard_range_add_all (&tree->means, (double[]){ value, -value }, tree->boosted ? 2 : 1);
    }
  ard_draw_colour_bar (canvas, &canvas->area, ard_tree_ramp (tree), tree->means,
                       name_values (canvas, tree, k));
}

static void
describe_top (ArdCanvas *canvas, const ArdShownTree *tree)
{
  const ArdDiagramNode *root = tree->layout->diagram->nodes;

  if (root->feature < 0)
    return;
  g_autofree char *condition = ard_tree_words_condition (tree->words, root, true);
  /* Translators: the name of a column, then a condition such as "≤ 10.5". */
  ard_canvas_describe (canvas, _ ("The first question is whether %s %s."),
                       ard_tree_words_subject (tree->words, root), condition);
}

static void
tree_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdModelResult *result = ard_controls_model (controls, scene);
  ArdSeries series;

  if (result == NULL)
    {
      ard_canvas_message (canvas, canvas->area,
                          _ ("Add a tree, a forest or a boosting model to see its questions."));
      return;
    }
  if (!ard_series_single (canvas, ARD_SHOW_OUTCOME, result, &series))
    return;

  const ArdPipeline *pipeline = series.outcome->pipeline;
  const ArdPart *part = ard_controls_part (controls, result);
  size_t index = (size_t)fmax (ard_controls_number (controls, "tree"), 1) - 1;
  size_t per_round = trees_per_round (part),
         k = per_round > 1 ? ard_controls_choice (controls, "class") : 0;
  g_autoptr (ArdDiagram) diagram =
      part->learner->diagram != NULL
          ? part->learner->diagram (part->model, index * per_round + k, part->stage->samples)
          : NULL;
  if (diagram == NULL)
    {
      ard_canvas_message (canvas, canvas->area,
                          _ ("These rows are all of one class, so no tree was grown."));
      return;
    }

  ArdShownTree *tree = ard_array (canvas->picture, ArdShownTree, 1);
  ArdTreeView view = read_view (controls);
  *tree = (ArdShownTree){ pipeline->dataset, part->stage,
                          ard_adopt (canvas->picture, ard_tree_words_new (pipeline, part, diagram)),
                          .boosted = part->learner->corrections };
  const char *name = ard_group_title (canvas, series.label, pipeline->groups, part->group);
  if (tree->boosted)
    draw_round_heading (canvas, name, index, diagram->n_trees / per_round);
  else
    {
      draw_heading (canvas, name, diagram, index);
      explain_draw (canvas, diagram->nodes[0].n_rows, part->stage->samples->x->n_rows);
    }
  draw_legend (canvas, tree, diagram, k);
  ard_rect_cut (&canvas->area, ARD_RIGHT, SCROLL_BAR + 2);
  ard_rect_cut (&canvas->area, ARD_BOTTOM, SCROLL_BAR + 2);

  tree->layout = ard_adopt (canvas->picture, ard_tree_layout_new (diagram, &view, canvas->area));
  ard_tree_draw (canvas, tree);
  draw_scroll_bars (canvas, tree->layout);
  ard_series_veil (canvas, &series, canvas->area);
  describe_top (canvas, tree);
  ard_canvas_add_region (canvas,
                         (ArdRegion){ canvas->area, tree, .hover = hover_node, .rows = rows_of_leaf,
                                      .respond = respond, .clicks = true, .drags = view.zoom > 0,
                                      .scrolls = true });
}

const ArdFigure ard_figure_tree = {
  .name = "tree",
  .title = N_ ("Tree"),
  .group = ARD_GROUP_EXPLAIN,
  .tasks = ARD_BOTH_TASKS,
  .controls = tree_controls,
  .draw = tree_draw,
};
