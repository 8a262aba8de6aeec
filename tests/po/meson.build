test('po-complete', find_program('../../build-aux/update-po'), args: '--check', env: test_env,
  suite: 'po', timeout: 120)

# A locale of our own, so that the computer need not have French installed.
french_locale = custom_target('french-locale', output: 'fr_FR.UTF-8',
  command: ['localedef', '-i', 'fr_FR', '-f', 'UTF-8', '@OUTPUT@'])
in_french = [
  'LOCPATH=' + meson.current_build_dir(), 'LC_ALL=fr_FR.UTF-8', 'LANGUAGE=',
  'ARDOISE_LOCALEDIR=' + meson.project_build_root() / 'po',
]

french_tests = {
  'layout': [unit_test_programs['plot/layout']],
  'files': [files('test-files.py'), ardoise_cli],
  'saving': [executable('test-po-saving', 'test-saving.c', dependencies: [support, plot])],
}
if get_option('window')
  french_tests += {
    'numbers': [executable('test-po-numbers', 'test-numbers.c', dependencies: [app, support])],
  }
endif

foreach name, command : french_tests
  test('po-' + name, find_program('env'), args: in_french + command,
    depends: [french_locale, translations[0]], env: test_env, suite: 'po', timeout: 600)
endforeach
