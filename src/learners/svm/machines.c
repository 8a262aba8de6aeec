#include "learners/svm/machines.h"

#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/tiles.h"
#include "learners/numeric/vectors.h"
#include "learners/svm/likeness.h"
#include "learners/svm/smo.h"

#include <math.h>
#include <string.h>

/* The training of one machine. */
typedef struct
{
  size_t classes[2];
  size_t count; /* of rows, and once trained, of support vectors */
  uint32_t *rows;
  double *coefficients;
  bool converged;
} Duel;

typedef struct
{
  ArdMachines *machines;
  const ArdSamples *samples;
  const double *costs;
  ArdJob *job;
  float *points;
  const size_t *counts;
  uint32_t **class_rows;
  Duel *duels;
  uint32_t *schedule; /* the largest duels first, so that the threads end together */
} Training;
ARD_DEFINE_AUTOPTR (Training)

static void
place_rows (void *data, size_t begin, size_t end, unsigned slot)
{
  const Training *training = data;
  const ArdMatrix *x = training->samples->x;
  size_t width = training->machines->kernel->width;

  if (!ard_job_cancelled (training->job))
    ard_kernel_place_points (training->machines->kernel, x->data + begin, x->n_rows, end - begin,
                             training->points + begin * width);
}

static void
plan_duels (Training *training)
{
  const ArdSamples *samples = training->samples;
  size_t n_machines = training->machines->n_machines;
  size_t *filled = ard_array (training, size_t, samples->n_classes);
  double *keys = ard_array (training, double, n_machines);

  training->counts = ard_samples_count_classes (samples, training);
  training->class_rows = ard_array (training, uint32_t *, samples->n_classes);
  for (size_t k = 0; k < samples->n_classes; k++)
    training->class_rows[k] = ard_array_raw (training, uint32_t, training->counts[k]);
  for (size_t i = 0; i < samples->x->n_rows; i++)
    training->class_rows[samples->labels[i]][filled[samples->labels[i]]++] = i;

  training->duels = ard_array (training, Duel, n_machines);
  training->schedule = ard_array (training, uint32_t, n_machines);
  for (size_t a = 0, m = 0; a < samples->n_classes; a++)
    for (size_t b = a + 1; b < samples->n_classes; b++, m++)
      {
        training->duels[m] = (Duel){ { a, b }, training->counts[a] + training->counts[b] };
        training->schedule[m] = m;
        keys[m] = -(double)training->counts[a] * (double)training->counts[b];
      }
  ard_sort (keys, training->schedule, n_machines);
}

static void
fight_duel (void *data, size_t turn, unsigned slot)
{
  Training *training = data;
  size_t machine = training->schedule[turn];
  Duel *duel = &training->duels[machine];
  if (ard_job_cancelled (training->job))
    return;

  size_t n_first = training->counts[duel->classes[0]], kept = 0;
  double costs[] = { training->costs[duel->classes[0]], training->costs[duel->classes[1]] };
  g_autofree uint32_t *rows = g_new (uint32_t, duel->count);
  g_autofree double *coefficients = g_new (double, duel->count);
  memcpy (rows, training->class_rows[duel->classes[0]], n_first * sizeof *rows);
  memcpy (rows + n_first, training->class_rows[duel->classes[1]],
          (duel->count - n_first) * sizeof *rows);

  g_autoptr (ArdKernelCache) cache = ard_kernel_cache_new (
      training->machines->kernel, training->points, rows, duel->count, training->job);
  duel->converged = ard_smo_solve (cache, n_first, costs, coefficients,
                                   &training->machines->biases[machine], training->job);
  for (size_t i = 0; i < duel->count; i++)
    if (coefficients[i] != 0)
      {
        rows[kept] = rows[i];
        coefficients[kept++] = coefficients[i];
      }
  duel->count = kept;
  duel->rows = ard_memdup (training, rows, kept, sizeof *rows);
  duel->coefficients = ard_memdup (training, coefficients, kept, sizeof *coefficients);
}

