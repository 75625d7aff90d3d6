unit_tests += ['streaming']
