resources += gnome.compile_resources('play-resources', 'play.gresource.xml', c_name: 'dio_play')
