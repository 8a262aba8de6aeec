#include "experiment/runner.h"

#include "experiment/key.h"
#include "experiment/lane.h"
#include "experiment/seat.h"

/* When what was on show is gone, wait this long for what replaces it, rather than flash a blank. */
constexpr int BLANK_MILLISECONDS = 50;

/* The input of the lanes that load data and look for notes. */
typedef struct
{
  ArdCache *cache;
  const ArdExperiment *experiment;
  const ArdStudy *study; /* for notes */
  const char *key;       /* for loading */
} Order;
ARD_DEFINE_AUTOPTR (Order)

struct ArdRunner
{
  ArdRunnerCallbacks callbacks;
  void *data;
  ArdCache *cache;
  ArdLane *loader;
  ArdLane *reader;   /* of notes */
  GHashTable *seats; /* by model id */

  Order *loading; /* the latest experiment, while its data is not ready */
  ArdExperiment *experiment;
  ArdStudy *study;
  GString *study_key;
  ArdNotes *notes;
  ArdRequest request;

  ArdResults *results; /* NULL when out of date */
  GSource *announcement;
  bool holding_back;
};

static gboolean
announce (void *data)
{
  ArdRunner *runner = data;

  g_clear_pointer (&runner->announcement, g_source_unref);
  runner->holding_back = false;
  runner->callbacks.changed (runner->data);
  return G_SOURCE_REMOVE;
}

static void
drop_announcement (ArdRunner *runner)
{
  if (runner->announcement != NULL)
    g_source_destroy (runner->announcement);
  g_clear_pointer (&runner->announcement, g_source_unref);
}

static void
schedule_announcement (ArdRunner *runner, unsigned milliseconds)
{
  drop_announcement (runner);
  runner->holding_back = milliseconds > 0;
  runner->announcement =
      milliseconds > 0 ? g_timeout_source_new (milliseconds) : g_idle_source_new ();
  g_source_set_priority (runner->announcement, G_PRIORITY_HIGH_IDLE);
  g_source_set_callback (runner->announcement, announce, runner, NULL);
  g_source_attach (runner->announcement, g_main_context_get_thread_default ());
}

static void
mark_changed (void *data)
{
  ArdRunner *runner = data;

  ard_unref (g_steal_pointer (&runner->results));
  if (runner->announcement == NULL
      || (runner->holding_back && !ard_results_busy (ard_runner_results (runner))))
    schedule_announcement (runner, 0);
}

static ArdSeat *
seat_of (const ArdRunner *runner, unsigned id)
{
  return g_hash_table_lookup (runner->seats, GUINT_TO_POINTER (id));
}

static gboolean
is_vacant (void *id, void *seat, void *experiment)
{
  return ard_experiment_model (experiment, GPOINTER_TO_UINT (id)) == NULL;
}

static void
update_seats (ArdRunner *runner)
{
  g_hash_table_foreach_remove (runner->seats, is_vacant, runner->experiment);
  for (size_t i = 0; i < runner->experiment->n_models; i++)
    {
      const ArdModelSpec *model = &runner->experiment->models[i];

      if (seat_of (runner, model->id) == NULL)
        g_hash_table_insert (runner->seats, GUINT_TO_POINTER (model->id),
                             ard_seat_new (runner->cache, mark_changed, runner));
      ard_seat_update (seat_of (runner, model->id), runner->study, runner->experiment, model,
                       &runner->request);
    }
  mark_changed (runner);
}

static Order *
order_new (const ArdRunner *runner, const ArdExperiment *experiment)
{
  Order *order = ard_new (Order);

  order->cache = ard_hold (order, runner->cache);
  order->experiment = ard_hold (order, experiment);
  return order;
}

static void *
find_notes (const void *input, ArdJob *job, GError **error)
{
  const Order *order = input;
  return ard_study_notes (order->study, order->experiment, job);
}

static void
on_notes (const void *input, const void *notes, bool final, const GError *error, void *data)
{
  ArdRunner *runner = data;

  if (((const Order *)input)->study != runner->study)
    return;
  ard_unref (runner->notes);
  runner->notes = ard_ref (notes);
  mark_changed (runner);
}

static void
adopt_study (ArdRunner *runner, const ArdStudy *study, const ArdExperiment *experiment)
{
  bool blank = runner->study == NULL || !ard_studies_comparable (runner->study, study)
               || runner->experiment->data.reading != experiment->data.reading;

  /* Notes on the same data stay until the new ones come, so that the panel does not jump. */
  if (blank)
    {
      g_hash_table_remove_all (runner->seats);
      ard_unref (runner->notes);
      runner->notes = ard_notes_new ();
      runner->request = (ArdRequest){};
    }
  ard_unref (runner->study);
  ard_unref (runner->experiment);
  g_string_free (runner->study_key, TRUE);
  runner->study = ard_ref (study);
  runner->experiment = ard_experiment_complete (experiment, study->dataset);
  runner->study_key = ard_study_key (runner->experiment);
  if (blank && !runner->holding_back)
    schedule_announcement (runner, BLANK_MILLISECONDS);
  update_seats (runner);

  g_autoptr (Order) order = order_new (runner, runner->experiment);
  order->study = ard_hold (order, study);
  ard_lane_submit (runner->reader, order);
}