static void
make_room (ArdMachines *machines, size_t n_vectors, size_t n_terms)
{
  machines->n_vectors = n_vectors;
  machines->vectors = ard_array_raw (machines, float, n_vectors * machines->kernel->width);
  machines->first_terms = ard_array (machines, size_t, n_vectors + 1);
  machines->terms = ard_array_raw (machines, ArdTerm, n_terms);
  machines->first_terms[n_vectors] = n_terms;
}

static void
gather_vectors (Training *training)
{
  ArdMachines *machines = training->machines;
  const Duel *duels = training->duels;
  size_t n_rows = training->samples->x->n_rows, width = machines->kernel->width;
  size_t *places = ard_array (training, size_t, n_rows); /* first, each row's number of terms */
  size_t n_vectors = 0, n_terms = 0;

  for (size_t m = 0; m < machines->n_machines; n_terms += duels[m++].count)
    for (size_t i = 0; i < duels[m].count; i++)
      n_vectors += places[duels[m].rows[i]]++ == 0;
  make_room (machines, n_vectors, n_terms);
  for (size_t row = 0, v = 0, next = 0; row < n_rows; row++)
    if (places[row] > 0)
      {
        memcpy (machines->vectors + v * width, training->points + row * width,
                width * sizeof (float));
        machines->first_terms[v] = next;
        next += places[row];
        places[row] = machines->first_terms[v++];
      }
  for (size_t m = 0; m < machines->n_machines; m++)
    for (size_t i = 0; i < duels[m].count; i++)
      machines->terms[places[duels[m].rows[i]]++] = (ArdTerm){ m, duels[m].coefficients[i] };
}

/* With the linear kernel, a machine's support vectors add up to a single one. */
static void
merge_vectors (Training *training)
{
  ArdMachines *machines = training->machines;
  size_t width = machines->kernel->width;

  make_room (machines, machines->n_machines, machines->n_machines);
  for (size_t m = 0; m < machines->n_machines && !ard_job_cancelled (training->job); m++)
    {
      const Duel *duel = &training->duels[m];
      g_autofree double *sum = g_new0 (double, width);

      for (size_t i = 0; i < duel->count; i++)
        for (size_t j = 0; j < width; j++)
          sum[j] += duel->coefficients[i] * training->points[duel->rows[i] * width + j];
      for (size_t j = 0; j < width; j++)
        machines->vectors[m * width + j] = (float)ard_confine (sum[j], 1e20);
      machines->first_terms[m] = m;
      machines->terms[m] = (ArdTerm){ m, 1 };
    }
}

ArdMachines *
ard_machines_train (const ArdKernel *kernel, const ArdSamples *samples, const double *costs,
                    ArdJob *job, GError **error)
{
  const ArdMatrix *x = samples->x;
  g_autoptr (Training) training = ard_new (Training);
  ArdMachines *machines = ard_adopt (training, ard_new (ArdMachines));

  machines->kernel = ard_hold (machines, kernel);
  machines->n_classes = samples->n_classes;
  machines->n_machines = samples->n_classes * (samples->n_classes - 1) / 2;
  machines->biases = ard_array (machines, double, machines->n_machines);
  *training =
      (Training){ machines, samples, costs, job,
                  ard_array_raw (training, float, x->n_rows * kernel->width) };
  ard_parallel_blocks (x->n_rows, 64, place_rows, training);
  plan_duels (training);
  ard_parallel_for (machines->n_machines, fight_duel, training);
  if (!ard_job_check (job, error))
    return NULL;

  machines->converged = true;
  for (size_t m = 0; m < machines->n_machines; m++)
    machines->converged &= training->duels[m].converged;
  if (kernel->type == ARD_KERNEL_LINEAR && machines->n_machines < x->n_rows)
    merge_vectors (training);
  else
    gather_vectors (training);
  return ard_job_check (job, error) ? ard_ref (machines) : NULL;
}

