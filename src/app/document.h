/* The experiment open in a window, with its history and its results. Widgets read it, change it
 * and listen to it, and know nothing of each other.
 *
 * Signals:
 *   changed ()    the experiment is another value: bring controls in step
 *   results ()    there are new results, or loading began or ended
 *   refused (const ArdExperiment *, const GError *)
 *                 an experiment's data could not be used, and the document is as it was before */
#pragma once

#include "experiment/edit.h"
#include "experiment/runner.h"
#include "plot/scene.h"
#include "plot/theme.h"

#include <glib-object.h>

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
/* One step of the history. */
void ard_document_commit (ArdDocument *self, ArdExperiment *experiment);
/* For a change of the view alone, which makes no step. */
void ard_document_show (ArdDocument *self, ArdExperiment *experiment);

/* All the commits between these two make one step, and share one ghost. */
void ard_document_begin_drag (ArdDocument *self);
void ard_document_end_drag (ArdDocument *self);

/* Light or dark, and the zoom. A change emits "results". */
const ArdTheme *ard_document_get_theme (ArdDocument *self);
