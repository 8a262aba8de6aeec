/* A Python script being written, and the parts that write it. */
#pragma once

#include "experiment/results.h"

/* How the script's y holds the classes. */
typedef enum
{
  ARD_LABELS_AS_READ,
  ARD_LABELS_WHOLE,    /* whole numbers */
  ARD_LABELS_NUMBERED, /* by position, since scikit-learn would not take them or sort them alike */
} ArdLabelStyle;

/* An object, which owns the strings that the functions below return. */
typedef struct
{
  const ArdExperiment *experiment;
  const ArdStudy *study;
  const ArdDataset *dataset;
  const char *folder;         /* that it is saved in, or NULL */
  bool travels;               /* it is not saved, and may be pasted on another computer */
  const char *working_folder; /* then, where it is to be run, or NULL for anywhere */
  ArdLabelStyle labels;
  GString *body;
  GHashTable *imports; /* "module name", or a whole import statement */
} ArdScript;
ARD_DEFINE_AUTOPTR (ArdScript)

ArdScript *ard_script_new (const ArdResults *results, const char *folder);
/* The imports, then the body. */
char *ard_script_finish (const ArdScript *script, const char *heading);

void ard_script_line (ArdScript *script, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* One of our own sentences, after a blank line. A user's text never goes in a comment. */
void ard_script_comment (ArdScript *script, const char *sentence);
/* Imports @name from @module, and returns it. */
const char *ard_script_use (ArdScript *script, const char *module, const char *name);
/* Adds a statement such as "import json". */
void ard_script_import (ArdScript *script, const char *statement);

/* Literals. */
const char *ard_script_string (ArdScript *script, const char *text);
const char *ard_script_class (ArdScript *script, size_t k);
const char *ard_script_whole (ArdScript *script, size_t number);

/* An empty list of expressions, for the next one. */
GPtrArray *ard_script_list (ArdScript *script);
void ard_script_add (GPtrArray *list, const char *expression);
/* @open, the @items with commas, @close: on one line where that fits at @indent, else on several.
 */
const char *ard_script_join (ArdScript *script, const char *open, const GPtrArray *items,
                             const char *close, int indent);

/* The parts, in order. */
void ard_script_write_data (ArdScript *script);
void ard_script_write_split (ArdScript *script);
void ard_script_write_scoring (ArdScript *script);
void ard_script_write_models (ArdScript *script);
void ard_script_write_evaluation (ArdScript *script);

/* Where the clean copy of the data goes, or NULL where the script needs none. */
const char *ard_script_copy_path (ArdScript *script);
/* What goes in it. */
const ArdTable *ard_script_clean_table (const ArdScript *script);

/* What the models may need defined before them. */
typedef enum
{
  ARD_HELPER_ENCODER = 1 << 0,
  ARD_HELPER_ANY_LABELS = 1 << 1,
  ARD_HELPER_PER_GROUP = 1 << 2,
  ARD_HELPER_SMALL_SMOTE = 1 << 3,
  ARD_HELPER_SMALL_KNN = 1 << 4,
} ArdHelpers;

void ard_script_write_helpers (ArdScript *script, ArdHelpers helpers);
