sources += files(
  'audience.c',
  'play-mode.c',
  'player-options.c',
  'player.c',
  'sync-bar.c',
)
