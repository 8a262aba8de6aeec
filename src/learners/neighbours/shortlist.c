#include "learners/neighbours/shortlist.h"

#include <math.h>

constexpr int FEWEST_TO_PARTITION = 12;

ArdShortlist
ard_shortlist_start (size_t k, ArdNeighbour *items)
{
  ArdShortlist list = { k, 0, items, { .squared_distance = INFINITY, .row = UINT32_MAX } };

  for (size_t place = 0; place < k; place++)
    items[place] = list.bound;
  return list;
}

/* Moves the items nearer than one of them to the front and that one next, without branching, and
 * returns its place. */
static size_t
partition (ArdNeighbour *items, size_t count)
{
  size_t a = count / 4, b = count / 2, c = count - 1 - count / 4, front = 0;
  bool rising = ard_is_nearer (items[a], items[b]);
  size_t outer = rising == ard_is_nearer (items[a], items[c]) ? c : a;
  size_t median = rising == ard_is_nearer (items[b], items[c]) ? b : outer;
  ArdNeighbour pivot = items[median];

  items[median] = items[count - 1];
  for (size_t i = 0; i + 1 < count; i++)
    {
      ArdNeighbour item = items[i];

      items[i] = items[front];
      items[front] = item;
      front += ard_is_nearer (item, pivot);
    }
  items[count - 1] = items[front];
  items[front] = pivot;
  return front;
}

void
ard_shortlist_trim (ArdShortlist *list)
{
  size_t last = list->k - 1;

  for (size_t begin = 0, end = list->count; begin + 1 < end;)
    {
      size_t place = begin + partition (list->items + begin, end - begin);

      begin = place <= last ? place + 1 : begin;
      end = place >= last ? place : end;
    }
  list->count = list->k;
  list->bound = list->items[last];
}

/* No two items are equal, so each one's place is the number of nearer ones. */
static void
write_in_order (ArdNeighbour *items, size_t count, uint32_t *rows, double *squared_distances)
{
  while (count >= FEWEST_TO_PARTITION)
    {
      size_t place = partition (items, count);

      write_in_order (items + place, 1, rows + place, squared_distances + place);
      write_in_order (items + place + 1, count - place - 1, rows + place + 1,
                      squared_distances + place + 1);
      count = place;
    }
  for (size_t i = 0; i < count; i++)
    {
      size_t place = 0;

      for (size_t other = 0; other < count; other++)
        place += ard_is_nearer (items[other], items[i]);
      rows[place] = items[i].row;
      squared_distances[place] = items[i].squared_distance;
    }
}

void
ard_shortlist_finish (ArdShortlist *list, uint32_t *rows, double *squared_distances)
{
  if (list->count > list->k)
    ard_shortlist_trim (list);
  write_in_order (list->items, list->k, rows, squared_distances);
}
