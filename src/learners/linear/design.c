#include "learners/linear/design.h"

#include "base/error.h"
#include "base/pool.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/products.h"
#include "learners/numeric/vectors.h"

#include <math.h>
#include <string.h>

/* What a sparse entry costs, counted in dense ones. */
constexpr int SPARSE_COST = 8;
constexpr int MAX_SHARES = 16;
/* More shares than two must fit in so many numbers, or they would not stay in the cache. */
constexpr int SHARED_TOTALS = 1000000;
constexpr int SAMPLED_ROWS = 256;
/* How many columns of tiles before its use one is asked for. */
constexpr int AHEAD = 8;

/* A sparse column's difference from its usual value. */
typedef struct
{
  uint32_t row; /* within the tile */
  uint32_t column;
  double value;
} Entry;

typedef struct
{
  const Entry *items; /* by row, then by column */
  size_t count;
} Entries;

typedef struct
{
  ArdDesign base;
  size_t n_dense; /* these columns come first */
  const ArdLens *x;
  double *dense;    /* tile after tile, or NULL where each is made when it is needed */
  Entries *entries; /* of each tile */
  double *usual;    /* each sparse column's usual value, in the feature's units */
  double *offsets;  /* and in the column's */
} Design;

static void
choose_columns (Design *design, const double *usual, double ridge)
{
  const ArdLens *x = design->x;
  const ArdSpread *spreads = design->base.spreads;
  ArdDesignColumn *columns = ard_array (design, ArdDesignColumn, x->n_columns + 1);
  size_t count = 1;

  design->usual = ard_array (design, double, x->n_columns + 1);
  design->offsets = ard_array (design, double, x->n_columns + 1);
  columns[0] = (ArdDesignColumn){ .scale = 1, .variance = 1 };
  for (int pass = 0; pass < 2; pass++)
    {
      design->n_dense = count;
      for (size_t j = 0; j < x->n_columns; j++)
        if (spreads[j].deviation > DBL_MIN && isnan (usual[j]) == (pass == 0))
          {
            double scale = hypot (spreads[j].deviation, sqrt (ridge / (double)x->n_rows));
            double share = spreads[j].deviation / scale;

            design->usual[count] = usual[j];
            design->offsets[count] = usual[j] / scale - spreads[j].mean / scale;
            columns[count++] = (ArdDesignColumn){ j, spreads[j].mean, scale, share * share,
                                                  ridge / scale / scale };
          }
    }
  design->base.columns = columns;
  design->base.n_columns = count;
}

/* Halves come first, so that the difference cannot overflow. */
ARD_KERNEL (void, standardise,
            (const double *values, size_t count, double mean, double scale, double *out),
            (values, count, mean, scale, out))
{
  double factor = 2 / scale;
  size_t i = 0;

  for (; i + ARD_DOUBLES <= count; i += ARD_DOUBLES)
    ard_doubles_at (out + i) = (ard_doubles_at (values + i) / 2 - mean / 2) * factor;
  for (; i < ARD_TILE; i++)
    out[i] = i < count ? (values[i] / 2 - mean / 2) * factor : 0;
}

/* Lists the places of the values that are not @usual, without branching, and counts them. */
static size_t
list_exceptions (const double *values, size_t count, double usual, uint8_t *places)
{
  size_t n_found = 0;

  for (size_t i = 0; i < count; i++)
    {
      places[n_found] = i;
      n_found += islessgreater (values[i], usual);
    }
  return n_found;
}

static size_t
rows_in_tile (const Design *design, size_t t)
{
  return MIN (ARD_TILE, design->base.n_rows - t * ARD_TILE);
}

/* The feature of column @c in tile @t, as ard_lens_read() gives it. */
static const double *
read_feature (const Design *design, size_t c, size_t t, double *buffer)
{
  const ArdDesignColumn *columns = design->base.columns;
  size_t n_features = design->base.n_columns - 1, later = c - 1 + AHEAD;

  ard_lens_prefetch (design->x, columns[1 + later % n_features].feature,
                     (t + later / n_features * design->base.step) * ARD_TILE, ARD_TILE);
  return ard_lens_read (design->x, columns[c].feature, t * ARD_TILE, rows_in_tile (design, t),
                        buffer);
}

