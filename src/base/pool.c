#include "base/pool.h"

#include "base/cores.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

/* How long an idle thread watches for news before it sleeps. */
constexpr int SPIN_MICROSECONDS = 200;
constexpr int FEWEST_SHARED_OPERATIONS = 30000;
/* Small items are taken several at a time, since threads take turns at the counter. */
constexpr int OPERATIONS_A_TURN = 8000;

/* Indices that have not been started. Each range has a cache line to itself. */
typedef struct
{
  alignas (64) atomic_size_t next;
  size_t end;
} Range;

typedef struct Loop
{
  struct Loop *older;  /* the list of open loops */
  struct Loop *parent; /* the loop from whose body this one was started */
  ArdLoopFunc func;
  void *data;
  Range *ranges;
  unsigned n_ranges;
  size_t turn; /* how many indices a thread takes at once */
  atomic_bool all_started;
  unsigned slots;     /* handed out so far */
  atomic_uint guests; /* other threads now working on it */
} Loop;

typedef struct
{
  pthread_t thread;
  bool awake;
  int avoided; /* see ard_cores_keep_apart() */
} Helper;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t news = PTHREAD_COND_INITIALIZER;
static atomic_uint news_count;
static Loop *newest;
static unsigned n_helpers;
static Helper helpers[ARD_MAX_THREADS]; /* by number */
static atomic_uint n_threads;
static thread_local Loop *current;
static thread_local unsigned helper_number; /* from 1; other threads have 0 */

void
ard_pool_set_threads (unsigned threads)
{
  n_threads = MIN (threads > 0 ? threads : g_get_num_processors (), ARD_MAX_THREADS);
}

unsigned
ard_pool_threads (void)
{
  if (n_threads == 0)
    ard_pool_set_threads (0);
  return n_threads;
}

static void
relax (void)
{
#ifdef __x86_64__
  __builtin_ia32_pause ();
#endif
}

/* The lock is mostly held for nanoseconds, so a few tries usually save a trip to the kernel. */
static void
take_lock (void)
{
  for (int i = 0; i < 100; i++)
    {
      if (pthread_mutex_trylock (&lock) == 0)
        return;
      relax ();
    }
  pthread_mutex_lock (&lock);
}

static void
work_on (Loop *loop, unsigned slot)
{
  Loop *outer = current;

  current = loop;
  for (unsigned r = 0; r < loop->n_ranges && !loop->all_started; r++)
    {
      Range *range = &loop->ranges[(helper_number + r) % loop->n_ranges];

      for (size_t first; (first = atomic_fetch_add (&range->next, loop->turn)) < range->end;)
        for (size_t i = first, end = MIN (first + loop->turn, range->end); i < end; i++)
          loop->func (loop->data, i, slot);
    }
  loop->all_started = true;
  current = outer;
}

static bool
descends_from (const Loop *loop, const Loop *ancestor)
{
  while (loop != NULL && loop != ancestor)
    loop = loop->parent;
  return loop == ancestor;
}

/* The functions from here to help_or_wait() are called with the lock held. */

static void
announce (void)
{
  news_count++;
  pthread_cond_broadcast (&news);
}

static void
sleep_until_news (void)
{
  helpers[helper_number].awake = false;
  pthread_cond_wait (&news, &lock);
  helpers[helper_number].awake = true;
}

static void
wait_for_news (void)
{
  unsigned seen = news_count;
  int64_t deadline = g_get_monotonic_time () + SPIN_MICROSECONDS;

  pthread_mutex_unlock (&lock);
  while (news_count == seen && g_get_monotonic_time () < deadline)
    relax ();
  take_lock ();
  if (news_count == seen)
    sleep_until_news ();
}

/* Joins the newest unfinished loop started under @ancestor, or under any if that is NULL. */
static void
help_or_wait (const Loop *ancestor)
{
  for (Loop *loop = newest; loop != NULL; loop = loop->older)
    if (!loop->all_started && loop->slots < n_threads && descends_from (loop, ancestor))
      {
        unsigned slot = loop->slots++;

        loop->guests++;
        pthread_mutex_unlock (&lock);
        work_on (loop, slot);
        take_lock ();
        loop->guests--;
        announce ();
        return;
      }
  wait_for_news ();
}

static void *
run_helper (void *number)
{
  helper_number = GPOINTER_TO_UINT (number);
  pthread_mutex_lock (&lock);
  for (;;)
    if (helper_number < n_threads)
      help_or_wait (NULL);
    else
      sleep_until_news ();
  return NULL;
}

static void
open_loop (Loop *loop)
{
  take_lock ();
  while (n_helpers + 1 < n_threads
         && pthread_create (&helpers[n_helpers + 1].thread, NULL, run_helper,
                            GUINT_TO_POINTER (n_helpers + 1))
                == 0)
    pthread_detach (helpers[++n_helpers].thread);
  for (Helper *helper = helpers + 1; helper <= helpers + MIN (n_helpers, n_threads - 1); helper++)
    if (!helper->awake)
      {
        ard_cores_keep_apart (helper->thread, &helper->avoided);
        helper->awake = true;
      }
  loop->older = newest;
  newest = loop;
  announce ();
  pthread_mutex_unlock (&lock);
}

/* Waits for the guests, helping only with loops that they started: any other might take long. */
static void
close_loop (Loop *loop)
{
  Loop **link = &newest;

  take_lock ();
  while (loop->guests > 0)
    help_or_wait (loop);
  while (*link != loop)
    link = &(*link)->older;
  *link = loop->older;
  pthread_mutex_unlock (&lock);
}

static void
run_loop (size_t count, size_t operations, unsigned n_ranges, ArdLoopFunc func, void *data)
{
  if (count < 2 || operations < FEWEST_SHARED_OPERATIONS || ard_pool_threads () == 1)
    {
      for (size_t i = 0; i < count; i++)
        func (data, i, 0);
      return;
    }

  Range ranges[ARD_MAX_THREADS];
  Loop loop = { NULL, current, func, data, ranges, n_ranges, .slots = 1 };

  loop.turn = MAX (OPERATIONS_A_TURN * count / operations, 1);
  for (unsigned r = 0; r < n_ranges; r++)
    {
      atomic_init (&ranges[r].next, count * r / n_ranges);
      ranges[r].end = count * (r + 1) / n_ranges;
    }
  open_loop (&loop);
  work_on (&loop, 0);
  close_loop (&loop);
}

void
ard_parallel_for (size_t count, ArdLoopFunc func, void *data)
{
  run_loop (count, SIZE_MAX, 1, func, data);
}

void
ard_parallel_for_sized (size_t count, size_t operations, ArdLoopFunc func, void *data)
{
  run_loop (count, operations, ard_pool_threads (), func, data);
}

typedef struct
{
  size_t count;
  size_t block;
  ArdBlockFunc func;
  void *data;
} Blocks;

static void
run_block (void *data, size_t index, unsigned slot)
{
  const Blocks *blocks = data;
  size_t begin = index * blocks->block;

  blocks->func (blocks->data, begin, MIN (begin + blocks->block, blocks->count), slot);
}

void
ard_parallel_blocks (size_t count, size_t block, ArdBlockFunc func, void *data)
{
  Blocks blocks = { count, block, func, data };
  ard_parallel_for_sized ((count + block - 1) / block, SIZE_MAX, run_block, &blocks);
}
