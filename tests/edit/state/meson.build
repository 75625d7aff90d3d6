unit_tests += ['number-edit', 'parts', 'state-edit', 'value-edit']
support += files('building.c')
