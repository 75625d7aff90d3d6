resources += gnome.compile_resources('shader-editor-resources', 'shaders.gresource.xml', c_name: 'dio_shader_editor')
