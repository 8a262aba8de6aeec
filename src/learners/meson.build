# Each learner NAME is the file NAME.c, in the order of the menu. The subfolders add theirs.
learner_names = [
  'baseline',
  'logistic-regression',
  'linear-regression',
  'naive-bayes',
  'knn',
  'svm',
]
learner_sources = files(
  'caveats.c',
  'learner.c',
  'linear/centred.c',
  'linear/cross-entropy.c',
  'linear/design.c',
  'linear/dual.c',
  'linear/least-squares.c',
  'linear/linear-model.c',
  'linear/minimise.c',
  'linear/normal-equations.c',
  'linear/null-space.c',
  'linear/pulls.c',
  'linear/row-span.c',
  'neighbours/index.c',
  'neighbours/points.c',
  'neighbours/scan.c',
  'neighbours/search.c',
  'neighbours/shortlist.c',
  'numeric/algebra.c',
  'numeric/anderson.c',
  'numeric/householder.c',
  'numeric/products.c',
  'numeric/spread.c',
  'numeric/tiles.c',
  'recall.c',
  'svm/kernel.c',
  'svm/kernel-cache.c',
  'svm/likeness.c',
  'svm/machines.c',
  'svm/smo.c',
)

# Debian installs several builds of OpenBLAS under one name, and prefers the one that starts
# spinning threads of its own. Name the serial one's folder, for linking and for running.
# The final dot keeps Meson from taking the path for one of its own, which it strips on installing.
multiarch = run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()
serial_blas = '/usr/lib' / multiarch / 'openblas-serial'
if fs.exists(serial_blas / 'libopenblas.so')
  blas = declare_dependency(
    compile_args: '-isystem/usr/include' / multiarch / 'openblas-serial',
    link_args: ['-Wl,' + serial_blas / 'libopenblas.so', '-Wl,-rpath,' + serial_blas + '/.'],
  )
else
  blas = dependency('openblas', include_type: 'system')
endif
# Kernels pass vectors only to functions that are inlined, so their calling convention is moot.
inlined_vectors = declare_dependency(compile_args: cc.get_supported_arguments('-Wno-psabi'))
learner_deps = [base, blas, dependency('liblbfgs'), inlined_vectors]

subdir('trees')
subdir('boosting')

entries = []
foreach name : learner_names
  learner_sources += files(name + '.c')
  entries += 'X(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'learner-list.h', configuration: {'ARD_LEARNERS(X)': ' '.join(entries)})

learners = declare_dependency(
  link_with: static_library('learners', learner_sources, dependencies: learner_deps),
  dependencies: learner_deps,
)
