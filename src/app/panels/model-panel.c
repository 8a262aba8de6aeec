#include "app/panels/model-panel.h"

#include "app/panels/item-menu.h"
#include "app/panels/model-card.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdModelPanel
{
  ArdPanel parent_instance;

  GtkMenuButton *add;
  GtkScrolledWindow *scrolled;
  GtkBox *cards; /* the index of each is its model's id */
  GtkWidget *empty;

  unsigned selected;
  unsigned frames_to_wait; /* until the selected card has its size, and can be scrolled to */
};

G_DEFINE_FINAL_TYPE (ArdModelPanel, ard_model_panel, ARD_TYPE_PANEL)

static void
on_add (void *panel, size_t index, GtkMenuButton *button)
{
  g_autoptr (ArdExperiment) next = ard_panel_edit (panel);
  const ArdModelSpec *model =
      next != NULL ? ard_experiment_add_model (next, ard_model_spec (ard_learners[index])) : NULL;

  if (model == NULL)
    return;
  next->view.model = model->id;
  ard_panel_commit (panel, g_steal_pointer (&next));
}

static void
make_menu (GtkMenuButton *button, void *panel)
{
  GtkListBox *menu = ard_item_menu_new (button, on_add, panel);
  const ArdResults *results = ard_document_get_results (ard_panel_document (panel));

  for (size_t i = 0; results != NULL && ard_learners[i] != NULL; i++)
    if (ard_learners[i]->tasks & results->study->dataset->task)
      ard_item_menu_add (menu, i, _ (ard_learners[i]->title), _ (ard_learners[i]->help));
}

static GtkWidget *
find_card (ArdModelPanel *self, unsigned id)
{
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->cards));

  while (card != NULL && ard_widget_index (card) != id)
    card = gtk_widget_get_next_sibling (card);
  return card;
}

static gboolean
scroll_to_selected (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  ArdModelPanel *self = ARD_MODEL_PANEL (widget);
  GtkWidget *card = find_card (self, self->selected);
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (self->cards));
  graphene_rect_t bounds;

  if (--self->frames_to_wait > 0)
    return G_SOURCE_CONTINUE;
  /* Keys such as F2 act on the focused card, so the focus follows the selection. */
  if (card != NULL && focused != NULL && focused != card)
    gtk_widget_grab_focus (card);
  if (card != NULL && gtk_widget_compute_bounds (card, GTK_WIDGET (self->cards), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scrolled),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
  return G_SOURCE_REMOVE;
}

/* Returns whether a card that had the focus is gone. */
static bool
arrange_cards (ArdModelPanel *self, const ArdExperiment *experiment)
{
  GtkWidget *previous = NULL, *surplus;
  bool lost_focus = false;

  for (size_t m = 0; m < experiment->n_models; m++)
    {
      unsigned id = experiment->models[m].id;
      GtkWidget *card = find_card (self, id);

      if (card == NULL)
        {
          card = ard_model_card_new (ard_panel_document (self), id);
          ard_widget_set_index (card, id);
          gtk_box_insert_child_after (self->cards, card, previous);
        }
      else if (gtk_widget_get_prev_sibling (card) != previous)
        gtk_box_reorder_child_after (self->cards, card, previous);
      previous = card;
    }
  while ((surplus = gtk_widget_get_last_child (GTK_WIDGET (self->cards))) != previous)
    {
      lost_focus |= gtk_widget_get_focus_child (surplus) != NULL;
      gtk_box_remove (self->cards, surplus);
    }
  return lost_focus;
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdModelPanel *self = ARD_MODEL_PANEL (panel);
  const ArdModelSpec *selected = ard_experiment_selected (experiment);
  bool lost_focus = arrange_cards (self, experiment);

  gtk_widget_set_visible (self->empty, experiment->n_models == 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->add), experiment->n_models < ARD_MAX_MODELS);
  if (lost_focus)
    gtk_widget_grab_focus (selected != NULL ? find_card (self, selected->id)
                                            : GTK_WIDGET (self->add));
  if (selected == NULL || selected->id == self->selected)
    return;

  self->selected = selected->id;
  if (self->frames_to_wait == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_selected, NULL, NULL);
  self->frames_to_wait = 2;
}

static void
ard_model_panel_class_init (ArdModelPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("model-panel"));
  gtk_widget_class_bind_template_child (widget_class, ArdModelPanel, add);
  gtk_widget_class_bind_template_child (widget_class, ArdModelPanel, scrolled);
  gtk_widget_class_bind_template_child (widget_class, ArdModelPanel, cards);
  gtk_widget_class_bind_template_child (widget_class, ArdModelPanel, empty);
}

static void
ard_model_panel_init (ArdModelPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_widget_set_name (self->add, "%s", _ ("Add a model"));
  gtk_menu_button_set_create_popup_func (self->add, make_menu, self, NULL);
}

GtkWidget *
ard_model_panel_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_MODEL_PANEL, document, 0);
}
