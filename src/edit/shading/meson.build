sources += files('guard.c', 'programs.c', 'site.c', 'templates.c', 'typing.c', 'uniforms.c')
