/* sign(x) · log(1 + |x|), which learns nothing from the training rows. */
#include "learners/numeric/vectors.h"
#include "steps/columns.h"

#include <glib/gi18n.h>
#include <string.h>

constexpr int BATCH = 8; /* vectors */
constexpr size_t BATCH_VALUES = BATCH * ARD_DOUBLES;

static ArdTransform *
log1p_fit (const ArdFit *fit, GError **error)
{
  return ard_job_check (fit->job, error) ? ard_new (ArdTransform) : NULL;
}

ARD_INLINE void
rewrite_batch (const double *values, double *out)
{
  const ArdLongs *bits = (const ArdLongs *)values;
  ArdReduced sizes[BATCH];

  for (size_t v = 0; v < BATCH; v++)
    sizes[v] = ard_log1p_begin ((ArdDoubles)(bits[v] & INT64_MAX));
  for (size_t v = 0; v < BATCH; v++)
    ((ArdLongs *)out)[v] = (ArdLongs)ard_log1p_end (sizes[v]) | (bits[v] & INT64_MIN);
}

ARD_KERNEL (void, log1p_rewrite,
            (const ArdTransform *transform, size_t feature, const double *values, size_t count,
             double *out),
            (transform, feature, values, count, out))
{
  size_t i = 0;

  for (; i + BATCH_VALUES <= count; i += BATCH_VALUES)
    rewrite_batch (values + i, out + i);
  if (i < count)
    {
      double last[BATCH_VALUES] = {};

      memcpy (last, values + i, (count - i) * sizeof *last);
      rewrite_batch (last, last);
      memcpy (out + i, last, (count - i) * sizeof *last);
    }
}

static ArdMatrix *
log1p_apply (const ArdTransform *transform, const ArdMatrix *x)
{
  return ard_rewrite_copy (transform, x, log1p_rewrite);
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
  .rewrite = log1p_rewrite,
  .learns_nothing = true,
};
