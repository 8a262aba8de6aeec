#include "app/view-actions.h"

#include "app/panels/widgets.h"
#include "app/preferences.h"
#include "app/tabs.h"

/* In percent. Each has its class in style.css, where presenting is enlarged too. */
static const int zooms[] = { 80, 90, 100, 110, 125, 150, 175, 200 };
constexpr int NORMAL_ZOOM = 2;
constexpr double PRESENTING_SCALE = 1.35;

/* Narrower than this at normal zoom, a panel folds away to leave the figure room. */
constexpr int ROOM_FOR_BOTH_PANELS = 1000;
constexpr int ROOM_FOR_ONE_PANEL = 700;

typedef struct
{
  ArdWindow *window;
  ArdDocument *document;
  const ArdTab *last_tabs[ARD_N_GROUPS];
  int zoom;
  bool presenting;
  bool had_data_panel; /* before presenting */
  int n_panels;        /* that there was room for */
  unsigned fold_source;
} View;

static void
set_state (const View *view, const char *name, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (view->window), name)), state);
}

static void
show_tab (const View *view, const ArdTab *tab)
{
  if (!tab || tab == ard_tab_current (ard_document_get_experiment (view->document)))
    return;
  ArdExperiment *next = ard_document_edit (view->document);
  next->view.figure = tab->name;
  ard_document_show (view->document, next);
}

static void
on_tab (GSimpleAction *action, GVariant *name, void *data)
{
  const View *view = data;
  show_tab (view, ard_tab_find (ard_document_get_experiment (view->document),
                                g_variant_get_string (name, NULL)));
}

static void
on_next_tab (GSimpleAction *action, GVariant *step, void *data)
{
  const View *view = data;
  show_tab (view, ard_tab_beside (ard_document_get_experiment (view->document),
                                  g_variant_get_int32 (step) < 0 ? -1 : 1));
}

static void
on_group (GSimpleAction *action, GVariant *number, void *data)
{
  const View *view = data;
  const ArdExperiment *experiment = ard_document_get_experiment (view->document);
  int group = CLAMP (g_variant_get_int32 (number), 0, ARD_N_GROUPS - 1);
  const ArdTab *last = view->last_tabs[group];
  show_tab (view,
            last && last->tasks & experiment->task ? last : ard_tab_usual (experiment, group));
}

static void
on_changed (View *view)
{
  const ArdTab *tab = ard_tab_current (ard_document_get_experiment (view->document));
  view->last_tabs[tab->group] = tab;
  set_state (view, "tab", g_variant_new_string (tab->name));
  set_state (view, "group", g_variant_new_int32 (tab->group));
}

static void
on_opened (View *view)
{
  memset ((void *)view->last_tabs, 0, sizeof view->last_tabs);
}

static void
on_forget_ghost (GSimpleAction *action, GVariant *parameter, void *data)
{
  const View *view = data;
  ard_document_forget_ghost (view->document);
}

static int
room_for_panels (const View *view)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (view->window));
  int width = surface ? gdk_surface_get_width (surface) * 100 / zooms[view->zoom] : 0;
  return width < 100 ? view->n_panels
                     : (width >= ROOM_FOR_ONE_PANEL) + (width >= ROOM_FOR_BOTH_PANELS);
}

/* Only when the room changes, so that a panel which the user opens stays open. */
static void
fold_panels (View *view)
{
  int before = view->n_panels;
  view->n_panels = room_for_panels (view);
  if ((before > 1) != (view->n_panels > 1) && view->presenting)
    view->had_data_panel = view->n_panels > 1;
  else if ((before > 1) != (view->n_panels > 1))
    set_state (view, "data-panel", g_variant_new_boolean (view->n_panels > 1));
  if ((before > 0) != (view->n_panels > 0))
    set_state (view, "model-panel", g_variant_new_boolean (view->n_panels > 0));
}

static void
fold_when_idle (void *data)
{
  View *view = data;
  view->fold_source = 0;
  fold_panels (view);
}

static void
on_surface_resized (View *view)
{
  if (!view->fold_source && room_for_panels (view) != view->n_panels)
    view->fold_source = g_timeout_add_once (0, fold_when_idle, view);
}

