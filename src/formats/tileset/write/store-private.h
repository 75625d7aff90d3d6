/* What store.c and shelf.c share. */
#pragma once

#include "formats/tileset/write/store.h"

#define DIO_STORE_RECORD "record"
/* The entry and the mesh, the box and the errors, `lacks`, the files with their sizes, the sources
 * with their stamps, and the lines. */
#define DIO_STORE_RECORD_TYPE "(ss(dddddddd)ba(st)a(ays)aay)"

/* For dio_store_undo(). */
void dio_store_note_made(DioStore *self, const char *path);
/* With those above it. */
gboolean dio_store_make_folder(DioStore *self, const char *path, GError **error);
/* Whatever Diorama did not make stays, and the folder with that. */
void dio_store_remove_folder(const DioStore *self, const char *path);
