#include "plot/figures/explore/grouping.h"

#include <string.h>

constexpr int MAX_LEVELS = 30;
constexpr int MAX_WHOLE_RANGE = 11;

static bool
makes_groups (const ArdDataset *dataset, size_t j)
{
  const ArdColumn *column = dataset->table->columns[j];

  if (j == dataset->target)
    return false;
  if (column->type == ARD_CATEGORICAL)
    return column->n_levels > 1 && column->n_levels <= MAX_LEVELS;
  return column->whole && column->min < column->max && column->max - column->min <= MAX_WHOLE_RANGE;
}

static size_t
usual_grouping (const ArdResults *results)
{
  const ArdDataset *dataset = results->study->dataset;

  if (dataset->task == ARD_CLASSIFICATION)
    return ARD_BY_CLASS;
  for (size_t m = 0; m < results->n_models; m++)
    {
      const char *name = results->models[m].model->per_group;
      ptrdiff_t column = name != NULL ? ard_table_find (dataset->table, name) : -1;
      if (column >= 0)
        return ARD_BY_COLUMN + column;
    }
  return ARD_BY_NOTHING;
}

size_t
ard_controls_add_grouping (ArdControls *controls, const ArdScene *scene, size_t end)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  ArdChoice *choices = ard_array (scratch, ArdChoice, ARD_BY_COLUMN + dataset->table->n_columns);
  size_t count = 0;

  choices[count++] = (ArdChoice){ "none", C_ ("colour by", "Nothing"), ARD_BY_NOTHING };
  if (dataset->task == ARD_CLASSIFICATION)
    choices[count++] = (ArdChoice){ "class", _ ("Class"), ARD_BY_CLASS };
  if (ARD_BY_SPLIT < end)
    choices[count++] = (ArdChoice){ "split", _ ("Training or test"), ARD_BY_SPLIT };
  for (size_t j = 0; j < dataset->table->n_columns && ARD_BY_COLUMN + j < end; j++)
    if (makes_groups (dataset, j))
      {
        const char *name = dataset->table->columns[j]->name;
        choices[count++] =
            (ArdChoice){ ard_printf (scratch, "column:%s", name), name, ARD_BY_COLUMN + j };
      }
  return ard_controls_add_list (controls, "by", _ ("Colour by"), choices, count,
                                usual_grouping (scene->results));
}

static ArdGrouping
group_by_split (ArdCanvas *canvas)
{
  const ArdStudy *study = canvas->scene->results->study;
  int32_t *codes = ard_array (canvas->picture, int32_t, study->dataset->table->n_rows);
  const char **names = ard_array (canvas->picture, const char *, 2);

  for (size_t i = 0; i < study->split.test->count; i++)
    codes[study->split.test->items[i]] = 1;
  names[0] = _ ("Training rows");
  names[1] = _ ("Test rows");
  return (ArdGrouping){ NULL, 2, names, codes };
}

/* Rows with no value are a last group. */
static ArdGrouping
group_by_column (ArdCanvas *canvas, const ArdColumn *column)
{
  if (column->n_missing == 0)
    return (ArdGrouping){ column->name, column->n_levels, column->levels, column->codes };

  int32_t *codes = ard_array_raw (canvas->picture, int32_t, column->n_rows);
  const char **names = ard_array (canvas->picture, const char *, column->n_levels + 1);
  for (size_t row = 0; row < column->n_rows; row++)
    codes[row] = column->codes[row] == ARD_MISSING ? (int32_t)column->n_levels : column->codes[row];
  memcpy (names, column->levels, column->n_levels * sizeof *names);
  names[column->n_levels] = _ ("(missing)");
  return (ArdGrouping){ column->name, column->n_levels + 1, names, codes };
}

ArdGrouping
ard_grouping_get (ArdCanvas *canvas, size_t by)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  const ArdColumn **columns = dataset->table->columns;
  const char *all = _ ("All rows");

  switch (by)
    {
    case ARD_BY_NOTHING:
      return (ArdGrouping){ NULL, 1, ard_canvas_keep (canvas, &all), NULL };
    case ARD_BY_CLASS:
      return (ArdGrouping){ columns[dataset->target]->name, dataset->n_classes, dataset->classes,
                            dataset->labels, ard_class_looks (dataset) };
    case ARD_BY_SPLIT:
      return group_by_split (canvas);
    default:
      return group_by_column (canvas, ard_column_as (columns[by - ARD_BY_COLUMN], ARD_CATEGORICAL));
    }
}

void
ard_grouping_draw_legend (ArdCanvas *canvas, const ArdGrouping *grouping, ArdKey key, double aspect)
{
  if (grouping->count < 2)
    return;

  ArdLegend *legend = ard_legend_new (canvas, grouping->title, NULL);
  ard_legend_add_classes (legend, grouping->names, grouping->looks, grouping->count, key);
  ard_legend_draw_beside (legend, &canvas->area, aspect);
}
