/* What logistic regression minimises: the cross-entropy of the training rows, plus half the
 * penalised squares of the weights.
 *
 * The weights are a column of the design's width for each output: one for two classes, else one a
 * class. Adding the same column to every class changes no probability, and the best choice for the
 * penalty is the one that sums to zero; so the penalty is on the weights less their mean over the
 * classes, and the loss does not depend on that mean at all. */
#pragma once

#include "learners/linear/design.h"

typedef struct
{
  const ArdDesign *design;
  size_t n_classes, n_outputs;
  size_t n_weights;
  size_t n_free; /* the first weights, which are enough: the last of many classes may stay put */
  const int32_t *labels;
  double *row_weights;   /* over whole tiles */
  double *probabilities; /* of each output, tile after tile, as last evaluated */
  ArdJob *job;
} ArdCrossEntropy;
ARD_DEFINE_AUTOPTR (ArdCrossEntropy)

/* Borrows its arguments. */
ArdCrossEntropy *ard_cross_entropy_new (const ArdDesign *design, const ArdSamples *samples,
                                        const double *class_weights, ArdJob *job);

double ard_cross_entropy_evaluate (ArdCrossEntropy *loss, const double *weights, double *gradient);

/* At the weights last evaluated: an estimate of the Hessian's diagonal; each output's own square
 * block of it, side by side; and the lower triangle of the Hessian of the free weights. */
void ard_cross_entropy_diagonal (const ArdCrossEntropy *loss, double *diagonal);
ArdMatrix *ard_cross_entropy_blocks (const ArdCrossEntropy *loss);
ArdMatrix *ard_cross_entropy_hessian (const ArdCrossEntropy *loss);

/* Takes their mean over the classes from @weights, where there are more than two. */
void ard_cross_entropy_centre (const ArdCrossEntropy *loss, double *weights);
