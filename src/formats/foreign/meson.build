sources += files('float-matrix.c', 'foreign.c', 'helper.c', 'protocol.c', 'serve.c')
