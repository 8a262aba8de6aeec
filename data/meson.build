install_subdir('examples', install_dir: get_option('datadir') / 'ardoise')
