resources += gnome.compile_resources('timeline-resources', 'timeline.gresource.xml', c_name: 'dio_timeline')
