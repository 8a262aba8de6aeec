#include "experiment/json-reader.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_DEPTH 64
#define MAX_ITEMS 100000

/* json-glib recurses without limit, reads comments and single quotes, and passes over a second
 * value. Returns the line where one of those begins, or 0. */
static size_t
find_unsafe_line (const char *text, size_t length)
{
  bool quoted = false;
  bool closed = false;
  size_t depth = 0;
  size_t line = 1;

  for (size_t i = 0; i < length; i++)
    {
      line += text[i] == '\n';
      if (quoted)
        {
          quoted = text[i] != '"';
          i += text[i] == '\\';
          continue;
        }
      if (strchr ("/#'", text[i]) != NULL || (closed && !g_ascii_isspace (text[i])))
        return line;
      quoted = text[i] == '"';
      if ((text[i] == '[' || text[i] == '{') && ++depth > MAX_DEPTH)
        return line;
      if ((text[i] == ']' || text[i] == '}') && depth > 0)
        closed = --depth == 0;
    }
  return 0;
}

ArdJson
ard_json_parse (ArdJsonReader *reader, const char *text, size_t length)
{
  JsonParser *parser = ard_attach (reader->scratch, json_parser_new (), g_object_unref, 0);
  g_autoptr (GError) error = NULL;
  ArdJson root = { reader, NULL, "" };

  if (length >= 3 && memcmp (text, "\xEF\xBB\xBF", 3) == 0)
    {
      text += 3;
      length -= 3;
    }

  /* The parser leaks on some texts that are not objects, so it is not given those. */
  size_t start = 0;
  while (start < length && g_ascii_isspace (text[start]))
    start++;
  if (start == length || text[start] != '{')
    length = 0;

  size_t line = find_unsafe_line (text, length);
  if (line > 0)
    g_set_error (&reader->error, ARD_ERROR, ARD_ERROR_INVALID, _ ("It is not valid JSON: %s"),
                 ard_printf (reader->scratch, _ ("line %s"), ard_number_count (line).text));
  else if (length > 0 && !json_parser_load_from_data (parser, text, (gssize)length, &error))
    g_set_error (&reader->error, ARD_ERROR, ARD_ERROR_INVALID, _ ("It is not valid JSON: %s"),
                 g_str_has_prefix (error->message, "<data>:") ? ard_printf (
                     reader->scratch, _ ("line %s"), error->message + strlen ("<data>:"))
                                                              : error->message);
  else if (json_parser_get_root (parser) == NULL
           || !JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser)))
    g_set_error (&reader->error, ARD_ERROR, ARD_ERROR_INVALID,
                 _ ("It is empty, or not a JSON object."));
  else
    root.node = json_parser_get_root (parser);
  return root;
}

bool
ard_json_present (ArdJson json)
{
  return json.node != NULL && json.reader->error == NULL;
}

bool
ard_json_given (ArdJson json)
{
  return ard_json_present (json) && !JSON_NODE_HOLDS_NULL (json.node);
}

void
ard_json_refuse (ArdJson json, const char *expected)
{
  if (json.reader->error == NULL)
    /* Translators: the second part is a phrase such as "a list" or "true or false". */
    g_set_error (&json.reader->error, ARD_ERROR, ARD_ERROR_INVALID, _ ("“%s” must be %s."),
                 json.path, expected);
}

ArdJson
ard_json_require (ArdJson json)
{
  if (json.reader->error == NULL && !ard_json_given (json))
    g_set_error (&json.reader->error, ARD_ERROR, ARD_ERROR_INVALID, _ ("“%s” is missing."),
                 json.path);
  return json;
}

static const char *
list_words (ArdJson json, const char *const *words)
{
  return ard_attach (json.reader->scratch, g_strjoinv (", ", (char **)words), g_free, 0);
}

bool
ard_json_object (ArdJson json, const char *const *keys)
{
  if (!ard_json_given (json))
    return false;
  if (!JSON_NODE_HOLDS_OBJECT (json.node))
    {
      ard_json_refuse (json, _ ("an object, in braces"));
      return false;
    }

  g_autoptr (GList) members = json_object_get_members (json_node_get_object (json.node));
  for (GList *member = members; member != NULL; member = member->next)
    if (!g_utf8_validate (member->data, -1, NULL))
      {
        ard_json_refuse (json, _ ("text"));
        return false;
      }
    else if (keys != NULL && !g_strv_contains (keys, member->data))
      return ard_fail (&json.reader->error, ARD_ERROR_INVALID,
                       _ ("Unknown key “%s”. The keys here are: %s."),
                       ard_json_member (json, member->data).path,
                       keys[0] != NULL ? list_words (json, keys) : _ ("none"));
  return true;
}

ArdJson
ard_json_member (ArdJson object, const char *key)
{
  bool readable = ard_json_present (object) && JSON_NODE_HOLDS_OBJECT (object.node);

  return (ArdJson){
    object.reader,
    readable ? json_object_get_member (json_node_get_object (object.node), key) : NULL,
    *object.path != '\0' ? ard_printf (object.reader->scratch, "%s.%s", object.path, key) : key
  };
}

