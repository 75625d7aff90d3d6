unit_tests += ['arrange', 'gizmo', 'mover', 'navigator']
support += files('fixture.c')
