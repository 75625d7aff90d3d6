unit_tests += ['keying', 'keys', 'wiring', 'playback']
support += files('studio.c')
