#include "steps/columns.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/spread.h"

#include <glib/gi18n.h>

typedef struct
{
  const ArdTransform *transform;
  const ArdMatrix *x;
  ArdRewriteFunc func;
  ArdMatrix *out;
} Rewriting;

static void
rewrite_column (void *data, size_t j, unsigned slot)
{
  const Rewriting *rewriting = data;

  rewriting->func (rewriting->transform, j, ard_matrix_column (rewriting->x, j),
                   rewriting->x->n_rows, ard_matrix_column (rewriting->out, j));
}

static ArdMatrix *
rewrite_columns (Rewriting rewriting)
{
  ArdMatrix *out = rewriting.out;

  ard_parallel_for_sized (out->n_columns, out->n_rows * out->n_columns / 2, rewrite_column,
                          &rewriting);
  return out;
}

ArdMatrix *
ard_rewrite_copy (const ArdTransform *transform, const ArdMatrix *x, ArdRewriteFunc func)
{
  return rewrite_columns (
      (Rewriting){ transform, x, func, ard_matrix_new_raw (x->n_rows, x->n_columns) });
}

ArdMatrix *
ard_rewrite_in_place (const ArdTransform *transform, ArdMatrix *x, ArdRewriteFunc func)
{
  ArdMatrix *out = ard_new (ArdMatrix); /* so that the memos of @x do not pass for its own */

  *out = *x;
  return rewrite_columns ((Rewriting){ transform, ard_adopt (out, x), func, out });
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
ard_scaling_rewrite (const ArdTransform *transform, size_t feature, const double *values,
                     size_t count, double *out)
{
  const ArdScaling *scaling = (const ArdScaling *)transform;
  rescale (values, count, scaling->centres[feature], scaling->scales[feature], out);
}

ArdMatrix *
ard_scaling_apply (const ArdTransform *transform, const ArdMatrix *x)
{
  return ard_rewrite_copy (transform, x, ard_scaling_rewrite);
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

ArdMatrix *
ard_selection_pick (const ArdTransform *transform, ArdLens *lens)
{
  for (size_t j = 0; j < transform->n_kept; j++)
    lens->columns[j] = lens->columns[transform->kept[j]];
  return ard_lens_copy (lens, transform->n_kept);
}

ArdMatrix *
ard_selection_apply (const ArdTransform *transform, const ArdMatrix *x)
{
  g_autoptr (ArdLens) lens = ard_lens_of_matrix (x, NULL);
  return ard_selection_pick (transform, lens);
}
