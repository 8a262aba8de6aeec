#include "table/span.h"

constexpr int ZERO_WIDTH_SPACE = 0x200B;
constexpr int BYTE_ORDER_MARK = 0xFEFF;
constexpr int END_OF_FILE = 0x1A;        /* as DOS marks it */
constexpr int LONGEST_NORMALIZED = 1000; /* GLib's normalisation can take quadratic time */

bool
ard_span_among (ArdSpan span, const char *const *texts)
{
  for (; span.length > 0 && *texts != NULL; texts++)
    if (span.text[0] == (*texts)[0] && ard_span_equal (span, ard_span (*texts)))
      return true;
  return false;
}

static bool
is_invisible (const char *character)
{
  gunichar c = g_utf8_get_char (character);
  return c == 0 || c == END_OF_FILE || c == ZERO_WIDTH_SPACE || c == BYTE_ORDER_MARK
         || g_unichar_isspace (c);
}

ArdSpan
ard_span_trim_slowly (ArdSpan span)
{
  const char *start = span.text;
  const char *end = start + span.length;

  while (start < end && is_invisible (start))
    start = g_utf8_next_char (start);
  while (start < end && is_invisible (g_utf8_prev_char (end)))
    end = g_utf8_prev_char (end);
  return (ArdSpan){ start, (size_t)(end - start) };
}

static char *
normalize (ArdSpan span, GNormalizeMode mode)
{
  g_autofree char *copy = g_malloc (span.length + 1);

  for (size_t i = 0; i < span.length; i++)
    copy[i] = span.text[i] != '\0' ? span.text[i] : ' ';
  copy[span.length] = '\0';
  if (span.length > LONGEST_NORMALIZED || g_str_is_ascii (copy))
    return g_steal_pointer (&copy);
  return g_utf8_normalize (copy, -1, mode);
}

char *
ard_span_to_string (ArdSpan span)
{
  return normalize (span, G_NORMALIZE_NFC);
}

char *
ard_span_fold (ArdSpan span)
{
  g_autofree char *plain = normalize (span, G_NORMALIZE_NFKC);
  char *folded = g_utf8_casefold (plain, -1);
  size_t length = 0;

  for (const char *c = folded; *c != '\0'; c++)
    if (!g_ascii_isspace (*c))
      folded[length++] = *c;
    else if (length > 0 && folded[length - 1] != ' ')
      folded[length++] = ' ';
  if (length > 1 && folded[length - 1] == '.' && folded[length - 2] != '.')
    length--;
  folded[length] = '\0';
  return folded;
}

ArdExcerpt
ard_span_excerpt (ArdSpan span)
{
  ArdExcerpt excerpt = { "" };
  size_t length = MIN (span.length, sizeof excerpt.text - sizeof "…");

  while (length > 0 && length < span.length && (span.text[length] & 0xC0) == 0x80)
    length--;
  for (size_t i = 0; i < length; i++)
    excerpt.text[i] = g_ascii_iscntrl (span.text[i]) ? ' ' : span.text[i];
  if (length < span.length)
    memcpy (excerpt.text + length, "…", sizeof "…");
  return excerpt;
}
