#include "app/panels/split-section.h"

#include "app/panels/note-list.h"
#include "app/panels/slider.h"
#include "app/panels/widgets.h"
#include "app/panels/wrap-layout.h"

#include <glib/gi18n.h>
#include <math.h>

static const ArdParam test_share = {
  .name = "test_size",
  /* xgettext:no-c-format */
  .label = N_ ("Test rows, %"),
  .help = N_ ("The share of rows kept aside, to score the models on rows they have never seen."),
  .type = ARD_PARAM_REAL,
  .flags = ARD_PARAM_ABOVE_MIN,
  .max = 99,
  .slider_min = 5,
  .slider_max = 95,
  .initial = 25,
};

struct _ArdSplitSection
{
  ArdPanel parent_instance;

  GtkLabel *counts;
  GtkEditable *seed;
  GtkCheckButton *stratify;
  GtkCheckButton *drop_duplicates;
  ArdNoteList *notes;

  ArdSlider *share;
  int64_t shown_seed;
};

G_DEFINE_FINAL_TYPE (ArdSplitSection, ard_split_section, ARD_TYPE_PANEL)

static void
on_share (ArdSplitSection *self, double percent)
{
  ArdExperiment *next = ard_panel_edit (self);

  if (next == NULL)
    return;
  /* 33.3 / 100 is not the 0.333 that Python would be given. */
  next->test_size = round (ard_param_effective (&test_share, percent, 0) * 1e10) / 1e12;
  ard_panel_commit (self, next);
}

static void
on_toggled (ArdSplitSection *self, GtkCheckButton *button)
{
  ArdExperiment *next = ard_panel_edit (self);

  if (next == NULL)
    return;
  *(button == self->stratify ? &next->stratify : &next->drop_duplicates) =
      gtk_check_button_get_active (button);
  ard_panel_commit (self, next);
}

static void
set_seed (ArdSplitSection *self, uint32_t seed)
{
  g_autoptr (ArdExperiment) next = ard_panel_edit (self);

  if (next == NULL || next->seed == seed)
    return;
  next->seed = seed;
  ard_panel_commit (self, g_steal_pointer (&next));
}

static void
on_seed_typed (ArdSplitSection *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->seed)));
  guint64 seed;
  bool valid = g_ascii_string_to_unsigned (text, 10, 0, UINT32_MAX, &seed, NULL);

  ard_widget_set_class (self->seed, "error", !valid);
  if (valid)
    set_seed (self, (uint32_t)seed);
}

static void
on_seed_left (ArdSplitSection *self)
{
  if (!ard_panel_is_listening (self) || self->shown_seed < 0)
    return;
  on_seed_typed (self);
  self->shown_seed = -1;
  ard_panel_queue_update (self);
}

static void
on_reroll (ArdSplitSection *self)
{
  if (ard_panel_is_listening (self))
    ard_document_draw_seed (ard_panel_document (self));
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdSplitSection *self = ARD_SPLIT_SECTION (panel);
  const ArdStudy *study = results->study;
  bool classes = study->dataset->task == ARD_CLASSIFICATION;

  if (self->share == NULL)
    {
      self->share = ARD_SLIDER (ard_slider_new (ard_panel_document (self), &test_share, 0, false));
      g_signal_connect_swapped (self->share, "edited", G_CALLBACK (on_share), self);
      gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (self->share));
    }
  ard_slider_set_value (self->share, round (experiment->test_size * 1e12) / 1e10);
  /* Translators: numbers of rows. */
  ard_label_printf (self->counts, _ ("%s to train, %s to test"),
                    ard_number_count (study->split.train->count).text,
                    ard_number_count (study->split.test->count).text);

  if (self->shown_seed != experiment->seed)
    {
      self->shown_seed = experiment->seed;
      gtk_editable_set_text (self->seed, ard_number_exact (experiment->seed).text);
      ard_widget_set_class (self->seed, "error", false);
    }
  gtk_widget_set_sensitive (GTK_WIDGET (self->stratify), classes);
  gtk_check_button_set_active (self->stratify, classes && experiment->stratify);
  gtk_check_button_set_active (self->drop_duplicates, experiment->drop_duplicates);
  ard_note_list_set (self->notes, NULL, results->notes,
                     ARD_TOPIC (ARD_NOTE_SPLIT) | ARD_TOPIC (ARD_NOTE_MODEL));
}

static void
ard_split_section_class_init (ArdSplitSectionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_NOTE_LIST);
  g_type_ensure (ARD_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("split-section"));
  gtk_widget_class_bind_template_child (widget_class, ArdSplitSection, counts);
  gtk_widget_class_bind_template_child (widget_class, ArdSplitSection, seed);
  gtk_widget_class_bind_template_child (widget_class, ArdSplitSection, stratify);
  gtk_widget_class_bind_template_child (widget_class, ArdSplitSection, drop_duplicates);
  gtk_widget_class_bind_template_child (widget_class, ArdSplitSection, notes);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_seed_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_seed_left);
  gtk_widget_class_bind_template_callback (widget_class, on_reroll);
}

static void
ard_split_section_init (ArdSplitSection *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->shown_seed = -1;
}
