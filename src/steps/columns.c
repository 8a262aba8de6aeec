#include "steps/columns.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/spread.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct
{
  const ArdTransform *transform;
  const ArdMatrix *x;
  ArdColumnFunc func;
  ArdMatrix *out;
} Mapping;

static void
map_column (void *data, size_t j, unsigned slot)
{
  const Mapping *mapping = data;
  mapping->func (mapping->transform, mapping->x, j, ard_matrix_column (mapping->out, j));
}

static ArdMatrix *
map_columns (Mapping mapping)
{
  ArdMatrix *out = mapping.out;

  ard_parallel_for_sized (out->n_columns, out->n_rows * out->n_columns / 2, map_column, &mapping);
  return out;
}

ArdMatrix *
ard_map_columns (const ArdTransform *transform, const ArdMatrix *x, size_t n_columns,
                 ArdColumnFunc func)
{
  return map_columns ((Mapping){ transform, x, func, ard_matrix_new_raw (x->n_rows, n_columns) });
}

ArdMatrix *
ard_rewrite_columns (const ArdTransform *transform, ArdMatrix *x, ArdColumnFunc func)
{
  ArdMatrix *out = ard_new (ArdMatrix); /* so that the memos of @x do not pass for its own */

  *out = *x;
  return map_columns ((Mapping){ transform, ard_adopt (out, x), func, out });
}

ArdScaling *
ard_scaling_new (size_t n_features)
{
  ArdScaling *scaling = ard_new (ArdScaling);

  scaling->centres = ard_array (scaling, double, n_features);
  scaling->scales = ard_array (scaling, double, n_features);
  return scaling;
}

ARD_KERNEL (void, rescale,
            (const double *values, size_t count, double centre, double scale, double *out),
            (values, count, centre, scale, out))
{
  /* Halving is exact, and keeps the difference from overflowing. */
  double unit = scale > 1 ? 0.5 : 1;

  for (size_t i = 0; i < count; i++)
    out[i] = ard_confine ((values[i] * unit - centre * unit) / (scale * unit), DBL_MAX);
}

void
ard_scaling_rewrite (const ArdTransform *transform, const ArdMatrix *x, size_t column, double *out)
{
  const ArdScaling *scaling = (const ArdScaling *)transform;
  rescale (ard_matrix_column (x, column), x->n_rows, scaling->centres[column],
           scaling->scales[column], out);
}

ArdMatrix *
ard_scaling_apply (const ArdTransform *transform, const ArdMatrix *x)
{
  return ard_map_columns (transform, x, x->n_columns, ard_scaling_rewrite);
}

ArdTransform *
ard_selection_new (const double *merits, size_t n_features, size_t k, bool prefer_last)
{
  ArdTransform *selection = ard_new (ArdTransform);
  g_autofree double *keys = g_new (double, n_features);
  g_autofree uint32_t *ranking = g_new (uint32_t, n_features);
  g_autofree bool *chosen = g_new0 (bool, n_features);
  size_t *kept = ard_array (selection, size_t, MIN (k, n_features));

  for (size_t i = 0; i < n_features; i++)
    {
      ranking[i] = prefer_last ? n_features - 1 - i : i;
      keys[i] = -merits[ranking[i]];
    }
  ard_sort (keys, ranking, n_features);
  for (size_t i = 0; i < MIN (k, n_features); i++)
    chosen[ranking[i]] = true;
  for (size_t j = 0; j < n_features; j++)
    if (chosen[j])
      kept[selection->n_kept++] = j;
  selection->kept = kept;

  if (k > n_features)
    {
      ArdNotes *notes = ard_notes_new ();
      ard_notes_add (notes, (ArdNote){ ARD_NOTE_MODEL },
                     ngettext ("There is only %s feature, so the selection keeps it.",
                               "There are only %s features, so the selection keeps them all.",
                               n_features),
                     ard_number_count (n_features).text);
      selection->notes = ard_adopt (selection, notes);
    }
  return selection;
}

static void
copy_kept_column (const ArdTransform *transform, const ArdMatrix *x, size_t column, double *out)
{
  memcpy (out, ard_matrix_column (x, transform->kept[column]), x->n_rows * sizeof (double));
}

ArdMatrix *
ard_selection_apply (const ArdTransform *transform, const ArdMatrix *x)
{
  return ard_map_columns (transform, x, transform->n_kept, copy_kept_column);
}
