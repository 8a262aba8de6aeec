/* A look is a place in the palette: a colour, with a marker's shape and a line's dashes. */
#pragma once

#include "experiment/dataset.h"

/* The look of each class, borrowed from @dataset. A class has that of the target's value of the
 * same name, so it keeps it when others are merged. NULL for regression. */
const size_t *ard_class_looks (const ArdDataset *dataset);

/* The look of group @k. Without a list of @looks, groups take the palette in its order. */
static inline size_t
ard_look (const size_t *looks, size_t k)
{
  return looks != NULL ? looks[k] : k;
}
