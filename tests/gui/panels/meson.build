gui_unit_tests += ['panels/slider', 'panels/models', 'panels/dataset', 'panels/views', 'panels/import']

# What only a real pointer and keyboard show. Debian's pyatspi is for Debian's Python.
# It warns about GTK 4, which must not be fatal.
test('gui-panels-hands', with_display,
  args: [
    'env', '-u', 'G_DEBUG',
    'ARDOISE=' + ardoise.full_path(), 'PYTHONPATH=' + meson.current_source_dir() / '..',
    '/usr/bin/python3', '-B', files('test_hands.py'), '--verbose',
  ],
  depends: ardoise, env: test_env, suite: 'gui', timeout: 900)
