/* A two-class machine for every pair of classes, and their votes. */
#pragma once

#include "base/samples.h"
#include "learners/svm/kernel.h"

/* A support vector's part in one machine's decision. */
typedef struct
{
  uint32_t machine;
  double coefficient;
} ArdTerm;

/* Machines are in the order (0, 1), (0, 2), … (1, 2), …, and a decision above 0 is for the first
 * class of the two. They share their support vectors. */
typedef struct
{
  const ArdKernel *kernel;
  size_t n_classes, n_machines, n_vectors;
  double *biases;
  float *vectors;      /* one after another */
  size_t *first_terms; /* of each vector, and the end of the last one's */
  ArdTerm *terms;
  bool converged;
} ArdMachines;

/* @costs is C for each class. Holds @kernel. NULL where cancelled. */
ArdMachines *ard_machines_train (const ArdKernel *kernel, const ArdSamples *samples,
                                 const double *costs, ArdJob *job, GError **error);

/* For two classes, minus the decision for the second and that decision. For more, each class's
 * votes, plus under a third of a vote that grows with the sum of its decisions. */
void ard_machines_score (const ArdMachines *machines, const ArdMatrix *x, ArdMatrix *scores,
                         ArdJob *job);
