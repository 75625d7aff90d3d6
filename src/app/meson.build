sources = files(
  'application.c',
  'contents.c',
  'dialogs.c',
  'disk-notice.c',
  'editor.c',
  'export-dialog.c',
  'exporting.c',
  'focus-keeper.c',
  'gl-context.c',
  'opening.c',
  'paging.c',
  'preferences.c',
  'progress.c',
  'recovery.c',
  'saving.c',
  'settings.c',
  'stray-motion.c',
  'widgets.c',
  'window.c',
  'workspace.c',
)
subdir('commands')
subdir('start-page')
subdir('tree')
subdir('problems')
subdir('viewport')
subdir('inspector')
subdir('state-page')
subdir('history')
subdir('connections')
subdir('timeline')
subdir('shaders')
subdir('files')
subdir('play')

# All but main(), so that a benchmark can make a window too. Whole, for the resources' constructors.
needs = [layer['edit'], layer['render'], layer['audio'], gtk, adwaita, sourceview_dep]
archive = static_library('app', sources, resources, dependencies: needs, implicit_include_directories: false)
app = declare_dependency(link_whole: archive, dependencies: needs)

diorama = executable('diorama', 'main.c', dependencies: app, implicit_include_directories: false, install: true)
