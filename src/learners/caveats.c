#include "learners/caveats.h"

#include <glib/gi18n.h>
#include <math.h>

const ArdNotes *
ard_notes_unconverged (void *owner)
{
  ArdNotes *notes = ard_notes_new ();

  ard_notes_add (notes, (ArdNote){ ARD_NOTE_MODEL, ARD_REMEDY_SCALE }, "%s",
                 _ ("Training stopped before it converged. Scale the features, or lower C."));
  return ard_adopt (owner, notes);
}

size_t
ard_most_rows (double budget, double pair_cost)
{
  size_t rows = (size_t)sqrt (budget / pair_cost);
  size_t step = 1;

  while (rows / step >= 100)
    step *= 10;
  return rows / step * step;
}
