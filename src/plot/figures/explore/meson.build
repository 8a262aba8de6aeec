figure_names += ['histograms', 'scatter', 'pairs', 'correlations']
plot_sources += files(
  'bars.c',
  'cloud.c',
  'correlations.c',
  'grouping.c',
  'histograms.c',
  'pairs.c',
  'scatter.c',
)
