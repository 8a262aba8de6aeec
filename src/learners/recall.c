#include "learners/recall.h"

#include <pthread.h>

typedef struct
{
  uint64_t matrix_id;
  uint64_t last_member_id; /* which stands for those before it too */
  size_t n_members;
  const ArdMatrix *sums; /* NULL until it is used */
} Memory;

struct ArdRecall
{
  pthread_mutex_t lock;
  Memory training, latest, older;
};

static void
clear_recall (void *data)
{
  ArdRecall *recall = data;

  ard_unref (recall->training.sums);
  ard_unref (recall->latest.sums);
  ard_unref (recall->older.sums);
  pthread_mutex_destroy (&recall->lock);
}

ArdRecall *
ard_recall_new (const ArdMatrix *training, size_t usual_bytes)
{
  ArdRecall *recall = ard_new (ArdRecall);

  pthread_mutex_init (&recall->lock, NULL);
  recall->training.matrix_id = ard_object_id (training);
  return ard_attach (recall, recall, clear_recall, usual_bytes);
}

/* The memory about @x, or else the one to give up for it. */
static Memory *
memory_for (ArdRecall *recall, const ArdMatrix *x)
{
  if (recall->training.matrix_id == ard_object_id (x))
    return &recall->training;
  return recall->latest.matrix_id == ard_object_id (x) ? &recall->latest : &recall->older;
}

ArdMatrix *
ard_recall_find (ArdRecall *recall, const ArdMatrix *x, const void *const *members,
                 size_t n_members, size_t *n_known)
{
  pthread_mutex_lock (&recall->lock);
  const Memory *memory = memory_for (recall, x);
  bool useful = memory->sums != NULL && memory->matrix_id == ard_object_id (x)
                && memory->n_members <= n_members
                && memory->last_member_id == ard_object_id (members[memory->n_members - 1]);
  ArdMatrix *sums = useful ? ard_ref (memory->sums) : NULL;
  *n_known = useful ? memory->n_members : 0;
  pthread_mutex_unlock (&recall->lock);
  return sums;
}

void
ard_recall_keep (ArdRecall *recall, const ArdMatrix *x, const void *const *members,
                 size_t n_members, const ArdMatrix *sums)
{
  pthread_mutex_lock (&recall->lock);
  Memory *memory = memory_for (recall, x);
  const ArdMatrix *stale = memory->sums;
  if (memory == &recall->older)
    {
      recall->older = recall->latest;
      memory = &recall->latest;
    }
  *memory = (Memory){ ard_object_id (x), ard_object_id (members[n_members - 1]), n_members,
                      ard_ref (sums) };
  pthread_mutex_unlock (&recall->lock);
  ard_unref (stale);
}
