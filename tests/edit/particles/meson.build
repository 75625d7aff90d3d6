unit_tests += ['editing', 'presets']
