/* L-BFGS in rounds, each in coordinates where the Hessian at its start is the identity.
 *
 * A round's first step is then Newton's, and it lasts for about as many steps as its Hessian cost.
 * Small problems thus get Newton's method, which no scaling or correlation slows down. Large ones
 * start with the Hessian's diagonal, and pay for the whole only if that has not been enough. */
#include "learners/linear/minimise.h"

#include "learners/numeric/algebra.h"

#include <lbfgs.h>
#include <math.h>
#include <string.h>

#define MAX_HESSIAN_SIZE 4000
#define MAX_ROUNDS 60
#define MAX_STEPS 10000
#define MAX_ROUND_STEPS 400
/* What Newton's step would still gain, as a share of the loss: at the goal, and where it is enough
 * once rounding stops the line search. */
#define GOAL 1e-13
#define ENOUGH 1e-9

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
  ArdMatrix *factor; /* L, or NULL where it is diagonal */
  double *diagonal;
  bool started;
  double gain; /* the squared length of L⁻¹ times the gradient */
  size_t n_steps;
} Search;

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
  (transposed ? ard_cholesky_backward : ard_cholesky_forward) (search->factor, vector);
  memset (vector + loss->n_free, 0, (loss->n_weights - loss->n_free) * sizeof (double));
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
  return is_within (search, GOAL) || ard_job_cancelled (search->loss->job);
}

static void
choose_coordinates (Search *search, bool whole_hessian)
{
  const ArdCrossEntropy *loss = search->loss;

  g_clear_pointer (&search->factor, ard_unref);
  ard_cross_entropy_diagonal (loss, search->diagonal);
  if (whole_hessian)
    {
      search->factor = ard_cross_entropy_hessian (loss);
      for (size_t w = 0; w < loss->n_free; w++)
        ard_matrix_column (search->factor, w)[w] += 1e-11 * search->diagonal[w];
      ard_cholesky (search->factor, 1e-14, loss->job);
    }
  for (size_t w = 0; w < loss->n_weights; w++)
    search->diagonal[w] = sqrt (search->diagonal[w]);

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
  options.m = MIN (n_steps, 10);
  options.epsilon = 0;
  options.max_iterations = n_steps;
  /* The default line search gives up where Newton's step overshoots by far. */
  options.linesearch = LBFGS_LINESEARCH_BACKTRACKING_WOLFE;
  options.max_linesearch = 30;
  search->started = false;
  lbfgs (n, z, NULL, evaluate, accept_step, search, &options);
  lbfgs_free (z);
}

/* What a Hessian and its factorisation cost, counted in gradients. */
static double
hessian_cost (const ArdCrossEntropy *loss)
{
  const ArdDesign *design = loss->design;
  double n_rows = (double)design->n_rows, size = (double)loss->n_free;
  double n_blocks = (double)(loss->n_classes * (loss->n_classes - 1)) / 2;
  double gradient =
      n_rows
      * ((double)loss->n_outputs * (2 * design->product_cost + 40) + 2 * design->product_cost + 60);

  return (n_blocks * n_rows * design->gram_cost + size * size * (size / 6 + 50))
         / (gradient + 400 * size);
}

bool
ard_minimise (ArdCrossEntropy *loss, double *weights)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Search search = { loss, weights };
  double **arrays[] = { &search.gradient, &search.trial, &search.trial_gradient, &search.origin,
                        &search.diagonal };
  bool affordable = loss->n_free <= MAX_HESSIAN_SIZE;
  double cost = affordable ? hessian_cost (loss) : INFINITY;
  int n_steps = (int)CLAMP (cost, 2, MAX_ROUND_STEPS);
  double spent = 0; /* steps on the diagonal alone */
  bool converged = false;

  for (size_t a = 0; a < G_N_ELEMENTS (arrays); a++)
    *arrays[a] = ard_array (scratch, double, loss->n_weights);
  search.value = ard_cross_entropy_evaluate (loss, weights, search.gradient);
  for (int round = 0; round < MAX_ROUNDS && search.n_steps < MAX_STEPS && !converged
                      && !ard_job_cancelled (loss->job);
       round++)
    {
      size_t before = search.n_steps;
      bool whole_hessian = spent + 1 > cost;

      choose_coordinates (&search, whole_hessian);
      if (!is_within (&search, GOAL) && !ard_job_cancelled (loss->job))
        run_round (&search, n_steps);
      spent += n_steps;

      bool stalled = search.n_steps - before < (size_t)n_steps;
      converged = is_within (&search, stalled ? ENOUGH : GOAL);
      if (stalled && !converged)
        search.value = ard_cross_entropy_evaluate (loss, weights, search.gradient);
    }
  ard_unref (search.factor);
  return converged;
}
