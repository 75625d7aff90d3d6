unit_tests += ['pager']
