datadir = get_option('datadir')

install_subdir('examples', install_dir: datadir / 'ardoise')
install_subdir('lessons', install_dir: datadir / 'ardoise')
install_data('README.md', install_dir: datadir / 'ardoise')
install_man('man/ardoise-cli.1')

if not get_option('window')
  subdir_done()
endif

install_man('man/ardoise.1')
install_data('../resources/icons' / application_id + '.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('../resources/icons' / application_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps')

translated = {}
foreach suffix, folder : {'.desktop': 'applications', '.metainfo.xml': 'metainfo', '.xml': 'mime/packages'}
  translated += {suffix: i18n.merge_file(
    input: application_id + suffix + '.in',
    output: application_id + suffix,
    type: suffix == '.desktop' ? 'desktop' : 'xml',
    po_dir: '../po',
    install: true,
    install_dir: datadir / folder,
  )}
endforeach

gnome.post_install(update_desktop_database: true, update_mime_database: true,
  gtk_update_icon_cache: true)
