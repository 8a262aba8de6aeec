/* One widget in a window of its own, found and used by the names that a screen reader would say. */
#pragma once

#include "app/panels/drop-down.h"
#include "app/panels/panel.h"
#include "experiment/lane.h"
#include "gui/waiting.h"
#include "support/support.h"

#include <adwaita.h>

typedef struct
{
  ArdDocument *document;
  GtkWidget *window;
  GtkWidget *widget;
} Stand;

static inline void
stand_settle (Stand *stand)
{
  test_wait_until (test_is_settled (stand->document));
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

static inline void
stand_open (Stand *stand, const char *path)
{
  g_autoptr (ArdExperiment) experiment =
      ard_experiment_new_for_files ((const char *[]){ path, NULL });

  ard_document_open (stand->document, experiment, NULL);
  stand_settle (stand);
}

static inline void
stand_show (Stand *stand, GtkWidget *widget)
{
  stand->widget = widget;
  gtk_window_set_child (GTK_WINDOW (stand->window), widget);
  gtk_window_present (GTK_WINDOW (stand->window));
  test_wait_until (gtk_widget_get_mapped (widget));
  stand_settle (stand);
}

/* Both @new_widget and @path may be NULL. */
static inline Stand
stand_new (GtkWidget *(*new_widget) (ArdDocument *), const char *path)
{
  Stand stand = { ard_document_new (), gtk_window_new () };

  gtk_window_set_default_size (GTK_WINDOW (stand.window), 700, 660);
  if (path != NULL)
    stand_open (&stand, path);
  if (new_widget != NULL)
    stand_show (&stand, new_widget (stand.document));
  return stand;
}

/* Also checks that no widget outlives its window, since each holds the document. */
static inline void
stand_clear (Stand *stand)
{
  gtk_window_destroy (GTK_WINDOW (stand->window));
  test_wait_until (G_OBJECT (stand->document)->ref_count == 1);
  g_assert_finalize_object (stand->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stand, stand_clear)

static inline const ArdExperiment *
stand_experiment (Stand *stand)
{
  return ard_document_get_experiment (stand->document);
}

static inline const ArdDataset *
stand_dataset (Stand *stand)
{
  return ard_document_get_results (stand->document)->study->dataset;
}

static inline const ArdModelSpec *
stand_model (Stand *stand)
{
  return ard_experiment_selected (stand_experiment (stand));
}

/* A parameter of the selected model, as stored. */
static inline double
stand_param (Stand *stand, const char *name)
{
  const ArdModelSpec *model = stand_model (stand);

  return model->params.at[ard_params_find (model->learner->params, name)];
}

static inline void
stand_undo (Stand *stand)
{
  ard_document_undo (stand->document);
  stand_settle (stand);
}

static inline bool
is_named (GtkWidget *widget, const char *name)
{
  g_autofree char *other = NULL;
  const char *text =
      GTK_IS_LABEL (widget)          ? gtk_label_get_text (GTK_LABEL (widget))
      : GTK_IS_INSCRIPTION (widget)  ? gtk_inscription_get_text (GTK_INSCRIPTION (widget))
      : GTK_IS_BUTTON (widget)       ? gtk_button_get_label (GTK_BUTTON (widget))
      : GTK_IS_CHECK_BUTTON (widget) ? gtk_check_button_get_label (GTK_CHECK_BUTTON (widget))
                                     : NULL;

  if (text != NULL && g_pattern_match_simple (name, text))
    return true;
  if (!gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
    return false;
  other = gtk_test_accessible_check_property (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return other == NULL;
}

/* The first visible widget of that type and name, or NULL. A * in @name matches any visible text,
 * and a NULL @name any widget. */
static inline void *
search (void *widget, GType type, const char *name)
{
  void *found = NULL;

  if (!gtk_widget_get_visible (widget))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) && (name == NULL || is_named (widget, name)))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, type, name);
  return found;
}

/* Waits for it to appear. */
static inline void *
find (Stand *stand, GType type, const char *name)
{
  g_test_message ("Looking for the %s “%s”", g_type_name (type), name != NULL ? name : "*");
  test_wait_until (search (stand->widget, type, name) != NULL);
  return search (stand->widget, type, name);
}

static inline void
click (Stand *stand, const char *name)
{
  GtkWidget *button = find (stand, GTK_TYPE_BUTTON, name);

  g_assert_true (gtk_widget_is_sensitive (button));
  g_signal_emit_by_name (button, "clicked");
  stand_settle (stand);
}

static inline void
tick (Stand *stand, const char *name, bool active)
{
  gtk_check_button_set_active (find (stand, GTK_TYPE_CHECK_BUTTON, name), active);
  stand_settle (stand);
}

static inline void
type_in (Stand *stand, const char *name, const char *text)
{
  GtkEditable *entry = find (stand, GTK_TYPE_EDITABLE, name);

  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
  stand_settle (stand);
}

static inline void
choose (Stand *stand, const char *name, const char *choice)
{
  GtkDropDown *drop_down = find (stand, GTK_TYPE_DROP_DOWN, name);
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  unsigned position = 0;

  while (g_strcmp0 (gtk_string_list_get_string (list, position), choice) != 0)
    g_assert_nonnull (gtk_string_list_get_string (list, ++position));
  gtk_drop_down_set_selected (drop_down, position);
  stand_settle (stand);
}

static inline void
pick (Stand *stand, const char *menu, const char *item)
{
  gtk_menu_button_popup (find (stand, GTK_TYPE_MENU_BUTTON, menu));
  gtk_widget_activate (find (stand, GTK_TYPE_LIST_BOX_ROW, item));
  stand_settle (stand);
}

static inline void
unfold (Stand *stand, const char *name)
{
  gtk_expander_set_expanded (find (stand, GTK_TYPE_EXPANDER, name), TRUE);
  stand_settle (stand);
}

static inline const char *
example (const char *name)
{
  g_autofree char *path = g_strdup_printf ("data/examples/%s.csv", name);

  return test_source_path (path);
}

static inline void
stand_init (int *argc, char ***argv)
{
  gtk_test_init (argc, argv, NULL);
  adw_init ();
  ard_resources_load ();
}

static inline int
stand_run (void)
{
  int status = g_test_run ();

  ard_lanes_drain ();
  return status;
}
