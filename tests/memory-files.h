/* A resolver whose files are in memory, and which opens no others. */
#pragma once

#include "core/source.h"

typedef struct {
    DioResolver resolver;
    GHashTable *files; /* GBytes by path */
} MemoryFiles;

MemoryFiles *memory_files_new(void);
void memory_files_free(MemoryFiles *self);
/* Copies both. */
void memory_files_add(MemoryFiles *self, const char *path, gconstpointer data, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MemoryFiles, memory_files_free)
