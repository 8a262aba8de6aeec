/* k nearest neighbours: the class shares, or the mean, of the training rows nearest to a row. */
#include "base/pool.h"
#include "learners/learner.h"
#include "learners/neighbours/search.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdatomic.h>

/* Lists of neighbours are made in these lengths, each so many times the last, and kept with the
 * rows that they were found for. Most moves of k then search for nothing. The first list is
 * no longer than asked, since k may never move. */
constexpr int SHORTEST_LIST = 5;
constexpr int LIST_GROWTH = 3;
constexpr int N_LENGTHS = 16;
/* Rows are taken in slices, whose lists have at most this many entries. */
constexpr int SLICE_ROWS = 500000;
constexpr int SLICE_ENTRIES = 8000000;
/* The same rows may meet one training set after another, as a slider of SMOTE moves. */
constexpr size_t MOST_KEPT_ENTRIES = 3 * SLICE_ENTRIES;

enum
{
  N_NEIGHBORS,
  WEIGHTS
};

static const ArdParam params[] = {
  [N_NEIGHBORS] = { .name = "n_neighbors", .label = N_ ("Neighbours"),
    .help = N_ ("Few neighbours follow every training row; many give a smoother answer."),
    .type = ARD_PARAM_INTEGER, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG,
    .min = 1, .max = 1e6, .slider_min = 1, .slider_max = 100, .initial = 5, },
  [WEIGHTS] = { .name = "weights", .label = N_ ("Votes"),
    .help = N_ ("Neighbours count equally, or more the nearer they are."),
    .type = ARD_PARAM_CHOICE, .flags = ARD_PARAM_MAIN, .initial = ARD_WORD (0),
    .words = { { "uniform", N_ ("Equal") }, { "distance", N_ ("By distance") } }, },
  { NULL },
};

typedef struct
{
  ArdModel base;
  const ArdSamples *samples;
  const ArdIndex *index;
  size_t k;
  bool by_distance;
} Knn;

static ArdModel *
knn_fit (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  size_t k = MIN ((size_t)fit->params.at[N_NEIGHBORS], x->n_rows);
  if (!ard_neighbours_check (x->n_rows, x->n_columns, k, error))
    return NULL;

  const ArdIndex *index = ard_index_of (x, fit->job);
  if (!ard_job_check (fit->job, error))
    return NULL;

  Knn *model = ard_new (Knn);
  model->samples = ard_hold (model, fit->samples);
  model->index = index;
  model->k = k;
  model->by_distance = fit->params.at[WEIGHTS] == ARD_WORD (1);
  if ((double)k < fit->params.at[N_NEIGHBORS])
    {
      ArdNotes *notes = ard_notes_new ();
      ard_notes_add (notes, (ArdNote){ ARD_NOTE_MODEL },
                     _ ("The number of neighbours was lowered to %s, the number of training rows."),
                     ard_number_count (k).text);
      model->base.notes = ard_adopt (model, notes);
    }
  return &model->base;
}

typedef struct
{
  const Knn *model;
  const ArdNeighbours *neighbours;
  ArdMatrix *scores;
  size_t first_row;
  ArdJob *job;
} Poll;

/* By distance, a row that coincides with some training rows listens to those alone. */
static double
weight_of (const Knn *model, const double *squared_distances, size_t place)
{
  if (!model->by_distance || squared_distances[place] == 0)
    return 1;
  return sqrt (squared_distances[0] / squared_distances[place]);
}

static void
count_votes (void *data, size_t begin, size_t end, unsigned slot)
{
  const Poll *poll = data;
  const Knn *model = poll->model;

  for (size_t i = begin; i < end && !ard_job_cancelled (poll->job); i++)
    {
      const uint32_t *rows = poll->neighbours->rows + i * poll->neighbours->k;
      const double *squared_distances =
          poll->neighbours->squared_distances + i * poll->neighbours->k;
      size_t row = poll->first_row + i;
      double total = 0;

      for (size_t place = 0; place < model->k; place++)
        {
          double weight = weight_of (model, squared_distances, place);

          if (model->samples->task == ARD_CLASSIFICATION)
            ard_matrix_column (poll->scores, model->samples->labels[rows[place]])[row] += weight;
          else
            poll->scores->data[row] += weight * model->samples->values[rows[place]];
          total += weight;
        }
      for (size_t k = 0; k < poll->scores->n_columns; k++)
        ard_matrix_column (poll->scores, k)[row] /= total;
    }
}

/* The number of entries in all the lists that are kept with @x. */
static atomic_size_t *
kept_entries (const ArdMatrix *x)
{
  static const char kind;
  return (atomic_size_t *)ard_memo_keep (x, &kind, 0, ard_object_new (sizeof (atomic_size_t)));
}

/* Lists of at least k for all of @x, borrowed from it. NULL where cancelled or too large to keep.
 */
static const ArdNeighbours *
kept_neighbours (const Knn *model, const ArdMatrix *x, ArdJob *job)
{
  static const char kinds[N_LENGTHS], first_kind;
  const ArdMatrix *training = model->samples->x;
  size_t length = SHORTEST_LIST, rung = 0;
  const ArdNeighbours *first = ard_memo_find (x, &first_kind, ard_object_id (training));

  if (first != NULL && first->k >= model->k)
    return first;
  for (; length < model->k; length *= LIST_GROWTH)
    rung++;
  for (size_t higher = rung; higher < N_LENGTHS; higher++)
    {
      const ArdNeighbours *known = ard_memo_find (x, &kinds[higher], ard_object_id (training));
      if (known != NULL)
        return known;
    }
  length = MIN (first != NULL ? length : MAX (model->k, SHORTEST_LIST), training->n_rows);
  if (x->n_rows > SLICE_ROWS || x->n_rows * length > SLICE_ENTRIES
      || *kept_entries (x) + x->n_rows * length > MOST_KEPT_ENTRIES)
    return NULL;

  ArdNeighbours *found = ard_neighbours_find (model->index, x, 0, x->n_rows, length, job);
  if (found == NULL)
    return NULL;
  *kept_entries (x) += x->n_rows * length;

  /* Another thread may have kept a shorter first list meanwhile. */
  const ArdNeighbours *kept = ard_memo_keep (x, first != NULL ? &kinds[rung] : &first_kind,
                                             ard_object_id (training), found);
  return kept->k >= model->k ? kept : kept_neighbours (model, x, job);
}

static void
knn_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  const Knn *model = (const Knn *)base;
  const ArdNeighbours *kept = kept_neighbours (model, x, job);
  size_t slice = kept != NULL ? x->n_rows : MIN (SLICE_ROWS, SLICE_ENTRIES / model->k);

  for (size_t begin = 0; begin < x->n_rows && !ard_job_cancelled (job); begin += slice)
    {
      size_t count = MIN (slice, x->n_rows - begin);
      g_autoptr (ArdNeighbours) neighbours =
          kept != NULL ? ard_ref (kept)
                       : ard_neighbours_find (model->index, x, begin, count, model->k, job);

      if (neighbours != NULL)
        ard_parallel_blocks (count, 4096, count_votes,
                             &(Poll){ model, neighbours, scores, begin, job });
    }
}

const ArdLearner ard_learner_knn = {
  .name = "knn",
  .title = N_ ("k-NN"),
  .help = N_ ("Answers with the vote, or the mean, of the k training rows that are most alike."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .scaled = true,
  .python = { "sklearn.neighbors", "KNeighborsClassifier", "KNeighborsRegressor" },
  .promise = ARD_PROMISE_ACCURACY,
  .fit = knn_fit,
  .predict = knn_predict,
};
