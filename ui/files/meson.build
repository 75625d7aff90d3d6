resources += gnome.compile_resources('files-resources', 'files.gresource.xml', c_name: 'dio_files')
