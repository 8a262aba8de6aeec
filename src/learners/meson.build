# Each learner NAME is the file NAME.c, in the order of the menu. The subfolders add theirs.
learner_names = [
  'baseline',
]
learner_sources = files('learner.c')
learner_deps = [base]

subdir('trees')
subdir('boosting')

entries = []
foreach name : learner_names
  learner_sources += files(name + '.c')
  entries += 'X(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'learner-list.h', configuration: {'ARD_LEARNERS(X)': ' '.join(entries)})

learners = declare_dependency(
  link_with: static_library('learners', learner_sources, dependencies: learner_deps),
  dependencies: learner_deps,
)