static void *
load (const void *input, ArdJob *job, GError **error)
{
  const Order *order = input;
  return ard_study_get (&(ArdContext){ order->cache, job }, order->experiment, error);
}

static void
on_loaded (const void *input, const void *study, bool final, const GError *error, void *data)
{
  ArdRunner *runner = data;
  const Order *order = input;

  if (runner->loading == NULL)
    return;
  if (!g_str_equal (order->key, runner->loading->key))
    {
      /* Overtaken during a drag: worth showing on the way. */
      if (study != NULL)
        adopt_study (runner, study, order->experiment);
      return;
    }

  g_autoptr (Order) latest = g_steal_pointer (&runner->loading);
  if (study != NULL)
    adopt_study (runner, study, latest->experiment);
  else
    {
      mark_changed (runner);
      runner->callbacks.refused (latest->experiment, error, runner->data);
    }
}

ArdRunner *
ard_runner_new (const ArdRunnerCallbacks *callbacks, void *data)
{
  ArdRunner *runner = g_new0 (ArdRunner, 1);

  runner->callbacks = *callbacks;
  runner->data = data;
  runner->cache = ard_cache_new (ARD_CACHE_BYTES);
  runner->loader = ard_lane_new (load, on_loaded, runner, ARD_LANE_FOREGROUND);
  runner->reader = ard_lane_new (find_notes, on_notes, runner, ARD_LANE_BACKGROUND);
  runner->seats = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)ard_seat_free);
  runner->study_key = g_string_new (NULL);
  return runner;
}

void
ard_runner_free (ArdRunner *runner)
{
  drop_announcement (runner);
  ard_lane_free (runner->loader);
  ard_lane_free (runner->reader);
  g_hash_table_unref (runner->seats);
  g_string_free (runner->study_key, TRUE);
  ard_unref (runner->loading);
  ard_unref (runner->experiment);
  ard_unref (runner->study);
  ard_unref (runner->notes);
  ard_unref (runner->results);
  ard_unref (runner->cache);
  g_free (runner);
}

void
ard_runner_set_experiment (ArdRunner *runner, const ArdExperiment *experiment)
{
  g_autoptr (GString) key = ard_study_key (experiment);

  if (g_string_equal (key, runner->study_key) && !experiment->start_set)
    {
      g_autoptr (ArdExperiment) before = runner->experiment;

      runner->experiment = ard_ref (experiment);
      ard_runner_cancel_loading (runner);
      update_seats (runner);
      return;
    }

  g_autoptr (Order) before = runner->loading;
  runner->loading = order_new (runner, experiment);
  runner->loading->key = ard_strdup (runner->loading, key->str);
  if (before != NULL && before->experiment->data.reading != experiment->data.reading)
    ard_lane_cancel (runner->loader);
  if (before == NULL || !g_str_equal (before->key, key->str))
    ard_lane_submit (runner->loader, runner->loading);
  mark_changed (runner);
}

void
ard_runner_set_request (ArdRunner *runner, const ArdRequest *request)
{
  if (ard_request_equal (request, &runner->request))
    return;
  runner->request = *request;
  if (runner->study != NULL)
    update_seats (runner);
}

const ArdResults *
ard_runner_results (ArdRunner *runner)
{
  if (runner->results != NULL || runner->study == NULL)
    return runner->results;

  ArdResults *results = ard_results_new (runner->experiment, runner->study, runner->notes);
  results->request = runner->request;
  for (size_t i = 0; i < results->n_models; i++)
    ard_seat_report (seat_of (runner, results->models[i].model->id), results, &results->models[i]);
  return runner->results = results;
}

bool
ard_runner_await (ArdRunner *runner, int64_t since, int64_t deadline)
{
  if (runner->loading != NULL || runner->study == NULL)
    return false;
  for (size_t i = 0; i < runner->experiment->n_models; i++)
    if (!ard_seat_await (seat_of (runner, runner->experiment->models[i].id), since, deadline))
      return false;
  if (runner->announcement != NULL)
    {
      g_source_destroy (runner->announcement);
      announce (runner);
    }
  return true;
}

bool
ard_runner_is_loading (const ArdRunner *runner)
{
  return runner->loading != NULL;
}

void
ard_runner_cancel_loading (ArdRunner *runner)
{
  if (runner->loading == NULL)
    return;
  ard_lane_cancel (runner->loader);
  ard_unref (g_steal_pointer (&runner->loading));
  if (runner->announcement == NULL)
    schedule_announcement (runner, 0);
}

static void
act_on_seats (ArdRunner *runner, unsigned id, void (*act) (ArdSeat *seat))
{
  for (size_t i = 0; runner->experiment != NULL && i < runner->experiment->n_models; i++)
    if (id == 0 || id == runner->experiment->models[i].id)
      act (seat_of (runner, runner->experiment->models[i].id));
  mark_changed (runner);
}

void
ard_runner_stop (ArdRunner *runner, unsigned id)
{
  act_on_seats (runner, id, ard_seat_stop);
}

void
ard_runner_resume (ArdRunner *runner, unsigned id)
{
  act_on_seats (runner, id, ard_seat_resume);
}

double
ard_runner_progress (ArdRunner *runner, unsigned id)
{
  if (id == 0)
    return ard_lane_progress (runner->loader);
  return seat_of (runner, id) != NULL ? ard_seat_progress (seat_of (runner, id)) : -1;
}
