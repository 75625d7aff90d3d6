sources += files('crop-edit.c', 'measurement.c', 'operations.c', 'sketch-crop.c')
