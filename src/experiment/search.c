#include "experiment/search.h"

#include "base/error.h"
#include "experiment/key.h"
#include "experiment/sweep.h"

#include <glib/gi18n.h>

/* Candidates that differ only in the size of their ensemble make a family, fitted as one growing
 * model. An item of the sweep is one family on one fold. */
typedef struct
{
  ArdSweep sweep;
  ArdContext context;
  const ArdStudy *study;
  const ArdModelSpec *model;
  bool with_train;
  const ArdWatcher *watcher;

  const ArdSplits *folds;
  size_t n_candidates;
  int growing; /* the parameter, or −1 */
  size_t family_size;
  size_t family_stride; /* between the candidates of one family */
  double *test;         /* [candidate * folds + fold] */
  double *train;
} Searching;

/* The number of combinations, as a double since it may be vast. */
static double
count_settings (const ArdSearchSpec *spec)
{
  double size = 1;

  for (size_t i = 0; i < spec->n_axes; i++)
    size *= (double)spec->axes[i].count;
  return size;
}

static ArdValues
candidate_params (const ArdModelSpec *model, size_t candidate)
{
  ArdValues params = model->params;

  for (size_t i = model->search.n_axes; i-- > 0;)
    {
      const ArdGridAxis *axis = &model->search.axes[i];

      params.at[axis->param] = axis->values[candidate % axis->count];
      candidate /= axis->count;
    }
  return params;
}

static size_t
family_member (const Searching *s, size_t family, size_t member)
{
  return (family / s->family_stride * s->family_size + member) * s->family_stride
         + family % s->family_stride;
}

static bool
score_family (const ArdSweep *sweep, size_t index, GError **error)
{
  const Searching *s = (const Searching *)sweep;
  size_t n_folds = s->folds->count;
  const ArdSplit *split = &s->folds->items[index % n_folds];
  g_autoptr (ArdPipeline) largest = NULL;
  ArdModelSpec model = *s->model;

  for (size_t member = 0; member < s->family_size; member++)
    {
      size_t candidate = family_member (s, index / n_folds, member);
      size_t place = candidate * n_folds + index % n_folds;

      model.params = candidate_params (s->model, candidate);
      g_autoptr (ArdPipeline) pipeline = ard_pipeline_fit (
          &s->context, s->study->dataset, &model, s->study->seed, split->train, largest, error);
      if (pipeline == NULL
          || !ard_study_score (&s->context, s->study, pipeline, split->test, &s->test[place], error)
          || (s->with_train
              && !ard_study_score (&s->context, s->study, pipeline, split->train, &s->train[place],
                                   error)))
        return false;
      if (largest == NULL || pipeline->params.at[s->growing] > largest->params.at[s->growing])
        {
          ard_unref (largest);
          largest = g_steal_pointer (&pipeline);
        }
    }
  return true;
}

static void
sum_up (const Searching *s, size_t index, ArdCandidate *candidate)
{
  size_t n_folds = s->folds->count;
  double unused;

  candidate->done = true;
  ard_summarise_scores (s->test + index * n_folds, n_folds, &candidate->score, &candidate->spread);
  if (s->with_train)
    ard_summarise_scores (s->train + index * n_folds, n_folds, &candidate->train_score, &unused);
}

static void *
gather_candidates (const ArdSweep *sweep, const atomic_bool *finished)
{
  const Searching *s = (const Searching *)sweep;
  size_t n_folds = s->folds->count;
  ArdSearch *search = ard_new (ArdSearch);
  ArdCandidate *candidates = ard_array (search, ArdCandidate, s->n_candidates);

  for (size_t i = 0; i < s->n_candidates; i++)
    candidates[i] = (ArdCandidate){ candidate_params (s->model, i), false, NAN, NAN, NAN };
  for (size_t family = 0; family < s->n_candidates / s->family_size; family++)
    {
      bool done = true;

      for (size_t fold = 0; fold < n_folds; fold++)
        done &= finished[family * n_folds + fold];
      for (size_t member = 0; done && member < s->family_size; member++)
        sum_up (s, family_member (s, family, member),
                &candidates[family_member (s, family, member)]);
    }
  for (size_t i = 0; i < s->n_candidates; i++)
    if (candidates[i].done
        && (search->done++ == 0
            || ard_metric_is_better (s->study->metric, candidates[i].score,
                                     candidates[search->best].score)))
      search->best = i;

  search->spec = ard_search_spec_copy (search, &s->model->search);
  search->count = s->n_candidates;
  search->candidates = candidates;
  search->notes = ard_hold (search, s->folds->notes);
  return search;
}