size_t
ard_json_length (ArdJson json, size_t max)
{
  if (!ard_json_given (json))
    return 0;
  if (JSON_NODE_HOLDS_ARRAY (json.node)
      && json_array_get_length (json_node_get_array (json.node)) <= max)
    return json_array_get_length (json_node_get_array (json.node));
  ard_json_refuse (json, !JSON_NODE_HOLDS_ARRAY (json.node)
                             ? _ ("a list, in square brackets")
                             : ard_printf (json.reader->scratch, _ ("a list of at most %s items"),
                                           ard_number_count (max).text));
  return 0;
}

ArdJson
ard_json_item (ArdJson list, size_t index)
{
  return (ArdJson){ list.reader, json_array_get_element (json_node_get_array (list.node), index),
                    ard_printf (list.reader->scratch, "%s[%zu]", list.path, index) };
}

static bool
holds (ArdJson json, GType type)
{
  return ard_json_present (json) && JSON_NODE_HOLDS_VALUE (json.node)
         && json_node_get_value_type (json.node) == type;
}

static bool
holds_number (ArdJson json)
{
  return (holds (json, G_TYPE_INT64) || holds (json, G_TYPE_DOUBLE))
         && isfinite (json_node_get_double (json.node));
}

const char *
ard_json_string (ArdJson json)
{
  if (holds (json, G_TYPE_STRING) && g_utf8_validate (json_node_get_string (json.node), -1, NULL))
    return ard_strdup (json.reader->owner, json_node_get_string (json.node));
  if (ard_json_given (json))
    ard_json_refuse (json, _ ("text"));
  return NULL;
}

const char *
ard_json_label (ArdJson json)
{
  if (holds_number (json))
    return ard_strdup (json.reader->owner,
                       ard_number_exact (json_node_get_double (json.node)).text);
  return ard_json_string (json);
}

int
ard_json_choice (ArdJson json, const char *const *words)
{
  const char *text = ard_json_string (json);

  for (int i = 0; text != NULL && words[i] != NULL; i++)
    if (g_str_equal (text, words[i]))
      return i;
  if (text != NULL)
    g_set_error (&json.reader->error, ARD_ERROR, ARD_ERROR_INVALID,
                 _ ("“%s” cannot be “%s”. It may be: %s."), json.path, text,
                 list_words (json, words));
  return -1;
}

bool
ard_json_boolean (ArdJson json, bool fallback)
{
  if (holds (json, G_TYPE_BOOLEAN))
    return json_node_get_boolean (json.node);
  if (ard_json_given (json))
    ard_json_refuse (json, _ ("true or false"));
  return fallback;
}

double
ard_json_param (ArdJson json, const ArdParam *param)
{
  if (!ard_json_present (json))
    return NAN;
  if (holds_number (json) && ard_param_accepts (param, json_node_get_double (json.node)))
    return json_node_get_double (json.node) + 0.0;

  for (size_t i = 0; param->words[i].label != NULL; i++)
    if (param->words[i].name == NULL
            ? JSON_NODE_HOLDS_NULL (json.node)
            : holds (json, G_TYPE_STRING)
                  && g_str_equal (param->words[i].name, json_node_get_string (json.node)))
      return ARD_WORD (i);

  g_autofree char *range = ard_param_describe_range (param);
  ard_json_refuse (json, range);
  return NAN;
}

double
ard_json_integer (ArdJson json, double min, double max, double fallback)
{
  double value =
      ard_json_given (json)
          ? ard_json_param (json, &(ArdParam){ .type = ARD_PARAM_INTEGER, .min = min, .max = max })
          : NAN;
  return isnan (value) ? fallback : value;
}

const char *const *
ard_json_names (ArdJson json)
{
  size_t count = ard_json_length (json, MAX_ITEMS);

  if (!ard_json_given (json))
    return NULL;

  const char **names = ard_array (json.reader->owner, const char *, count + 1);
  for (size_t i = 0; i < count; i++)
    names[i] = ard_json_label (ard_json_require (ard_json_item (json, i)));
  return names;
}

ArdPairs
ard_json_pairs (ArdJson json)
{
  if (!ard_json_object (json, NULL))
    return (ArdPairs){ 0 };

  g_autoptr (GList) keys = json_object_get_members (json_node_get_object (json.node));
  ArdPair *items = ard_array (json.reader->owner, ArdPair, g_list_length (keys));
  size_t count = 0;
  for (GList *key = keys; key != NULL; key = key->next)
    items[count++] =
        (ArdPair){ ard_strdup (json.reader->owner, key->data),
                   ard_json_label (ard_json_require (ard_json_member (json, key->data))) };
  return (ArdPairs){ json.reader->error == NULL ? count : 0, items };
}
