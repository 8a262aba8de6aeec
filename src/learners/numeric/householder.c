#include "learners/numeric/householder.h"

#include "base/pool.h"
#include "learners/numeric/algebra.h"

#include <float.h>
#include <math.h>

/* The reflections that a column goes through while it is in the cache. */
constexpr int PANEL = 16;
/* The columns that a thread takes at a time. */
constexpr int RUN = 16;

/* I − weight · vvᵀ, where v is 1 and then the @tail. */
typedef struct
{
  const double *tail;
  size_t length;
  double weight;
} Reflection;

/* The reflection that moves a vector's whole length into its @head. It takes over the @tail. */
static Reflection
reflection_for (double *head, double *tail, size_t length)
{
  double squares = ard_dot (tail, tail, length);
  if (squares < DBL_MIN)
    return (Reflection){ tail, length, 0 };

  double image = -copysign (sqrt (*head * *head + squares), *head);
  double gap = *head - image;
  for (size_t i = 0; i < length; i++)
    tail[i] /= gap;
  *head = image;
  return (Reflection){ tail, length, -gap / image };
}

static void
reflect (const Reflection *reflection, double *head, double *tail)
{
  double along =
      reflection->weight * (*head + ard_dot (reflection->tail, tail, reflection->length));

  *head -= along;
  ard_add_multiple (tail, -along, reflection->tail, reflection->length);
}

typedef struct
{
  ArdMatrix *r, *rows;
  ArdJob *job;
  size_t first, count; /* of the panel's columns */
  Reflection reflections[PANEL];
} Panel;

static void
reflect_by_panel (const Panel *panel, size_t j)
{
  for (size_t c = 0; c < panel->count; c++)
    reflect (&panel->reflections[c], ard_matrix_column (panel->r, j) + panel->first + c,
             ard_matrix_column (panel->rows, j));
}

static void
update_after_panel (void *data, size_t index, unsigned slot)
{
  const Panel *panel = data;

  if (!ard_job_cancelled (panel->job))
    reflect_by_panel (panel, panel->first + panel->count + index);
}

void
ard_qr_add_rows (ArdMatrix *r, ArdMatrix *rows, ArdJob *job)
{
  for (size_t j = 0; j < r->n_columns && !ard_job_cancelled (job);)
    {
      Panel panel = { r, rows, job, j };

      for (; panel.count < PANEL && j < r->n_columns; panel.count++, j++)
        {
          reflect_by_panel (&panel, j);
          panel.reflections[panel.count] = reflection_for (
              ard_matrix_column (r, j) + j, ard_matrix_column (rows, j), rows->n_rows);
        }
      ard_parallel_for_sized (r->n_columns - j, (r->n_columns - j) * rows->n_rows * PANEL / 2,
                              update_after_panel, &panel);
    }
}

/* A matrix on its way to R, which takes the place of its upper triangle. Columns stay where they
 * are, and are taken in the @order of what is left of their lengths. */
typedef struct
{
  ArdMatrix *a;
  ArdJob *job;
  size_t rank; /* the columns taken so far */
  size_t *order;
  double *squares; /* of each column, below the rows of R */
  Reflection *reflections;
} Factors;
ARD_DEFINE_AUTOPTR (Factors)

static void
update_columns (void *data, size_t index, unsigned slot)
{
  const Factors *factors = data;
  size_t rank = factors->rank, begin = rank + index * RUN;
  size_t end = MIN (begin + RUN, factors->a->n_columns);

  for (size_t place = begin; place < end && !ard_job_cancelled (factors->job); place++)
    {
      double *rest = ard_matrix_column (factors->a, factors->order[place]) + rank;

      if (rank > 0)
        reflect (&factors->reflections[rank - 1], rest - 1, rest);
      factors->squares[factors->order[place]] = ard_dot (rest, rest, factors->a->n_rows - rank);
    }
}

