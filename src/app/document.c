#include "app/document.h"

#include "app/history.h"
#include "app/saved-state.h"
#include "experiment/experiment-file.h"

#include <glib/gi18n.h>

constexpr int N_DRAWN_SEEDS = 1000;

/* An experiment on its way in. It has a runner of its own, so that the open one is untouched if it
 * fails, and nothing read before is taken for its files. */
typedef struct
{
  ArdRunner *runner; /* NULL once refused */
  ArdExperiment *experiment;
  char *path;
  bool modified;
} Opening;

struct _ArdDocument
{
  GObject parent_instance;

  ArdRunner *runner;
  Opening opening;
  ArdHistory *history;  /* NULL until data has been opened */
  ArdHistory *fallback; /* while an edit's data loads: the history to go back to */
  ArdResults *results;
  ArdResults *ghost;

  ArdSavedState *saved; /* NULL until data has been opened */
  unsigned n_openings, n_saving;
  bool dragging;
  bool drag_has_step;
  ArdTheme theme;
};

G_DEFINE_FINAL_TYPE (ArdDocument, ard_document, G_TYPE_OBJECT)

enum
{
  CHANGED,
  OPENED,
  RESULTS,
  REFUSED,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

static void
set_results (ArdResults **slot, const ArdResults *results)
{
  g_autoptr (ArdResults) old = *slot;
  *slot = ard_ref (results);
}

/* Takes the runner's results, and with them the guesses that complete the experiment. */
static void
catch_up (ArdDocument *self, bool changed)
{
  set_results (&self->results, ard_runner_results (self->runner));
  if (self->ghost && !ard_studies_comparable (self->ghost->study, self->results->study))
    set_results (&self->ghost, NULL);
  if (!ard_runner_is_loading (self->runner))
    {
      changed |= self->results->experiment != ard_document_get_experiment (self);
      ard_history_replace (self->history, self->results->experiment);
      g_clear_pointer (&self->fallback, ard_history_free);
    }
  if (changed)
    g_signal_emit (self, signals[CHANGED], 0);
  g_signal_emit (self, signals[RESULTS], 0);
}

/* Call it before the history changes, and run() after. */
static void
keep_fallback (ArdDocument *self)
{
  if (!self->fallback)
    self->fallback = ard_history_copy (self->history);
}

static void
run (ArdDocument *self)
{
  ard_runner_set_experiment (self->runner, ard_document_get_experiment (self));
  catch_up (self, true);
}

static void
fall_back (ArdDocument *self)
{
  if (!self->fallback)
    return;
  ard_history_free (self->history);
  self->history = g_steal_pointer (&self->fallback);
  self->drag_has_step = false;
  run (self);
}

static void
clear_opening (Opening *opening)
{
  g_clear_pointer (&opening->runner, ard_runner_free);
  ard_unref (opening->experiment);
  g_free (opening->path);
  *opening = (Opening){};
}

static void
finish_opening (ArdDocument *self)
{
  g_clear_pointer (&self->runner, ard_runner_free);
  g_clear_pointer (&self->history, ard_history_free);
  g_clear_pointer (&self->fallback, ard_history_free);
  ard_unref (self->saved);

  self->runner = g_steal_pointer (&self->opening.runner);
  self->n_openings++;
  set_results (&self->results, ard_runner_results (self->runner));
  set_results (&self->ghost, NULL);
  self->history = ard_history_new (self->results->experiment);
  self->saved = ard_saved_state_new (self->opening.path,
                                     self->opening.modified ? NULL : self->results->experiment);
  self->dragging = self->drag_has_step = false;
  clear_opening (&self->opening);

  g_signal_emit (self, signals[OPENED], 0);
  catch_up (self, true);
}

static void
on_runner_changed (void *data)
{
  ArdDocument *self = data;
  if (self->opening.runner && ard_runner_results (self->opening.runner))
    finish_opening (self);
  else if (self->history)
    catch_up (self, false);
}

static void
on_runner_refused (const ArdExperiment *experiment, const GError *error, void *data)
{
  ArdDocument *self = data;
  g_autoptr (ArdExperiment) refused = ard_ref (experiment);
  g_autoptr (GError) cause = g_error_copy (error);

  if (self->opening.runner && !ard_runner_is_loading (self->opening.runner)
      && !ard_runner_results (self->opening.runner))
    {
      g_clear_pointer (&self->opening.runner, ard_runner_free);
      g_signal_emit (self, signals[RESULTS], 0);
    }
  else
    {
      if (!self->opening.runner)
        clear_opening (&self->opening);
      fall_back (self);
    }
  g_signal_emit (self, signals[REFUSED], 0, refused, cause);
}

static ArdRunner *
new_runner (ArdDocument *self)
{
  static const ArdRunnerCallbacks callbacks = { on_runner_changed, on_runner_refused };
  return ard_runner_new (&callbacks, self);
}

static void
start_opening (ArdDocument *self, const ArdExperiment *experiment, const char *path, bool modified)
{
  Opening opening = { new_runner (self), ard_ref (experiment), g_strdup (path), modified };
  clear_opening (&self->opening);
  self->opening = opening;
  ard_runner_set_experiment (opening.runner, opening.experiment);
  g_signal_emit (self, signals[RESULTS], 0);
}

void
ard_document_open (ArdDocument *self, const ArdExperiment *experiment, const char *path)
{
  start_opening (self, experiment, path, false);
}

void
ard_document_open_modified (ArdDocument *self, const ArdExperiment *experiment, const char *path)
{
  start_opening (self, experiment, path, true);
}

bool
ard_document_is_opening (ArdDocument *self)
{
  return self->opening.runner != NULL;
}

bool
ard_document_refused_opening (ArdDocument *self)
{
  return self->opening.experiment && !self->opening.runner;
}

void
ard_document_retry (ArdDocument *self, const ArdExperiment *experiment)
{
  if (self->opening.experiment || !self->history)
    start_opening (self, experiment, self->opening.path,
                   self->opening.modified || self->opening.path);
  else
    ard_document_commit (self, ard_experiment_copy (experiment));
}

const ArdExperiment *
ard_document_get_loading (ArdDocument *self)
{
  if (self->opening.runner)
    return self->opening.experiment;
  return self->fallback ? ard_document_get_experiment (self) : NULL;
}

double
ard_document_get_loading_progress (ArdDocument *self)
{
  return ard_runner_progress (self->opening.runner ? self->opening.runner : self->runner, 0);
}

void
ard_document_cancel_loading (ArdDocument *self)
{
  if (self->opening.runner)
    {
      clear_opening (&self->opening);
      g_signal_emit (self, signals[RESULTS], 0);
    }
  else if (self->fallback)
    {
      ard_runner_cancel_loading (self->runner);
      fall_back (self);
    }
}

ArdExperiment *
ard_document_edit (ArdDocument *self)
{
  g_return_val_if_fail (self->history, NULL);
  return ard_experiment_copy (ard_document_get_experiment (self));
}

void
ard_document_show (ArdDocument *self, ArdExperiment *experiment)
{
  keep_fallback (self);
  ard_history_replace (self->history, experiment);
  ard_unref (experiment);
  run (self);
}

void
ard_document_commit (ArdDocument *self, ArdExperiment *experiment)
{
  if (!self->drag_has_step && !ard_same_settings (experiment, ard_document_get_experiment (self)))
    {
      keep_fallback (self);
      ard_history_push (self->history, experiment);
      set_results (&self->ghost, self->results);
      self->drag_has_step = self->dragging;
    }
  ard_document_show (self, experiment);
}

void
ard_document_draw_seed (ArdDocument *self)
{
  ArdExperiment *next = ard_document_edit (self);
  next->seed = (next->seed % N_DRAWN_SEEDS + g_random_int_range (1, N_DRAWN_SEEDS)) % N_DRAWN_SEEDS;
  ard_document_commit (self, next);
}

void
ard_document_begin_drag (ArdDocument *self)
{
  self->dragging = true;
  self->drag_has_step = false;
}

void
ard_document_end_drag (ArdDocument *self)
{
  self->dragging = self->drag_has_step = false;
}

static void
travel (ArdDocument *self, int offset)
{
  if (!self->history || !ard_history_peek (self->history, offset))
    return;

  const ArdExperiment *now = ard_document_get_experiment (self);
  ArdExperiment *then = ard_experiment_copy (ard_history_peek (self->history, offset));
  then->data.reading = now->data.reading;
  then->view.figure = ard_strdup (then, now->view.figure);
  then->view.options = ard_pairs_copy (then, now->view.options);
  if (ard_experiment_model (then, now->view.model))
    then->view.model = now->view.model;

  keep_fallback (self);
  ard_history_move (self->history, offset);
  set_results (&self->ghost, NULL);
  self->drag_has_step = false;
  ard_document_show (self, then);
}

bool
ard_document_can_undo (ArdDocument *self)
{
  return self->history && ard_history_peek (self->history, -1);
}

bool
ard_document_can_redo (ArdDocument *self)
{
  return self->history && ard_history_peek (self->history, 1);
}

void
ard_document_undo (ArdDocument *self)
{
  travel (self, -1);
}

void
ard_document_redo (ArdDocument *self)
{
  travel (self, 1);
}

void
ard_document_forget_ghost (ArdDocument *self)
{
  set_results (&self->ghost, NULL);
  g_signal_emit (self, signals[RESULTS], 0);
}

const char *
ard_document_get_path (ArdDocument *self)
{
  return self->saved ? self->saved->path : NULL;
}

char *
ard_document_dup_title (ArdDocument *self)
{
  return self->history
             ? ard_document_title_for (ard_document_get_experiment (self), self->saved->path)
             : NULL;
}

char *
ard_document_title_for (const ArdExperiment *experiment, const char *path)
{
  if (!path)
    return experiment->lesson.title ? g_strdup (_ (experiment->lesson.title))
                                    : ard_experiment_title (experiment);

  char *title = g_filename_display_basename (path);
  if (g_str_has_suffix (title, ARD_EXTENSION))
    title[strlen (title) - strlen (ARD_EXTENSION)] = '\0';
  return title;
}

bool
ard_document_is_modified (ArdDocument *self)
{
  return self->history
         && !(self->saved->experiment
              && ard_same_settings (self->saved->experiment, ard_document_get_experiment (self)));
}

bool
ard_document_file_is_overtaken (ArdDocument *self)
{
  return self->history && self->n_saving == 0 && ard_saved_state_is_overtaken (self->saved);
}

static void
on_written (GObject *source, GAsyncResult *result, void *data)
{
  g_autoptr (GTask) task = data;
  ArdDocument *self = g_task_get_source_object (task);
  GError *error = NULL;
  g_autoptr (ArdSavedState) saved = ard_saved_state_write_finish (result, &error);
  self->n_saving--;
  if (!saved)
    {
      g_task_return_error (task, error);
      return;
    }
  /* Another experiment may have been opened meanwhile, and that file is not its own. */
  if (GPOINTER_TO_UINT (g_task_get_task_data (task)) == self->n_openings)
    {
      ard_unref (self->saved);
      self->saved = g_steal_pointer (&saved);
      g_signal_emit (self, signals[CHANGED], 0);
    }
  g_task_return_boolean (task, true);
}

void
ard_document_save_async (ArdDocument *self, const char *path, GAsyncReadyCallback callback,
                         void *data)
{
  g_return_if_fail (self->history);
  GTask *task = g_task_new (self, NULL, callback, data);
  g_task_set_task_data (task, GUINT_TO_POINTER (self->n_openings), NULL);
  self->n_saving++;
  /* Where other data is on its way, the table at hand is not the experiment's. */
  ard_saved_state_write_async (ard_document_get_experiment (self),
                               self->fallback ? NULL : self->results->study->dataset->source, path,
                               on_written, task);
}

bool
ard_document_save_finish (ArdDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

const ArdExperiment *
ard_document_get_experiment (ArdDocument *self)
{
  return self->history ? ard_history_peek (self->history, 0) : NULL;
}

const ArdResults *
ard_document_get_results (ArdDocument *self)
{
  return self->results;
}

const ArdResults *
ard_document_get_ghost (ArdDocument *self)
{
  return self->ghost;
}

ArdRunner *
ard_document_get_runner (ArdDocument *self)
{
  return self->runner;
}

const ArdTheme *
ard_document_get_theme (ArdDocument *self)
{
  return &self->theme;
}

void
ard_document_set_theme (ArdDocument *self, ArdTheme theme)
{
  if (theme.dark == self->theme.dark && theme.scale == self->theme.scale)
    return;
  self->theme = theme;
  g_signal_emit (self, signals[RESULTS], 0);
}

static void
ard_document_finalize (GObject *object)
{
  ArdDocument *self = ARD_DOCUMENT (object);
  clear_opening (&self->opening);
  ard_runner_free (self->runner);
  g_clear_pointer (&self->history, ard_history_free);
  g_clear_pointer (&self->fallback, ard_history_free);
  ard_unref (self->results);
  ard_unref (self->ghost);
  ard_unref (self->saved);
  G_OBJECT_CLASS (ard_document_parent_class)->finalize (object);
}

static unsigned
new_signal (const char *name)
{
  return g_signal_new (name, ARD_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       0);
}

static void
ard_document_class_init (ArdDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ard_document_finalize;
  signals[CHANGED] = new_signal ("changed");
  signals[OPENED] = new_signal ("opened");
  signals[RESULTS] = new_signal ("results");
  signals[REFUSED] = g_signal_new ("refused", ARD_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
ard_document_init (ArdDocument *self)
{
  self->runner = new_runner (self);
  self->theme.scale = 1;
}

ArdDocument *
ard_document_new (void)
{
  return g_object_new (ARD_TYPE_DOCUMENT, NULL);
}
