/* Samples and checks shared by the tests of learners and of steps. */
#pragma once

#include "steps/step.h"

/* Classes in turn, each a cloud around its own point of the first two features; or with 0
 * @n_classes, a number that is nearly a sum of those two. The other features are noise. */
ArdSamples *test_easy_samples (size_t n_rows, size_t n_features, size_t n_classes, uint32_t seed);

/* Copies @values, given row by row. @answers are labels, unless @n_classes is 0. */
ArdSamples *test_samples (size_t n_rows, size_t n_features, const double *values, size_t n_classes,
                          const double *answers);

/* A copy that shares no memo with the original. */
ArdMatrix *test_copy_matrix (const ArdMatrix *x);
ArdSamples *test_copy_samples (const ArdSamples *samples);

/* Calls @check with awkward data of every kind that all learners and steps must survive: rows to
 * @train on, which it may change, and @rows to answer. */
typedef void (*TestCheckFunc) (const void *descriptor, ArdSamples *train, const ArdMatrix *rows);
void test_on_awkward_data (const void *descriptor, ArdTask task, TestCheckFunc check);

/* The defaults, but for the pairs of name and double that follow, ending with NULL. */
ArdValues test_values (const ArdParam *params, ArdTask task, ...) G_GNUC_NULL_TERMINATED;

/* The values of @param worth trying for @task: the slider's ends and each word. */
size_t test_extremes (const ArdParam *param, ArdTask task, double values[ARD_MAX_WORDS + 2]);

/* Scores from a fit that must succeed, and from a model. */
ArdMatrix *test_fit_and_score (const ArdLearner *learner, const ArdFit *fit, const ArdMatrix *x);
ArdMatrix *test_score (const ArdLearner *learner, const ArdModel *model, size_t n_classes,
                       const ArdMatrix *x);

/* The rows that a step gives for training, from a fit that must succeed. */
ArdMatrix *test_transform (const ArdStep *step, const ArdFit *fit);

void test_assert_sound_params (const ArdParam *params, ArdTask tasks);
void test_assert_finite (const ArdMatrix *matrix);
void test_assert_identical (const ArdMatrix *a, const ArdMatrix *b);

/* Adds the test @func for each task of @tasks, at /NAME/TASK/@check. It is given a TestSubject. */
typedef struct
{
  const void *descriptor;
  ArdTask task;
  size_t n_classes; /* 3, or 0 for regression */
} TestSubject;
void test_add_for_tasks (const char *name, const void *descriptor, ArdTask tasks, const char *check,
                         GTestDataFunc func);
