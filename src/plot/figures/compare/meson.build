figure_names += ['confusion', 'roc', 'pr', 'threshold', 'residuals']
plot_sources += files(
  'compare.c',
  'confusion.c',
  'curve-figure.c',
  'cut.c',
  'pr.c',
  'residuals-predicted.c',
  'residuals-sorted.c',
  'residuals.c',
  'roc.c',
  'threshold-panels.c',
  'threshold-summary.c',
  'threshold.c',
  'trace.c',
)
