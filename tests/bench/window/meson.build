executable('bench-window', 'edits.c', 'flight.c', 'main.c', 'stopwatch.c', 'wide.c', dependencies: app, build_by_default: false)
