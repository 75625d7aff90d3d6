/* Numbers, values and objects in a few words, for people. The caller frees every result. */
#pragma once

#include "scene/path.h"
#include "scene/state/state.h"

/* Rounded for reading, in the user's locale, with the unit's symbol: "1.5 m". */
char *dio_describe_number(double number, DioUnit unit);
/* "#FF8000", and the opacity if it is below 1. */
char *dio_describe_color(DioColor color);
/* The effective value of a value field; of an array, its length in brackets. */
char *dio_describe_field(gconstpointer object, const DioField *field);
/* The fields that are away from their defaults, or a state set's entries; may be empty. */
char *dio_describe_object(gconstpointer object);
/* Its name; or its type and what it is part of, "Material of Wing"; or its type and id. */
char *dio_describe_identity(gconstpointer object);
/* What a stand-in was in its file, "Program"; the label of its type for anything else. */
char *dio_describe_class(gconstpointer object);
/* The node's name, or else what finds it in the tree: "Transform 3" is its parent's third child,
 * and "Shape of Transform 3" is all that that one holds. */
char *dio_describe_instance(const DioPath *path);
/* "Mesh 2", for the second of a shape's several geometries and for the state on it; or NULL. */
char *dio_describe_geometry_place(gconstpointer object);
/* "Lighting", "Texture (Unit 1)", "Render Bin". */
char *dio_describe_entry(DioEntry entry);
