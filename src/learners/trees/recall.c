#include "learners/trees/recall.h"

#include <pthread.h>
#include <string.h>

typedef struct
{
  uint64_t matrix_id;
  uint64_t last_tree_id; /* which stands for those before it too */
  size_t n_trees;
  double sums[];
} Memory;

struct ArdTreeRecall
{
  pthread_mutex_t lock;
  const Memory *memories[2]; /* objects or NULL, the latest first */
};

static void
clear_recall (void *data)
{
  ArdTreeRecall *recall = data;

  ard_unref (recall->memories[0]);
  ard_unref (recall->memories[1]);
  pthread_mutex_destroy (&recall->lock);
}

ArdTreeRecall *
ard_tree_recall_new (size_t usual_bytes)
{
  ArdTreeRecall *recall = ard_new (ArdTreeRecall);

  pthread_mutex_init (&recall->lock, NULL);
  return ard_attach (recall, recall, clear_recall, usual_bytes);
}

static bool
is_about (const Memory *memory, const ArdMatrix *x)
{
  return memory != NULL && memory->matrix_id == ard_object_id (x);
}

size_t
ard_tree_recall_find (ArdTreeRecall *recall, const ArdMatrix *x, ArdTree *const *trees,
                      size_t n_trees, ArdMatrix *sums)
{
  size_t known = 0;

  pthread_mutex_lock (&recall->lock);
  const Memory *memory = ard_ref (recall->memories[!is_about (recall->memories[0], x)]);
  pthread_mutex_unlock (&recall->lock);

  if (is_about (memory, x) && memory->n_trees <= n_trees
      && memory->last_tree_id == ard_object_id (trees[memory->n_trees - 1]))
    {
      memcpy (sums->data, memory->sums, sums->n_rows * sums->n_columns * sizeof (double));
      known = memory->n_trees;
    }
  ard_unref (memory);
  return known;
}

void
ard_tree_recall_keep (ArdTreeRecall *recall, const ArdMatrix *x, ArdTree *const *trees,
                      size_t n_trees, const ArdMatrix *sums)
{
  size_t bytes = sums->n_rows * sums->n_columns * sizeof (double);
  Memory *memory = ard_object_new (sizeof (Memory) + bytes);

  memory->matrix_id = ard_object_id (x);
  memory->last_tree_id = ard_object_id (trees[n_trees - 1]);
  memory->n_trees = n_trees;
  memcpy (memory->sums, sums->data, bytes);

  pthread_mutex_lock (&recall->lock);
  bool again = is_about (recall->memories[0], x);
  const Memory *stale = recall->memories[!again];
  recall->memories[1] = recall->memories[again];
  recall->memories[0] = memory;
  pthread_mutex_unlock (&recall->lock);
  ard_unref (stale);
}
