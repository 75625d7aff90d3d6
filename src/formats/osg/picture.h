/* The images of .osgt, which name a file or hold their pixels. */
#pragma once

#include "formats/osg/classes.h"
#include "scene/state/textures.h"

/* Reads the image at the token into a Texture that is in no graph yet. Borrowed. */
DioTexture *dio_osg_read_image(DioOsgReader *reader);
/* Writes the picture of @texture in that form. */
void dio_osg_write_image(DioOsgWriter *writer, DioTexture *texture);
/* The same for one that is in a file. */
void dio_osg_write_image_file(DioOsgWriter *writer, const char *path);
