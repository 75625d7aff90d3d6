resources += gnome.compile_resources('state-page-resources', 'state-page.gresource.xml', c_name: 'dio_state_page')
