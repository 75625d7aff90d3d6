unit_tests += ['convert', 'furnish', 'monitor', 'number-edit', 'parts', 'state-edit', 'value-edit']
support += files('building.c')
