test('cli', find_program('test-cli.py'), args: ardoise_cli, env: test_env, suite: 'cli',
  timeout: 300)
