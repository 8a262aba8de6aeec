/* Scores and predictions that line up in a column. */
#pragma once

#include "base/text.h"
#include "experiment/dataset.h"
#include "metrics/metric.h"

/* A prediction or an error. All those of one numeric target have the same number of decimals. */
ArdNumber ard_number_in_target_unit (const ArdDataset *dataset, double value);
ArdNumber ard_number_score (const ArdDataset *dataset, const ArdMetric *metric, double score);
