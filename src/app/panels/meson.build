app_sources += files(
  'drag-watch.c',
  'drop-down.c',
  'panel.c',
  'param-values.c',
  'slider.c',
  'swatch.c',
  'widgets.c',
  'wrap-layout.c',
)
app_templates += [
  'slider',
]
