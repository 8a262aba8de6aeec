/* L-BFGS in rounds, each in coordinates where the Hessian at its start is the identity.
 *
 * A round's first step is then Newton's, and it lasts for about as many steps as its Hessian cost.
 * Small problems thus get Newton's method, which no scaling or correlation slows down. Large ones
 * start with the Hessian's diagonal, or with many classes its diagonal blocks, and pay for the
 * whole only if that has not been enough.
 *
 * A long table's first rounds are on a sample of its rows. That ends near the optimum, with a
 * Hessian good enough for the few steps that are left. */
#include "learners/linear/minimise.h"

#include "base/pool.h"
#include "learners/numeric/algebra.h"

#include <lbfgs.h>
#include <math.h>
#include <string.h>

constexpr int MAX_HESSIAN_SIZE = 4000;
/* A round on the diagonal blocks lasts at least this many times what they cost. */
constexpr int BLOCKS_WORTH = 3;
constexpr int MAX_ROUNDS = 60;
constexpr int MAX_STEPS = 10000;
constexpr int MAX_ROUND_STEPS = 400;
constexpr int REMEMBERED_STEPS = 25;
/* What Newton's step would still gain, as a share of the loss: at the goal, and where it is enough
 * once rounding stops the line search. */
constexpr double GOAL = 1e-12;
constexpr double ENOUGH = 1e-9;
constexpr double SAMPLE_GOAL = 1e-5;
constexpr int STEPS_AFTER_SAMPLE = 8;
/* A sample has missed something where the loss on all rows is so many times its own. */
constexpr double MISLEADING = 1.5;
/* A sample has this many rows of the rarest class for each column, and one row in so many. */
constexpr int SAMPLED_ROWS_A_COLUMN = 100;
constexpr int SHORTEST_STEP = 3;
constexpr int LONGEST_STEP = 16;

/* How much of the Hessian a round knows. */
typedef enum
{
  DIAGONAL,
  BLOCKS,
  WHOLE
} Detail;

typedef struct
{
  ArdCrossEntropy *loss;
  double *weights, *gradient; /* the best so far */
  double value;
  double *trial, *trial_gradient; /* the last evaluated */
  double trial_value;

  /* A round's coordinates z stand for the weights origin + reach · L⁻ᵀ z. */
  double *origin;
  double reach;      /* L-BFGS tries a step of length 1 first: this makes it Newton's */
  ArdMatrix *factor; /* L's square blocks side by side, or NULL where it is diagonal */
  double *diagonal;
  bool started;
  double gain; /* the squared length of L⁻¹ times the gradient */
  double goal;
  size_t n_steps;
} Search;

/* The block of @factor that starts at weight @first. */
static ArdMatrix
block_at (const ArdMatrix *factor, size_t first)
{
  return (ArdMatrix){ factor->n_rows, factor->n_rows, ard_matrix_column (factor, first) };
}

typedef struct
{
  const ArdMatrix *factor;
  double *vector;
  bool transposed;
} Division;

static void
divide_block (void *data, size_t index, unsigned slot)
{
  const Division *division = data;
  size_t first = index * division->factor->n_rows;
  ArdMatrix block = block_at (division->factor, first);

  (division->transposed ? ard_cholesky_backward : ard_cholesky_forward) (&block,
                                                                         division->vector + first);
}

/* Replaces @vector by L⁻¹ @vector or L⁻ᵀ @vector. */
static void
divide (const Search *search, double *vector, bool transposed)
{
  const ArdCrossEntropy *loss = search->loss;

  if (search->factor == NULL)
    {
      for (size_t w = 0; w < loss->n_weights; w++)
        vector[w] /= search->diagonal[w];
      return;
    }

  size_t covered = search->factor->n_columns;
  size_t side = search->factor->n_rows;
  ard_parallel_for_sized (covered / side, covered * side / 8, divide_block,
                          &(Division){ search->factor, vector, transposed });
  memset (vector + covered, 0, (loss->n_weights - covered) * sizeof (double));
}

