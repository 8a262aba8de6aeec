#include "base/notes.h"

#include <string.h>

ArdNotes *
ard_notes_new (void)
{
  return ard_new (ArdNotes);
}

void
ard_notes_add (ArdNotes *notes, ArdNote note, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (size_t i = 0; i < notes->count; i++)
    if (g_str_equal (notes->items[i].text, text))
      return;

  /* The array is full whenever its length is 0 or a power of two. */
  if ((notes->count & (notes->count - 1)) == 0)
    {
      ArdNote *items = ard_array (notes, ArdNote, MAX (2 * notes->count, 1));
      if (notes->count > 0)
        memcpy (items, notes->items, notes->count * sizeof *items);
      notes->items = items;
    }
  note.subject = ard_strdup (notes, note.subject);
  note.object = ard_strdup (notes, note.object);
  note.text = ard_strdup (notes, text);
  notes->items[notes->count++] = note;
}

void
ard_notes_extend (ArdNotes *notes, const ArdNotes *more)
{
  for (size_t i = 0; more != NULL && i < more->count; i++)
    ard_notes_add (notes, more->items[i], "%s", more->items[i].text);
}
