#include "table/decimal.h"

#include "table/numeral.h"

constexpr int ENOUGH_VOTES = 2000;

typedef struct
{
  size_t point, comma;        /* cells that are numbers with that mark alone */
  ArdSighting points, commas; /* cells whose one mark may as well separate thousands */
} Votes;

static void
vote (Votes *votes, ArdSpan cell, uint32_t line)
{
  double value;
  bool with_point = ard_numeral_read (cell, '.', &value) != 0;
  bool with_comma = ard_numeral_read (cell, ',', &value) != 0;

  votes->point += with_point && !with_comma;
  votes->comma += with_comma && !with_point;
  if (with_point && with_comma && memchr (cell.text, ',', cell.length) != NULL)
    ard_sighting_add (&votes->commas, cell, line, 1);
  else if (with_point && with_comma && memchr (cell.text, '.', cell.length) != NULL)
    ard_sighting_add (&votes->points, cell, line, 1);
}

ArdDecimal
ard_find_decimal (const ArdRecords *records, size_t first_row, char delimiter)
{
  Votes votes = {};

  for (size_t row = first_row; row < records->n_rows && votes.point + votes.comma < ENOUGH_VOTES;
       row++)
    for (size_t column = 0; column < records->rows[row].n_cells; column++)
      vote (&votes, ard_records_cell (records, row, column), records->rows[row].line);
  if (votes.point + votes.comma > 0)
    return (ArdDecimal){ votes.comma > votes.point ? ',' : '.', true };

  /* Semicolons separate the cells where commas are decimal marks, and commas where points are. */
  if (votes.commas.count > 0)
    return (ArdDecimal){ delimiter == ',' || (delimiter != ';' && votes.points.count > 0) ? '.'
                                                                                          : ',',
                         false, votes.commas };
  return (ArdDecimal){ '.', false, delimiter == ';' ? votes.points : (ArdSighting){} };
}
