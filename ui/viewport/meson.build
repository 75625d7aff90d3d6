resources += gnome.compile_resources('viewport-resources', 'viewport.gresource.xml', c_name: 'dio_viewport')
