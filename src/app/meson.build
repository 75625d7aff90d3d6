sources = files(
  'application.c',
  'dialogs.c',
  'disk-notice.c',
  'editor.c',
  'focus-keeper.c',
  'main.c',
  'opening.c',
  'recovery.c',
  'remembered.c',
  'saving.c',
  'start-page.c',
  'widgets.c',
  'window.c',
  'workspace.c',
)
subdir('commands')
subdir('tree')
subdir('problems')
subdir('viewport')
subdir('inspector')
subdir('state-page')
subdir('history')
subdir('connections')
subdir('timeline')
subdir('files')

examples_dir = get_option('prefix') / get_option('datadir') / 'diorama' / 'examples'

diorama = executable(
  'diorama',
  sources,
  resources,
  c_args: '-DDIO_EXAMPLES_DIR="@0@"'.format(examples_dir),
  dependencies: [layer['edit'], layer['render'], gtk, adwaita],
  implicit_include_directories: false,
  install: true,
)

# Lets the program find the examples before it is installed.
configure_file(
  input: 'examples-folder.txt.in',
  output: 'examples-folder.txt',
  configuration: {'folder': meson.project_source_root() / 'data' / 'examples'},
)
