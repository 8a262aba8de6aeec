/* JSON text laid out for people: short lists stay on one line, and numbers have no spare digits. */
#pragma once

#include "base/param.h"

#include <json-glib/json-glib.h>

char *ard_json_to_text (JsonNode *node);

/* Each adds a member to the object being built or, with a NULL @key, an item to the array. */
void ard_json_add_string (JsonBuilder *builder, const char *key, const char *text); /* NULL: null */
void ard_json_add_number (JsonBuilder *builder, const char *key, double number);    /* NaN: null */
void ard_json_add_boolean (JsonBuilder *builder, const char *key, bool value);
void ard_json_add_names (JsonBuilder *builder, const char *key, const char *const *names,
                         size_t count);
void ard_json_add_numbers (JsonBuilder *builder, const char *key, const double *numbers,
                           size_t count);
void ard_json_add_param (JsonBuilder *builder, const char *key, const ArdParam *param,
                         double value);
void ard_json_begin_object (JsonBuilder *builder, const char *key);
void ard_json_begin_array (JsonBuilder *builder, const char *key);
