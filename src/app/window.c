#include "app/window.h"

#include "app/exporting.h"
#include "app/loading-bar.h"
#include "app/opening.h"
#include "app/preferences.h"
#include "app/python-window.h"
#include "app/resources.h"
#include "app/saving.h"
#include "app/start-page.h"
#include "app/tabs.h"
#include "app/view-actions.h"
#include "app/workspace.h"

struct _ArdWindow
{
  AdwApplicationWindow parent_instance;
  GtkWidget *header, *groups, *back, *start_tools, *end_tools, *data_toggle, *model_toggle;
  GtkStack *pages;
  GtkOverlay *overlay;
  GMenu *recent_menu;

  ArdDocument *document;
  ArdRecovery *recovery;
  GtkWidget *loading_bar;
  /* Both are made when first shown. */
  GtkWidget *start_page;
  ArdWorkspace *workspace;
  bool browsing; /* the start page hides an open experiment */
};

G_DEFINE_FINAL_TYPE (ArdWindow, ard_window, ADW_TYPE_APPLICATION_WINDOW)

static bool
is_on (ArdWindow *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self), action);
  return g_variant_get_boolean (state);
}

static void
enable_action (ArdWindow *self, const char *name, bool enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

static void
update_actions (ArdWindow *self)
{
  static const char *const need_experiment[] = {
    "save",         "save-as",      "python",        "stop",       "tab",
    "next-tab",     "group",        "present",       "data-panel", "model-panel",
    "focus-figure", "forget-ghost", "focus-sliders", "add-model",
  };
  static const char *const need_results[] = { "export-handout", "export-predictions",
                                              "export-scoreboard", "export-python" };
  ArdDocument *document = self->document;
  const ArdExperiment *experiment = ard_document_get_experiment (document);
  bool working = experiment && !self->browsing;
  bool editable = working && !ard_document_is_opening (document);
  /* While an edit's data loads, the results are those of the settings from before it. */
  bool current = working && !ard_document_get_loading (document);
  bool has_figure = current && ard_tab_current (experiment)->figure;
  bool has_files = editable && !experiment->data.generator;

  for (size_t i = 0; i < G_N_ELEMENTS (need_experiment); i++)
    enable_action (self, need_experiment[i], working);
  for (size_t i = 0; i < G_N_ELEMENTS (need_results); i++)
    enable_action (self, need_results[i], current);
  enable_action (self, "start-page", experiment);
  enable_action (self, "undo", editable && ard_document_can_undo (document));
  enable_action (self, "redo", editable && ard_document_can_redo (document));
  enable_action (self, "new-seed", editable);
  enable_action (self, "export-figure", has_figure);
  enable_action (self, "copy-figure", has_figure);
  enable_action (self, "reload", has_files);
  enable_action (self, "import-options", has_files);
}

static void
update_title (ArdWindow *self)
{
  g_autofree char *name = ard_document_dup_title (self->document);
  g_autofree char *title =
      name ? g_strdup_printf ("%s%s – Ardoise",
                              ard_document_is_modified (self->document) ? "• " : "", name)
           : g_strdup ("Ardoise");
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_changed (ArdWindow *self)
{
  update_actions (self);
  update_title (self);
}

static void
arrange (ArdWindow *self)
{
  bool presenting = is_on (self, "present");
  gtk_widget_set_visible (self->header, !presenting);
  if (self->workspace)
    ard_workspace_arrange (self->workspace, is_on (self, "data-panel"), is_on (self, "model-panel"),
                           presenting);
}

static void
show_workspace (ArdWindow *self)
{
  if (!self->workspace)
    {
      self->workspace = ARD_WORKSPACE (ard_workspace_new (self->document));
      gtk_stack_add_child (self->pages, GTK_WIDGET (self->workspace));
      arrange (self);
    }
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->workspace));
  ard_workspace_focus_figure (self->workspace);
  if (self->start_page)
    gtk_stack_remove (self->pages, g_steal_pointer (&self->start_page));
}

static void
show_start_page (ArdWindow *self)
{
  self->start_page = ard_start_page_new ();
  gtk_stack_add_child (self->pages, self->start_page);
  gtk_stack_set_visible_child (self->pages, self->start_page);
  gtk_widget_child_focus (self->start_page, GTK_DIR_TAB_FORWARD);
}