static Entries
find_entries (Design *design, size_t t)
{
  size_t count = rows_in_tile (design, t);
  g_autofree Entry *found = g_new (Entry, (design->base.n_columns - design->n_dense) * count + 1);
  size_t starts[ARD_TILE + 1] = {};
  size_t n_found = 0;

  for (size_t c = design->n_dense; c < design->base.n_columns; c++)
    {
      double buffer[ARD_TILE];
      const double *values = read_feature (design, c, t, buffer);
      double usual = design->usual[c], scale = design->base.columns[c].scale;
      uint8_t rows[ARD_TILE] = {};
      size_t n_rows = list_exceptions (values, count, usual, rows);

      for (size_t e = 0; e < n_rows; e++)
        {
          found[n_found++] = (Entry){ rows[e], c, values[rows[e]] / scale - usual / scale };
          starts[rows[e] + 1]++;
        }
    }
  for (size_t i = 0; i < ARD_TILE; i++)
    starts[i + 1] += starts[i];

  Entry *items = ard_array_raw (design, Entry, n_found);
  for (size_t e = 0; e < n_found; e++)
    items[starts[found[e].row]++] = found[e];
  return (Entries){ items, n_found };
}

/* Whether the features of a group of dense columns from @c could be copied to @out together. */
static bool
copy_group (const Design *design, size_t c, size_t t, double *out)
{
  size_t group[ARD_LENS_GROUP];

  if (c + ARD_LENS_GROUP > design->n_dense || rows_in_tile (design, t) < ARD_TILE)
    return false;
  for (size_t j = 0; j < ARD_LENS_GROUP; j++)
    group[j] = design->base.columns[c + j].feature;
  return ard_lens_copy_group (design->x, group, t * ARD_TILE, ARD_TILE,
                              design->base.step * ARD_TILE, out);
}

static double *
make_tile (const Design *design, size_t t, double *tile)
{
  size_t count = rows_in_tile (design, t);

  for (size_t i = 0; i < ARD_TILE; i++)
    tile[i] = i < count ? 1 : 0;
  for (size_t c = 1, copied_end = 1; c < design->n_dense; c++)
    {
      const ArdDesignColumn *column = &design->base.columns[c];
      double *out = tile + c * ARD_TILE;

      if (c >= copied_end && copy_group (design, c, t, out))
        copied_end = c + ARD_LENS_GROUP;
      standardise (c < copied_end ? out : read_feature (design, c, t, out), count, column->mean,
                   column->scale, out);
    }
  return tile;
}

typedef struct
{
  Design *design;
  ArdJob *job;
} Packing;

static void
pack_tiles (void *data, size_t first, size_t end, unsigned slot)
{
  const Packing *packing = data;
  Design *design = packing->design;

  for (size_t t = first; t < end && !ard_job_cancelled (packing->job); t++)
    {
      if (design->dense != NULL)
        make_tile (design, t, design->dense + t * design->n_dense * ARD_TILE);
      if (design->n_dense < design->base.n_columns)
        design->entries[t] = find_entries (design, t);
    }
}

static void
estimate_costs (Design *design)
{
  double dense = (double)design->n_dense;
  double sparse = 0;

  for (size_t t = 0; t < design->base.n_tiles; t++)
    sparse += (double)design->entries[t].count / (double)design->base.n_rows;
  design->base.product_cost = dense + SPARSE_COST * sparse;
  design->base.gram_cost = dense * (dense / 2 + 4) + SPARSE_COST * sparse * (dense + sparse / 2);
}

/* Takes over @design, which has its features and their spreads. */
static ArdDesign *
lay_out (Design *design, const double *usual, double ridge, bool many_passes, ArdJob *job,
         GError **error)
{
  g_autoptr (ArdDesign) base = &design->base;

  base->n_rows = design->x->n_rows;
  base->n_tiles = ard_count_tiles (base->n_rows);
  base->step = 1;
  choose_columns (design, usual, ridge);

  size_t size = base->n_tiles * design->n_dense * ARD_TILE;
  if (many_passes && ard_check_memory (8.0 * (double)size, NULL))
    design->dense = ard_array_raw (design, double, size);
  design->entries = ard_array (design, Entries, base->n_tiles);
  ard_parallel_blocks (base->n_tiles, base->n_tiles / 16 + 4, pack_tiles,
                       &(Packing){ design, job });
  estimate_costs (design);
  return ard_job_check (job, error) ? g_steal_pointer (&base) : NULL;
}

ArdDesign *
ard_design_new (const ArdMatrix *x, double ridge, bool many_passes, ArdJob *job, GError **error)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, error);
  if (spreads == NULL)
    return NULL;

  Design *design = ard_new (Design);
  design->x = ard_adopt (design, ard_lens_of_matrix (x, NULL));
  design->base.spreads = spreads;
  return lay_out (design, ard_usual_values (x), ridge, many_passes, job, error);
}

