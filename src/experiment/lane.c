#include "experiment/lane.h"

#include <pthread.h>

#ifdef __linux__
#include <sys/resource.h>
#endif

/* Work that has shown nothing this long after its start gives way to newer work. */
constexpr int PATIENCE_MICROSECONDS = 700000;

typedef struct
{
  void *input;
  void *output;
  bool final;
  GError *error;
} Delivery;

/* An object, held by its maker and by its thread. The lock guards the members that follow it. */
struct ArdLane
{
  ArdWorkFunc work;
  ArdDeliverFunc deliver;
  void *data;
  ArdLanePriority priority;

  pthread_mutex_t lock;
  pthread_cond_t wake, posted;
  GSource *source; /* NULL once freed */
  bool started;
  void *waiting;
  void *input; /* of the work in hand, like the next three */
  ArdJob *job;
  int64_t start_time;
  bool dropped;
  GPtrArray *deliveries;
};

static pthread_mutex_t census_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t census_change = PTHREAD_COND_INITIALIZER;
static int n_ending; /* threads of freed lanes that still run */

static void
count_ending (int change)
{
  pthread_mutex_lock (&census_lock);
  n_ending += change;
  pthread_cond_broadcast (&census_change);
  pthread_mutex_unlock (&census_lock);
}

void
ard_lanes_drain (void)
{
  pthread_mutex_lock (&census_lock);
  while (n_ending > 0)
    pthread_cond_wait (&census_change, &census_lock);
  pthread_mutex_unlock (&census_lock);
}

static void
delivery_free (void *data)
{
  Delivery *delivery = data;

  ard_unref (delivery->input);
  ard_unref (delivery->output);
  g_clear_error (&delivery->error);
  g_free (delivery);
}

/* Takes over @output and @error. */
static void
post (ArdLane *lane, void *output, bool final, GError *error)
{
  Delivery *delivery = g_new (Delivery, 1);

  pthread_mutex_lock (&lane->lock);
  *delivery = (Delivery){ ard_ref (lane->input), output, final, error };
  if (!lane->dropped)
    {
      g_ptr_array_add (lane->deliveries, g_steal_pointer (&delivery));
      g_source_set_ready_time (lane->source, 0);
      pthread_cond_signal (&lane->posted);
    }
  pthread_mutex_unlock (&lane->lock);
  g_clear_pointer (&delivery, delivery_free);
}

static void
post_partial (void *partial, void *lane)
{
  post (lane, partial, false, NULL);
}

/* Waits for work, and makes it the work in hand. False once the lane is freed. */
static bool
take_work (ArdLane *lane)
{
  pthread_mutex_lock (&lane->lock);
  void *done = g_steal_pointer (&lane->input);
  ard_unref (g_steal_pointer (&lane->job));
  pthread_mutex_unlock (&lane->lock);
  ard_unref (done);

  pthread_mutex_lock (&lane->lock);
  while (lane->waiting == NULL && lane->source != NULL)
    pthread_cond_wait (&lane->wake, &lane->lock);

  bool alive = lane->source != NULL;
  if (alive)
    {
      lane->input = g_steal_pointer (&lane->waiting);
      lane->job = ard_job_new (post_partial, lane);
      lane->start_time = g_get_monotonic_time ();
      lane->dropped = false;
    }
  pthread_mutex_unlock (&lane->lock);
  return alive;
}

static void *
run_lane (void *data)
{
  ArdLane *lane = data;

#ifdef __linux__
  /* On Linux this concerns the calling thread alone. */
  if (lane->priority == ARD_LANE_BACKGROUND)
    setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + 5);
#endif
  while (take_work (lane))
    {
      GError *error = NULL;
      void *output = lane->work (lane->input, lane->job, &error);

      if (!ard_job_cancelled (lane->job))
        post (lane, output, true, error);
      else
        {
          ard_unref (output);
          g_clear_error (&error);
        }
    }
  ard_unref (lane);
  count_ending (-1);
  return NULL;
}

static Delivery *
next_delivery (ArdLane *lane)
{
  pthread_mutex_lock (&lane->lock);
  Delivery *delivery =
      lane->deliveries->len > 0 ? g_ptr_array_steal_index (lane->deliveries, 0) : NULL;
  if (lane->deliveries->len == 0)
    g_source_set_ready_time (lane->source, -1);
  pthread_mutex_unlock (&lane->lock);
  return delivery;
}

