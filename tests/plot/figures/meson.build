unit_tests += 'plot/figures/gestures'
