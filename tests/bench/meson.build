executable('bench-engine', 'engine.c', dependencies: plot)
