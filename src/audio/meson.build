sources += files('device.c')
