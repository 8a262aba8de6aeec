#include "table/import-notes.h"

#include <glib/gi18n.h>

constexpr int MOST_OF_A_SORT = 4;

typedef struct
{
  ArdNotes *notes;
  const ArdReading *reading;
  const ArdDialect *dialect; /* as asked */
} Writer;

static const ArdNote on_file = { ARD_NOTE_FILE };
static const ArdNote on_options = { ARD_NOTE_FILE, ARD_REMEDY_IMPORT_OPTIONS };

static const char *
count_of (const Writer *writer, size_t count)
{
  ArdNumber number = ard_number_count (count);
  return ard_strdup (writer->notes, number.text);
}

/* The file is named where there are several. */
static const char *
describe_place (const Writer *writer, ArdPlace place)
{
  const ArdReading *reading = writer->reading;

  if (reading->n_files == 1)
    /* Translators: a place in a file, shown in brackets within a note. */
    return ard_printf (writer->notes, _ ("line %u"), ARD_PLACE_LINE (place));
  /* Translators: a place in one of several files, shown in brackets within a note. */
  return ard_printf (writer->notes, _ ("line %u of “%s”"), ARD_PLACE_LINE (place),
                     reading->files[ARD_PLACE_FILE (place)].sheet->source->name);
}

/* @format takes a count, an example and its place. */
static void
note_rows (const Writer *writer, ArdNote note, const ArdSighting *rows, const char *format)
{
  if (rows->count > 0)
    ard_notes_add (writer->notes, note, format, count_of (writer, rows->count), rows->example.text,
                   describe_place (writer, rows->place));
}

static void
note_odd_rows (const Writer *writer)
{
  const ArdSighting *odd = writer->reading->odd_rows;

  /* Translators: in the notes on rows, the three values are a count, the text of a cell, and a
   * place such as "line 12". */
  note_rows (
      writer, on_options, &odd[ARD_ODD_SHORT],
      ngettext (
          "%s row has too few cells, so its last values are missing. It begins with “%s” (%s).",
          "%s rows have too few cells, so their last values are missing. The first begins with "
          "“%s” (%s).",
          odd[ARD_ODD_SHORT].count));
  note_rows (writer, on_options, &odd[ARD_ODD_LONG],
             ngettext ("%s row has more values than there are columns, so “%s” was left out (%s). "
                       "Check it for a stray separator.",
                       "%s rows have more values than there are columns. The extra ones were left "
                       "out, such as “%s” (%s). Check them for a stray separator.",
                       odd[ARD_ODD_LONG].count));
  note_rows (
      writer, on_file, &odd[ARD_ODD_HEADER],
      ngettext ("%s row repeats the header, and was left out. It begins with “%s” (%s).",
                "%s rows repeat the header, and were left out. The first begins with “%s” (%s).",
                odd[ARD_ODD_HEADER].count));
  note_rows (writer, on_file, &odd[ARD_ODD_COMMENT],
             ngettext ("%s comment was left out: “%s” (%s).",
                       "%s comments were left out, such as “%s” (%s).",
                       odd[ARD_ODD_COMMENT].count));
}

static void
note_margins (const Writer *writer, const ArdSheet *sheet, size_t file)
{
  ArdSighting units = sheet->units;
  ArdSighting footers = sheet->footers;
  size_t n_titles = sheet->titles.count;

  units.place |= ARD_PLACE (file, 0);
  footers.place |= ARD_PLACE (file, 0);
  if (n_titles > 0 && writer->dialect->skip_lines < 0)
    ard_notes_add (writer->notes, on_options,
                   /* Translators: the second %s is a place, such as "line 4". */
                   ngettext ("%s line above the table was skipped, as a title or a comment. The "
                             "table begins after it (%s).",
                             "%s lines above the table were skipped, as titles or comments. The "
                             "table begins after them (%s).",
                             n_titles),
                   count_of (writer, n_titles),
                   describe_place (writer, ARD_PLACE (file, n_titles + 1)));
  note_rows (
      writer, on_file, &units,
      ngettext (
          "%s row under the header was left out, as it holds units and no data: “%s” (%s).",
          "%s rows under the header were left out, as they hold units and no data: “%s” (%s).",
          units.count));
  note_rows (
      writer, on_file, &footers,
      ngettext (
          "%s row at the end was left out, as a total or a footnote: “%s” (%s).",
          "%s rows at the end were left out, as totals or footnotes, starting with “%s” (%s).",
          footers.count));
}

