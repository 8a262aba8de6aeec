adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')

app_sources = files(
  'application.c',
  'catalogue.c',
  'document.c',
  'exporting.c',
  'figure-bar.c',
  'figure-option.c',
  'figure-view.c',
  'finishing.c',
  'frame-wait.c',
  'history.c',
  'lesson-bar.c',
  'loading-bar.c',
  'opening.c',
  'pace.c',
  'preferences.c',
  'python-window.c',
  'recovery.c',
  'rendering.c',
  'resources.c',
  'saved-state.c',
  'saving.c',
  'score-bar.c',
  'score-row.c',
  'scoreboard.c',
  'scores.c',
  'shortcuts.c',
  'start-page.c',
  'tabs.c',
  'thumbnail.c',
  'toast.c',
  'toolkit.c',
  'view-actions.c',
  'window.c',
  'workspace.c',
)
# Each NAME is the template ui/NAME.ui.
app_templates = [
  'figure-bar',
  'figure-option',
  'figure-view',
  'lesson-bar',
  'loading-bar',
  'python-window',
  'score-row',
  'scoreboard',
  'shortcuts',
  'start-page',
  'toast',
  'window',
  'workspace',
]
subdir('panels')

template_entries = []
foreach name : app_templates
  template_entries += '<file preprocess="xml-stripblanks">ui/@0@.ui</file>'.format(name)
endforeach
resource_list = configure_file(
  input: '../../resources/ardoise.gresource.xml.in',
  output: 'ardoise.gresource.xml',
  configuration: {'TEMPLATES': '\n    '.join(template_entries)},
)
app_resources = gnome.compile_resources('compiled-resources', resource_list,
  source_dir: '../..', c_name: 'ard')

app_deps = [plot, adwaita, gtk]
app = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: app_deps),
  # The resources register themselves, so nothing would pull them out of a library.
  link_whole: static_library('app-resources', app_resources, dependencies: gio),
  dependencies: app_deps,
)

ardoise = executable('ardoise', 'main.c', dependencies: app, install: true, win_subsystem: 'windows')
meson.add_devenv({'ARDOISE_DATA_DIR': meson.project_source_root() / 'data'})
