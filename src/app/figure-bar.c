#include "app/figure-bar.h"

#include "app/figure-option.h"
#include "app/panels/drop-down.h"
#include "app/panels/widgets.h"
#include "app/panels/wrap-layout.h"
#include "app/tabs.h"

#include <glib/gi18n.h>

struct _ArdFigureBar
{
  ArdPanel parent_instance;
  GtkWidget *line, *tabs, *presenter_tools;
  GtkDropDown *tab_list;

  GtkWidget *options[ARD_MAX_CONTROLS]; /* made as needed */
};

G_DEFINE_FINAL_TYPE (ArdFigureBar, ard_figure_bar, ARD_TYPE_PANEL)

static void
on_tab_chosen (ArdFigureBar *self)
{
  if (!ard_panel_is_listening (self))
    return;
  ArdTask task = ard_document_get_experiment (ard_panel_document (self))->task;
  unsigned to_skip = gtk_drop_down_get_selected (self->tab_list);
  for (const ArdTab *tab = ard_tabs (); tab->name; tab++)
    if (tab->tasks & task && to_skip-- == 0)
      gtk_widget_activate_action (GTK_WIDGET (self), "win.tab", "s", tab->name);
}

static void
update_tabs (ArdFigureBar *self, const ArdExperiment *experiment)
{
  const ArdTab *current = ard_tab_current (experiment);
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();
  size_t chosen = 0;
  GtkWidget *button = gtk_widget_get_first_child (self->tabs);
  for (const ArdTab *tab = ard_tabs (); tab->name;
       tab++, button = gtk_widget_get_next_sibling (button))
    {
      gtk_widget_set_visible (button,
                              tab->group == current->group && tab->tasks & experiment->task);
      if (tab == current)
        chosen = titles->len;
      if (tab->tasks & experiment->task)
        g_ptr_array_add (titles, _ (tab->title));
    }
  if (gtk_widget_get_visible (self->presenter_tools))
    ard_drop_down_fill (self->tab_list, (const char *const *)titles->pdata, titles->len, chosen);
}

static void
update_options (ArdFigureBar *self, const ArdResults *results)
{
  const ArdFigure *figure = ard_tab_current (results->experiment)->figure;
  g_autoptr (ArdControls) controls =
      figure ? ard_figure_controls (figure, &(ArdScene){ results }) : NULL;
  for (size_t i = 0; i < ARD_MAX_CONTROLS; i++)
    {
      bool wanted = controls && i < controls->count;
      if (wanted && !self->options[i])
        {
          self->options[i] = ard_figure_option_new (ard_panel_document (self));
          gtk_box_append (GTK_BOX (self->line), self->options[i]);
        }
      if (wanted)
        ard_figure_option_show (ARD_FIGURE_OPTION (self->options[i]), figure, controls, i);
      if (self->options[i])
        gtk_widget_set_visible (self->options[i], wanted);
    }
}

static void
ard_figure_bar_update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  update_tabs (ARD_FIGURE_BAR (panel), experiment);
  update_options (ARD_FIGURE_BAR (panel), results);
}

void
ard_figure_bar_set_presenting (ArdFigureBar *self, bool presenting)
{
  gtk_widget_set_visible (self->tabs, !presenting);
  gtk_widget_set_visible (self->presenter_tools, presenting);
  ard_panel_queue_update (self);
}

static void
ard_figure_bar_class_init (ArdFigureBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  ARD_PANEL_CLASS (klass)->update = ard_figure_bar_update;
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("figure-bar"));
  gtk_widget_class_bind_template_child (widget_class, ArdFigureBar, line);
  gtk_widget_class_bind_template_child (widget_class, ArdFigureBar, tabs);
  gtk_widget_class_bind_template_child (widget_class, ArdFigureBar, presenter_tools);
  gtk_widget_class_bind_template_child (widget_class, ArdFigureBar, tab_list);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_chosen);
}

static void
ard_figure_bar_init (ArdFigureBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->line, ard_wrap_layout_new ());
  ard_drop_down_prepare (self->tab_list, _ ("Figure on show"));
  for (const ArdTab *tab = ard_tabs (); tab->name; tab++)
    {
      GtkWidget *button = gtk_toggle_button_new_with_label (_ (tab->title));
      gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                               PANGO_ELLIPSIZE_END);
      gtk_widget_add_css_class (button, "flat");
      gtk_widget_set_visible (button, FALSE);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", tab->name);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.tab");
      gtk_box_append (GTK_BOX (self->tabs), button);
    }
}

GtkWidget *
ard_figure_bar_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_FIGURE_BAR, document, 0);
}
