# Every test_*.py here is a test. The system's Python is the one that has PyGObject.
gui_python = find_program('/usr/bin/python3', 'python3', required: false)

if gui_python.found()
  listing = run_command(gui_python, '-B', files('run.py'), '--list', check: true)
  foreach name : listing.stdout().split()
    test(
      name,
      gui_python,
      args: ['-B', files('run.py'), name],
      suite: name == 'monkey' ? ['gui', 'monkey'] : 'gui',
      env: {'DIORAMA_BUILD': meson.project_build_root()},
      depends: [diorama, tool, importer, translator, desktop_files],
      # They take longest, so they start first. Each has a display of its own.
      priority: 1,
      timeout: 900,
    )
  endforeach

  test(
    'data',
    gui_python,
    args: ['-B', files('../data/test_data.py')],
    suite: 'data',
    env: {'DIORAMA_BUILD': meson.project_build_root(), 'LC_ALL': 'C.UTF-8'},
    depends: [diorama, tool, importer, translator, desktop_files],
    timeout: 300,
  )
endif
