cli_sources = files(
  'describe.c',
  'invocation.c',
  'main.c',
  'plot.c',
  'progress.c',
  'python.c',
  'run.c',
  'text-table.c',
)

ardoise_cli = executable('ardoise-cli', cli_sources, dependencies: plot, install: true)
