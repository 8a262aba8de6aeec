config = configuration_data()
config.set_quoted('ARD_APPLICATION_ID', application_id)
config.set_quoted('ARD_VERSION', meson.project_version())
config.set_quoted('ARD_DATADIR', get_option('prefix') / get_option('datadir') / 'ardoise')
config.set_quoted('ARD_LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

src_include = include_directories('.')

# One static library a layer, each linked only to the layers below it.
subdir('base')
subdir('table')
subdir('metrics')
subdir('learners')
subdir('steps')
subdir('experiment')
subdir('plot')
subdir('cli')
if get_option('window')
  subdir('app')
endif