/* Brings the longest of the remaining columns to their front, and returns its squared length. */
static double
choose_pivot (Factors *factors)
{
  size_t *order = factors->order, best = factors->rank;

  for (size_t place = best; place < factors->a->n_columns; place++)
    if (factors->squares[order[place]] > factors->squares[order[best]])
      best = place;

  size_t column = order[best];
  order[best] = order[factors->rank];
  order[factors->rank] = column;
  return factors->squares[column];
}

/* Borrows @a. Stops where what is left is within the share @cutoff of the longest column. */
static Factors *
factorise (ArdMatrix *a, double cutoff, ArdJob *job)
{
  Factors *factors = ard_new (Factors);
  double least = 0;

  *factors = (Factors){ a, job };
  factors->order = ard_array (factors, size_t, a->n_columns);
  factors->squares = ard_array (factors, double, a->n_columns);
  factors->reflections = ard_array (factors, Reflection, a->n_columns);
  for (size_t j = 0; j < a->n_columns; j++)
    factors->order[j] = j;
  for (size_t k = 0; k < a->n_columns; factors->rank = ++k)
    {
      ard_parallel_for_sized ((a->n_columns - k + RUN - 1) / RUN,
                              (a->n_columns - k) * (a->n_rows - k), update_columns, factors);

      double squares = choose_pivot (factors);
      if (squares <= least || ard_job_cancelled (job))
        break;
      least = MAX (least, cutoff * cutoff * squares);

      double *head = ard_matrix_column (a, factors->order[k]) + k;
      factors->reflections[k] = reflection_for (head, head + 1, a->n_rows - k - 1);
    }
  return factors;
}

/* The transpose of [R √ridge·I], with R's columns in their order. */
static ArdMatrix *
transpose_with_ridge (const Factors *factors, double ridge)
{
  size_t width = factors->a->n_columns, rank = factors->rank;
  ArdMatrix *out = ard_matrix_new (width + (ridge > 0 ? rank : 0), rank);

  for (size_t place = 0; place < width && !ard_job_cancelled (factors->job); place++)
    for (size_t i = 0; i < MIN (place + 1, rank); i++)
      ard_matrix_column (out, i)[place] = ard_matrix_column (factors->a, factors->order[place])[i];
  for (size_t i = 0; i < rank && ridge > 0 && !ard_job_cancelled (factors->job); i++)
    ard_matrix_column (out, i)[width + i] = sqrt (ridge);
  return out;
}

/* Fills @x, zeroed, with the shortest solution of Aᵀx = b, for the A that was factorised. */
static void
solve_transposed (const Factors *factors, const double *b, double *x)
{
  for (size_t k = 0; k < factors->rank && !ard_job_cancelled (factors->job); k++)
    {
      const double *column = ard_matrix_column (factors->a, factors->order[k]);
      x[k] = (b[factors->order[k]] - ard_dot (column, x, k)) / column[k];
    }
  for (size_t k = factors->rank; k-- > 0 && !ard_job_cancelled (factors->job);)
    reflect (&factors->reflections[k], x + k, x + k + 1);
}

/* With A = QR, the answer is the start of the shortest solution of [R √ridge·I] z = Qᵀb. */
void
ard_qr_solve (ArdMatrix *a, double *b, double ridge, double cutoff, double *x, ArdJob *job)
{
  g_autoptr (Factors) columns = factorise (a, cutoff, job);
  for (size_t k = 0; k < columns->rank && !ard_job_cancelled (job); k++)
    reflect (&columns->reflections[k], b + k, b + k + 1);

  g_autoptr (ArdMatrix) transposed = transpose_with_ridge (columns, ridge);
  g_autoptr (Factors) rows = factorise (transposed, 0, job);
  double *solution = ard_array (rows, double, transposed->n_rows);

  solve_transposed (rows, b, solution);
  for (size_t place = 0; place < a->n_columns; place++)
    x[columns->order[place]] = solution[place];
}
