/* What OpenSceneGraph has no class for is written as temporary objects that it has classes for.
 * They are in no graph, link to the scene's own objects, and last until the file is written. */
#pragma once

#include "formats/osg/map/export.h"
#include "scene/state/physical-material.h"

/* Around a solid, at a detail ratio of 1. */
#define DIO_OSG_SEGMENTS 40
/* The name of the LightSource that stands for one. */
#define DIO_OSG_HEADLIGHT "Headlight"

/* What is written for @object in @role: itself, a stand-in, or NULL, never for a node. Borrowed. */
DioObject *dio_osg_resolve(DioOsgExport *export, gpointer object, DioOsgRole role);
void dio_osg_stand_in_free(gpointer stand_in);
/* The class that the object was read as, where that is not the usual one; or NULL. */
const DioOsgClass *dio_osg_get_own_class(gconstpointer object);

/* Sets a mode that @set leaves unset. */
void dio_osg_imply_mode(DioStateSet *set, DioMode mode, gboolean on);
/* The set's own metallic-roughness material, borrowed, or NULL. */
const DioPhysicalMaterial *dio_osg_find_physical(const DioStateSet *set);
/* Adds to @set, a stand-in, the texture and modes that @material brings with it. */
void dio_osg_spell_out_physical(DioStateSet *set, const DioPhysicalMaterial *material);

/* The rest return one reference. */

/* An object of a kept class as the nearest class that is not, or NULL. */
DioObject *dio_osg_make_plain(DioObject *object);
/* A Transform of @matrix over @child. */
DioObject *dio_osg_make_transform(const DioMat4 *matrix, gpointer child);
/* A Mesh of the triangles of any geometry, with normals. */
DioObject *dio_osg_make_triangles(DioGeometry *geometry);
/* The root, under whatever the Context and the scene's lights need above it. */
DioObject *dio_osg_make_root(DioOsgExport *export);

/* Each gives the stand-in for an object of one type, or NULL where it needs none. */
DioObject *dio_osg_replace_billboard(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_copies(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_crop(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_environment(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_light(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_lod(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_mesh(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_physical(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_proxy(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_solid(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_state_set(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_transform(DioOsgExport *export, DioObject *object);
DioObject *dio_osg_replace_volume(DioOsgExport *export, DioObject *object);
/* The node that holds a Text, which OpenSceneGraph has as a drawable. */
DioObject *dio_osg_wrap_text(DioOsgExport *export, DioObject *object);
/* The camera that puts @node on the screen. */
DioObject *dio_osg_make_overlay(gpointer node);

/* Whether OpenSceneGraph cannot read the proxy's file, so that its content is written in place. */
gboolean dio_osg_proxy_is_inlined(DioObject *proxy);
/* Whether a Text can be written among a Geode's drawables. */
gboolean dio_osg_text_is_drawable(const DioOsgExport *export, DioObject *text);
