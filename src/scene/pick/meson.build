sources += files('bones.c', 'box-pick.c', 'bvh.c', 'markers.c', 'model.c', 'pick.c',)
