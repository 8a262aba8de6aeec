/* sign(x) · log(1 + |x|), which learns nothing from the training rows. */
#include "learners/numeric/vectors.h"
#include "steps/columns.h"

#include <glib/gi18n.h>

static ArdTransform *
log1p_fit (const ArdFit *fit, GError **error)
{
  return ard_job_check (fit->job, error) ? ard_new (ArdTransform) : NULL;
}

ARD_INLINE ArdDoubles
signed_log1p (ArdDoubles x)
{
  ArdLongs sign = (ArdLongs)x & INT64_MIN;
  ArdDoubles size = (ArdDoubles)((ArdLongs)x ^ sign);
  ArdDoubles sum = 1 + size;

  /* The second term gives back what was rounded away from the sum. */
  return (ArdDoubles)((ArdLongs)(ard_doubles_log (sum) + (size - (sum - 1)) / sum) | sign);
}

ARD_KERNEL (void, transform_column,
            (const ArdTransform *transform, const ArdMatrix *x, size_t column, double *out),
            (transform, x, column, out))
{
  const double *values = ard_matrix_column (x, column);
  size_t whole = x->n_rows / ARD_DOUBLES * ARD_DOUBLES;

  for (size_t i = 0; i < whole; i += ARD_DOUBLES)
    ard_doubles_at (out + i) = signed_log1p (ard_doubles_at (values + i));
  for (size_t i = whole; i < x->n_rows; i++)
    out[i] = signed_log1p (ard_doubles (values[i]))[0];
}

static ArdMatrix *
log1p_apply (const ArdTransform *transform, const ArdMatrix *x)
{
  return ard_map_columns (transform, x, x->n_columns, transform_column);
}

const ArdStep ard_step_log1p = {
  .name = "log1p",
  .title = N_ ("Logarithm"),
  .help =
      N_ ("Replaces each value x by log(1 + |x|), keeping its sign, which pulls in long tails."),
  .tasks = ARD_BOTH_TASKS,
  .python = { "sklearn.preprocessing", "FunctionTransformer", "FunctionTransformer",
              "lambda x: np.sign(x) * np.log1p(np.abs(x))" },
  .promise = ARD_PROMISE_IDENTICAL,
  .fit = log1p_fit,
  .apply = log1p_apply,
  .rewrite = transform_column,
};
