translations = i18n.gettext('ardoise')
meson.add_devenv({'ARDOISE_LOCALEDIR': meson.current_build_dir()})
