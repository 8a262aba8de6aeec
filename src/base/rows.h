/* A list of row numbers of a table, in an order that matters. */
#pragma once

#include "base/object.h"

typedef struct
{
  size_t count;
  uint32_t *items;
} ArdRows;
ARD_DEFINE_AUTOPTR (ArdRows)

/* An empty list with room for @capacity rows. */
ArdRows *ard_rows_new (size_t capacity);
/* 0, 1, … @count − 1. */
ArdRows *ard_rows_new_range (size_t count);

/* The same @rows, all below @limit, rising and without repeats. */
ArdRows *ard_rows_sorted (const ArdRows *rows, size_t limit);

static inline void
ard_rows_append (ArdRows *rows, uint32_t row)
{
  rows->items[rows->count++] = row;
}

/* The items of an array at @rows, in a new array that belongs to @owner. */
int32_t *ard_rows_pick_labels (const ArdRows *rows, const int32_t *labels, void *owner);
double *ard_rows_pick_values (const ArdRows *rows, const double *values, void *owner);

/* The same into @picked, which is returned. No array gives NULL. */
int32_t *ard_rows_gather_labels (const ArdRows *rows, const int32_t *labels, int32_t *picked);
double *ard_rows_gather (const ArdRows *rows, const double *values, double *picked);
/* For gathering a long list in short runs: asks for the @values of as many rows, some way ahead. */
void ard_rows_prefetch (const ArdRows *rows, size_t begin, size_t count, const double *values);
