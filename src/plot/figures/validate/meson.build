figure_names += ['variability', 'tuning']
plot_sources += files(
  'folds.c',
  'search-map.c',
  'tuning-curve.c',
  'tuning.c',
  'variability.c',
)
