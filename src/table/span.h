/* A stretch of UTF-8 text that need not end with a NUL. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  const char *text;
  size_t length;
} ArdSpan;

static inline ArdSpan
ard_span (const char *text)
{
  return (ArdSpan){ text, strlen (text) };
}

static inline bool
ard_span_equal (ArdSpan a, ArdSpan b)
{
  return a.length == b.length && memcmp (a.text, b.text, a.length) == 0;
}

static inline ArdSpan
ard_span_after (ArdSpan span, size_t bytes)
{
  return (ArdSpan){ span.text + bytes, span.length - bytes };
}

/* Whether @span is one of @texts, which end with NULL. */
bool ard_span_among (ArdSpan span, const char *const *texts);

ArdSpan ard_span_trim_slowly (ArdSpan span);

/* Without the spaces at its ends, the no-break and invisible ones included. */
static inline ArdSpan
ard_span_trim (ArdSpan span)
{
  if (span.length == 0
      || ((signed char)span.text[0] > ' ' && (signed char)span.text[span.length - 1] > ' '))
    return span;
  return ard_span_trim_slowly (span);
}

/* A string in which each accent has one spelling, and a space stands for any NUL. */
char *ard_span_to_string (ArdSpan span);

/* A string that is the same for texts that differ only by case, spacing or a final full stop. */
char *ard_span_fold (ArdSpan span);

/* The start of a text, on one line, to be quoted in a message. */
typedef struct
{
  char text[48];
} ArdExcerpt;
ArdExcerpt ard_span_excerpt (ArdSpan span);

static inline ArdExcerpt
ard_excerpt (const char *text)
{
  return ard_span_excerpt (ard_span (text));
}
