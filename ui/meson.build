# Each folder adds its gnome.compile_resources() to this.
resources = []
subdir('viewport')
subdir('inspector')
subdir('state-page')
subdir('connections')
subdir('timeline')
subdir('files')
