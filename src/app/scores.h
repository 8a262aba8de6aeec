/* The numbers of the scoreboard. */
#pragma once

#include "experiment/results.h"

typedef enum
{
  ARD_SCORE_TRAIN,
  ARD_SCORE_TEST,
  ARD_SCORE_SECOND, /* another metric, on the test rows */
  ARD_SCORE_FOLDS,
  ARD_SCORE_TIME,
  ARD_N_SCORES,
} ArdScoreColumn;

bool ard_score_is_shown (const ArdExperiment *experiment, ArdScoreColumn column, bool compact);

/* AUC or RMSE; or the task's default, where the study has chosen that one. */
const ArdMetric *ard_scores_second_metric (const ArdStudy *study);
/* Translated. It tells the mean AUC from the one class's that a figure's legend may show. */
const char *ard_scores_metric_title (const ArdStudy *study, const ArdMetric *metric);

/* NaN where there is none yet, or it is by another metric than the study's. */
double ard_score_value (const ArdStudy *study, const ArdModelResult *result, ArdScoreColumn column);
char *ard_score_text (const ArdStudy *study, const ArdModelResult *result, ArdScoreColumn column);
/* Whether it comes from part of an ensemble, or from some of the folds. */
bool ard_score_is_partial (const ArdModelResult *result, ArdScoreColumn column);

/* The score as a length from 0 to 1: itself, or where it has a unit its share of the largest. */
double ard_score_length (const ArdResults *results, const ArdModelResult *result,
                         ArdScoreColumn column);

/* Negative where @a is better, or quicker. NaN is worst. */
int ard_scores_compare (const ArdStudy *study, ArdScoreColumn column, double a, double b);
/* Whether the model has an up-to-date score on unseen rows that beats one and loses to none. */
bool ard_score_is_best (const ArdResults *results, const ArdModelResult *result,
                        ArdScoreColumn column);
