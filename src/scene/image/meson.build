sources += files('errand.c', 'findings.c', 'halving.c', 'mipmaps.c', 'resource.c')
