#include "experiment/json-reader.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

constexpr int MAX_DEPTH = 64;
constexpr int MAX_ITEMS = 100000;

/* What is wrong with a text, before or while json-glib reads it. */
typedef struct
{
  size_t line; /* of the first fault, or 0 */
  bool unfinished;
} Fault;

/* json-glib recurses without limit, reads comments and single quotes, drops a stray backslash,
 * passes over a second value, and gives no good line for a stray byte. */
static Fault
find_unsafe_line (const char *text, size_t length)
{
  const char *valid_end;
  bool quoted = false;
  bool closed = false;
  size_t depth = 0;
  size_t line = 1;

  g_utf8_validate_len (text, length, &valid_end);
  for (size_t i = 0; i < length; i++)
    {
      if (text + i >= valid_end || (quoted && text[i] == '\n'))
        return (Fault){ line };
      line += text[i] == '\n';
      if (quoted)
        {
          if (text[i] == '\\' && i + 1 < length && strchr ("\"\\/bfnrtu", text[i + 1]) == NULL)
            return (Fault){ line };
          quoted = text[i] != '"';
          i += text[i] == '\\';
          continue;
        }
      if (strchr ("/#'", text[i]) != NULL || (text[i] & 0x80) != 0
          || (closed && !g_ascii_isspace (text[i])))
        return (Fault){ line };
      quoted = text[i] == '"';
      if ((text[i] == '[' || text[i] == '{') && ++depth > MAX_DEPTH)
        return (Fault){ line };
      if ((text[i] == ']' || text[i] == '}') && depth > 0)
        closed = --depth == 0;
    }
  return (Fault){ closed ? 0 : line, !closed };
}

static void
on_parse_error (JsonParser *parser, const GError *error, Fault *fault)
{
  *fault = (Fault){ MAX (json_parser_get_current_line (parser), 1) };
}

ArdJson
ard_json_parse (ArdJsonReader *reader, const char *text, size_t length)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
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
    {
      g_set_error_literal (&reader->error, ARD_ERROR, ARD_ERROR_INVALID,
                           start == length ? _ ("It is empty.")
                                           : _ ("It is not an Ardoise experiment."));
      return root;
    }

  Fault fault = find_unsafe_line (text, length);
  g_signal_connect (parser, "error", G_CALLBACK (on_parse_error), &fault);
  if (fault.line == 0 && json_parser_load_from_data (parser, text, (gssize)length, NULL))
    root.node = ard_attach (reader->scratch, json_parser_steal_root (parser),
                            (GDestroyNotify)json_node_unref, 0);
  if (root.node == NULL)
    g_set_error (
        &reader->error, ARD_ERROR, ARD_ERROR_INVALID,
        fault.unfinished
            ? _ ("It stops too soon, at line %s. Its end was cut off, or a closing "
                 "bracket is missing.")
            : _ ("There is a mistake on line %s or just after. Look for a comma, a quotation mark, "
                 "a bracket or a backslash that is missing or out of place."),
        ard_number_count (MAX (fault.line, 1)).text);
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
    return (ArdPairs){};

  g_autoptr (GList) keys = json_object_get_members (json_node_get_object (json.node));
  ArdPair *items = ard_array (json.reader->owner, ArdPair, g_list_length (keys));
  size_t count = 0;
  for (GList *key = keys; key != NULL; key = key->next)
    items[count++] =
        (ArdPair){ ard_strdup (json.reader->owner, key->data),
                   ard_json_label (ard_json_require (ard_json_member (json, key->data))) };
  return (ArdPairs){ json.reader->error == NULL ? count : 0, items };
}
