metrics = declare_dependency(
  link_with: static_library('metrics',
    'confusion.c',
    'curve.c',
    'metric.c',
    'predictions.c',
    dependencies: base,
  ),
  dependencies: base,
)
