/* The options that a figure offers for a scene, each with the value now in force. The window makes
 * its widgets from this list, and the command line checks its options against it. */
#pragma once

#include "experiment/lists.h"

typedef enum
{
  ARD_CONTROL_CHOICE,
  ARD_CONTROL_NUMBER,
} ArdControlType;

typedef struct
{
  const char *id; /* as saved */
  const char *label;
  size_t value; /* what it means to the figure */
} ArdChoice;

/* Labels are translated, and plain text. To change a control, give ard_experiment_set_option() its
 * name, and a choice's id or ard_number_exact() of a number. */
typedef struct
{
  const char *name;
  const char *label;
  ArdControlType type;

  size_t n_choices; /* at least 1 */
  const ArdChoice *choices;
  size_t chosen;

  double min, max, step;
  double value;
} ArdControl;

constexpr int ARD_MAX_CONTROLS = 8;

typedef struct
{
  size_t count;
  ArdControl items[ARD_MAX_CONTROLS];
  const char *figure; /* its name */
  ArdPairs saved;     /* the options of the experiment's view */
} ArdControls;
ARD_DEFINE_AUTOPTR (ArdControls)
