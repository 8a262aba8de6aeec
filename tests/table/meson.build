unit_tests += [
  'table/columns',
  'table/dialects',
  'table/files',
  'table/generators',
  'table/hard-files',
  'table/limits',
  'table/numerals',
  'table/round-trip',
]
