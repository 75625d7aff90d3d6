/* Scenes to explain, written as text. The eye is 10 m above the origin, looking down, and sees
 * 640 × 480 pixels. What is explained is the node "it". */
#pragma once

#include "../../common.h"

#include "scene/explain/absence.h"

#define WORLD(children) "'world': {'type': 'Group', 'name': 'World', 'children': [" children "]}"
#define NODE(id, type, name, more) ", '" id "': {'type': '" type "', 'name': '" name "', " more "}"
#define OBJECT(id, type, more) ", '" id "': {'type': '" type "', " more "}"
/* A box, whose state set has the fields @state. */
#define BOX(id, name, center, size, state)                                                         \
    NODE(id, "Shape", name, "'geometry': ['" id "-box'], 'state': '" id "-state'")                 \
    OBJECT(id "-box", "Box", "'center': [" center "], 'size': [" size "]")                         \
    OBJECT(id "-state", "StateSet", state)
#define PLAIN "'attributes': []"
#define WITH(ids) "'attributes': [" ids "]"
#define IN_BIN(number) "'bin': 'state-sorted', 'bin-number': " #number
#define IT(state) BOX("it", "It", "0, 0, 0", "1, 1, 1", state)
#define WALL(state) BOX("wall", "Wall", "0, 0, 2", "4, 4, 0.1", state)
#define FLOOR(state) BOX("wall", "Floor", "0, 0, -2", "4, 4, 0.1", state)
#define SKY(bin)                                                                                   \
    BOX("sky", "Sky", "0, 0, -5", "9, 9, 0.1", WITH("'always'") ", " IN_BIN(bin))                  \
    OBJECT("always", "Depth", "'function': 'always'")
#define GLASS OBJECT("glass", "Material", "'diffuse': [1, 1, 1, 0.5]")
#define CUTTER(children, plane)                                                                    \
    NODE("cutter", "ClipNode", "Cutter", "'children': [" children "], 'planes': ['plane']")        \
    OBJECT("plane", "ClipPlane", "'plane': [" plane "]")
#define NEEDS_ONE OBJECT("test", "Stencil", "'function': 'equal', 'reference': 1")
#define WRITES(value) OBJECT("pen", "Stencil", "'on-pass': 'replace', 'reference': " #value)
#define PROGRAM(stage, source)                                                                     \
    OBJECT("program", "Program", "'shaders': ['shader']")                                          \
    OBJECT("shader", "Shader", "'stage': '" stage "', 'source': '" source "'")
#define TINTED PROGRAM("fragment", "uniform vec4 tint; void main() { gl_FragColor = tint; }")
#define TINT(type) NODE("tint", "Uniform", "tint", "'value-type': '" type "'")
#define CAMERA(children, more)                                                                     \
    NODE("camera", "NestedCamera", "Lens", "'children': [" children "], 'position': [0, 0, 5]" more)
#define MONITOR CAMERA("", "") OBJECT("picture", "Texture", "'camera': 'camera'")

typedef enum { SEEN, ABSENT } Presence;

typedef struct {
    const char *name, *objects;
    Presence presence;
    const char *message; /* how the only one starts; NULL if there is none */
    const char *cause;
    DioVec4 section;
} Case;

/* Returns one reference. */
DioPath *case_find_path(DioDocument *document, const char *id);
/* @stage has only what is special to the case. */
GArray *case_explain(DioDocument *document, DioStage stage);
/* @data is a Case. */
void case_test(gconstpointer data);
/* A line for each entry, "name: value (note)", and then what is kept. */
char *case_list_state(const char *objects);
