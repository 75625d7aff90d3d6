/* Which files beside an export belong to the export that it replaces.
 *
 * A picture may be the user's own, which an export only refers to. So the generator line of a main
 * file lists a mark, of name and content, for each picture that exports have made. */
#pragma once

#include "scene/scene.h"

typedef struct DioOwnership DioOwnership;

/* For an export of @scene to the absolute @path. Both outlive it. Files are read when needed. */
DioOwnership *dio_ownership_new(const DioScene *scene, const char *path);
void dio_ownership_free(DioOwnership *self);

/* Whether the main file that is there now is an export of ours with @name as its .bin or .mtl. */
gboolean dio_ownership_has_part(DioOwnership *self, const char *name);
/* Whether that export made the picture at @path as it is, and nothing else is seen to need it. */
gboolean dio_ownership_has_picture(DioOwnership *self, const char *path);
/* Notes a picture of the new export. One that @existed stays the user's unless exports made it. */
void dio_ownership_note_picture(DioOwnership *self, const char *name, GBytes *contents,
                                gboolean existed);
/* Adds the marks of the noted pictures to the generator line in @main_file. */
void dio_ownership_sign(const DioOwnership *self, GString *main_file);