static void
note_sheet (const Writer *writer, size_t file)
{
  const ArdSheet *sheet = writer->reading->files[file].sheet;
  const ArdSighting *doubt = &sheet->decimal.doubt;
  const char *top = describe_place (writer, ARD_PLACE (file, sheet->titles.count + 1));

  note_margins (writer, sheet, file);
  if (!sheet->layout->has_header && writer->dialect->header == ARD_HEADER_FIND)
    ard_notes_add (writer->notes, on_options,
                   _ ("The first row (%s) holds data and no names, so the columns were numbered."),
                   top);
  if (sheet->layout->row_names)
    ard_notes_add (writer->notes, on_file,
                   _ ("The header (%s) is one name short, as R writes it, so the first column was "
                      "read as the names of the rows."),
                   top);
  if (sheet->layout->has_header
      && sheet->head.rows[sheet->layout->first].n_cells + sheet->layout->row_names
             < sheet->n_needed)
    ard_notes_add (writer->notes, on_options,
                   _ ("The header (%s) has fewer names than the rows have values, so the last "
                      "columns were numbered. Check that the names fit their columns."),
                   top);
  if (sheet->syntax.quotes == ARD_QUOTES_LITERAL)
    ard_notes_add (writer->notes, on_file,
                   _ ("A quotation mark (%s) is not closed at the end of its cell, so such marks "
                      "were kept as part of the text."),
                   describe_place (writer, ARD_PLACE (file, sheet->bad_quote_line)));
  if (doubt->count > 0)
    ard_notes_add (
        writer->notes, on_options,
        sheet->decimal.mark == ','
            ? _ ("“%s” (%s) can be read in two ways. The decimal mark was taken to be a comma.")
            : _ ("“%s” (%s) can be read in two ways. The decimal mark was taken to be a point."),
        doubt->example.text, describe_place (writer, ARD_PLACE (file, doubt->place)));
}

static void
note_files (const Writer *writer)
{
  const ArdReading *reading = writer->reading;
  const ArdSighting *renamed = &reading->names->renamed;
  size_t noted = 0;

  for (size_t file = 0; file < reading->n_files && noted <= MOST_OF_A_SORT; file++)
    {
      size_t before = writer->notes->count;

      if (noted == MOST_OF_A_SORT)
        ard_notes_add (
            writer->notes, on_file,
            _ ("The files from “%s” on were tidied in the same ways, where they needed it."),
            reading->files[file].sheet->source->name);
      else
        note_sheet (writer, file);
      noted += writer->notes->count > before;
    }
  if (renamed->count > 0)
    ard_notes_add (
        writer->notes, on_file,
        ngettext ("%s column had the same name as another, so this “%s” became “%s”.",
                  "%s columns had the same names as others. For instance, one “%s” became “%s”.",
                  renamed->count),
        count_of (writer, renamed->count), renamed->example.text,
        ard_excerpt (reading->names->names[renamed->place]).text);
  if (reading->loose_names)
    ard_notes_add (writer->notes, on_file,
                   _ ("The files spell some column names differently, by case, spaces or "
                      "punctuation. Those of “%s” were kept."),
                   reading->files[0].sheet->source->name);
  note_odd_rows (writer);
}

/* The sorts of note on a column. Each gives the cells that it is about, if it applies, and a format
 * that takes the column's name, their count, an example and its place. */
typedef const char *(*Sort) (const Writer *writer, const ArdDraft *draft, ArdSighting *cells);

static const char *
stray_words (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  if (draft->type != ARD_NUMERIC)
    return NULL;
  *cells = draft->tally.seen[ARD_SEEN_WORD];
  ard_sighting_merge (cells, &draft->tally.seen[ARD_SEEN_VOID]);
  /* Translators: in the notes on columns, the four values are the column's name, a count, the text
   * of a cell, and a place such as "line 12". */
  return ngettext (
      "In “%s”, %s cell is not a usable number, and was read as missing: “%s” (%s).",
      "In “%s”, %s cells are not usable numbers, and were read as missing, such as “%s” (%s).",
      cells->count);
}

static const char *
words_among_numbers (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  *cells = draft->tally.seen[ARD_SEEN_WORD];
  if (draft->type == ARD_NUMERIC || draft->as_typed
      || ard_tally_numbers (&draft->tally, draft->column->n_rows)
                 + 2 * draft->tally.seen[ARD_SEEN_OTHER_DECIMAL].count
             < cells->count)
    return NULL;
  return ngettext ("“%s” was read as text, because %s cell is not a number: “%s” (%s).",
                   "“%s” was read as text, because %s cells are not numbers, such as “%s” (%s).",
                   cells->count);
}

static const char *
kept_as_typed (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  if (!draft->as_typed)
    return NULL;
  *cells = draft->tally.seen[ARD_SEEN_LONG];
  ard_sighting_merge (cells, &draft->tally.seen[ARD_SEEN_PADDED]);
  return ngettext (
      "“%s” was kept as text, because %s cell would lose digits as a number: “%s” (%s).",
      "“%s” was kept as text, because %s cells would lose digits as numbers, such as “%s” (%s).",
      cells->count);
}

static const char *
marks_in_text (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  if (draft->type == ARD_NUMERIC || writer->dialect->missing != NULL)
    return NULL;
  *cells = draft->tally.seen[ARD_SEEN_MARK];
  return ngettext ("In “%s”, %s cell was read as missing: “%s” (%s). If that is a real value, take "
                   "it off the missing marks.",
                   "In “%s”, %s cells were read as missing, such as “%s” (%s). If that is a real "
                   "value, take it off the missing marks.",
                   cells->count);
}

