support_include = include_directories('..')
support = declare_dependency(
  link_with: static_library('support', 'experiments.c', 'support.c',
    include_directories: support_include, dependencies: experiment),
  include_directories: support_include,
  dependencies: experiment,
)
