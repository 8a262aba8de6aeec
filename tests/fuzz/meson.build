# Each target is replayed on its corpus by an ordinary test, and with -Dfuzzers=true is also linked
# to libFuzzer.
foreach name, layer : {'import': table, 'experiment': experiment}
  source = 'fuzz-' + name + '.c'
  replay = executable('replay-' + name, source, 'replay.c', dependencies: layer)
  test('fuzz-' + name, replay, args: meson.current_source_dir() / 'corpus' / name,
    env: test_env, protocol: 'tap', suite: 'fuzz')
  if get_option('fuzzers')
    executable('fuzz-' + name, source, dependencies: layer, link_args: '-fsanitize=fuzzer')
  endif
endforeach
