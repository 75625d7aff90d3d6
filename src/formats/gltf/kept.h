/* What a glTF file said and Diorama has no field for. It is in `foreign-properties`, under ".gltf":
 *
 *   json      The rest of the element, in its shape. Each leaf is text, as an extra's is, so that
 *             numbers keep their digits. An element that became no object of Diorama's is whole,
 *             on an Opaque.
 *   list      What kind of element it was: the name of its list, or "primitives".
 *   model     The Opaque that stands for the file, with its `copyright`, the `extras` of its asset
 *             and the extensions that it `uses` and `requires`.
 *   number    Its place in that list, where something names it by that.
 *   name      Of a mesh, camera or light that has left it to a node that the writer would not find.
 *   digest    Of the fields that the rest depends on.
 *   file      On the default scene: the rest of the file itself. `buffer` is that of its buffer,
 *             and `others` lists the elements that nothing shows.
 *   channels  On a clip: for each channel with a rest, that, its sampler's, and its target.
 *   data      The bytes of a picture, an accessor or a view; `stride` is that of their elements.
 *
 * A reference is an object whose one member has the name of a list. Its value is the object that
 * it names, or that object's `number` where a link could loop or keep a node alive. A JSON pointer
 * is a list of nothing, a reference, and the text that follows that. */
#pragma once

#include "core/link.h"
#include "core/tree.h"
#include "formats/gltf/schema.h"

#define DIO_GLTF_KEY ".gltf"
/* The `list` of the Group of the nodes that are in no scene. */
#define DIO_GLTF_LOOSE "loose"

/* Returns one reference to the member @key of @node if that is of @type, or NULL. @node and @type
 * may be NULL. */
GVariant *dio_gltf_look_up(GVariant *node, const char *key, const GVariantType *type);

/* Whether a member of the kept tree is only for the writer, and not what the file said. */
gboolean dio_gltf_is_note(const char *key);

/* These take any object, or NULL. */
gboolean dio_gltf_has_kept(gconstpointer object);
/* Whether that is more than notes. */
gboolean dio_gltf_keeps_content(gconstpointer object);
/* Returns one reference to what is kept at @path, keys with slashes between them; or NULL. */
GVariant *dio_gltf_get_kept(gconstpointer object, const char *path, const GVariantType *type);
gboolean dio_gltf_keeps(gconstpointer object, const char *path);
/* The caller frees it; NULL if there is none. */
char *dio_gltf_get_kept_text(gconstpointer object, const char *path);
/* Returns one reference to the `foreign-properties` that @object has once it also keeps @node,
 * which may be floating, under @key. */
GVariant *dio_gltf_extend_kept(gconstpointer object, const char *key, GVariant *node);
/* Whether it was an element of the list with that @name. */
gboolean dio_gltf_was(gconstpointer object, const char *name);
/* A whole number, or else G_MAXUINT32. */
guint32 dio_gltf_get_kept_size(gconstpointer object, const char *path);
guint32 dio_gltf_to_size(GVariant *node);
/* The object that @node of @object's tree stands for. Borrowed, or NULL. */
DioObject *dio_gltf_follow(gconstpointer object, GVariant *node);
DioObject *dio_gltf_get_model(gconstpointer object);
/* The notice of the model that it comes from, or that a Proxy shows; a Transform has that of its
 * first child. The caller frees it. */
char *dio_gltf_get_copyright(gconstpointer object);
/* Of a mesh's arrays, a texture's picture or a material's colour; 0 for anything else. */
guint32 dio_gltf_digest(gconstpointer object);
