sources += files('box-pick.c', 'bvh.c', 'markers.c', 'model.c', 'pick.c', 'stage.c')
