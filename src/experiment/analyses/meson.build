experiment_sources += files(
  'binning.c',
  'boundary.c',
  'clustering.c',
  'correlation.c',
  'importance.c',
  'permutation.c',
  'ranking.c',
  'subset.c',
  'trend.c',
  'tuning.c',
  'variability.c',
  'watcher.c',
)
