gui_unit_tests += ['panels/slider', 'panels/models', 'panels/dataset', 'panels/views', 'panels/import']
