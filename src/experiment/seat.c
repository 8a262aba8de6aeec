#include "experiment/seat.h"

#include "experiment/key.h"
#include "experiment/lane.h"

/* The input of either lane. */
typedef struct
{
  ArdCache *cache;
  /* Training. */
  const ArdStudy *study;
  const ArdExperiment *experiment;
  const ArdModelSpec *model;
  const char *key;
  /* Analysis. */
  const ArdOutcome *outcome;
  ArdRequest request;
} Order;

/* A lane with its latest order and its latest answer. */
typedef struct
{
  ArdLane *lane;
  Order *order; /* NULL where nothing is wanted */
  int64_t started;
  ArdState state;
  char *error;
  void *value;
  bool fresh; /* the value answers the order */
} Track;

struct ArdSeat
{
  ArdCache *cache;
  void (*changed) (void *data);
  void *data;
  Track training;
  Track analysis;
  ArdSearch *search;
  ArdRequest request; /* with no function where this model needs no analysis */
};

static void
replace (void *pointer, const void *object)
{
  void **place = pointer;
  void *before = *place;

  *place = ard_ref (object);
  ard_unref (before);
}

/* Takes over @order. */
static void
track_start (Track *track, Order *order)
{
  ard_unref (track->order);
  track->order = order;
  track->started = g_get_monotonic_time ();
  track->state = ARD_STATE_WORKING;
  track->fresh = false;
  g_clear_pointer (&track->error, g_free);
  ard_lane_submit (track->lane, order);
}

static void
track_forget (Track *track)
{
  ard_lane_cancel (track->lane);
  replace (&track->order, NULL);
  replace (&track->value, NULL);
  g_clear_pointer (&track->error, g_free);
  track->state = ARD_STATE_DONE;
}

/* An answer to an earlier order is still shown, as stale: that is what makes a drag visible. */
static void
track_receive (Track *track, const Order *order, const void *value, bool final, const GError *error)
{
  bool latest = order == track->order;

  if (value != NULL || (error != NULL && latest))
    {
      replace (&track->value, value);
      track->fresh = latest;
    }
  if (latest && final)
    {
      track->state = error != NULL ? ARD_STATE_FAILED : ARD_STATE_DONE;
      track->error = error != NULL ? g_strdup (error->message) : NULL;
    }
}

static ArdStatus
track_status (const Track *track, ArdResults *owner)
{
  return (ArdStatus){ track->state, track->value != NULL && !track->fresh,
                      ard_strdup (owner, track->error) };
}

static void *
analyse (const void *input, ArdJob *job, GError **error)
{
  const Order *order = input;
  return ard_request_run (&(ArdContext){ order->cache, job }, order->outcome, &order->request,
                          error);
}

static void
on_analysed (const void *input, const void *output, bool final, const GError *error, void *data)
{
  ArdSeat *seat = data;

  track_receive (&seat->analysis, input, output, final, error);
  seat->changed (seat->data);
}

static Order *
order_new (const ArdSeat *seat)
{
  Order *order = ard_new (Order);

  order->cache = ard_hold (order, seat->cache);
  return order;
}

/* Analyses the outcome on show, unless it is partial or that is in hand. */
static void
update_analysis (ArdSeat *seat)
{
  const ArdOutcome *outcome = seat->training.value;
  const Order *current = seat->analysis.order;

  if (seat->request.analyse == NULL || outcome == NULL)
    track_forget (&seat->analysis);
  else if (outcome->grown == 0
           && (current == NULL || current->outcome->pipeline != outcome->pipeline
               || current->outcome->study != outcome->study))
    {
      Order *order = order_new (seat);

      order->outcome = ard_hold (order, outcome);
      order->request = seat->request;
      track_start (&seat->analysis, order);
    }
}

static void *
train (const void *input, ArdJob *job, GError **error)
{
  const Order *order = input;
  return ard_outcome_get (&(ArdContext){ order->cache, job }, order->study, order->experiment,
                          order->model, error);
}

static void
on_trained (const void *input, const void *output, bool final, const GError *error, void *data)
{
  ArdSeat *seat = data;
  const ArdOutcome *outcome = output;

  if (input == seat->training.order)
    replace (&seat->search, outcome != NULL ? outcome->search : NULL);
  track_receive (&seat->training, input,
                 outcome != NULL && outcome->pipeline != NULL ? outcome : NULL, final, error);
  update_analysis (seat);
  seat->changed (seat->data);
}

