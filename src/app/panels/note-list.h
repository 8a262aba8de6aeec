/* Notes beside their cause, each with the button of its remedy. It is hidden while it has none, and
 * keeps its size while a slider is held. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_NOTE_LIST (ard_note_list_get_type ())
G_DECLARE_FINAL_TYPE (ArdNoteList, ard_note_list, ARD, NOTE_LIST, ArdPanel)

#define ARD_TOPIC(topic) (1U << (topic))
constexpr unsigned ARD_ALL_TOPICS = ~0U;

/* Shows the @error, then those of the @notes whose topic is among @topics. Both may be NULL. */
void ard_note_list_set (ArdNoteList *self, const char *error, const ArdNotes *notes,
                        unsigned topics);
