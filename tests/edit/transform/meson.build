unit_tests += ['arrange', 'gizmo', 'poser', 'navigator', 'section']
support += files('fixture.c')
