unit_tests += ['arrange', 'gizmo', 'poser', 'navigator']
support += files('fixture.c')
