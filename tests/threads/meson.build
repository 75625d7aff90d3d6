# The unit tests that run code on several threads. They are the suite `threads`, which is all that a
# build with ThreadSanitizer has.
threaded = [
  'core-pool',
  'scene-resources',
  'formats-tileset-write-tiles',
  'formats-image-stored',
  'scene-paging-pager',
  'formats-loading',
  'formats-project',
  'formats-gltf-nodes',
  'formats-export-session',
  'formats-stream-streaming',
  'formats-mesh-obj',
  'formats-mesh-ply',
  'formats-mesh-stl',
  'edit-saving',
  'edit-task',
  'edit-compose-files',
  'edit-compose-import',
  'edit-compose-lod',
  'edit-compose-proxies',
]

checks_threads = get_option('b_sanitize') == 'thread'
visible_locks = []
if checks_threads
  wraps = []
  foreach name : [
    'mutex_lock',
    'mutex_unlock',
    'cond_wait',
    'rw_lock_reader_lock',
    'rw_lock_reader_unlock',
    'rw_lock_writer_lock',
    'rw_lock_writer_unlock',
    'once_init_enter',
    'once_init_leave',
    'once_impl',
  ]
    wraps += '-Wl,--wrap=g_' + name
  endforeach
  visible_locks = declare_dependency(
    link_whole: static_library('glib-locks', 'glib-locks.c', dependencies: glib),
    link_args: wraps,
  )
  test_environment.set('TSAN_OPTIONS', 'halt_on_error=1 suppressions="@0@/libraries.supp"'.format(meson.current_source_dir()))

  race = executable('race', 'race.c', dependencies: [layer['core'], visible_locks])
  test(
    'a race is seen',
    find_program('sh'),
    args: ['-c', '"$0" 2>&1 | grep "ThreadSanitizer: data race"', race],
    suite: 'threads',
    env: test_environment,
  )
endif
