learner_names += ['gradient-boosting', 'xgboost-style', 'lightgbm-style']
learner_sources += files(
  'bins.c',
  'booster.c',
  'explain.c',
  'grower.c',
  'histogram.c',
  'loss.c',
  'panels.c',
  'partition.c',
  'predictor.c',
  'splitter.c',
  'tree.c',
)
