/* At the optimum, the coefficients are Xᵀa. A row's pull a is C (y − p), times its weight, and the
 * pulls add up to 0. A row's outputs, XXᵀa + b, are then its own pull times its squared length,
 * plus a field that is due to the other rows and the intercepts.
 *
 * Given its field, each row finds its own pull exactly. The pulls give new fields, and so on, with
 * Anderson's acceleration. Once nothing moves, the conditions of the optimum hold. */
#include "learners/linear/dual.h"

#include "base/error.h"
#include "base/pool.h"
#include "learners/linear/pulls.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/anderson.h"
#include "learners/numeric/softmax.h"

#include <math.h>

constexpr int USUAL_PASSES = 22;
constexpr int MOST_PASSES = 50;
constexpr int MOST_ROW_STEPS = 100;
/* The largest change to any output: at the answer, and at which one row's search ends. */
constexpr double SETTLED = 1e-5;
constexpr double ROW_SETTLED = 1e-8;

typedef struct
{
  ArdCentred centred;
  const int32_t *labels;
  size_t n_rows, n_classes;
  double *freedoms; /* of a row of each class: its pull is this times (y − p) */
  double *lengths;  /* of each row, squared */
  /* These have a column for each class but the last, whose would be minus the sum of the others. */
  ArdMatrix *pulls, *outputs, *coefficients;
  /* These have the classes of one row after another. */
  double *logits, *shares;
  double *fields, *changes; /* the intercepts follow as one more row */
} Dual;

/* y − p, without losing the digits of a p near 1. */
static double
residual (const double *shares, size_t n_classes, size_t label, size_t k)
{
  double others = 0;

  for (size_t other = 0; k == label && other < n_classes; other++)
    others += other != label ? shares[other] : 0;
  return k == label ? others : -shares[k];
}

/* Solves logits = field + reach (y − p) for row @i, by Newton's method from its last logits. The
 * Jacobian is a diagonal less a rank of one. */
static void
answer_field (const Dual *dual, size_t i, double *space)
{
  size_t n = dual->n_classes, label = dual->labels[i];
  double *steps = space, *ways = space + n;
  double *logits = dual->logits + i * n, *shares = dual->shares + i * n;
  double reach = dual->freedoms[label] * dual->lengths[i];

  for (int round = 0; round < MOST_ROW_STEPS; round++)
    {
      double along = 0, damped = 0, longest = 0;

      for (size_t k = 0; k < n; k++)
        {
          double inverse = 1 / (1 + reach * shares[k]);

          steps[k] = (dual->fields[i * n + k] + reach * residual (shares, n, label, k) - logits[k])
                     * inverse;
          ways[k] = shares[k] * inverse;
          along += shares[k] * steps[k];
          damped += ways[k];
        }
      for (size_t k = 0; k < n; k++)
        {
          steps[k] += ways[k] * (reach * along / damped);
          longest = MAX (longest, fabs (steps[k]));
        }
      if (!(longest > ROW_SETTLED))
        return;

      /* Along so much of a long step, an exponential cannot stray far from its tangent. */
      double part = longest > 0.5 ? log1p (2 * longest) / (2 * longest) : 1;
      for (size_t k = 0; k < n; k++)
        logits[k] += part * steps[k];
      ard_softmax (logits, n, 1, shares);
    }
}

static void
answer_fields (void *data, size_t begin, size_t end, unsigned slot)
{
  const Dual *dual = data;
  size_t n = dual->n_classes;
  g_autofree double *space = g_new (double, 2 * n);

  for (size_t i = begin; i < end && !ard_job_cancelled (dual->centred.job); i++)
    {
      answer_field (dual, i, space);
      for (size_t k = 0; k + 1 < n; k++)
        ard_matrix_column (dual->pulls, k)[i] =
            dual->freedoms[dual->labels[i]]
            * residual (dual->shares + i * n, n, dual->labels[i], k);
    }
}

/* Newton's step for each intercept, towards pulls that add up to 0. */
static void
move_intercepts (const Dual *dual, double *steps)
{
  size_t n = dual->n_classes;

  for (size_t k = 0; k < n; k++)
    {
      double total = 0, slope = 0;

      for (size_t i = 0; i < dual->n_rows; i++)
        {
          double freedom = dual->freedoms[dual->labels[i]], share = dual->shares[i * n + k];
          double curvature = freedom * share * (1 - share) * (double)n / (double)(n - 1);

          total += freedom * residual (dual->shares + i * n, n, dual->labels[i], k);
          slope += curvature / (1 + dual->lengths[i] * curvature);
        }
      steps[k] = total / slope;
    }
}

