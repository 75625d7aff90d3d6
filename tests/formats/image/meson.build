unit_tests += ['decoders', 'pixels']
