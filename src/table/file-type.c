#include "table/file-type.h"

#include "base/error.h"

#include <glib/gi18n.h>

static const char spreadsheet[] = N_ ("“%s” is a spreadsheet, not a CSV file. Open it in Excel, "
                                      "LibreOffice or Numbers, and save it as CSV.");
static const char archive[] =
    N_ ("“%s” is a compressed archive. Extract it, and open the CSV file that it holds.");
static const char document[] = N_ (
    "“%s” is a document, not a CSV file. Copy its table into a spreadsheet, and save that as CSV.");
static const char picture[] = N_ ("“%s” is a picture, not a CSV file.");
static const char other_data[] =
    N_ ("“%s” holds data in the format of another program. Export it from that program as CSV.");
static const char web_page[] = N_ ("“%s” is a web page or an XML file, not a CSV file. If it comes "
                                   "from a website, download the raw file instead.");
static const char json[] = N_ ("“%s” is a JSON file, not a CSV file. Convert it to CSV first.");
static const char arff[] = N_ ("“%s” is an ARFF file. Open it in Weka, and save it as CSV.");
static const char binary[] = N_ ("“%s” is a binary file, not a CSV file.");

#define BYTES(literal) { literal, sizeof (literal) - 1 }

static const struct
{
  const char *message;
  ArdSpan signature;
  size_t offset;
} signatures[] = {
  { spreadsheet, BYTES ("\xD0\xCF\x11\xE0") },
  { archive, BYTES ("\x1F\x8B") },
  { archive, BYTES ("1AY&SY"), 4 }, /* bzip2 */
  { archive, BYTES ("\xFD\x37zXZ") },
  { archive, BYTES ("7z\xBC\xAF") },
  { archive, BYTES ("Rar!\x1A") },
  { archive, BYTES ("\x28\xB5\x2F\xFD") }, /* Zstandard */
  { archive, BYTES ("\0ustar"), 256 },
  { document, BYTES ("%PDF-") },
  { document, BYTES ("{\\rtf") },
  { picture, BYTES ("\x89PNG") },
  { picture, BYTES ("\xFF\xD8\xFF") },
  { picture, BYTES ("GIF89a") },
  { other_data, BYTES ("PAR1\x15") },
  { other_data, BYTES ("ARROW1\0") },
  { other_data, BYTES ("SQLite format 3\0") },
  { other_data, BYTES ("\x89HDF") },
  { other_data, BYTES ("\x93NUMPY") },
  { other_data, BYTES ("$FL2@") }, /* SPSS */
  { other_data, BYTES ("<stata_dta>") },
  { other_data, BYTES ("MATLAB 5.0 MAT") },
};

static bool
holds_at (ArdSpan opening, size_t offset, ArdSpan part)
{
  return offset + part.length <= opening.length
         && memcmp (opening.text + offset, part.text, part.length) == 0;
}

static bool
holds (ArdSpan opening, const char *text)
{
  ArdSpan part = ard_span (text);

  for (size_t offset = 0; offset < opening.length; offset++)
    if (opening.text[offset] == text[0] && holds_at (opening, offset, part))
      return true;
  return false;
}

/* Office files are ZIP archives, told apart by the names inside. */
static const char *
describe_zip (const char *name, ArdSpan opening)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (holds (opening, "word/") || holds (opening, "opendocument.text")
      || g_str_has_suffix (lower, ".docx"))
    return document;
  if (holds (opening, "xl/") || holds (opening, "[Content_Types].xml")
      || holds (opening, "opendocument.spreadsheet") || g_str_has_suffix (lower, ".xlsx")
      || g_str_has_suffix (lower, ".ods") || g_str_has_suffix (lower, ".numbers"))
    return spreadsheet;
  return archive;
}

static bool
refuse (const char *message, const char *name, GError **error)
{
  return ard_fail (error, ARD_ERROR_FILE, _ (message), name);
}

bool
ard_check_signature (const char *name, ArdSpan opening, GError **error)
{
  if (holds_at (opening, 0, ard_span ("PK\3\4")) || holds_at (opening, 0, ard_span ("PK\5\6")))
    return refuse (describe_zip (name, opening), name, error);
  for (size_t i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (holds_at (opening, signatures[i].offset, signatures[i].signature))
      return refuse (signatures[i].message, name, error);
  return true;
}

/* Text has next to no control characters, but for layout, colour codes and padding. In UTF-16 they
 * can be halves of letters, and that is for the check of the encoding to report. */
static bool
is_binary (ArdSpan opening)
{
  size_t controls = 0;
  size_t zeros = 0;

  if (holds_at (opening, 0, ard_span ("\xFF\xFE")) || holds_at (opening, 0, ard_span ("\xFE\xFF")))
    return false;
  for (size_t i = 0; i < opening.length; i++)
    {
      unsigned char c = (unsigned char)opening.text[i];
      zeros += c == 0;
      controls += c < ' ' && strchr ("\t\n\v\f\r\x1A\x1B", c) == NULL;
    }
  return controls * 50 > opening.length || zeros * 5 > opening.length * 4;
}

static const char *
describe_text (ArdSpan opening)
{
  g_autofree char *copy = g_ascii_strdown (opening.text, (gssize)opening.length);
  const char *text = g_strchug (copy);
  const char *inside = text + strspn (text, "[{ \t\r\n");
  const char *after_key = inside[0] == '"' ? strchr (inside + 1, '"') : NULL;

  if (g_str_has_prefix (text, "<!doctype") || g_str_has_prefix (text, "<html")
      || g_str_has_prefix (text, "<?xml") || g_str_has_prefix (text, "<table"))
    return web_page;
  if (inside > text && after_key != NULL && after_key[1 + strspn (after_key + 1, " ")] == ':')
    return json;
  if (g_str_has_prefix (text, "@relation") || strstr (text, "\n@relation") != NULL)
    return arff;
  return NULL;
}

bool
ard_check_opening (const char *name, ArdSpan opening, GError **error)
{
  const char *message = is_binary (opening) ? binary : describe_text (opening);
  return message == NULL || refuse (message, name, error);
}
