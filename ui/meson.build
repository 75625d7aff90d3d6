# Each folder adds its gnome.compile_resources() to this.
resources = [gnome.compile_resources('window-resources', 'window.gresource.xml', c_name: 'dio_window')]
subdir('viewport')
subdir('inspector')
subdir('state-page')
subdir('connections')
subdir('timeline')
subdir('shaders')
subdir('files')
subdir('play')
