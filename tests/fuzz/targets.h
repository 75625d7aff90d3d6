/* One entry point for each parser, for libFuzzer and for replaying what it has found. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* also its folder in inputs/ */
    /* TRUE if the input was accepted. @folder is for scratch files. */
    gboolean (*run)(const char *data, gsize length, const char *folder);
} FuzzTarget;

/* Ends with a NULL name. */
extern const FuzzTarget fuzz_targets[];
