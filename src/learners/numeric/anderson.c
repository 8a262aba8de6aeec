#include "learners/numeric/anderson.h"

#include "learners/numeric/algebra.h"

#include <math.h>

/* A difference of which the earlier ones leave less than this share says nothing new. */
constexpr double DEPENDENT = 1e-7;

/* A change, followed by the answer that it led to; or a combination of differences between such
 * pairs. */
typedef struct Pair
{
  struct Pair *older;
  double items[];
} Pair;

struct ArdAnderson
{
  size_t size;
  Pair *latest; /* as it was given */
  Pair *basis;  /* differences whose changes are orthonormal */
};

ArdAnderson *
ard_anderson_new (size_t size)
{
  ArdAnderson *anderson = ard_new (ArdAnderson);

  anderson->size = size;
  return anderson;
}

/* Takes from @pair whatever the basis can cancel of its change. */
static void
cancel_change (const ArdAnderson *anderson, double *pair)
{
  for (const Pair *known = anderson->basis; known != NULL; known = known->older)
    ard_add_multiple (pair, -ard_dot (known->items, pair, anderson->size), known->items,
                      2 * anderson->size);
}

static void
extend_basis (ArdAnderson *anderson, Pair *difference)
{
  size_t size = anderson->size;
  double whole = sqrt (ard_dot (difference->items, difference->items, size));

  cancel_change (anderson, difference->items);

  double left = sqrt (ard_dot (difference->items, difference->items, size));
  if (!(left > DEPENDENT * whole))
    return;
  for (size_t i = 0; i < 2 * size; i++)
    difference->items[i] /= left;
  difference->older = anderson->basis;
  anderson->basis = difference;
}

void
ard_anderson_step (ArdAnderson *anderson, double *point, const double *change)
{
  size_t size = anderson->size;
  Pair *pair = ard_alloc (anderson, 1, sizeof (Pair) + 2 * size * sizeof (double), false);

  for (size_t i = 0; i < size; i++)
    {
      pair->items[i] = change[i];
      pair->items[size + i] = point[i] + change[i];
    }
  if (anderson->latest != NULL)
    {
      ard_add_multiple (anderson->latest->items, -1, pair->items, 2 * size);
      extend_basis (anderson, anderson->latest);
    }
  anderson->latest = pair;

  g_autofree double *mixture = g_memdup2 (pair->items, 2 * size * sizeof (double));
  cancel_change (anderson, mixture);
  for (size_t i = 0; i < size; i++)
    point[i] = mixture[size + i];
}
