subdir('trees')
subdir('boosting')
