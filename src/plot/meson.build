# Each figure NAME is the file figures/GROUP/NAME.c, in the order of the tabs.
figure_names = []
plot_sources = []
subdir('figures/explore')
subdir('figures/compare')
subdir('figures/explain')
subdir('figures/validate')

plot = declare_dependency(dependencies: [experiment, pangocairo])
