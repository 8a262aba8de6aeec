#include "app/start-page.h"

#include "app/catalogue.h"
#include "app/document.h"
#include "app/panels/widgets.h"
#include "app/preferences.h"
#include "app/resources.h"
#include "app/thumbnail.h"

#include <glib/gi18n.h>

struct _ArdStartPage
{
  AdwBin parent_instance;
  GtkBox *recent;
  GtkFlowBox *lessons, *examples, *generators;
};

G_DEFINE_FINAL_TYPE (ArdStartPage, ard_start_page, ADW_TYPE_BIN)

typedef struct
{
  GtkWidget *badge; /* or NULL */
  const char *title;
  const char *summary, *credit; /* or NULL */
  const char *action;
  GVariant *target;
} Card;

static GtkWidget *
action_button_new (GtkWidget *child, const char *name, const char *action, GVariant *target)
{
  GtkWidget *button = gtk_button_new ();
  gtk_button_set_child (GTK_BUTTON (button), child);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  ard_widget_set_name (button, "%s", name);
  return button;
}

static void
add_text (GtkWidget *box, const char *text, const char *style)
{
  if (text)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "width-chars", 20, "max-width-chars", 20, "css-classes",
                                  (const char *[]){ style, NULL }, NULL));
}

static void
add_card (GtkFlowBox *shelf, const Card *card)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *texts =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  add_text (texts, card->title, "card-title");
  add_text (texts, card->summary, "summary");
  add_text (texts, card->credit, "credit");
  if (card->badge)
    gtk_box_append (GTK_BOX (content), card->badge);
  gtk_box_append (GTK_BOX (content), texts);

  GtkWidget *button = action_button_new (content, card->title, card->action, card->target);
  gtk_widget_add_css_class (button, "card");
  if (card->summary)
    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    card->summary, -1);
  gtk_flow_box_append (shelf, button);
  gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (shelf)), TRUE);
}

static const char *
translated (const char *text)
{
  return text && *text ? _ (text) : NULL;
}

/* A lesson's file is named after its number: 5a-lines.ardoise. */
static GtkWidget *
number_badge_new (const char *path)
{
  g_autofree char *number = g_filename_display_basename (path);
  number[strcspn (number, "-.")] = '\0';
  return g_object_new (GTK_TYPE_LABEL, "label", number, "valign", GTK_ALIGN_START, "css-classes",
                       (const char *[]){ "number", NULL }, NULL);
}

static void
add_shipped (GtkFlowBox *shelf, const char *name)
{
  g_autoptr (ArdCatalogue) catalogue = ard_catalogue_load (name);
  for (size_t i = 0; i < catalogue->count; i++)
    {
      const ArdExperiment *experiment = catalogue->items[i].experiment;
      bool is_lesson = experiment->lesson.n_prompts > 0;
      g_autofree char *title = ard_document_title_for (experiment, NULL);
      add_card (shelf,
                &(Card){ is_lesson ? number_badge_new (catalogue->items[i].path) : NULL, title,
                         translated (experiment->lesson.summary),
                         is_lesson ? NULL : translated (experiment->data.credit),
                         "win.open-shipped", g_variant_new_bytestring (catalogue->items[i].path) });
    }
}

static void
add_recent (ArdStartPage *self)
{
  g_auto (GStrv) entries = ard_recent_list ();
  for (char **entry = entries; *entry; entry++)
    {
      g_autofree char *title = ard_recent_title (*entry);
      g_auto (GStrv) paths = ard_recent_paths (*entry);
      g_autofree char *place = g_filename_display_name (paths[0]);
      GtkWidget *label = ard_label_new (title, NULL);
      gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
      GtkWidget *button =
          action_button_new (label, title, "win.open-recent", g_variant_new_string (*entry));
      gtk_widget_add_css_class (button, "flat");
      gtk_widget_set_tooltip_text (button, place);
      gtk_box_append (self->recent, button);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->recent), entries[0] != NULL);
}

static void
ard_start_page_class_init (ArdStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("start-page"));
  gtk_widget_class_bind_template_child (widget_class, ArdStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, ArdStartPage, lessons);
  gtk_widget_class_bind_template_child (widget_class, ArdStartPage, examples);
  gtk_widget_class_bind_template_child (widget_class, ArdStartPage, generators);
}

static void
ard_start_page_init (ArdStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  add_recent (self);
  add_shipped (self->lessons, "lessons");
  add_shipped (self->examples, "examples");
  for (const ArdGenerator *const *generator = ard_generators; *generator; generator++)
    add_card (self->generators, &(Card){ ard_thumbnail_new (*generator), _ ((*generator)->title),
                                         _ ((*generator)->help), NULL, "win.open-generator",
                                         g_variant_new_string ((*generator)->name) });
}

GtkWidget *
ard_start_page_new (void)
{
  return g_object_new (ARD_TYPE_START_PAGE, NULL);
}
