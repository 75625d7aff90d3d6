# The parts of the tree that use no GTK.
tree_test = executable(
  'test-app-tree',
  'test-tree.c',
  files('../../src/app/tree/filter.c', '../../src/app/tree/tree-rows.c'),
  dependencies: layer['edit'],
)
test('tree', tree_test, suite: ['app', 'unit'], protocol: 'tap', env: test_environment, timeout: 300)
