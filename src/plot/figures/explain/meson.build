figure_names += ['boundary', 'tree', 'importance']
plot_sources += files(
  'answers.c',
  'boundary.c',
  'fitted-curves.c',
  'importance.c',
  'region-maps.c',
  'regions.c',
  'tree-layout.c',
  'tree-nodes.c',
  'tree-words.c',
  'tree.c',
)
