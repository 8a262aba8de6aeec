/* Reads JSON strictly, with errors that say where: “models[2].params.max_depth”.
 *
 * The first error sticks. After it, every value reads as absent, so that a caller can read on and
 * look at the error once, at the end. An absent value gives the fallback, or NULL. */
#pragma once

#include "base/param.h"
#include "experiment/lists.h"

#include <json-glib/json-glib.h>

typedef struct
{
  void *owner; /* of the strings and lists that are read */
  void *scratch;
  GError *error;
} ArdJsonReader;

typedef struct
{
  ArdJsonReader *reader;
  JsonNode *node; /* NULL where absent */
  const char *path;
} ArdJson;

ArdJson ard_json_parse (ArdJsonReader *reader, const char *text, size_t length);

bool ard_json_present (ArdJson json);
/* Whether it is present, and not null. */
bool ard_json_given (ArdJson json);
/* Fails with “PATH” must be @expected. */
void ard_json_refuse (ArdJson json, const char *expected);
/* Fails where it is absent. */
ArdJson ard_json_require (ArdJson json);

/* Whether it is given, and an object with no key but @keys; or with any, if that is NULL. */
bool ard_json_object (ArdJson json, const char *const *keys);
ArdJson ard_json_member (ArdJson object, const char *key);
/* The length of a list, which may not pass @max. */
size_t ard_json_length (ArdJson json, size_t max);
ArdJson ard_json_item (ArdJson list, size_t index);

const char *ard_json_string (ArdJson json);
/* A string, or a number as its text. */
const char *ard_json_label (ArdJson json);
/* The position of a string among @words, or −1 where absent. */
int ard_json_choice (ArdJson json, const char *const *words);
bool ard_json_boolean (ArdJson json, bool fallback);
double ard_json_integer (ArdJson json, double min, double max, double fallback);
/* NaN where absent. */
double ard_json_param (ArdJson json, const ArdParam *param);
/* A list of labels, and an object of labels. */
const char *const *ard_json_names (ArdJson json);
ArdPairs ard_json_pairs (ArdJson json);
