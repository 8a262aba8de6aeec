/* What the user should know, in plain words, with its cause and its remedy. */
#pragma once

#include "base/object.h"

/* Where a note belongs on screen. */
typedef enum
{
  ARD_NOTE_FILE,
  ARD_NOTE_COLUMN, /* the column named by the subject */
  ARD_NOTE_TARGET,
  ARD_NOTE_SPLIT,
  ARD_NOTE_MODEL,
} ArdNoteTopic;

typedef enum
{
  ARD_REMEDY_NONE,
  ARD_REMEDY_IMPORT_OPTIONS,
  ARD_REMEDY_IGNORE_COLUMN, /* the subject */
  ARD_REMEDY_DROP_DUPLICATES,
  ARD_REMEDY_MERGE_CLASS, /* the subject into the object */
  ARD_REMEDY_SCALE,       /* put standard_scale among the model's steps */
} ArdRemedy;

typedef struct
{
  ArdNoteTopic topic;
  ArdRemedy remedy;
  const char *subject;
  const char *object;
  const char *text; /* translated; plain text, never markup */
} ArdNote;

typedef struct
{
  size_t count;
  ArdNote *items;
} ArdNotes;
ARD_DEFINE_AUTOPTR (ArdNotes)

ArdNotes *ard_notes_new (void);
/* Adds a copy of @note with this text, unless the same text is there already. */
void ard_notes_add (ArdNotes *notes, ArdNote note, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Accepts a NULL @more. */
void ard_notes_extend (ArdNotes *notes, const ArdNotes *more);
