unit_tests += ['convert', 'furnish', 'monitor', 'number-edit', 'parts', 'state-edit', 'stops', 'value-edit']
support += files('building.c')