/* The loss and its gradient in the round's coordinates, divided by reach² to be of order 1. */
static double
evaluate (void *data, const double *z, double *gradient, int n, double step)
{
  Search *search = data;
  size_t size = search->loss->n_weights;

  if (search->started)
    {
      memcpy (search->trial, z, size * sizeof (double));
      divide (search, search->trial, true);
      for (size_t w = 0; w < size; w++)
        search->trial[w] = search->origin[w] + search->reach * search->trial[w];
      search->trial_value =
          ard_cross_entropy_evaluate (search->loss, search->trial, search->trial_gradient);
    }
  memset (gradient, 0, n * sizeof (double));
  /* A flat and lowest point ends the line search at once. */
  if (ard_job_cancelled (search->loss->job))
    return -DBL_MAX;
  ard_add_multiple (gradient, 1 / search->reach,
                    search->started ? search->trial_gradient : search->gradient, size);
  divide (search, gradient, false);

  double value = search->started ? search->trial_value : search->value;
  search->started = true;
  return value / (search->reach * search->reach);
}

static bool
is_within (const Search *search, double share)
{
  return search->gain <= share * (search->value + 1e-14 * (double)search->loss->design->n_rows);
}

static int
accept_step (void *data, const double *z, const double *gradient, double value, double z_norm,
             double gradient_norm, double step, int n, int iteration, int n_evaluations)
{
  Search *search = data;

  memcpy (search->weights, search->trial, search->loss->n_weights * sizeof (double));
  memcpy (search->gradient, search->trial_gradient, search->loss->n_weights * sizeof (double));
  search->value = search->trial_value;
  search->gain = gradient_norm * search->reach * gradient_norm * search->reach;
  search->n_steps++;
  return is_within (search, search->goal) || ard_job_cancelled (search->loss->job);
}

static void
choose_coordinates (Search *search, Detail detail)
{
  const ArdCrossEntropy *loss = search->loss;

  g_clear_pointer (&search->factor, ard_unref);
  ard_cross_entropy_diagonal (loss, search->diagonal);
  if (detail != DIAGONAL)
    search->factor =
        (detail == WHOLE ? ard_cross_entropy_hessian : ard_cross_entropy_blocks) (loss);
  for (size_t first = 0; detail != DIAGONAL && first < search->factor->n_columns;
       first += search->factor->n_rows)
    {
      ArdMatrix block = block_at (search->factor, first);

      for (size_t w = 0; w < block.n_rows; w++)
        ard_matrix_column (&block, w)[w] += 1e-11 * search->diagonal[first + w];
      ard_cholesky (&block, 1e-14, loss->job);
    }
  for (size_t w = 0; w < loss->n_weights; w++)
    search->diagonal[w] = sqrt (search->diagonal[w]);
}

/* Puts the origin of the coordinates at the best weights. */
static void
start_round (Search *search)
{
  const ArdCrossEntropy *loss = search->loss;

  memcpy (search->origin, search->weights, loss->n_weights * sizeof (double));
  memcpy (search->trial, search->gradient, loss->n_weights * sizeof (double));
  divide (search, search->trial, false);
  search->gain = ard_dot (search->trial, search->trial, loss->n_weights);
  search->reach = sqrt (search->gain);
}

static void
run_round (Search *search, int n_steps)
{
  /* Some builds of the library want a multiple of 16 variables. */
  int n = (int)(search->loss->n_weights + 15) / 16 * 16;
  double *z = lbfgs_malloc (n);
  lbfgs_parameter_t options;

  memset (z, 0, n * sizeof (double));
  lbfgs_parameter_init (&options);
  options.m = MIN (n_steps, REMEMBERED_STEPS);
  options.epsilon = 0;
  options.max_iterations = n_steps;
  /* The default line search gives up where Newton's step overshoots by far. */
  options.linesearch = LBFGS_LINESEARCH_BACKTRACKING_WOLFE;
  options.max_linesearch = 30;
  search->started = false;
  lbfgs (n, z, NULL, evaluate, accept_step, search, &options);
  lbfgs_free (z);
}

/* What the blocks or the whole Hessian cost with their factorisation, counted in gradients. */
static double
hessian_cost (const ArdCrossEntropy *loss, Detail detail)
{
  const ArdDesign *design = loss->design;
  double n_rows = (double)design->n_rows, n_outputs = (double)loss->n_outputs;
  double n_products =
      detail == WHOLE ? (double)(loss->n_classes * (loss->n_classes - 1)) / 2 : n_outputs;
  double size = (double)(detail == WHOLE ? loss->n_free : design->n_columns);
  double entries = size * size * (detail == WHOLE ? 1 : n_outputs);
  double gradient =
      n_rows * (n_outputs * (2 * design->product_cost + 40) + 2 * design->product_cost + 60);

  if (entries > MAX_HESSIAN_SIZE * MAX_HESSIAN_SIZE)
    return INFINITY;
  return (n_products * n_rows * design->gram_cost + entries * (size / 6 + 50))
         / (gradient + 400 * (double)loss->n_free);
}

