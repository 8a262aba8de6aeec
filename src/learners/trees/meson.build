learner_names += ['decision-tree', 'random-forest', 'adaboost']

# The kernels need the loop optimiser in every build type that optimises. Their vectors never
# cross a call, so the warning about how they would be passed does not apply.
tree_args = cc.get_supported_arguments('-Wno-psabi')
if get_option('optimization') == '2'
  tree_args += '-O3'
endif

learner_deps += declare_dependency(
  link_with: static_library('trees',
    'abreast.c', 'coarse.c', 'draft.c', 'extract.c', 'grower.c', 'model.c', 'node.c', 'places.c',
    'pruning.c', 'ranks.c', 'scores.c', 'search.c', 'sharing.c', 'sieve.c', 'splitter.c', 'tree.c',
    c_args: tree_args, dependencies: base),
)
