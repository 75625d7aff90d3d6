unit_tests += ['decoders']
