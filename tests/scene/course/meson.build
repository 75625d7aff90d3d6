unit_tests += ['spline']
