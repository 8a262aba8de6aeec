#include "table/chunks.h"

#include "base/error.h"
#include "table/byte-mask.h"

#include <glib/gi18n.h>

typedef struct
{
  size_t length; /* up to the last line end that is outside quotation marks */
  size_t n_lines;
  size_t n_rows;
  bool quoted;   /* at the point reached */
  size_t closed; /* just past the last closing mark that a mark still to be judged may follow */
} Scan;

/* Whether the mark at @at begins a cell, or is the second of a doubled pair. */
static bool
opens_quote (const Scan *scan, const char *text, size_t at, ArdSyntax syntax)
{
  if (at == scan->closed)
    return true;
  while (at > 0 && !ard_syntax_separates (syntax, text[at - 1])
         && (text[at - 1] == ' ' || text[at - 1] == '\t'))
    at--;
  return at == 0 || ard_syntax_separates (syntax, text[at - 1]) || text[at - 1] == '\n'
         || text[at - 1] == '\r';
}

/* Which of the bytes from @base on lie between quotation marks. Nearly always, each mark that would
 * open a pair comes straight after one of the @breaks, a delimiter or a mark, and so does open it.
 */
ARD_INLINE uint64_t
quoted_mask (Scan *scan, const char *text, size_t base, uint64_t breaks, ArdSyntax syntax)
{
  uint64_t marks = ard_byte_mask (text + base, '"');
  uint64_t quoted = scan->quoted ? UINT64_MAX : 0;

  if (marks == 0)
    return quoted;

  uint64_t paired = ard_mask_between (marks, scan->quoted);
  uint64_t starts = (breaks | marks | ard_byte_mask (text + base, syntax.delimiter)) << 1
                    | ((marks & paired & 1) != 0 && opens_quote (scan, text, base, syntax));
  if ((marks & paired & ~starts) == 0)
    {
      scan->quoted = paired >> 63;
      if ((marks & ~paired) >> 63)
        scan->closed = base + ARD_MASK_BYTES;
      return paired;
    }

  for (; marks != 0; marks &= marks - 1)
    {
      size_t at = base + (size_t)__builtin_ctzll (marks);

      if (scan->quoted)
        scan->closed = at + 1;
      else if (!opens_quote (scan, text, at, syntax))
        continue;
      scan->quoted = !scan->quoted;
      quoted ^= -(marks & -marks);
    }
  return quoted;
}

/* @text begins a row, and zeros follow it. Empty lines are not counted as rows. */
ARD_KERNEL (Scan, scan_rows, (const char *text, size_t length, ArdSyntax syntax),
            (text, length, syntax))
{
  Scan scan = {};
  size_t n_lines = 0;
  uint64_t after_break = 1;

  for (size_t base = 0; base < length; base += ARD_MASK_BYTES)
    {
      uint64_t feeds = ard_byte_mask (text + base, '\n');
      uint64_t breaks = feeds | ard_byte_mask (text + base, '\r');
      uint64_t before_feeds = feeds >> 1 | (uint64_t)(text[base + ARD_MASK_BYTES] == '\n') << 63;
      uint64_t ends = feeds | (breaks & ~before_feeds);
      uint64_t outside = syntax.quotes == ARD_QUOTES_LITERAL
                             ? UINT64_MAX
                             : ~quoted_mask (&scan, text, base, breaks, syntax);

      scan.n_rows += (size_t)__builtin_popcountll (breaks & ~(breaks << 1 | after_break) & outside);
      after_break = breaks >> 63;
      if ((ends & outside) != 0)
        {
          int rest = __builtin_clzll (ends & outside);

          scan.length = base + ARD_MASK_BYTES - (size_t)rest;
          scan.n_lines = n_lines + (size_t)__builtin_popcountll (ends << rest);
        }
      n_lines += (size_t)__builtin_popcountll (ends);
    }
  return scan;
}

bool
ard_fail_long_row (const ArdSource *source, uint32_t line, GError **error)
{
  return ard_fail (error, ARD_ERROR_LIMIT,
                   _ ("Line %u of “%s” is longer than 64 MB, which is the limit for a row."), line,
                   source->name);
}

/* Finds the chunk that @rest begins with, looking further each time that no row ends. */
static bool
scan_chunk (ArdRecords *window, const ArdSource *source, ArdPiece rest, ArdSyntax syntax,
            size_t size, Scan *scan, GError **error)
{
  for (;; size = MIN (4 * size, ARD_MAX_ROW_BYTES))
    {
      size_t length = MIN (size, rest.length);

      if (!ard_records_load (window, source, rest.offset, length, error))
        return false;

      /* A carriage return at the very end may be half of a line end. */
      if (length < rest.length && window->text[length - 1] == '\r')
        window->text[--length] = '\0';
      if (syntax.quotes == ARD_QUOTES_ESCAPED)
        ard_records_double_quotes (window, length);
      *scan = scan_rows (window->text, length, syntax);
      if (length == rest.length && !rest.open)
        {
          scan->n_rows += scan->length < length;
          scan->length = length;
        }
      if (scan->length > 0 || length == rest.length)
        return true;
      if (size >= ARD_MAX_ROW_BYTES)
        return scan->quoted ? ard_fail_unclosed_quote (rest.line, error)
                            : ard_fail_long_row (source, rest.line, error);
    }
}

GArray *
ard_cut_chunks (const ArdSource *source, ArdPiece body, ArdSyntax syntax, size_t size,
                size_t enough_rows, ArdJob *job, GError **error)
{
  g_autoptr (GArray) chunks = g_array_new (FALSE, FALSE, sizeof (ArdChunk));
  g_auto (ArdRecords) window = {};
  Scan scan;

  for (size_t n_rows = 0; body.length > 0 && n_rows <= enough_rows; n_rows += scan.n_rows)
    {
      if (!ard_job_check (job, error)
          || !scan_chunk (&window, source, body, syntax, size, &scan, error))
        return NULL;
      if (scan.length == 0)
        break;

      ArdChunk chunk = { { body.offset, scan.length, body.line }, scan.n_rows };
      g_array_append_val (chunks, chunk);
      body.offset += scan.length;
      body.length -= scan.length;
      body.line += (uint32_t)scan.n_lines;
    }
  return g_steal_pointer (&chunks);
}
