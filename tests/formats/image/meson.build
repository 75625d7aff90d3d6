unit_tests += ['decoders', 'pixels', 'stored']
