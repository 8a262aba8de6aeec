/* Keeps results in step with a changing experiment, on worker threads.
 *
 * Each model has a lane of its own, so only what changed is trained again, and a long search never
 * holds up another model's slider. Call it from one main context, where it also calls back; only
 * ard_runner_await() waits for a worker. */
#pragma once

#include "experiment/results.h"

typedef struct ArdRunner ArdRunner;

typedef struct
{
  /* There are new results. Called from inside no call to the runner but ard_runner_await(). */
  void (*changed) (void *data);
  /* The data of the latest experiment cannot be read or used. The results stay as they were. It
   * may set another experiment, or free the runner. */
  void (*refused) (const ArdExperiment *experiment, const GError *error, void *data);
} ArdRunnerCallbacks;

ArdRunner *ard_runner_new (const ArdRunnerCallbacks *callbacks, void *data);
void ard_runner_free (ArdRunner *runner);

/* Where only models or the view differ, the results carry @experiment on return. Otherwise they
 * carry it, completed, once its data is ready; until then the runner is loading. */
void ard_runner_set_experiment (ArdRunner *runner, const ArdExperiment *experiment);
void ard_runner_set_request (ArdRunner *runner, const ArdRequest *request);

/* Borrowed until the next call or callback; NULL before any data is ready. */
const ArdResults *ard_runner_results (ArdRunner *runner);

/* Waits until @deadline for the work that was asked for @since, both on the monotonic clock. If it
 * is all done by then, announces the results at once, and returns true. It does not wait for data.
 */
bool ard_runner_await (ArdRunner *runner, int64_t since, int64_t deadline);

bool ard_runner_is_loading (const ArdRunner *runner);
/* Gives up loading. The results stay as they were. */
void ard_runner_cancel_loading (ArdRunner *runner);

/* Stops the model with that id, and its analysis, or all with 0. What they had shown stays. They
 * start again when their settings change, or on resuming. */
void ard_runner_stop (ArdRunner *runner, unsigned id);
void ard_runner_resume (ArdRunner *runner, unsigned id);

/* From 0 to 1, negative where unknown: of a model's work or analysis, or of loading with 0. */
double ard_runner_progress (ArdRunner *runner, unsigned id);
