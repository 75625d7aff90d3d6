resources += gnome.compile_resources('connections-resources', 'connections.gresource.xml', c_name: 'dio_connections')