/* A window that is launched on a file stays blank until that is read. */
static void
update_page (ArdWindow *self)
{
  bool working = ard_document_get_experiment (self->document) && !self->browsing;
  GtkWidget *tools[] = { self->groups, self->start_tools, self->end_tools, self->data_toggle,
                         self->model_toggle };
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    gtk_widget_set_visible (tools[i], working);
  gtk_widget_set_visible (self->back, self->browsing);

  if (working && (!self->workspace || self->start_page))
    show_workspace (self);
  else if (!working && !self->start_page
           && (self->browsing || !ard_document_get_loading (self->document)))
    show_start_page (self);
}

/* Nobody is asked about changes made while another file is read, so none can be made. It waits for
 * the loading bar, so that a quick opening does not flash. */
static void
update_lock (ArdWindow *self)
{
  if (self->workspace)
    gtk_widget_set_sensitive (GTK_WIDGET (self->workspace),
                              !gtk_widget_get_visible (self->loading_bar)
                                  || !ard_document_is_opening (self->document));
}

static void
on_results (ArdWindow *self)
{
  update_actions (self);
  update_lock (self);
  update_page (self);
}

static void
on_opened (ArdWindow *self)
{
  self->browsing = false;
  on_results (self);
}

static void
on_start_page (GSimpleAction *action, GVariant *parameter, void *data)
{
  ArdWindow *self = data;
  g_action_group_change_action_state (G_ACTION_GROUP (self), "present",
                                      g_variant_new_boolean (false));
  self->browsing = !self->browsing;
  update_actions (self);
  update_page (self);
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_document_undo (ard_window_get_document (self));
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_document_redo (ard_window_get_document (self));
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_document_cancel_loading (ard_window_get_document (self));
  g_action_group_activate_action (self, "cancel-export", NULL);
  ard_runner_stop (ard_document_get_runner (ard_window_get_document (self)), 0);
}

static void
on_python (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_python_window_present (self);
}

static void
on_focus_figure (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_workspace_focus_figure (ARD_WINDOW (self)->workspace);
}

static void
on_focus_sliders (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_workspace_focus_sliders (ARD_WINDOW (self)->workspace);
}

static void
on_add_model (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_workspace_offer_models (ARD_WINDOW (self)->workspace);
}

static void
on_new_seed (GSimpleAction *action, GVariant *parameter, void *self)
{
  ard_document_draw_seed (ard_window_get_document (self));
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, void *data)
{
  ArdWindow *self = ARD_WINDOW (widget);
  if (ard_document_get_loading (self->document))
    ard_document_cancel_loading (self->document);
  else if (!self->browsing && self->workspace && ard_workspace_go_back (self->workspace))
    return TRUE;
  else if (self->browsing || is_on (self, "present"))
    g_action_group_activate_action (G_ACTION_GROUP (self),
                                    self->browsing ? "start-page" : "present", NULL);
  else
    return FALSE;
  return TRUE;
}

static void
fill_recent_menu (ArdWindow *self)
{
  g_auto (GStrv) entries = ard_recent_list ();
  g_menu_remove_all (self->recent_menu);
  for (char **entry = entries; *entry; entry++)
    {
      g_autoptr (GString) label = g_string_new (NULL);
      g_autofree char *title = ard_recent_title (*entry);
      /* A lone underscore would be a mnemonic. */
      g_string_replace (g_string_append (label, title), "_", "__", 0);
      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win.open-recent", "s", *entry);
      g_menu_append_item (self->recent_menu, item);
    }
}

static void
close_now (ArdWindow *self, const void *unused)
{
  GtkWindow *window = GTK_WINDOW (self);
  int width, height;
  gtk_window_get_default_size (window, &width, &height);
  ard_preference_set ("width", width);
  ard_preference_set ("height", height);
  ard_preference_set ("maximized", gtk_window_is_maximized (window));
  gtk_window_destroy (window);
}

static gboolean
ard_window_close_request (GtkWindow *window)
{
  ard_settle_changes (ARD_WINDOW (window), close_now, NULL);
  return TRUE;
}