/* Column @k of row @i of @matrix, which leaves out the last class. */
static double
entry_of (const ArdMatrix *matrix, size_t i, size_t k)
{
  double sum = 0;

  for (size_t other = 0; k == matrix->n_columns && other < k; other++)
    sum += ard_matrix_column (matrix, other)[i];
  return k == matrix->n_columns ? 0 - sum : ard_matrix_column (matrix, k)[i];
}

/* One pass. Returns the largest change, which may be NaN. */
static double
find_changes (Dual *dual)
{
  size_t n = dual->n_classes, last = dual->n_rows * n;
  double largest = 0;

  ard_parallel_blocks (dual->n_rows, 200 / n + 1, answer_fields, dual);
  ard_centred_pull (&dual->centred, dual->pulls, dual->coefficients, dual->outputs);
  move_intercepts (dual, dual->changes + last);
  for (size_t i = 0; i < dual->n_rows; i++)
    for (size_t k = 0; k < n; k++)
      dual->changes[i * n + k] = entry_of (dual->outputs, i, k) + dual->fields[last + k]
                                 + dual->changes[last + k] - dual->logits[i * n + k];
  for (size_t c = 0; c < last + n && !isnan (largest); c++)
    largest = fabs (dual->changes[c]) <= largest ? largest : fabs (dual->changes[c]);
  return largest;
}

/* Two classes have one output, the difference between their two. */
static void
fill_model (const Dual *dual, ArdLinearModel *model)
{
  size_t n = dual->n_classes;
  double *intercepts = dual->fields + dual->n_rows * n;

  ard_add_multiple (intercepts, 1, dual->changes + dual->n_rows * n, n);
  for (size_t output = 0; output < model->coefficients->n_columns; output++)
    {
      size_t k = n == 2 ? 1 : output;
      double factor = n == 2 ? 2 : 1;

      model->intercepts[output] = factor * (intercepts[k] - ard_mean (intercepts, n));
      for (size_t j = 0; j < model->coefficients->n_rows; j++)
        ard_matrix_column (model->coefficients, output)[j] =
            factor * entry_of (dual->coefficients, j, k);
    }
}

/* What the whole fit would cost in the rows' span, counted in passes: the products of the rows,
 * their factor, and some forty steps on it. A pass waits for memory, and those do not. */
static double
passes_in_span (const ArdSamples *samples)
{
  double n_rows = (double)samples->x->n_rows, n_features = (double)samples->x->n_columns;
  double n_outputs = (double)samples->n_classes - 1;

  return n_rows * (n_features / 2 + n_rows / 6 + 150 * n_outputs) / (4 * n_features * n_outputs);
}

bool
ard_dual_fit (const ArdFit *fit, double freedom, const double *class_weights, ArdLinearModel *model)
{
  const ArdMatrix *x = fit->samples->x;
  size_t n = fit->samples->n_classes, size = (x->n_rows + 1) * n;
  Dual dual = { .labels = fit->samples->labels, .n_rows = x->n_rows, .n_classes = n };

  if (2 * x->n_rows > x->n_columns || passes_in_span (fit->samples) < USUAL_PASSES
      || !ard_check_memory (20.0 * MOST_PASSES * (double)size, NULL)
      || !ard_centred_init (&dual.centred, x, fit->job, NULL))
    return false;

  g_autoptr (ArdAnderson) anderson = ard_anderson_new (size);
  double **arrays[] = { &dual.freedoms, &dual.logits, &dual.shares, &dual.fields, &dual.changes };

  for (size_t a = 0; a < G_N_ELEMENTS (arrays); a++)
    *arrays[a] = ard_array (anderson, double, size);
  dual.lengths = ((ArdMatrix *)ard_adopt (anderson, ard_centred_row_lengths (&dual.centred)))->data;
  dual.pulls = ard_adopt (anderson, ard_matrix_new (x->n_rows, n - 1));
  dual.outputs = ard_adopt (anderson, ard_matrix_new (x->n_rows, n - 1));
  dual.coefficients = ard_adopt (anderson, ard_matrix_new (x->n_columns, n - 1));
  /* The penalty on two opposite outputs is half of that on their difference. */
  ard_add_multiple (dual.freedoms, n == 2 ? freedom / 2 : freedom, class_weights, n);
  for (size_t c = 0; c < size; c++)
    dual.shares[c] = 1 / (double)n;

  for (int pass = 0; pass < MOST_PASSES; pass++)
    {
      double change = find_changes (&dual);

      if (!isfinite (change) || ard_job_cancelled (fit->job))
        break;
      if (change <= SETTLED)
        {
          fill_model (&dual, model);
          return true;
        }
      ard_anderson_step (anderson, dual.fields, dual.changes);
    }
  return false;
}
