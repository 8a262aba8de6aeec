/* A box that follows a document: the base of every widget here.
 *
 * Its update() runs once for any burst of changes, before the next event or frame, only while the
 * widget is on screen and data is open, and never from inside a handler that made the change. While
 * it runs, the widget's own signals cannot edit the document, so there are no feedback loops. */
#pragma once

#include "app/document.h"
#include "app/resources.h"

#include <gtk/gtk.h>

#define ARD_TYPE_PANEL (ard_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (ArdPanel, ard_panel, ARD, PANEL, GtkBox)

struct _ArdPanelClass
{
  GtkBoxClass parent_class;

  /* May be NULL. The @results lag behind the @experiment while data loads. */
  void (*update) (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results);
  /* May be NULL. Another experiment was opened: forget what belonged to the last one. */
  void (*opened) (ArdPanel *panel);
};

/* Below, @panel is any ArdPanel. */

/* A panel is about the model with that id or, with 0, about whichever is selected. So are
 * the panels that its template has put inside it. */
GtkWidget *ard_panel_new (GType type, ArdDocument *document, unsigned model);
/* The same with the document and the model of @parent, another panel. */
GtkWidget *ard_panel_new_inside (GType type, void *parent);

ArdDocument *ard_panel_document (void *panel);
/* Borrowed. Both are NULL where the model is gone. */
const ArdModelSpec *ard_panel_model (void *panel);
const ArdModelResult *ard_panel_model_result (void *panel);

/* For a change of the widget's own state. */
void ard_panel_queue_update (void *panel);
/* Whether a control's signal comes from the user, rather than from an update or the widget's end.
 */
bool ard_panel_is_listening (void *panel);

/* A copy of the experiment to give to ard_panel_commit(), or NULL where not listening. */
ArdExperiment *ard_panel_edit (void *panel);
/* The panel's model in such a copy, which goes to @next; or NULL, and no copy. */
ArdModelSpec *ard_panel_edit_model (void *panel, ArdExperiment **next);
void ard_panel_commit (void *panel, ArdExperiment *next);
void ard_panel_select_model (void *panel, unsigned id);
