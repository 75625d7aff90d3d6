resources += gnome.compile_resources('inspector-resources', 'inspector.gresource.xml', c_name: 'dio_inspector')