ArdDesign *
ard_design_new_rough (const ArdLens *lens, ArdJob *job)
{
  g_autoptr (ArdMatrix) sample = ard_lens_sample (lens, SAMPLED_ROWS);
  Design *design = ard_new (Design);

  design->x = lens;
  design->base.spreads = ard_rough_spreads (lens, sample, design, job);
  return lay_out (design, ard_usual_values (sample), 0, false, job, NULL);
}

ArdDesign *
ard_design_sample (const ArdDesign *base, size_t step)
{
  Design *sample = ard_new (Design);

  *sample = *(const Design *)base;
  sample->base.step = step;
  return &sample->base;
}

static size_t
count_read_tiles (const ArdDesign *design)
{
  return (design->n_tiles + design->step - 1) / design->step;
}

/* A sum over the tiles. They are dealt into a number of shares that depends on the data alone, and
 * the shares are added in order, so the sum is the same with any number of threads. */
typedef struct Sum
{
  const Design *design;
  void (*add_tile) (const struct Sum *sum, size_t t, const double *tile, double *totals,
                    double *space);
  size_t size;  /* of the totals */
  size_t space; /* that add_tile needs */
  ArdJob *job;
  size_t n_shares, stride;
  double *totals, *spaces;
} Sum;

static void
add_share (void *data, size_t share, unsigned slot)
{
  const Sum *sum = data;
  const Design *design = sum->design;
  size_t n_tiles = count_read_tiles (&design->base), step = design->base.step;
  size_t tile_size = design->n_dense * ARD_TILE;
  double *space = sum->spaces + slot * (tile_size + sum->space);

  for (size_t t = share * n_tiles / sum->n_shares * step;
       t < (share + 1) * n_tiles / sum->n_shares * step && !ard_job_cancelled (sum->job); t += step)
    sum->add_tile (sum, t,
                   design->dense != NULL ? design->dense + t * tile_size
                                         : make_tile (design, t, space + sum->space),
                   sum->totals + share * sum->stride, space);
}

/* The totals belong to @owner. A row costs about @operations. */
static double *
add_up (Sum *sum, double operations, void *owner)
{
  const ArdDesign *design = &sum->design->base;
  size_t n_tiles = count_read_tiles (design), n_rows = design->n_rows / design->step;
  double worthwhile = operations * (double)n_rows / (100000 + 100.0 * (double)sum->size);
  size_t most = MIN (n_tiles, CLAMP (SHARED_TOTALS / sum->size, 2, MAX_SHARES));

  for (sum->n_shares = 1; 2 * sum->n_shares <= most && (double)(2 * sum->n_shares) <= worthwhile;)
    sum->n_shares *= 2;
  sum->stride = (sum->size + 15) / 8 * 8;
  sum->totals = ard_array (owner, double, sum->n_shares * sum->stride);
  sum->spaces = ard_array_raw (
      owner, double, ard_pool_threads () * (sum->design->n_dense * ARD_TILE + sum->space));
  ard_parallel_for_sized (sum->n_shares, SIZE_MAX, add_share, sum);
  for (size_t share = 1; share < sum->n_shares; share++)
    ard_add_multiple (sum->totals, 1, sum->totals + share * sum->stride, sum->size);
  for (size_t i = 0; design->step > 1 && i < sum->size; i++)
    sum->totals[i] *= (double)design->n_tiles / (double)n_tiles;
  return sum->totals;
}

/* Turns dot products with the columns as stored into dot products with the centred columns. */
static void
centre_sums (const Design *design, double *sums)
{
  ard_add_multiple (sums + design->n_dense, sums[0], design->offsets + design->n_dense,
                    design->base.n_columns - design->n_dense);
}

/* Adds @factor times a row of @values to a row of @sums, across @count columns. */
ARD_INLINE void
add_across (double *sums, size_t sums_stride, const double *values, size_t values_stride,
            double factor, size_t count)
{
  *sums += *values * factor;
  for (size_t k = 1; k < count; k++)
    sums[k * sums_stride] += values[k * values_stride] * factor;
}

/* Adds the dot products of tile @t's columns, as stored, with each of @count other @columns. */
static void
add_products (const Design *design, size_t t, const double *tile, const double *columns,
              size_t count, double *totals)
{
  const Entries entries = design->entries[t];
  size_t width = design->base.n_columns;

  ard_tile_add_products (tile, design->n_dense, columns, count, totals, width);
  for (size_t e = 0; e < entries.count; e++)
    add_across (totals + entries.items[e].column, width, columns + entries.items[e].row, ARD_TILE,
                entries.items[e].value, count);
}

typedef struct
{
  Sum sum;
  const double *weights;
  size_t n_outputs;
  ArdResidualFunc func;
  void *data;
} Sweep;