/* One at a time, since the callback may free the lane. */
static gboolean
dispatch (GSource *source, GSourceFunc unused, void *data)
{
  ArdLane *lane = data;
  Delivery *delivery = next_delivery (lane);

  if (delivery != NULL)
    {
      lane->deliver (delivery->input, delivery->output, delivery->final, delivery->error,
                     lane->data);
      delivery_free (delivery);
    }
  return G_SOURCE_CONTINUE;
}

bool
ard_lane_await (ArdLane *lane, int64_t deadline)
{
  struct timespec until = { deadline / G_USEC_PER_SEC, deadline % G_USEC_PER_SEC * 1000 };

  pthread_mutex_lock (&lane->lock);
  while (lane->deliveries->len == 0
         && pthread_cond_timedwait (&lane->posted, &lane->lock, &until) == 0)
    continue;
  bool arrived = lane->deliveries->len > 0;
  pthread_mutex_unlock (&lane->lock);
  if (arrived)
    dispatch (NULL, NULL, lane);
  return arrived;
}

static void
lane_clear (void *data)
{
  ArdLane *lane = data;

  g_ptr_array_unref (lane->deliveries);
  pthread_cond_destroy (&lane->wake);
  pthread_cond_destroy (&lane->posted);
  pthread_mutex_destroy (&lane->lock);
}

ArdLane *
ard_lane_new (ArdWorkFunc work, ArdDeliverFunc deliver, void *data, ArdLanePriority priority)
{
  static GSourceFuncs functions = { .dispatch = dispatch };
  ArdLane *lane = ard_new (ArdLane);
  pthread_condattr_t monotonic;

  *lane = (ArdLane){ work, deliver, data, priority };
  pthread_mutex_init (&lane->lock, NULL);
  pthread_cond_init (&lane->wake, NULL);
  pthread_condattr_init (&monotonic);
  pthread_condattr_setclock (&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init (&lane->posted, &monotonic);
  pthread_condattr_destroy (&monotonic);
  lane->deliveries = g_ptr_array_new_with_free_func (delivery_free);
  lane->source = g_source_new (&functions, sizeof (GSource));
  g_source_set_callback (lane->source, NULL, lane, NULL);
  g_source_attach (lane->source, g_main_context_get_thread_default ());
  return ard_attach (lane, lane, lane_clear, 0);
}

void
ard_lane_submit (ArdLane *lane, const void *input)
{
  pthread_t thread;

  pthread_mutex_lock (&lane->lock);
  void *replaced = lane->waiting;
  lane->waiting = ard_ref (input);
  ard_job_supersede (lane->job, lane->start_time + PATIENCE_MICROSECONDS);
  if (!lane->started)
    {
      if (pthread_create (&thread, NULL, run_lane, ard_ref (lane)) != 0)
        g_error ("cannot start a thread");
      pthread_detach (thread);
      lane->started = true;
    }
  pthread_mutex_unlock (&lane->lock);
  pthread_cond_signal (&lane->wake);
  ard_unref (replaced);
}

void
ard_lane_cancel (ArdLane *lane)
{
  pthread_mutex_lock (&lane->lock);
  ard_unref (g_steal_pointer (&lane->waiting));
  ard_job_cancel (lane->job);
  lane->dropped = true;
  g_ptr_array_set_size (lane->deliveries, 0);
  pthread_mutex_unlock (&lane->lock);
}

void
ard_lane_free (ArdLane *lane)
{
  if (lane == NULL)
    return;

  ard_lane_cancel (lane);
  count_ending (lane->started);
  pthread_mutex_lock (&lane->lock);
  g_source_destroy (lane->source);
  g_clear_pointer (&lane->source, g_source_unref);
  pthread_cond_signal (&lane->wake);
  pthread_mutex_unlock (&lane->lock);
  ard_unref (lane);
}

double
ard_lane_progress (ArdLane *lane)
{
  pthread_mutex_lock (&lane->lock);
  double progress = lane->dropped ? -1 : ard_job_progress (lane->job);
  pthread_mutex_unlock (&lane->lock);
  return progress;
}