/* What a round may know once @spent steps have not been enough, and how many steps it is worth. */
static Detail
plan_round (const ArdCrossEntropy *loss, double spent, int *n_steps)
{
  double whole = hessian_cost (loss, WHOLE);
  double blocks = hessian_cost (loss, BLOCKS);
  Detail detail = spent + 1 > whole ? WHOLE : DIAGONAL;
  double worth = whole;

  if (detail != WHOLE && BLOCKS_WORTH * blocks < whole)
    {
      detail = spent + 1 > blocks ? BLOCKS : DIAGONAL;
      worth = detail == BLOCKS ? MAX (spent, BLOCKS_WORTH * blocks) : blocks;
    }
  *n_steps = (int)CLAMP (worth, 2, MAX_ROUND_STEPS);
  return detail;
}

static void
evaluate_best (Search *search)
{
  search->value = ard_cross_entropy_evaluate (search->loss, search->weights, search->gradient);
}

/* From the evaluated best until the goal is reached, and returns whether it was. With @n_given
 * steps, the first round takes those in the coordinates that the search already has. */
static bool
run_rounds (Search *search, double goal, int n_given)
{
  const ArdCrossEntropy *loss = search->loss;
  double spent = 0; /* the steps granted so far */
  bool converged = false;

  search->goal = goal;
  search->n_steps = 0;
  for (int round = 0; round < MAX_ROUNDS && search->n_steps < MAX_STEPS && !converged
                      && !ard_job_cancelled (loss->job);
       round++)
    {
      size_t before = search->n_steps;
      double start = search->value;
      int n_steps = n_given;

      if (round > 0 || n_given == 0)
        choose_coordinates (search, plan_round (loss, spent, &n_steps));
      start_round (search);
      if (!is_within (search, goal) && !ard_job_cancelled (loss->job))
        run_round (search, n_steps);

      size_t taken = search->n_steps - before;
      bool stalled = taken < (size_t)n_steps;
      bool within = is_within (search, stalled ? MAX (goal, ENOUGH) : goal);
      /* The curvature falls with the loss, so after a steep fall the gain must be judged anew. */
      converged = within && search->value >= start / 2;
      spent += within ? (double)taken : n_steps;
      if (stalled && !converged)
        evaluate_best (search);
    }
  return converged;
}

size_t
ard_minimise_sample_step (const ArdSamples *samples, size_t n_features)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const size_t *counts = ard_samples_count_classes (samples, scratch);
  size_t step = LONGEST_STEP;

  for (size_t k = 0; k < samples->n_classes; k++)
    step = MIN (step, counts[k] / (SAMPLED_ROWS_A_COLUMN * (n_features + 1)));
  return step >= SHORTEST_STEP ? step : 1;
}

/* False, with the weights as they were, where that leads nowhere. */
static bool
converge_from_sample (Search *search, size_t step)
{
  ArdCrossEntropy *loss = search->loss;
  const ArdDesign *whole = loss->design;
  g_autoptr (ArdDesign) sample = ard_design_sample (whole, step);
  const double *start = ard_memdup (sample, search->weights, loss->n_weights, sizeof (double));
  int n_steps;

  loss->design = sample;
  evaluate_best (search);
  run_rounds (search, SAMPLE_GOAL, 0);
  choose_coordinates (search, plan_round (loss, (double)(STEPS_AFTER_SAMPLE * step), &n_steps));

  double promised = search->value;
  loss->design = whole;
  evaluate_best (search);
  if (search->value < MISLEADING * promised && run_rounds (search, GOAL, STEPS_AFTER_SAMPLE))
    return true;
  memcpy (search->weights, start, loss->n_weights * sizeof (double));
  return false;
}

bool
ard_minimise (ArdCrossEntropy *loss, size_t sample_step, double *weights)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Search search = { loss, weights };
  double **arrays[] = { &search.gradient, &search.trial, &search.trial_gradient, &search.origin,
                        &search.diagonal };

  for (size_t a = 0; a < G_N_ELEMENTS (arrays); a++)
    *arrays[a] = ard_array (scratch, double, loss->n_weights);

  bool converged = sample_step > 1 && converge_from_sample (&search, sample_step);
  if (!converged)
    {
      evaluate_best (&search);
      converged = run_rounds (&search, GOAL, 0);
    }
  ard_unref (search.factor);
  return converged;
}
