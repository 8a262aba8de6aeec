/* The declared parameters of learners, steps and generators. Sliders, validation, the file format,
 * the Python export and the reference page all read these declarations.
 *
 * A value is a double. Numbers are never negative, which leaves ARD_WORD (i) to stand for the
 * parameter's i-th word, such as "sqrt" or null, and NaN for "not set: use the default". */
#pragma once

#include "base/samples.h"
#include "base/text.h"

constexpr int ARD_MAX_PARAMS = 12;
constexpr int ARD_MAX_WORDS = 4;
#define ARD_WORD(i) (-1.0 - (i))

typedef enum
{
  ARD_PARAM_INTEGER,
  ARD_PARAM_REAL,
  ARD_PARAM_CHOICE, /* words only */
} ArdParamType;

typedef enum
{
  ARD_PARAM_MAIN = 1 << 0,      /* one of the two or three that matter, which are listed first */
  ARD_PARAM_LOG = 1 << 1,       /* a logarithmic slider */
  ARD_PARAM_ABOVE_MIN = 1 << 2, /* the minimum itself is not allowed */
  ARD_PARAM_GROWS = 1 << 3,     /* the size of an ensemble: see ArdFit's previous */
  ARD_PARAM_FEATURES = 1 << 4,  /* a count of features: the slider stops at their number */
  ARD_PARAM_UNLIMITED = 1 << 5, /* its first word means "no limit", and ends the slider */
} ArdParamFlags;

typedef struct
{
  const char *name;   /* in files; NULL is JSON's null */
  const char *label;  /* marked with N_(); NULL ends the list */
  ArdTask only;       /* the one task that it serves, or 0 for any */
  const char *python; /* the Python expression, where it is not the name quoted, or None */
} ArdWord;

typedef struct
{
  const char *name;  /* scikit-learn's; NULL ends a list of parameters */
  const char *label; /* short, marked with N_() */
  const char *help;  /* one plain sentence, marked with N_() */
  ArdParamType type;
  ArdParamFlags flags;
  ArdTask only;                  /* the one task that it serves, or 0 for any */
  double min, max;               /* what may be typed or stored */
  double slider_min, slider_max; /* the useful part; above 0 if logarithmic */
  double initial;                /* the default */
  double regression_initial;     /* the default for regression, where that differs; else 0 */
  ArdWord words[ARD_MAX_WORDS + 1];
} ArdParam;

/* One value for each parameter of a list, in its order. */
typedef struct
{
  double at[ARD_MAX_PARAMS];
} ArdValues;

/* Lists of parameters may be NULL, for none. */
size_t ard_params_count (const ArdParam *params);
/* A position in @params, or −1. */
int ard_params_find (const ArdParam *params, const char *name);
int ard_params_find_flag (const ArdParam *params, ArdParamFlags flag);

ArdValues ard_values_unset (void);
/* @given with the defaults for @task filled in. Fails on a value that @task cannot use. */
bool ard_values_resolve (const ArdParam *params, const ArdValues *given, ArdTask task,
                         ArdValues *resolved, GError **error);

double ard_param_default (const ArdParam *param, ArdTask task);
/* @value, or the default where it is not set. */
double ard_param_effective (const ArdParam *param, double value, ArdTask task);
/* Whether the parameter, and the word if @value is one, mean anything for @task. */
bool ard_param_serves (const ArdParam *param, double value, ArdTask task);
/* The word that @value stands for, or NULL for a number. */
const ArdWord *ard_param_word (const ArdParam *param, double value);
/* Whether @number may be stored. */
bool ard_param_accepts (const ArdParam *param, double number);
/* What may be stored, as the end of a sentence: "a whole number from 1 to 100, or null". */
char *ard_param_describe_range (const ArdParam *param);
/* @value for people. */
ArdNumber ard_param_format (const ArdParam *param, double value);
