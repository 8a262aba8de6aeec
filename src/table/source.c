#include "table/source.h"

#include "base/error.h"
#include "table/file-type.h"
#include "table/hash.h"
#include "table/import.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif
#ifndef O_CLOEXEC
#define O_CLOEXEC 0
#endif

/* Smaller files are loaded whole, and so are all where threads cannot share a descriptor. */
#ifdef G_OS_UNIX
#define SMALLEST_LEFT_ON_DISK ((size_t)1 << 20)
#else
#define SMALLEST_LEFT_ON_DISK SIZE_MAX
#define pread(descriptor, into, length, offset)                                                    \
  (lseek (descriptor, offset, SEEK_SET), read (descriptor, into, length))
#endif

constexpr int OPENING_BYTES = 4096;
constexpr size_t CONVERTED_AT_ONCE = 256 << 10;
constexpr int MOST_GROWTH = 12; /* from a byte to UTF-8: one of TSCII can be four letters */

static bool
fail_system (const char *name, GError **error)
{
  int code = errno;

  if (code == ENOENT || code == ENOTDIR)
    return ard_fail (error, ARD_ERROR_NOT_FOUND, _ ("The file “%s” was not found."), name);
  /* Translators: the second %s is the system's reason, such as "Permission denied". */
  return ard_fail (error, ARD_ERROR_FILE, _ ("“%s” cannot be read: %s."), name, g_strerror (code));
}

bool
ard_source_fail_changed (const ArdSource *source, GError **error)
{
  return ard_fail (error, ARD_ERROR_FILE,
                   _ ("“%s” changed while it was being read. Open it again."), source->name);
}

static bool
fail_encoding (const ArdSource *source, uint32_t line, GError **error)
{
  return ard_fail (error, ARD_ERROR_ENCODING,
                   /* Translators: the second %s is an encoding, such as UTF-8. */
                   _ ("Line %u of “%s” is not %s text. Choose the encoding that the file was saved "
                      "in: often Windows-1252 or UTF-16."),
                   line, source->name, source->encoding);
}

bool
ard_source_read (const ArdSource *source, size_t offset, size_t length, char *into, GError **error)
{
  if (source->bytes != NULL)
    {
      memcpy (into, source->bytes + offset, length);
      return true;
    }
  for (size_t done = 0; done < length;)
    {
      ssize_t count =
          pread (source->descriptor, into + done, length - done, (off_t)(offset + done));

      if (count == 0)
        return ard_source_fail_changed (source, error);
      if (count < 0 && errno != EINTR)
        return fail_system (source->name, error);
      done += (size_t)MAX (count, 0);
    }
  return true;
}

bool
ard_source_check_unchanged (const ArdSource *source, GError **error)
{
  struct stat status;

  if (source->bytes != NULL || source->truncated || fstat (source->descriptor, &status) != 0)
    return true;
  return ((size_t)status.st_size == source->length && status.st_mtime == source->modified)
         || ard_source_fail_changed (source, error);
}

static uint32_t
count_line_ends (const char *text, size_t length)
{
  uint32_t count = 0;

  for (size_t i = 0; i < length; i++)
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  return count;
}

/* The start of the first block of 32 bytes that is not all ASCII. */
static const char *
skip_ascii (const char *at, const char *end)
{
  for (; end - at >= 32; at += 32)
    if (((ard_load_word (at) | ard_load_word (at + 8) | ard_load_word (at + 16)
          | ard_load_word (at + 24))
         & 0x8080808080808080U)
        != 0)
      break;
  return at;
}

bool
ard_source_check_text (const ArdSource *source, ArdSpan piece, uint32_t line, GError **error)
{
  const char *end = piece.text + piece.length;

  /* GLib stops at a NUL, with which some programs pad their cells. */
  for (const char *at = skip_ascii (piece.text, end);
       !g_utf8_validate_len (at, (size_t)(end - at), &at); at++)
    if (*at != '\0')
      return fail_encoding (source, line + count_line_ends (piece.text, (size_t)(at - piece.text)),
                            error);
  return true;
}

static bool
load (ArdSource *source, GError **error)
{
  if (!ard_check_memory ((double)source->length, error))
    return false;

  char *bytes = ard_array_raw (source, char, source->length);
  if (!ard_source_read (source, 0, source->length, bytes, error)
      || !ard_source_check_unchanged (source, error))
    return false;
  source->bytes = bytes;
  return true;
}

/* g_convert() cannot be stopped, so its converter is given one piece at a time. A character that is
 * cut in two is left for the next piece. */
static bool
convert_pieces (const ArdSource *source, GIConv converter, GString *text, ArdJob *job,
                GError **error)
{
  size_t most = MIN (source->length, CONVERTED_AT_ONCE);
  g_autofree char *piece = g_malloc (most + 1);
  g_autofree char *converted = g_malloc (MOST_GROWTH * (most + 1));

  for (size_t offset = 0;;)
    {
      size_t length = MIN (source->length - offset, most);
      size_t left = length;
      size_t room = MOST_GROWTH * (most + 1);
      char *from = piece;
      char *to = converted;

      if (!ard_job_check (job, error) || !ard_source_read (source, offset, length, piece, error))
        return false;

      /* Given nothing, it writes any letter that was waiting for an accent. */
      bool is_wrong =
          g_iconv (converter, length > 0 ? &from : NULL, &left, &to, &room) == (size_t)-1
          && errno == EILSEQ;
      g_string_append_len (text, converted, to - converted);
      if (is_wrong || left == length)
        return (!is_wrong && (length == 0 || source->truncated))
               || fail_encoding (source, 1 + count_line_ends (text->str, text->len), error);
      offset += length - left;
    }
}

