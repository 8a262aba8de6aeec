table_deps = [base, libcsv]
table = declare_dependency(
  link_with: static_library('table',
    'column.c',
    'csv-writer.c',
    'generator.c',
    'import.c',
    'table.c',
    dependencies: table_deps,
  ),
  dependencies: table_deps,
)
