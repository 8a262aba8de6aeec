#include "experiment/json-writer.h"

#include <math.h>

constexpr int LINE_WIDTH = 100;

static void write_node (GString *text, JsonNode *node, int indent);

static void
write_scalar (GString *text, JsonNode *node)
{
  if (json_node_get_value_type (node) == G_TYPE_DOUBLE)
    g_string_append (text, ard_number_exact (json_node_get_double (node)).text);
  else
    {
      g_autofree char *scalar = json_to_string (node, FALSE);

      /* json-glib leaves this one control character as it is. */
      for (const char *p = scalar; *p != '\0'; p++)
        if (*p == '\x1F')
          g_string_append (text, "\\u001f");
        else
          g_string_append_c (text, *p);
    }
}

/* All on one line where @indent is negative. */
static void
write_container (GString *text, JsonNode *node, int indent)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (GList) items = object != NULL ? json_object_get_members (object)
                                           : json_array_get_elements (json_node_get_array (node));

  g_string_append_c (text, object != NULL ? '{' : '[');
  for (GList *item = items; item != NULL; item = item->next)
    {
      if (item != items)
        g_string_append (text, indent < 0 ? ", " : ",");
      if (indent >= 0)
        g_string_append_printf (text, "\n%*s", indent + 2, "");
      if (object != NULL)
        {
          g_autoptr (JsonNode) key = json_node_init_string (json_node_alloc (), item->data);
          write_scalar (text, key);
          g_string_append (text, ": ");
        }
      write_node (text, object != NULL ? json_object_get_member (object, item->data) : item->data,
                  indent < 0 ? indent : indent + 2);
    }
  if (indent >= 0)
    g_string_append_printf (text, "\n%*s", indent, "");
  g_string_append_c (text, object != NULL ? '}' : ']');
}

static void
write_node (GString *text, JsonNode *node, int indent)
{
  size_t start = text->len;

  if (JSON_NODE_HOLDS_VALUE (node) || JSON_NODE_HOLDS_NULL (node))
    {
      write_scalar (text, node);
      return;
    }
  if (indent != 0)
    write_container (text, node, -1);
  if (indent == 0 || (indent > 0 && text->len - start + indent > LINE_WIDTH))
    write_container (g_string_truncate (text, start), node, indent);
}

char *
ard_json_to_text (JsonNode *node)
{
  GString *text = g_string_new (NULL);

  write_node (text, node, 0);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

static JsonBuilder *
at (JsonBuilder *builder, const char *key)
{
  return key != NULL ? json_builder_set_member_name (builder, key) : builder;
}

void
ard_json_add_string (JsonBuilder *builder, const char *key, const char *text)
{
  if (text != NULL)
    json_builder_add_string_value (at (builder, key), text);
  else
    json_builder_add_null_value (at (builder, key));
}

void
ard_json_add_number (JsonBuilder *builder, const char *key, double number)
{
  if (isfinite (number))
    json_builder_add_double_value (at (builder, key), number);
  else
    json_builder_add_null_value (at (builder, key));
}

void
ard_json_add_boolean (JsonBuilder *builder, const char *key, bool value)
{
  json_builder_add_boolean_value (at (builder, key), value);
}

void
ard_json_add_names (JsonBuilder *builder, const char *key, const char *const *names, size_t count)
{
  ard_json_begin_array (builder, key);
  for (size_t i = 0; i < count; i++)
    ard_json_add_string (builder, NULL, names[i]);
  json_builder_end_array (builder);
}

void
ard_json_add_numbers (JsonBuilder *builder, const char *key, const double *numbers, size_t count)
{
  ard_json_begin_array (builder, key);
  for (size_t i = 0; i < count; i++)
    ard_json_add_number (builder, NULL, numbers[i]);
  json_builder_end_array (builder);
}

void
ard_json_add_param (JsonBuilder *builder, const char *key, const ArdParam *param, double value)
{
  const ArdWord *word = ard_param_word (param, value);

  if (word != NULL)
    ard_json_add_string (builder, key, word->name);
  else
    ard_json_add_number (builder, key, value);
}

void
ard_json_begin_object (JsonBuilder *builder, const char *key)
{
  json_builder_begin_object (at (builder, key));
}

void
ard_json_begin_array (JsonBuilder *builder, const char *key)
{
  json_builder_begin_array (at (builder, key));
}
