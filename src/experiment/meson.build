experiment_sources = files(
  'cache.c',
  'dataset.c',
  'duplicates.c',
  'edit.c',
  'experiment.c',
  'experiment-read.c',
  'experiment-write.c',
  'guess.c',
  'holdout.c',
  'json-reader.c',
  'json-writer.c',
  'key.c',
  'lane.c',
  'lists.c',
  'outcome.c',
  'pipeline.c',
  'python/data.c',
  'python/evaluation.c',
  'python/models.c',
  'python/plain-reading.c',
  'python/script.c',
  'python.c',
  'report.c',
  'result-tables.c',
  'results.c',
  'runner.c',
  'search.c',
  'seat.c',
  'split.c',
  'stage.c',
  'study.c',
  'study-notes.c',
  'sweep.c',
  'validation.c',
)
if fs.exists('analyses/meson.build')
  subdir('analyses')
endif

experiment_deps = [steps, metrics, json_glib, libcsv]
experiment = declare_dependency(
  link_with: static_library('experiment', experiment_sources, dependencies: experiment_deps),
  dependencies: experiment_deps,
)
