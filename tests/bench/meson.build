executable('bench-engine', 'engine.c', dependencies: plot)
if get_option('window')
  executable('bench-window', 'window.c', 'window-probe.c', dependencies: [app, support])
endif
