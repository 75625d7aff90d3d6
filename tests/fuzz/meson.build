unit_tests += ['inputs']
support += [files('targets.c'), rewriter_sources]

# Only ./dev fuzz builds it, with clang.
executable('fuzzer', 'fuzzer.c', support, '../memory-files.c', dependencies: layer['edit'], link_args: '-fsanitize=fuzzer', build_by_default: false)
