# Each step NAME is the file NAME.c, in the order of the menu.
step_names = [
  'standard-scale',
  'robust-scale',
  'log1p',
  'select-k-best',
  'select-by-forest',
  'smote',
]
step_sources = files('columns.c', 'encoder.c', 'step.c')
step_deps = [learners, table]

entries = []
foreach name : step_names
  step_sources += files(name + '.c')
  entries += 'X(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'step-list.h', configuration: {'ARD_STEPS(X)': ' '.join(entries)})

steps = declare_dependency(
  link_with: static_library('steps', step_sources, dependencies: step_deps),
  dependencies: step_deps,
)
