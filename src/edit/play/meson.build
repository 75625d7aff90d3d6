sources += files('companions.c', 'live.c', 'vantage.c')
