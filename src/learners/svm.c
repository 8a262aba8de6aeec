/* The support vector classifier: one machine for each pair of classes, and a vote among them. */
#include "base/error.h"
#include "learners/caveats.h"
#include "learners/learner.h"
#include "learners/svm/machines.h"

#include <glib/gi18n.h>

/* The work grows as the square of the rows; this much takes a minute or two. */
constexpr double MOST_OPERATIONS = 2e12;

enum
{
  KERNEL,
  C,
  GAMMA,
  DEGREE,
  CLASS_WEIGHT
};

static const ArdParam params[] = {
  [KERNEL] = { .name = "kernel", .label = N_ ("Kernel"),
    .help = N_ ("The shape of the boundary: straight, made of smooth bumps (RBF), or a polynomial."),
    .type = ARD_PARAM_CHOICE, .flags = ARD_PARAM_MAIN, .initial = ARD_WORD (ARD_KERNEL_RBF),
    .words = { [ARD_KERNEL_LINEAR] = { "linear", N_ ("Linear") }, [ARD_KERNEL_RBF] = { "rbf", N_ ("RBF") }, [ARD_KERNEL_POLY] = { "poly", N_ ("Polynomial") } }, },
  [C] = { .name = "C", .label = N_ ("Error cost C"),
    .help = N_ ("A large C bends the boundary to get training rows right; a small C prefers a wide margin."),
    .type = ARD_PARAM_REAL, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG,
    .min = 1e-12, .max = 1e12, .slider_min = 0.01, .slider_max = 1000, .initial = 1, },
  [GAMMA] = { .name = "gamma", .label = N_ ("Gamma"),
    .help = N_ ("With a large gamma each row acts only close by, and the boundary wiggles; the linear kernel ignores it."),
    .type = ARD_PARAM_REAL, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG | ARD_PARAM_ABOVE_MIN,
    .min = 0, .max = 1e12, .slider_min = 0.001, .slider_max = 100, .initial = ARD_WORD (0),
    .words = { { "scale", N_ ("Automatic") } }, },
  [DEGREE] = { .name = "degree", .label = N_ ("Degree"),
    .help = N_ ("The degree of the polynomial kernel; the other kernels ignore it."),
    .type = ARD_PARAM_INTEGER, .min = 1, .max = 20, .slider_min = 1, .slider_max = 8, .initial = 3, },
  [CLASS_WEIGHT] = ARD_PARAM_CLASS_WEIGHT,
  { NULL },
};

typedef struct
{
  ArdModel base;
  const ArdMachines *machines;
} Svm;

static bool
check_size (const ArdSamples *samples, GError **error)
{
  const ArdMatrix *x = samples->x;
  size_t most = ard_most_rows (MOST_OPERATIONS, (double)x->n_columns + 30);

  if (x->n_rows > most)
    return ard_fail (error, ARD_ERROR_LIMIT,
                     _ ("An SVM compares every row with every other, which for %s rows would take "
                        "many minutes. With this many features, the limit is %s training rows."),
                     ard_number_count (x->n_rows).text, ard_number_count (most).text);
  return ard_check_memory (
      (double)x->n_rows * (double)(16 * x->n_columns + 28 * samples->n_classes), error);
}

static ArdModel *
svm_fit (const ArdFit *fit, GError **error)
{
  const double *values = fit->params.at;
  if (!check_size (fit->samples, error))
    return NULL;

  Svm *model = ard_new (Svm);
  g_autoptr (ArdModel) base = &model->base;
  ArdKernelType type = (ArdKernelType)(ARD_WORD (0) - values[KERNEL]);
  const ArdKernel *kernel =
      ard_adopt (model, ard_kernel_new (type, values[GAMMA], (unsigned)values[DEGREE],
                                        fit->samples->x, fit->job, error));
  if (kernel == NULL)
    return NULL;

  double *costs =
      ard_samples_class_weights (fit->samples, values[CLASS_WEIGHT] == ARD_BALANCED, model);
  for (size_t k = 0; k < fit->samples->n_classes; k++)
    costs[k] *= values[C];
  model->machines =
      ard_adopt (model, ard_machines_train (kernel, fit->samples, costs, fit->job, error));
  if (model->machines == NULL)
    return NULL;
  if (!model->machines->converged)
    base->notes = ard_notes_unconverged (model);
  return g_steal_pointer (&base);
}

static void
svm_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  ard_machines_score (((const Svm *)base)->machines, x, scores, job);
}

/* The first class with the most votes, as scikit-learn has it: the fractions break no tie. */
static void
svm_decide (const ArdModel *base, const ArdMatrix *scores, int32_t *labels)
{
  for (size_t i = 0; i < scores->n_rows; i++)
    {
      int32_t most = -1;

      labels[i] = scores->data[i] <= 0;
      for (size_t k = 0; scores->n_columns > 2 && k < scores->n_columns; k++)
        {
          int32_t votes = (int32_t)(ard_matrix_column (scores, k)[i] + 0.5);

          labels[i] = votes > most ? (int32_t)k : labels[i];
          most = MAX (most, votes);
        }
    }
}

const ArdLearner ard_learner_svm = {
  .name = "svm",
  .title = N_ ("SVM"),
  .help = N_ ("A support vector machine draws the boundary that leaves the widest margin between "
              "the classes."),
  .tasks = ARD_CLASSIFICATION,
  .params = params,
  .scaled = true,
  .margins = true,
  .python = { "sklearn.svm", "SVC" },
  .promise = ARD_PROMISE_ACCURACY,
  .fit = svm_fit,
  .predict = svm_predict,
  .decide = svm_decide,
};