/* Adds a support vector's terms, given its @likeness to a tile, to each machine's @decisions. */
ARD_KERNEL (void, add_terms,
            (const ArdTerm *terms, size_t n_terms, const float *likeness, double *decisions),
            (terms, n_terms, likeness, decisions))
{
  constexpr int WIDTH = 8;

  for (size_t i = 0; i < ARD_TILE; i += WIDTH * ARD_DOUBLES)
    {
      ArdDoubles values[WIDTH];

      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        values[v] = ard_doubles_widen (likeness + i + v * ARD_DOUBLES);
      for (size_t t = 0; t < n_terms; t++)
        {
          ArdTerm term = terms[t];

          ARD_UNROLL
          for (size_t v = 0; v < WIDTH; v++)
            ard_doubles_at (decisions + (size_t)term.machine * ARD_TILE + i + v * ARD_DOUBLES) +=
                term.coefficient * values[v];
        }
    }
}

/* Fills a tile of @scores from each machine's @decisions, without their biases.
 */
static void
count_votes (const ArdMachines *machines, const double *decisions, double *scores)
{
  size_t n_classes = machines->n_classes;
  g_autofree double *votes = g_new0 (double, 2 * n_classes * ARD_TILE);
  double *sums = votes + n_classes * ARD_TILE;

  for (size_t a = 0, m = 0; a < n_classes; a++)
    for (size_t b = a + 1; b < n_classes; b++, m++)
      for (size_t i = 0; i < ARD_TILE; i++)
        {
          double decision = decisions[m * ARD_TILE + i] + machines->biases[m];
          double vote = decision > 0 ? 1 : 0;

          votes[a * ARD_TILE + i] += vote;
          votes[b * ARD_TILE + i] += 1 - vote;
          sums[a * ARD_TILE + i] += decision;
          sums[b * ARD_TILE + i] -= decision;
        }
  for (size_t k = 0; k < n_classes; k++)
    for (size_t i = 0; i < ARD_TILE; i++)
      {
        double sum = sums[k * ARD_TILE + i];
        scores[k * ARD_TILE + i] =
            n_classes == 2 ? sum : votes[k * ARD_TILE + i] + sum / (3 * (fabs (sum) + 1));
      }
}

static void
score_tile (const void *data, double *features, double *scores, ArdJob *job)
{
  const ArdMachines *machines = data;
  size_t width = machines->kernel->width;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  float *bundles = ard_array_raw (scratch, float, width * ARD_TILE);
  float *likeness[] = { ard_array_raw (scratch, float, ARD_TILE),
                        ard_array_raw (scratch, float, ARD_TILE) };
  double *decisions = ard_array (scratch, double, machines->n_machines * ARD_TILE);

  for (size_t first = 0; first < ARD_TILE; first += ARD_BUNDLE)
    ard_kernel_place_bundle (machines->kernel, features + first, ARD_TILE, ARD_BUNDLE,
                             bundles + first * width);
  for (size_t v = 0; v < machines->n_vectors && (v % 64 != 0 || !ard_job_cancelled (job)); v += 2)
    {
      const float *vector = machines->vectors + v * width;
      const size_t *firsts = machines->first_terms + v;
      size_t count = MIN (2, machines->n_vectors - v);

      ard_kernel_compare (machines->kernel, (const float *[]){ vector, vector + width }, count,
                          bundles, ARD_TILE / ARD_BUNDLE, likeness);
      for (size_t i = 0; i < count; i++)
        add_terms (machines->terms + firsts[i], firsts[i + 1] - firsts[i], likeness[i], decisions);
    }
  count_votes (machines, decisions, scores);
}

void
ard_machines_score (const ArdMachines *machines, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  ard_predict_by_tiles (machines, score_tile, machines->n_vectors * (machines->kernel->cost + 16),
                        x, scores, job);
}
