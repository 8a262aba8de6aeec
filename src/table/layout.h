/* Where the table lies among the rows of a file: titles, header and units above, totals and
 * footnotes below. */
#pragma once

#include "table/records.h"
#include "table/table.h"

/* Positions among the rows of the head. */
typedef struct
{
  size_t first; /* the header, or the first row of data if there is none. Titles come before */
  size_t data;  /* rows between the header and this one are units */
  bool has_header;
  bool row_names;      /* the header has no cell for the first column, as R writes it */
  size_t width;        /* the usual number of cells */
  const bool *numeric; /* for each of those, whether it seems to hold numbers or dates */
} ArdLayout;
ARD_DEFINE_AUTOPTR (ArdLayout)

/* @head has at least one row. */
ArdLayout *ard_find_layout (const ArdRecords *head, ArdHeader header, bool find_titles);

/* The first row of @tail, the end of the data, that is a total or a footnote; or the number of its
 * rows. */
size_t ard_find_footer (const ArdRecords *tail, const ArdLayout *layout);
