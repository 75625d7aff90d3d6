sources += files('bones.c', 'box-pick.c', 'cast.c', 'bvh.c', 'markers.c', 'model.c', 'pick.c',)
