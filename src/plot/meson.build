plot_sources = files(
  'axes.c',
  'canvas.c',
  'export.c',
  'figure.c',
  'figures/panels.c',
  'figures/parts.c',
  'geometry.c',
  'handout.c',
  'heatmap.c',
  'label.c',
  'legend.c',
  'looks.c',
  'marks.c',
  'options.c',
  'pages.c',
  'pen.c',
  'picture.c',
  'points.c',
  'scale.c',
  'series.c',
  'target-unit.c',
  'theme.c',
  'typeset.c',
)

# Each folder adds its files to the sources, and its figures to this list, in the order of the tabs.
figure_names = []
subdir('figures/explore')
subdir('figures/compare')
subdir('figures/explain')
subdir('figures/validate')

entries = []
foreach name : figure_names
  entries += 'X(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'figure-list.h', configuration: {'ARD_FIGURES(X)': ' '.join(entries)})

plot_deps = [experiment, pangocairo]
plot = declare_dependency(
  link_with: static_library('plot', plot_sources, dependencies: plot_deps),
  dependencies: plot_deps,
)
