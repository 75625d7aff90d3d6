unit_tests += ['scattering']
