/* What one format's reader has kept in `foreign-properties`, under a key that is its extension, is
 * lost to every other format. */
#pragma once

#include "formats/export/output.h"

/* Lists that for the whole scene, but for what is under @own_key, which may be NULL. */
void dio_output_lose_all_kept(DioOutput *output, const char *own_key);
/* Lists what @object keeps of glTF at @path; see formats/gltf/kept.h. */
void dio_output_lose_kept(DioOutput *output, gconstpointer object, const char *path);
