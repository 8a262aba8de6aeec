/* What steps share: rescaling columns, and keeping some of them. */
#pragma once

#include "steps/step.h"

/* A new matrix, each column rewritten by one call of @func on any thread. */
ArdMatrix *ard_rewrite_copy (const ArdTransform *transform, const ArdMatrix *x,
                             ArdRewriteFunc func);
/* The same in the memory of @x, which it takes over and nobody else may be reading. */
ArdMatrix *ard_rewrite_in_place (const ArdTransform *transform, ArdMatrix *x, ArdRewriteFunc func);

/* Feature j becomes (x − centres[j]) / scales[j]. */
typedef struct
{
  ArdTransform base;
  double *centres;
  double *scales; /* above 0 */
} ArdScaling;

ArdScaling *ard_scaling_new (size_t n_features);
ArdMatrix *ard_scaling_apply (const ArdTransform *transform, const ArdMatrix *x);
void ard_scaling_rewrite (const ArdTransform *transform, size_t feature, const double *values,
                          size_t count, double *out);

/* Keeps the @k features with the highest @merits, none NaN; or all, with a note, where there are
 * fewer. A tie goes to the first feature, or with @prefer_last to the last. */
ArdTransform *ard_selection_new (const double *merits, size_t n_features, size_t k,
                                 bool prefer_last);
ArdMatrix *ard_selection_apply (const ArdTransform *transform, const ArdMatrix *x);
/* The same from a @lens, whose columns it rearranges. */
ArdMatrix *ard_selection_pick (const ArdTransform *transform, ArdLens *lens);

#define ARD_PARAM_KEPT_FEATURES                                                                    \
  {                                                                                                \
    .name = "k",                                                                                   \
    .label = N_ ("Features kept"),                                                                 \
    .help = N_ ("The model sees only this many features, those ranked highest."),                  \
    .type = ARD_PARAM_INTEGER,                                                                     \
    .flags = ARD_PARAM_MAIN | ARD_PARAM_FEATURES,                                                  \
    .min = 1,                                                                                      \
    .max = 1e6,                                                                                    \
    .slider_min = 1,                                                                               \
    .slider_max = 100,                                                                             \
    .initial = 10,                                                                                 \
  }
