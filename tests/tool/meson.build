unit_tests += ['tool']

test('git-drivers', find_program('git-drivers'), suite: 'tool', env: test_environment, depends: tool)