static void
find_families (Searching *s)
{
  const ArdSearchSpec *spec = &s->model->search;
  size_t stride = 1;

  s->growing = ard_params_find_flag (s->model->learner->params, ARD_PARAM_GROWS);
  s->family_size = s->family_stride = 1;
  for (size_t i = spec->n_axes; i-- > 0; stride *= spec->axes[i].count)
    if ((int)spec->axes[i].param == s->growing)
      {
        s->family_size = spec->axes[i].count;
        s->family_stride = stride;
      }
}

static void *
run_search (const ArdContext *context, const void *data, GError **error)
{
  Searching s = *(const Searching *)data;
  ArdFoldSpec spec = ARD_FOLDS_DEFAULT;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();

  /* Candidates share their stages, whether or not the caller has a cache. */
  s.context = *context;
  if (s.context.cache == NULL)
    s.context.cache = ard_adopt (scratch, ard_cache_new (ARD_CACHE_BYTES));

  spec.folds = s.model->search.folds;
  g_autoptr (ArdSplits) folds = ard_study_folds (&s.context, s.study, &spec, error);
  if (folds == NULL)
    return NULL;

  find_families (&s);
  s.folds = folds;
  s.test = ard_array (scratch, double, s.n_candidates * folds->count);
  s.train = ard_array (scratch, double, s.n_candidates * folds->count);
  s.sweep =
      (ArdSweep){ s.n_candidates / s.family_size * folds->count, score_family, gather_candidates };
  return ard_sweep (&s.sweep, context->job, s.watcher, error);
}

ArdSearch *
ard_search (const ArdContext *context, const ArdStudy *study, const ArdModelSpec *model,
            bool with_train, const ArdWatcher *watcher, GError **error)
{
  double size = count_settings (&model->search);

  if (size > ARD_MAX_CANDIDATES)
    return ard_fail_null (error, ARD_ERROR_LIMIT,
                          _ ("The grid has %s settings, and a search can try at most %s."),
                          ard_number_count ((size_t)MIN (size, 1e18)).text,
                          ard_number_count (ARD_MAX_CANDIDATES).text);

  g_autoptr (GString) key = ard_key_new (with_train ? "curve" : "search", study, NULL);
  ard_key_add_search (key, model, study->dataset->task);
  return ard_cache_get (context, key->str, run_search,
                        &(Searching){ .study = study,
                                      .model = model,
                                      .with_train = with_train,
                                      .watcher = watcher,
                                      .n_candidates = (size_t)size },
                        error);
}

void
ard_search_apply (const ArdSearch *search, size_t candidate, ArdModelSpec *model)
{
  for (size_t i = 0; i < search->spec.n_axes; i++)
    {
      size_t param = search->spec.axes[i].param;
      model->params.at[param] = search->candidates[candidate].params.at[param];
    }
  model->search.n_axes = 0;
}

static double
round_to_digits (double value, int digits)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, digits == 1 ? "%.0e" : "%.1e", value),
                         NULL);
}

size_t
ard_search_suggest (const ArdParam *param, ArdTask task, size_t n_features, double *values,
                    size_t max)
{
  double low = param->slider_min;
  double high = param->slider_max;
  size_t count = 0;

  if (param->type == ARD_PARAM_CHOICE)
    {
      for (size_t i = 0; param->words[i].label != NULL && count < max; i++)
        if (ard_param_serves (param, ARD_WORD (i), task))
          values[count++] = ARD_WORD (i);
      return count;
    }

  if (param->flags & ARD_PARAM_FEATURES)
    high = MAX (low, (double)n_features);
  for (size_t i = 0; i < max; i++)
    {
      double share = max > 1 ? (double)i / (double)(max - 1) : 0;
      bool logarithmic = param->flags & ARD_PARAM_LOG;
      double value = logarithmic ? low * pow (high / low, share) : low + (high - low) * share;
      bool coarse = logarithmic && log10 (high / low) > 0.3 * (double)max;

      value = round_to_digits (value, coarse ? 1 : 2);
      value = CLAMP (param->type == ARD_PARAM_INTEGER ? round (value) : value, low, high);
      if (ard_param_accepts (param, value) && (count == 0 || value > values[count - 1]))
        values[count++] = value;
    }
  return count;
}