static void
sweep_tile (const Sum *sum, size_t t, const double *tile, double *totals, double *scores)
{
  const Sweep *sweep = (const Sweep *)sum;
  const Design *design = sum->design;
  const Entries entries = design->entries[t];
  size_t width = design->base.n_columns;

  ard_tile_combine (tile, design->n_dense, sweep->weights, width, sweep->n_outputs, scores);
  for (size_t e = 0; e < entries.count; e++)
    add_across (scores + entries.items[e].row, ARD_TILE, sweep->weights + entries.items[e].column,
                width, entries.items[e].value, sweep->n_outputs);
  totals[sum->size - 1] += sweep->func (sweep->data, t, scores);
  add_products (design, t, tile, scores, sweep->n_outputs, totals);
}

double
ard_design_sweep (const ArdDesign *base, const double *weights, size_t n_outputs, size_t n_spare,
                  ArdResidualFunc func, void *data, double *gradient, ArdJob *job)
{
  const Design *design = (const Design *)base;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t size = n_outputs * base->n_columns;
  double *shifted = ard_memdup (scratch, weights, size, sizeof (double));
  Sweep sweep = { { design, sweep_tile, size + 1, (n_outputs + n_spare) * ARD_TILE, job },
                  shifted,
                  n_outputs,
                  func,
                  data };

  for (double *output = shifted; output < shifted + size; output += base->n_columns)
    output[0] += ard_dot (output + design->n_dense, design->offsets + design->n_dense,
                          base->n_columns - design->n_dense);

  const double *totals =
      add_up (&sweep.sum, (double)n_outputs * (2 * base->product_cost + 40), scratch);
  memcpy (gradient, totals, size * sizeof (double));
  for (size_t k = 0; k < n_outputs; k++)
    centre_sums (design, gradient + k * base->n_columns);
  return totals[size];
}

typedef struct
{
  Sum sum;
  const double *row_weights; /* or NULL */
} Gram;

ARD_KERNEL (void, weigh_rows,
            (const double *tile, size_t n_columns, const double *weights, double *out),
            (tile, n_columns, weights, out))
{
  for (size_t c = 0; c < n_columns * ARD_TILE; c += ARD_TILE)
    for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
      ard_doubles_at (out + c + i) = ard_doubles_at (tile + c + i) * ard_doubles_at (weights + i);
}

/* Dense columns fill the lower triangle of the totals, and sparse ones the upper. */
static void
gram_tile (const Sum *sum, size_t t, const double *tile, double *totals, double *space)
{
  const double *row_weights = ((const Gram *)sum)->row_weights;
  const Design *design = sum->design;
  const double *weighted = row_weights != NULL ? space : tile;
  const Entries entries = design->entries[t];
  size_t width = design->base.n_columns;

  if (row_weights != NULL)
    weigh_rows (tile, design->n_dense, row_weights + t * ARD_TILE, space);
  ard_tile_add_symmetric (tile, weighted, design->n_dense, totals, width, sum->job);
  for (size_t e = 0, first = 0; e < entries.count; e++)
    {
      Entry entry = entries.items[e];
      double *column = totals + entry.column * width;
      double value = entry.value * weighted[entry.row];

      first = entries.items[first].row == entry.row ? first : e;
      for (size_t c = 0; c < design->n_dense; c++)
        column[c] += value * tile[c * ARD_TILE + entry.row];
      for (size_t other = first; other <= e; other++)
        column[entries.items[other].column] += value * entries.items[other].value;
    }
}

static void
unfold_gram (const Design *design, const double *totals, double *out, size_t stride, ArdJob *job)
{
  size_t width = design->base.n_columns;

  for (size_t j = 0; j < width && !ard_job_cancelled (job); j++)
    {
      double *column = out + j * stride;

      for (size_t i = 0; i < width; i++)
        column[i] = (i >= j) == (MAX (i, j) < design->n_dense) ? totals[j * width + i]
                                                               : totals[i * width + j];
      centre_sums (design, column);
      if (j >= design->n_dense)
        ard_add_multiple (column, design->offsets[j], out, width);
    }
}

void
ard_design_gram (const ArdDesign *base, const double *row_weights, double *out, size_t stride,
                 ArdJob *job)
{
  const Design *design = (const Design *)base;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t width = base->n_columns;
  Gram gram = { { design, gram_tile, width * width, design->n_dense * ARD_TILE, job },
                row_weights };

  unfold_gram (design, add_up (&gram.sum, base->gram_cost, scratch), out, stride, job);
}

void
ard_design_coefficients (const ArdDesign *design, const double *weights, double *coefficients)
{
  for (size_t c = 1; c < design->n_columns; c++)
    coefficients[design->columns[c].feature] =
        ard_confine (weights[c] / design->columns[c].scale, DBL_MAX);
}
