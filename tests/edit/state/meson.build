unit_tests += ['convert', 'number-edit', 'parts', 'state-edit', 'value-edit']
support += files('building.c')