static const char *
dressed_numbers (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  if (draft->type != ARD_NUMERIC)
    return NULL;
  *cells = draft->tally.seen[ARD_SEEN_SYMBOL];
  if (cells->count > 0)
    return ngettext (
        "In “%s”, %s number was read without the signs around it: “%s” (%s).",
        "In “%s”, %s numbers were read without the signs around them, such as “%s” (%s).",
        cells->count);
  *cells = draft->tally.seen[ARD_SEEN_GROUPED];
  return ngettext (
      "In “%s”, %s number was read as having a thousands separator: “%s” (%s).",
      "In “%s”, %s numbers were read as having thousands separators, such as “%s” (%s).",
      cells->count);
}

static const char *
other_decimal (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  *cells = draft->other_decimal;
  return ngettext ("“%s” was read with a decimal mark of its own, because %s number differs from "
                   "the rest of the file: “%s” (%s).",
                   "“%s” was read with a decimal mark of its own, because %s numbers differ from "
                   "the rest of the file, such as “%s” (%s).",
                   cells->count);
}

static const char *
odd_spellings (const Writer *writer, const ArdDraft *draft, ArdSighting *cells)
{
  *cells = draft->spellings.rare;
  /* Translators: the fifth value is the usual spelling of the label. */
  if (draft->spellings.merged)
    return ngettext (
        "In “%s”, %s label was given its usual spelling: “%s” (%s) became “%s”.",
        "In “%s”, %s labels were given their usual spelling. For instance, “%s” (%s) became “%s”.",
        cells->count);
  return ngettext ("In “%s”, %s label differs from another only by case, and was kept apart: “%s” "
                   "(%s) and “%s”.",
                   "In “%s”, %s labels differ from others only by case, and were kept apart, such "
                   "as “%s” (%s) and “%s”.",
                   cells->count);
}

static void
note_columns (const Writer *writer, size_t n_drafts, Sort sort, ArdRemedy remedy)
{
  const char *last = NULL;
  size_t count = 0;

  for (const ArdDraft *draft = writer->reading->drafts; draft < writer->reading->drafts + n_drafts;
       draft++)
    {
      ArdSighting cells = {};
      const char *format = sort (writer, draft, &cells);

      if (format == NULL || cells.count == 0 || ++count > MOST_OF_A_SORT)
        continue;
      last = draft->name;
      ard_notes_add (writer->notes, (ArdNote){ ARD_NOTE_COLUMN, remedy, draft->name }, format,
                     ard_excerpt (draft->name).text, count_of (writer, cells.count),
                     cells.example.text, describe_place (writer, cells.place),
                     draft->spellings.usual.text);
    }
  if (count > MOST_OF_A_SORT)
    ard_notes_add (writer->notes, (ArdNote){ ARD_NOTE_COLUMN, ARD_REMEDY_NONE, last },
                   ngettext ("%s more column was read in the same way as “%s”.",
                             "%s more columns were read in the same way as “%s”.",
                             count - MOST_OF_A_SORT),
                   count_of (writer, count - MOST_OF_A_SORT), ard_excerpt (last).text);
}

/* The marks are set for the whole file, so one note does for all its columns. */
static void
note_marks (const Writer *writer, size_t n_drafts)
{
  ArdSighting first = {};
  const char *name = NULL;
  size_t n_columns = 0, n_cells = 0;

  for (size_t i = 0; i < n_drafts; i++)
    {
      const ArdDraft *draft = &writer->reading->drafts[i];
      ArdSighting cells = {};

      if (marks_in_text (writer, draft, &cells) == NULL || cells.count == 0)
        continue;
      n_cells += cells.count;
      if (n_columns++ == 0)
        {
          first = cells;
          name = draft->name;
        }
    }
  if (n_columns < 2)
    note_columns (writer, n_drafts, marks_in_text, ARD_REMEDY_IMPORT_OPTIONS);
  else
    ard_notes_add (writer->notes, on_options,
                   /* Translators: two counts of at least 2, the text of a cell, the name of its
                    * column, and a place such as "line 12". */
                   _ ("In %s columns of text, %s cells were read as missing, such as “%s” in “%s” "
                      "(%s). If that is a real value, take it off the missing marks."),
                   count_of (writer, n_columns), count_of (writer, n_cells), first.example.text,
                   ard_excerpt (name).text, describe_place (writer, first.place));
}

void
ard_explain_reading (ArdTable *table, const ArdReading *reading, size_t n_drafts,
                     const ArdDialect *dialect)
{
  Writer writer = { ard_notes_new (), reading, dialect };

  note_files (&writer);
  note_columns (&writer, n_drafts, stray_words, ARD_REMEDY_NONE);
  note_columns (&writer, n_drafts, odd_spellings, ARD_REMEDY_NONE);
  note_columns (&writer, n_drafts, other_decimal, ARD_REMEDY_IMPORT_OPTIONS);
  note_columns (&writer, n_drafts, dressed_numbers, ARD_REMEDY_NONE);
  note_columns (&writer, n_drafts, kept_as_typed, ARD_REMEDY_NONE);
  note_columns (&writer, n_drafts, words_among_numbers, ARD_REMEDY_NONE);
  note_marks (&writer, n_drafts);
  table->notes = ard_adopt (table, writer.notes);
}
