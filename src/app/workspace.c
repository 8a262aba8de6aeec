#include "app/workspace.h"

#include "app/figure-bar.h"
#include "app/figure-view.h"
#include "app/lesson-bar.h"
#include "app/panels/dataset-panel.h"
#include "app/panels/model-panel.h"
#include "app/panels/report-view.h"
#include "app/panels/rows-view.h"
#include "app/panels/search-view.h"
#include "app/panels/selected-sliders.h"
#include "app/panels/validation-bar.h"
#include "app/panels/widgets.h"
#include "app/scoreboard.h"
#include "app/tabs.h"

struct _ArdWorkspace
{
  ArdPanel parent_instance;
  GtkBox *middle;
  AdwBin *data_slot, *validation_slot;
  GtkStack *model_slot, *views;
  ArdToast *toast;

  ArdFigureBar *figure_bar;
  GtkWidget *scoreboard;
  const ArdTab *picked_from; /* the figure whose rows the table lists, or NULL */
};

G_DEFINE_FINAL_TYPE (ArdWorkspace, ard_workspace, ARD_TYPE_PANEL)

typedef GtkWidget *(*Constructor) (ArdDocument *document);

/* The scores move beside the figure, which then has the whole height of the screen. */
static GtkWidget *
presenter_side_new (ArdDocument *document)
{
  GtkWidget *side = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *sliders =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", ard_selected_sliders_new (document),
                    "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (side), sliders);
  gtk_box_append (GTK_BOX (side), ard_scoreboard_new_compact (document));
  return side;
}

/* Each is made when it is first shown. */
static const struct
{
  const char *name;
  Constructor make;
} pages[] = {
  { "table", ard_rows_view_new },    { "report", ard_report_view_new },
  { "grid", ard_search_view_new },   { "models", ard_model_panel_new },
  { "sliders", presenter_side_new },
};

static GtkWidget *
show_page (ArdWorkspace *self, GtkStack *stack, const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (pages); i++)
    if (g_str_equal (name, pages[i].name) && !gtk_stack_get_child_by_name (stack, name))
      gtk_stack_add_named (stack, pages[i].make (ard_panel_document (self)), name);
  gtk_stack_set_visible_child_name (stack, name);
  return gtk_stack_get_visible_child (stack);
}

static void
show_slot (ArdWorkspace *self, AdwBin *slot, Constructor make, bool shown)
{
  if (shown && !adw_bin_get_child (slot))
    adw_bin_set_child (slot, make (ard_panel_document (self)));
  gtk_widget_set_visible (GTK_WIDGET (slot), shown);
}

static void
set_picked_from (ArdWorkspace *self, const ArdTab *tab)
{
  self->picked_from = tab;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "workspace.back", tab != NULL);
}

static void
ard_workspace_update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdWorkspace *self = ARD_WORKSPACE (panel);
  const ArdTab *tab = ard_tab_current (experiment);
  if (!g_str_equal (tab->name, "table"))
    set_picked_from (self, NULL);
  show_page (self, self->views, tab->figure ? "figure" : tab->name);
  show_slot (self, self->validation_slot, ard_validation_bar_new,
             g_str_equal (tab->name, "variability"));
}

static void
on_rows_picked (ArdWorkspace *self, const ArdRows *rows, const char *title)
{
  set_picked_from (self, ard_tab_current (ard_document_get_experiment (ard_panel_document (self))));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.tab", "s", "table");
  ard_rows_view_show_rows (ARD_ROWS_VIEW (show_page (self, self->views, "table")), rows, title);
}

void
ard_workspace_arrange (ArdWorkspace *self, bool data_panel, bool model_panel, bool presenting)
{
  show_slot (self, self->data_slot, ard_dataset_panel_new, data_panel);
  if (model_panel)
    show_page (self, self->model_slot, presenting ? "sliders" : "models");
  gtk_widget_set_visible (GTK_WIDGET (self->model_slot), model_panel);
  gtk_widget_set_visible (self->scoreboard, !presenting || !model_panel);
  ard_figure_bar_set_presenting (self->figure_bar, presenting);
}

ArdToast *
ard_workspace_get_toast (ArdWorkspace *self)
{
  return self->toast;
}

graphene_size_t
ard_workspace_get_figure_size (ArdWorkspace *self)
{
  GtkWidget *views = GTK_WIDGET (self->views);
  return GRAPHENE_SIZE_INIT (gtk_widget_get_width (views), gtk_widget_get_height (views));
}

void
ard_workspace_focus_figure (ArdWorkspace *self)
{
  gtk_widget_child_focus (GTK_WIDGET (self->views), GTK_DIR_TAB_FORWARD);
}

bool
ard_workspace_go_back (ArdWorkspace *self)
{
  if (!self->picked_from)
    return false;
  ard_rows_view_show_rows (ARD_ROWS_VIEW (gtk_stack_get_child_by_name (self->views, "table")), NULL,
                           NULL);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.tab", "s", self->picked_from->name);
  gtk_widget_grab_focus (show_page (self, self->views, "figure"));
  return true;
}

static void
on_back (GtkWidget *self, const char *action, GVariant *parameter)
{
  ard_workspace_go_back (ARD_WORKSPACE (self));
}

void
ard_workspace_focus_sliders (ArdWorkspace *self)
{
  GtkWidget *slider = ard_widget_find (self->model_slot, GTK_TYPE_SCALE, true);
  if (slider)
    gtk_widget_grab_focus (slider);
}

void
ard_workspace_offer_models (ArdWorkspace *self)
{
  GtkWidget *panel = gtk_stack_get_child_by_name (self->model_slot, "models");
  GtkWidget *add = panel ? ard_widget_find (panel, GTK_TYPE_MENU_BUTTON, true) : NULL;
  if (add)
    gtk_menu_button_popup (GTK_MENU_BUTTON (add));
}

static void
ard_workspace_class_init (ArdWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  ARD_PANEL_CLASS (klass)->update = ard_workspace_update;
  gtk_widget_class_install_action (widget_class, "workspace.back", NULL, on_back);
  g_type_ensure (ARD_TYPE_TOAST);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("workspace"));
  gtk_widget_class_bind_template_child (widget_class, ArdWorkspace, middle);
  gtk_widget_class_bind_template_child (widget_class, ArdWorkspace, data_slot);
  gtk_widget_class_bind_template_child (widget_class, ArdWorkspace, validation_slot);
  gtk_widget_class_bind_template_child (widget_class, ArdWorkspace, model_slot);
  gtk_widget_class_bind_template_child (widget_class, ArdWorkspace, views);
  gtk_widget_class_bind_template_child (widget_class, ArdWorkspace, toast);
}

static void
ard_workspace_init (ArdWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  set_picked_from (self, NULL);
}

GtkWidget *
ard_workspace_new (ArdDocument *document)
{
  ArdWorkspace *self = ARD_WORKSPACE (ard_panel_new (ARD_TYPE_WORKSPACE, document, 0));
  GtkWidget *figure_view = ard_figure_view_new (document);
  self->figure_bar = ARD_FIGURE_BAR (ard_figure_bar_new (document));
  self->scoreboard = ard_scoreboard_new (document);
  g_signal_connect_swapped (figure_view, "rows-picked", G_CALLBACK (on_rows_picked), self);

  gtk_box_prepend (GTK_BOX (self), ard_lesson_bar_new (document));
  gtk_box_prepend (self->middle, GTK_WIDGET (self->figure_bar));
  gtk_stack_add_named (self->views, figure_view, "figure");
  gtk_box_append (self->middle, self->scoreboard);
  return GTK_WIDGET (self);
}