ArdSeat *
ard_seat_new (ArdCache *cache, void (*changed) (void *data), void *data)
{
  ArdSeat *seat = g_new (ArdSeat, 1);

  *seat = (ArdSeat){ cache, changed, data };
  seat->training.lane = ard_lane_new (train, on_trained, seat, ARD_LANE_FOREGROUND);
  seat->analysis.lane = ard_lane_new (analyse, on_analysed, seat, ARD_LANE_BACKGROUND);
  return seat;
}

static void
forget_all (ArdSeat *seat)
{
  track_forget (&seat->training);
  track_forget (&seat->analysis);
  replace (&seat->search, NULL);
}

void
ard_seat_free (ArdSeat *seat)
{
  forget_all (seat);
  ard_lane_free (seat->training.lane);
  ard_lane_free (seat->analysis.lane);
  g_free (seat);
}

static void
update_training (ArdSeat *seat, const ArdStudy *study, const ArdExperiment *experiment,
                 const ArdModelSpec *model)
{
  const Order *current = seat->training.order;
  g_autoptr (GString) key = ard_key_new ("outcome", study, NULL);

  ard_key_add_search (key, model, study->dataset->task);
  ard_key_add_folds (key, &experiment->cross_validation);
  ard_key_add_number (key, experiment->repeated_splits);
  if (current != NULL && g_str_equal (current->key, key->str))
    return;
  if (current != NULL
      && (current->model->learner != model->learner
          || !ard_studies_comparable (current->study, study)))
    forget_all (seat);

  Order *order = order_new (seat);
  order->study = ard_hold (order, study);
  order->experiment = ard_hold (order, experiment);
  order->model = model;
  order->key = ard_strdup (order, key->str);
  replace (&seat->search, NULL);
  track_start (&seat->training, order);
}

void
ard_seat_update (ArdSeat *seat, const ArdStudy *study, const ArdExperiment *experiment,
                 const ArdModelSpec *model, const ArdRequest *request)
{
  ArdRequest wanted = ard_request_covers (request, model) ? *request : (ArdRequest){};

  if (!ard_request_equal (&wanted, &seat->request))
    track_forget (&seat->analysis);
  seat->request = wanted;
  update_training (seat, study, experiment, model);
  update_analysis (seat);
}

static void
track_stop (Track *track)
{
  if (track->state != ARD_STATE_WORKING)
    return;
  ard_lane_cancel (track->lane);
  track->state = ARD_STATE_STOPPED;
}

void
ard_seat_stop (ArdSeat *seat)
{
  track_stop (&seat->training);
  track_stop (&seat->analysis);
}

static void
track_resume (Track *track)
{
  if (track->state != ARD_STATE_STOPPED)
    return;
  ard_lane_submit (track->lane, track->order);
  track->state = ARD_STATE_WORKING;
}

void
ard_seat_resume (ArdSeat *seat)
{
  track_resume (&seat->training);
  track_resume (&seat->analysis);
}

static bool
track_await (Track *track, int64_t since, int64_t deadline)
{
  if (track->started < since)
    return true;
  while (track->state == ARD_STATE_WORKING && g_get_monotonic_time () < deadline
         && ard_lane_await (track->lane, deadline))
    continue;
  return track->state != ARD_STATE_WORKING;
}

bool
ard_seat_await (ArdSeat *seat, int64_t since, int64_t deadline)
{
  return track_await (&seat->training, since, deadline)
         && track_await (&seat->analysis, since, deadline);
}

double
ard_seat_progress (ArdSeat *seat)
{
  return ard_lane_progress (seat->training.state == ARD_STATE_WORKING ? seat->training.lane
                                                                      : seat->analysis.lane);
}

void
ard_seat_report (const ArdSeat *seat, ArdResults *results, ArdModelResult *result)
{
  const ArdOutcome *outcome = seat->training.value;

  result->outcome = ard_hold (results, outcome);
  result->search = ard_hold (results, seat->search);
  result->status = track_status (&seat->training, results);
  result->analysis = ard_hold (results, seat->analysis.value);
  result->analysis_status = track_status (&seat->analysis, results);

  /* An analysis waits for its model. */
  if (seat->request.analyse != NULL
      && (outcome == NULL || outcome->grown > 0 || result->status.stale))
    {
      result->analysis_status = result->status;
      result->analysis_status.stale = result->analysis != NULL;
    }
}
