project('ardoise', 'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  # c2x is the name that Meson 1.0 has for C23.
  default_options: ['c_std=c2x', 'warning_level=2', 'buildtype=release'],
)

application_id = 'io.github.ardoise.Ardoise'
cc = meson.get_compiler('c')
# Clang builds the fuzzers.
if not cc.version().version_compare(cc.get_id() == 'clang' ? '>= 22' : '>= 16')
  error('Ardoise needs GCC 16 or later. Name it in CC, and set up a new build folder.')
endif
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

# Fused multiply-add would make models depend on the CPU.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-D_DEFAULT_SOURCE', '-DGETTEXT_PACKAGE="ardoise"', '-DG_LOG_DOMAIN="Ardoise"', language: 'c')
add_project_arguments(cc.get_supported_arguments(
  '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wshadow', '-Wvla', '-Wformat=2',
  '-Wno-format-nonliteral', '-Wmissing-prototypes', '-Wstrict-prototypes',
  # Kernels are plain loops, to be vectorised at any level of optimisation.
  '-ftree-vectorize', '-fvect-cost-model=dynamic',
), language: 'c')

gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
libm = cc.find_library('m', required: false)
threads = dependency('threads')

subdir('data')
subdir('po')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
