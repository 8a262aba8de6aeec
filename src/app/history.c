#include "app/history.h"

constexpr int MAX_STEPS = 500;

struct ArdHistory
{
  GPtrArray *values;
  int present;
};

static void
release (void *experiment)
{
  ard_unref (experiment);
}

static void *
share (const void *experiment, void *unused)
{
  return ard_ref (experiment);
}

ArdHistory *
ard_history_new (const ArdExperiment *first)
{
  ArdHistory *history = g_new0 (ArdHistory, 1);
  history->values = g_ptr_array_new_with_free_func (release);
  g_ptr_array_add (history->values, ard_ref (first));
  return history;
}

ArdHistory *
ard_history_copy (const ArdHistory *history)
{
  ArdHistory *copy = g_new0 (ArdHistory, 1);
  copy->values = g_ptr_array_copy (history->values, share, NULL);
  copy->present = history->present;
  return copy;
}

void
ard_history_free (ArdHistory *history)
{
  g_ptr_array_unref (history->values);
  g_free (history);
}

const ArdExperiment *
ard_history_peek (const ArdHistory *history, int offset)
{
  int position = history->present + offset;
  return position >= 0 && position < (int)history->values->len ? history->values->pdata[position]
                                                               : NULL;
}

void
ard_history_move (ArdHistory *history, int offset)
{
  g_return_if_fail (ard_history_peek (history, offset));
  history->present += offset;
}

void
ard_history_push (ArdHistory *history, const ArdExperiment *experiment)
{
  void *value = ard_ref (experiment);
  g_ptr_array_set_size (history->values, history->present + 1);
  g_ptr_array_add (history->values, value);
  if (history->values->len > MAX_STEPS)
    g_ptr_array_remove_index (history->values, 0);
  history->present = (int)history->values->len - 1;
}

void
ard_history_replace (ArdHistory *history, const ArdExperiment *experiment)
{
  const ArdExperiment *old = history->values->pdata[history->present];
  history->values->pdata[history->present] = ard_ref (experiment);
  ard_unref (old);
}
