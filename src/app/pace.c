#include "app/pace.h"

constexpr GTimeSpan LATE_AFTER = 250 * G_TIME_SPAN_MILLISECOND;

static uint64_t
answer_of (const ArdModelResult *result)
{
  return result->outcome && !result->outcome->grown ? ard_object_id (result->outcome->test) : 0;
}

bool
ard_pace_update (ArdPace *pace, const ArdResults *results, int64_t now)
{
  bool changed = false;
  for (size_t i = 0; i < results->n_models; i++)
    {
      const ArdModelResult *result = &results->models[i];
      ArdPaceEntry *entry = &pace->at[i];
      bool was_late = entry->late;
      uint64_t answer = answer_of (result);

      if (result->status.state != ARD_STATE_WORKING
          && !(results->request.analyse && result->analysis_status.state == ARD_STATE_WORKING))
        *entry = (ArdPaceEntry){};
      else if (entry->id != result->model->id
               || (answer && answer != entry->answer && !entry->late))
        *entry = (ArdPaceEntry){ result->model->id, answer, now, false };
      else
        entry->late = now - entry->since > LATE_AFTER;
      changed |= entry->late != was_late;
    }
  return changed;
}

static void
steady (ArdStatus *status)
{
  if (status->state == ARD_STATE_WORKING)
    status->stale = false;
}

ArdResults *
ard_pace_steady (const ArdPace *pace, const ArdResults *results)
{
  ArdResults *copy = ard_new (ArdResults);
  *copy = *(const ArdResults *)ard_hold (copy, results);
  copy->models = ard_memdup (copy, results->models, results->n_models, sizeof *results->models);
  for (size_t i = 0; i < copy->n_models; i++)
    if (!pace->at[i].late)
      {
        steady (&copy->models[i].status);
        steady (&copy->models[i].analysis_status);
      }
  return copy;
}

void
ard_progress_show (GtkProgressBar *bar, double fraction)
{
  if (fraction < 0)
    gtk_progress_bar_pulse (bar);
  else
    gtk_progress_bar_set_fraction (bar, MIN (fraction, 1));
}

void
ard_progress_rest (GtkProgressBar *bar)
{
  gtk_progress_bar_set_fraction (bar, 0);
}
