/* What a Camera draws into. Its BufferAttachmentMap stays kept, and so holds on to textures that
 * nothing else uses; the note `shown` has a bit for each component whose texture got the camera.
 * Such a texture has the note `attached`, which is its buffer, and `unsized` where its size was
 * left to the viewport. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/state/textures.h"

/* For a NestedCamera, once it has its viewport. */
void dio_osg_read_attachments(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_attachments(DioOsgExport *export, DioOsgJob *job);

/* Whether @texture shows a camera in a way that OpenSceneGraph can. */
gboolean dio_osg_texture_is_target(const DioTexture *texture);
/* Gives the record of such a texture its size and format. */
void dio_osg_write_target(DioOsgExport *export, DioOsgJob *job);

/* monitors.c. A texture that shows a plain Camera is drawn by a Camera of the same name, which
 * stands beside the root and has that as its child. */

/* Adds those to @top, a stand-in at the top of the file. Each takes along the @headlight, which may
 * be NULL, since it would otherwise be lit from the viewer's eye. */
void dio_osg_place_monitors(DioOsgExport *export, DioObject *top, DioObject *headlight);
/* The reverse, once the scene has its root. */
void dio_osg_find_monitors(DioOsgImport *import);
