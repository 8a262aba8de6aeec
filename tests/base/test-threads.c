#include "base/job.h"
#include "base/pool.h"

#include <stdatomic.h>

typedef struct
{
  atomic_size_t sum;
  atomic_bool slots[ARD_MAX_THREADS];
} Tally;

static void
add_index (void *data, size_t index, unsigned slot)
{
  Tally *tally = data;

  g_assert_cmpuint (slot, <, ard_pool_threads ());
  g_assert_false (atomic_exchange (&tally->slots[slot], true));
  tally->sum += index;
  tally->slots[slot] = false;
}

static void
run_inner_loop (void *data, size_t index, unsigned slot)
{
  Tally inner = {};

  if (index % 2 == 0)
    ard_parallel_for (1000, add_index, &inner);
  else
    ard_parallel_for_sized (1000, 20000 * index, add_index, &inner);
  add_index (data, inner.sum, slot);
}

static void
test_nested_loops (void)
{
  for (unsigned threads = 1; threads <= 7; threads += 3)
    {
      Tally outer = {};

      ard_pool_set_threads (threads);
      ard_parallel_for (200, run_inner_loop, &outer);
      g_assert_cmpuint (outer.sum, ==, 200 * (999 * 1000 / 2));
    }
}

static void
drop (void *partial, void *data)
{
  ard_unref (partial);
}

static void
test_superseded_job_shows_something_first (void)
{
  g_autoptr (ArdJob) job = ard_job_new (drop, NULL);

  ard_job_supersede (job, G_MAXINT64);
  g_assert_false (ard_job_cancelled (job));
  ard_job_publish (job, ard_scratch_new ());
  g_assert_true (ard_job_cancelled (job));
}

static void
count_call (void *calls)
{
  ++*(int *)calls;
}

static void
test_object_frees_what_it_owns (void)
{
  static const char kind;
  int calls = 0;
  ArdScratch *owner = ard_scratch_new ();
  ArdScratch *memo = ard_scratch_new ();

  ard_attach (memo, &calls, count_call, 5000);
  g_assert_true (ard_memo_keep (owner, &kind, 1, memo) == memo);
  g_assert_true (ard_memo_keep (owner, &kind, 1, ard_scratch_new ()) == memo);
  g_assert_null (ard_memo_find (owner, &kind, 2));
  g_assert_cmpuint (ard_object_bytes (owner), >, 5000);
  g_assert_cmpint (calls, ==, 0);
  ard_unref (owner);
  g_assert_cmpint (calls, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pool/nested-loops", test_nested_loops);
  g_test_add_func ("/job/superseded", test_superseded_job_shows_something_first);
  g_test_add_func ("/object/frees-what-it-owns", test_object_frees_what_it_owns);
  return g_test_run ();
}
