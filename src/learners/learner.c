#include "learners/learner.h"

#include "learners/learner-list.h"

#include <glib/gi18n.h>

#define DECLARE(name) extern const ArdLearner ard_learner_##name;
#define ADDRESS(name) &ard_learner_##name,

ARD_LEARNERS (DECLARE)
const ArdLearner *const ard_learners[] = { ARD_LEARNERS (ADDRESS) NULL };

const ArdLearner *
ard_learner_find (const char *name)
{
  for (size_t i = 0; ard_learners[i] != NULL; i++)
    if (g_strcmp0 (ard_learners[i]->name, name) == 0)
      return ard_learners[i];
  return NULL;
}

const char *
ard_promise_describe (ArdPromise promise)
{
  static const char *const sentences[] = {
    [ARD_PROMISE_IDENTICAL] = N_ ("Python gives identical results."),
    [ARD_PROMISE_ROUNDING] = N_ ("Python gives the same results to eight decimals."),
    [ARD_PROMISE_OPTIMUM] =
        N_ ("Python finds the same optimum: probabilities agree to four decimals."),
    [ARD_PROMISE_ACCURACY] = N_ ("Python gives the same accuracy to within 0.005, or one row."),
    [ARD_PROMISE_ALGORITHM] =
        N_ ("Python runs the same algorithm: scores agree on average over seeds."),
  };

  return _ (sentences[promise]);
}
