figure_names += ['boundary', 'tree', 'importance']
plot_sources += files(
  '../parts.c',
  'boundary.c',
  'importance.c',
  'regions.c',
  'tree-layout.c',
  'tree-nodes.c',
  'tree-words.c',
  'tree.c',
)
