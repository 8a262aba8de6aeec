/* The experiment open in a window, with its history and its results. Widgets read it, change it
 * and listen to it, and know nothing of each other.
 *
 * Signals:
 *   changed ()    the experiment is another value: bring controls in step
 *   opened ()     another experiment has replaced the open one; "changed" follows
 *   results ()    there are new results, or loading began or ended
 *   refused (const ArdExperiment *, const GError *)
 *                 an experiment's data could not be used, and the document is as it was before */
#pragma once

#include "experiment/edit.h"
#include "experiment/runner.h"
#include "plot/scene.h"
#include "plot/theme.h"

#include <gio/gio.h>

#define ARD_TYPE_DOCUMENT (ard_document_get_type ())
G_DECLARE_FINAL_TYPE (ArdDocument, ard_document, ARD, DOCUMENT, GObject)

ArdDocument *ard_document_new (void);

/* All three are borrowed, and NULL until data has been opened. The experiment is the latest one
 * asked for, and is complete; the results may lag behind it while data loads. */
const ArdExperiment *ard_document_get_experiment (ArdDocument *self);
const ArdResults *ard_document_get_results (ArdDocument *self);
const ArdResults *ard_document_get_ghost (ArdDocument *self);
/* For progress, Stop and the figure's request. */
ArdRunner *ard_document_get_runner (ArdDocument *self);

/* Loads @experiment in the background; once its data is ready it replaces the open one, with a
 * fresh history. @path is the file that it came from, or NULL. */
void ard_document_open (ArdDocument *self, const ArdExperiment *experiment, const char *path);

/* A copy of the experiment, to change and give to one of the next two, which take it over. */
ArdExperiment *ard_document_edit (ArdDocument *self);
/* One step of the history, unless only the view differs. */
void ard_document_commit (ArdDocument *self, ArdExperiment *experiment);
/* For a change of the view alone, which makes no step. */
void ard_document_show (ArdDocument *self, ArdExperiment *experiment);

/* Commits another seed, short enough to read out to a class. */
void ard_document_draw_seed (ArdDocument *self);

/* All the commits between these two make one step, and share one ghost. */
void ard_document_begin_drag (ArdDocument *self);
void ard_document_end_drag (ArdDocument *self);

bool ard_document_can_undo (ArdDocument *self);
bool ard_document_can_redo (ArdDocument *self);
/* Both keep the view as it is. */
void ard_document_undo (ArdDocument *self);
void ard_document_redo (ArdDocument *self);
void ard_document_forget_ghost (ArdDocument *self);

/* The experiment whose data is being read, for an opening or an edit, or NULL. */
const ArdExperiment *ard_document_get_loading (ArdDocument *self);
/* Whether that is for an opening, which will drop any change made meanwhile. */
bool ard_document_is_opening (ArdDocument *self);
/* From 0 to 1, negative where unknown. */
double ard_document_get_loading_progress (ArdDocument *self);
/* Leaves the document as it was before the opening or the edit. */
void ard_document_cancel_loading (ArdDocument *self);

/* Whether the last refusal was of an opening, rather than of an edit. */
bool ard_document_refused_opening (ArdDocument *self);
/* Opens @experiment in place of the one just refused, with the same path; or commits it, if that
 * was an edit. */
void ard_document_retry (ArdDocument *self, const ArdExperiment *experiment);
/* Like ard_document_open(), for an experiment that differs from what @path holds. */
void ard_document_open_modified (ArdDocument *self, const ArdExperiment *experiment,
                                 const char *path);

/* The experiment's file, or NULL while it has none. */
const char *ard_document_get_path (ArdDocument *self);
/* Its name for people: the file's, the lesson's or the data's. NULL until data has been opened. */
char *ard_document_dup_title (ArdDocument *self);
char *ard_document_title_for (const ArdExperiment *experiment, const char *path);
/* Whether the settings differ from those opened or saved. The view does not count. */
bool ard_document_is_modified (ArdDocument *self);
/* Whether another window or program has written its file since it was opened or saved. */
bool ard_document_file_is_overtaken (ArdDocument *self);
/* Writes the experiment as it is now, on a worker thread. Success emits "changed". */
void ard_document_save_async (ArdDocument *self, const char *path, GAsyncReadyCallback callback,
                              void *data);
bool ard_document_save_finish (ArdDocument *self, GAsyncResult *result, GError **error);

/* Light or dark, and the zoom. A change emits "results". */
const ArdTheme *ard_document_get_theme (ArdDocument *self);
void ard_document_set_theme (ArdDocument *self, ArdTheme theme);
