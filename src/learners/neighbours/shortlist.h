/* The k nearest of the rows offered to one query. Equal distances go to the earlier row.
 *
 * A short list is kept in order. A long one gathers rows as they come and is trimmed now and then,
 * which costs far less than finding each row's place. */
#pragma once

#include "base/cpu.h"

#include <stddef.h>
#include <stdint.h>

constexpr int ARD_LONGEST_SORTED = 8;

typedef struct
{
  union
  {
    double squared_distance;
    uint64_t bits; /* in the same order, since it is never negative */
  };
  uint32_t row;
} ArdNeighbour;

typedef struct
{
  size_t k, count;
  ArdNeighbour *items;
  ArdNeighbour bound; /* only nearer rows can be among the k */
} ArdShortlist;

/* The room that a list needs for its items. */
static inline size_t
ard_shortlist_room (size_t k)
{
  return k <= ARD_LONGEST_SORTED ? k : 2 * k + 256;
}

ArdShortlist ard_shortlist_start (size_t k, ArdNeighbour *items);

/* Keeps the k nearest of a long list that has at least as many, and lowers its bound to match. */
void ard_shortlist_trim (ArdShortlist *list);

/* Writes out the k nearest, nearest first. */
void ard_shortlist_finish (ArdShortlist *list, uint32_t *rows, double *squared_distances);

ARD_INLINE bool
ard_is_nearer (ArdNeighbour a, ArdNeighbour b)
{
  return a.bits < b.bits + (a.row < b.row);
}

/* Whether the row was taken. */
ARD_INLINE bool
ard_shortlist_offer (ArdShortlist *list, ArdNeighbour offered)
{
  bool nearer = ard_is_nearer (offered, list->bound);

  if (list->k > ARD_LONGEST_SORTED)
    {
      list->items[list->count] = offered;
      list->count += nearer;
      if (list->count == ard_shortlist_room (list->k))
        ard_shortlist_trim (list);
    }
  else if (nearer)
    {
      size_t at = list->k - 1;

      for (; at > 0 && ard_is_nearer (offered, list->items[at - 1]); at--)
        list->items[at] = list->items[at - 1];
      list->items[at] = offered;
      list->bound = list->items[list->k - 1];
    }
  return nearer;
}

/* Whether a long list has gathered enough for trimming to pay. */
ARD_INLINE bool
ard_shortlist_is_due (const ArdShortlist *list)
{
  return list->count >= list->k + (list->bound.row != UINT32_MAX ? list->k / 2 : 0);
}
