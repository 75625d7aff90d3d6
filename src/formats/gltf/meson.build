sources += []
