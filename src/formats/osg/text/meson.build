record_sources += files()
