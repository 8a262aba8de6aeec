#include "app/lesson-bar.h"

#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdLessonBar
{
  ArdPanel parent_instance;
  GtkWidget *bar;
  GtkLabel *prompt, *position;

  size_t current;
};

G_DEFINE_FINAL_TYPE (ArdLessonBar, ard_lesson_bar, ARD_TYPE_PANEL)

static void
ard_lesson_bar_update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdLessonBar *self = ARD_LESSON_BAR (panel);
  const ArdLesson *lesson = &experiment->lesson;
  gtk_widget_set_visible (self->bar, lesson->n_prompts > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lesson.previous", self->current > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lesson.next",
                                 self->current + 1 < lesson->n_prompts);
  if (self->current >= lesson->n_prompts)
    return;
  const char *text = lesson->prompts[self->current].text;
  ard_label_show (self->prompt, *text ? _ (text) : "");
  ard_label_printf (self->position, "%zu/%zu", self->current + 1, lesson->n_prompts);
}

static void
on_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ArdLessonBar *self = ARD_LESSON_BAR (widget);
  ArdDocument *document = ard_panel_document (self);
  const ArdLesson *lesson = &ard_document_get_experiment (document)->lesson;
  size_t wanted = g_str_equal (action, "lesson.next") ? self->current + 1 : self->current - 1;
  if (wanted >= lesson->n_prompts)
    return;
  self->current = wanted;
  ArdExperiment *next = ard_document_edit (document);
  ard_experiment_follow_prompt (next, &lesson->prompts[wanted]);
  ard_document_show (document, next);
}

static void
ard_lesson_bar_opened (ArdPanel *panel)
{
  ARD_LESSON_BAR (panel)->current = 0;
}

static void
ard_lesson_bar_class_init (ArdLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  ARD_PANEL_CLASS (klass)->update = ard_lesson_bar_update;
  ARD_PANEL_CLASS (klass)->opened = ard_lesson_bar_opened;
  gtk_widget_class_install_action (widget_class, "lesson.previous", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "lesson.next", NULL, on_step);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("lesson-bar"));
  gtk_widget_class_bind_template_child (widget_class, ArdLessonBar, bar);
  gtk_widget_class_bind_template_child (widget_class, ArdLessonBar, prompt);
  gtk_widget_class_bind_template_child (widget_class, ArdLessonBar, position);
}

static void
ard_lesson_bar_init (ArdLessonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ard_lesson_bar_new (ArdDocument *document)
{
  return ard_panel_new (ARD_TYPE_LESSON_BAR, document, 0);
}