static void
ard_window_map (GtkWidget *widget)
{
  update_page (ARD_WINDOW (widget));
  GTK_WIDGET_CLASS (ard_window_parent_class)->map (widget);
}

/* A dialog or an export may keep a closed window a little longer, but not its work or its copy. */
static void
ard_window_unrealize (GtkWidget *widget)
{
  ArdWindow *self = ARD_WINDOW (widget);
  GTK_WIDGET_CLASS (ard_window_parent_class)->unrealize (widget);
  g_signal_handlers_disconnect_by_data (self->document, self);
  ard_document_cancel_loading (self->document);
  ard_runner_stop (ard_document_get_runner (self->document), 0);
  g_clear_pointer (&self->recovery, ard_recovery_free);
}

static void
ard_window_finalize (GObject *object)
{
  ArdWindow *self = ARD_WINDOW (object);
  g_clear_pointer (&self->recovery, ard_recovery_free);
  g_object_unref (self->document);
  G_OBJECT_CLASS (ard_window_parent_class)->finalize (object);
}

static void
ard_window_class_init (ArdWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = ard_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = ard_window_close_request;
  widget_class->map = ard_window_map;
  widget_class->unrealize = ard_window_unrealize;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);

  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("window"));
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, header);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, groups);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, back);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, start_tools);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, end_tools);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, data_toggle);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, model_toggle);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, ArdWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, fill_recent_menu);
}

static void
ard_window_init (ArdWindow *self)
{
  static const GActionEntry actions[] = {
    { "start-page", on_start_page },
    { "undo", on_undo },
    { "redo", on_redo },
    { "stop", on_stop },
    { "python", on_python },
    { "focus-figure", on_focus_figure },
    { "focus-sliders", on_focus_sliders },
    { "add-model", on_add_model },
    { "new-seed", on_new_seed },
  };
  self->document = ard_document_new ();
  self->recovery = ard_recovery_new (self->document);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->loading_bar = ard_loading_bar_new (self->document);
  gtk_overlay_add_overlay (self->overlay, self->loading_bar);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  ard_opening_attach (self);
  ard_saving_attach (self);
  ard_exporting_attach (self);
  ard_view_actions_attach (self);

  g_signal_connect_swapped (self->loading_bar, "show", G_CALLBACK (update_lock), self);
  g_signal_connect_swapped (self, "action-state-changed", G_CALLBACK (arrange), self);
  g_signal_connect_object (self->document, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "results", G_CALLBACK (on_results), self,
                           G_CONNECT_SWAPPED);
  on_changed (self);
}

/* On a projector's screen, every pixel counts. */
static bool
fills_screen (GtkWidget *window, int width, int height)
{
  g_autoptr (GdkMonitor) monitor =
      g_list_model_get_item (gdk_display_get_monitors (gtk_widget_get_display (window)), 0);
  GdkRectangle screen = { .width = G_MAXINT, .height = G_MAXINT };
  if (monitor)
    gdk_monitor_get_geometry (monitor, &screen);
  gtk_window_set_default_size (GTK_WINDOW (window), MIN (width, screen.width),
                               MIN (height, screen.height));
  return width >= screen.width || height >= screen.height;
}

ArdWindow *
ard_window_new (GtkApplication *application)
{
  GtkWidget *window = g_object_new (ARD_TYPE_WINDOW, "application", application, NULL);
  if (fills_screen (window, MAX (ard_preference_get ("width", 1366), 1),
                    MAX (ard_preference_get ("height", 820), 1))
      || ard_preference_get ("maximized", false))
    gtk_window_maximize (GTK_WINDOW (window));
  return ARD_WINDOW (window);
}

ArdDocument *
ard_window_get_document (ArdWindow *self)
{
  return self->document;
}

ArdRecovery *
ard_window_get_recovery (ArdWindow *self)
{
  return self->recovery;
}

ArdToast *
ard_window_get_toast (ArdWindow *self)
{
  return ard_workspace_get_toast (self->workspace);
}

graphene_size_t
ard_window_get_figure_size (ArdWindow *self)
{
  graphene_size_t size = ard_workspace_get_figure_size (self->workspace);
  double scale = ard_document_get_theme (self->document)->scale;
  return GRAPHENE_SIZE_INIT (size.width / scale, size.height / scale);
}