static void
on_realize (View *view)
{
  g_signal_connect_swapped (gtk_native_get_surface (GTK_NATIVE (view->window)), "layout",
                            G_CALLBACK (on_surface_resized), view);
}

/* GTK forgets sizes only at the next frame. A window resized before then would be measured with
 * some from each zoom, which GTK reports as an error. */
static void
forget_sizes (GtkWidget *widget)
{
  gtk_widget_queue_resize (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    forget_sizes (child);
}

static void
update_theme (View *view)
{
  for (int i = 0; i < (int)G_N_ELEMENTS (zooms); i++)
    {
      g_autofree char *name = g_strdup_printf ("zoom-%d", zooms[i]);
      ard_widget_set_class (view->window, name, i == view->zoom);
    }
  ard_widget_set_class (view->window, "presenting", view->presenting);
  forget_sizes (GTK_WIDGET (view->window));
  ard_document_set_theme (
      view->document,
      (ArdTheme){ adw_style_manager_get_dark (adw_style_manager_get_default ()),
                  zooms[view->zoom] / 100.0 * (view->presenting ? PRESENTING_SCALE : 1) });
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, void *data)
{
  View *view = data;
  int step = CLAMP (g_variant_get_int32 (parameter), -1, 1);
  view->zoom = step ? CLAMP (view->zoom + step, 0, (int)G_N_ELEMENTS (zooms) - 1) : NORMAL_ZOOM;
  ard_preference_set ("zoom", zooms[view->zoom]);
  fold_panels (view);
  update_theme (view);
}

static void
on_present (GSimpleAction *action, GVariant *state, void *data)
{
  View *view = data;
  if (view->presenting == g_variant_get_boolean (state))
    return;
  view->presenting = !view->presenting;
  if (view->presenting)
    {
      g_autoptr (GVariant) shown =
          g_action_group_get_action_state (G_ACTION_GROUP (view->window), "data-panel");
      view->had_data_panel = g_variant_get_boolean (shown);
    }
  set_state (view, "data-panel", g_variant_new_boolean (!view->presenting && view->had_data_panel));
  g_simple_action_set_state (action, state);
  (view->presenting ? gtk_window_fullscreen : gtk_window_unfullscreen) (GTK_WINDOW (view->window));
  update_theme (view);
}

static void
on_unrealize (View *view)
{
  g_clear_handle_id (&view->fold_source, g_source_remove);
}

static void
view_free (void *data)
{
  View *view = data;
  g_signal_handlers_disconnect_by_data (adw_style_manager_get_default (), view);
  g_signal_handlers_disconnect_by_data (view->document, view);
  g_object_unref (view->document);
  g_free (view);
}

void
ard_view_actions_attach (ArdWindow *window)
{
  static const GActionEntry actions[] = {
    { "tab", on_tab, "s", "''" },         { "next-tab", on_next_tab, "i" },
    { "group", on_group, "i", "1" },      { "zoom", on_zoom, "i" },
    { "forget-ghost", on_forget_ghost },  { "present", NULL, NULL, "false", on_present },
    { "data-panel", NULL, NULL, "true" }, { "model-panel", NULL, NULL, "true" },
  };
  View *view = g_new (View, 1);
  *view = (View){ window, g_object_ref (ard_window_get_document (window)), .zoom = NORMAL_ZOOM,
                  .n_panels = 2 };
  for (int i = 0, remembered = ard_preference_get ("zoom", 100); i < (int)G_N_ELEMENTS (zooms); i++)
    if (zooms[i] == remembered)
      view->zoom = i;

  g_object_set_data_full (G_OBJECT (window), "view-actions", view, view_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), view);
  g_signal_connect_swapped (window, "realize", G_CALLBACK (on_realize), view);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (on_unrealize), view);
  g_signal_connect_swapped (view->document, "opened", G_CALLBACK (on_opened), view);
  g_signal_connect_swapped (view->document, "changed", G_CALLBACK (on_changed), view);
  g_signal_connect_swapped (adw_style_manager_get_default (), "notify::dark",
                            G_CALLBACK (update_theme), view);
  update_theme (view);
}
