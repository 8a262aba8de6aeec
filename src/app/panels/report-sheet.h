/* The report of one model as tables of text, ready for people to read. */
#pragma once

#include "experiment/outcome.h"

constexpr int ARD_MAX_SECTIONS = 2;

/* Its first row and its first column are headings. */
typedef struct
{
  size_t n_rows, n_columns;
  size_t first_summary; /* the rows from here on sum up those above */
  const char **cells;   /* [row * n_columns + column]; NULL where blank */
} ArdSection;

typedef struct
{
  size_t n_sections;
  ArdSection sections[ARD_MAX_SECTIONS];
  const char *caption; /* how to read it */
} ArdReportSheet;
ARD_DEFINE_AUTOPTR (ArdReportSheet)

/* On the test rows, or the @training rows. Regression has both. It may read every row. */
ArdReportSheet *ard_report_sheet_new (const ArdOutcome *outcome, bool training);
