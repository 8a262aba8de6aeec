/* A lesson's prompts, one at a time. It hides itself where there are none. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_LESSON_BAR (ard_lesson_bar_get_type ())
G_DECLARE_FINAL_TYPE (ArdLessonBar, ard_lesson_bar, ARD, LESSON_BAR, ArdPanel)

GtkWidget *ard_lesson_bar_new (ArdDocument *document);
