sources += files('device.c', 'mixer.c')
