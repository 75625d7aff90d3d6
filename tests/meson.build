# Each folder adds to `unit_tests` the names of its test-NAME.c files, and may add to `support`
# source files that they share.
test_environment = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'DIORAMA_TOOL': tool.full_path(),
  'G_SLICE': 'always-malloc',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

test('layers', find_program('check-layers'), args: meson.project_source_root() / 'src')
# Its test is that it compiles. The list is made again at each build, so no header is missed.
every_header = custom_target(
  output: 'every-header.c',
  command: [find_program('list-headers'), meson.project_source_root() / 'src', '@OUTPUT@'],
  build_always_stale: true,
  build_by_default: false,
)
header_needs = [layer['edit'], layer['render'], layer['audio'], gtk, adwaita, assimp, spirv_cross]
test('headers', executable('headers', every_header, dependencies: header_needs))

common = static_library('test-common', 'common.c', 'memory-files.c', dependencies: layer['edit'], implicit_include_directories: false)
subdir('threads')

folders = [
  'core',
  'scene',
  'scene/text',
  'scene/pick',
  'scene/explain',
  'scene/rig',
  'scene/particles',
  'scene/sim',
  'scene/course',
  'scene/scatter',
  'scene/paging',
  'scene/crop',
  'scene/geo',
  'scene/cloud',
  'engines',
  'engines/events',
  'formats',
  'formats/image',
  'formats/osg',
  'formats/osg/particles',
  'formats/osg/sim',
  'formats/flt',
  'formats/gltf',
  'formats/export',
  'formats/mesh',
  'formats/foreign',
  'formats/survey',
  'formats/cloud',
  'formats/tileset',
  'formats/tileset/write',
  'formats/stream',
  'render',
  'shader',
  'edit',
  'edit/transform',
  'edit/state',
  'edit/shading',
  'edit/animation',
  'edit/compose',
  'edit/operations',
  'edit/particles',
  'edit/sim',
  'edit/course',
  'edit/scatter',
  'edit/crop',
  'edit/geo',
  'tool',
  'fuzz',
]

foreach folder : folders
  area = folder.replace('/', '-')
  unit_tests = []
  support = []
  subdir(folder)
  needs = checks_threads ? [layer['edit']] : [layer['edit'], layer['render'], layer['audio']]
  helpers = support.length() == 0 ? [] : static_library('test-' + area, support, dependencies: needs)
  foreach name : unit_tests
    is_threaded = '@0@-@1@'.format(area, name) in threaded
    if checks_threads and not is_threaded
      continue
    endif
    program = executable(
      'test-@0@-@1@'.format(area, name),
      folder / 'test-@0@.c'.format(name),
      dependencies: [needs, visible_locks],
      link_with: [helpers, common],
    )
    test(
      name,
      program,
      suite: [area, 'unit'] + (is_threaded ? ['threads'] : []),
      protocol: 'tap',
      env: test_environment,
      timeout: 300,
      depends: checks_threads ? [] : [tool, importer, translator],
    )
  endforeach
endforeach

subdir('bench')
subdir('app')
subdir('gui')