static bool
convert (ArdSource *source, ArdJob *job, GError **error)
{
  if (!ard_check_memory (3.0 * (double)source->length, error))
    return false;

  GIConv converter = g_iconv_open ("UTF-8", source->encoding);
  if ((intptr_t)converter == -1)
    return ard_fail (error, ARD_ERROR_ENCODING, _ ("“%s” is not the name of an encoding."),
                     source->encoding);

  GString *text = g_string_sized_new (source->length);
  bool done = convert_pieces (source, converter, text, job, error)
              && ard_source_check_unchanged (source, error);
  g_iconv_close (converter);
  source->length = text->len;
  source->bytes = ard_attach (source, g_string_free (text, FALSE), g_free, source->length);
  return done;
}

static bool
read_opening (const ArdSource *source, char *buffer, ArdSpan *opening, GError **error)
{
  *opening = (ArdSpan){ buffer, MIN (source->length, OPENING_BYTES) };
  return ard_source_read (source, 0, opening->length, buffer, error);
}

/* Brings the source to UTF-8, if it is text at all. */
static bool
prepare (ArdSource *source, const char *encoding, ArdJob *job, GError **error)
{
  bool is_utf8 = encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0
                 || g_ascii_strcasecmp (encoding, "UTF8") == 0;
  char buffer[OPENING_BYTES];
  ArdSpan opening;

  source->encoding = is_utf8 ? "UTF-8" : ard_strdup (source, encoding);
  if (!read_opening (source, buffer, &opening, error)
      || !ard_check_signature (source->name, opening, error))
    return false;
  if (!is_utf8
      && (!convert (source, job, error) || !read_opening (source, buffer, &opening, error)))
    return false;
  while (opening.length >= 3 && memcmp (opening.text, "\xEF\xBB\xBF", 3) == 0)
    opening = ard_span_after (opening, 3);
  source->start = (size_t)(opening.text - buffer);
  if (!ard_check_opening (source->name, opening, error))
    return false;

  /* Wide characters taken one byte at a time may pass for text, with a NUL after each. */
  return (opening.length < 4 || (opening.text[0] != 0 && opening.text[1] != 0)
          || (opening.text[2] != 0 && opening.text[3] != 0))
         || fail_encoding (source, 1, error);
}

static bool
check_size (const char *name, uint64_t bytes, GError **error)
{
  if (bytes <= ARD_MAX_FILE_BYTES)
    return true;

  g_autofree char *size = g_format_size (bytes);
  return ard_fail (error, ARD_ERROR_LIMIT,
                   _ ("“%s” is too large: %s, where the limit is 2 GB. Keep a sample of its rows."),
                   name, size);
}

ArdSource *
ard_source_new (const char *name, const char *bytes, size_t length, const char *encoding,
                ArdJob *job, GError **error)
{
  g_autoptr (ArdSource) source = ard_new (ArdSource);

  source->name = ard_strdup (source, name);
  source->bytes = length > 0 ? bytes : "";
  source->length = length;
  return check_size (name, length, error) && prepare (source, encoding, job, error)
             ? g_steal_pointer (&source)
             : NULL;
}

static void
close_descriptor (void *descriptor)
{
  close (GPOINTER_TO_INT (descriptor) - 1);
}

/* The type is checked first, because opening a pipe would wait for its other end. */
static bool
open_file (ArdSource *source, const char *path, void *owner, GError **error)
{
  g_autofree char *whole_name = g_filename_display_name (path);
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return fail_system (whole_name, error);
  if (S_ISDIR (status.st_mode))
    return ard_fail (error, ARD_ERROR_FILE, _ ("“%s” is a folder. Choose a CSV file inside it."),
                     source->name);
  if (!S_ISREG (status.st_mode))
    return ard_fail (error, ARD_ERROR_FILE,
                     _ ("“%s” is a pipe or a device. Save its contents to a file, and open that."),
                     source->name);
  if (!check_size (source->name, (uint64_t)status.st_size, error))
    return false;
  source->length = (size_t)status.st_size;
  source->modified = status.st_mtime;
  source->descriptor = g_open (path, O_RDONLY | O_BINARY | O_CLOEXEC, 0);
  if (source->descriptor < 0)
    return fail_system (source->name, error);
  ard_attach (owner, GINT_TO_POINTER (source->descriptor + 1), close_descriptor, 0);
  return true;
}

ArdSource *
ard_source_open (const char *path, const char *encoding, size_t most, ArdJob *job, GError **error)
{
  g_autoptr (ArdSource) source = ard_new (ArdSource);
  g_autoptr (ArdScratch) file = ard_scratch_new ();

  source->name = ard_attach (source, g_filename_display_basename (path), g_free, 0);
  if (!open_file (source, path, file, error))
    return NULL;
  source->truncated = source->length > most;
  source->length = MIN (source->length, most);
  if (source->length < SMALLEST_LEFT_ON_DISK && !load (source, error))
    return NULL;
  if (!prepare (source, encoding, job, error))
    return NULL;
  if (source->bytes == NULL)
    ard_hold (source, file);
  return g_steal_pointer (&source);
}
