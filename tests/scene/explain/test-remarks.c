/* What is said of things that count as drawn, and yet may not look as they were meant to. */
#include "cases.h"

#define NO_BIN "'bin': 'inherit'"
#define IN_ORDER "'bin': 'traversal-order', 'bin-number': 1"
#define TESTER(bin) IT("'attributes': ['test'], " bin) NEEDS_ONE
#define MARKER(bin) FLOOR("'attributes': ['pen'], " bin) WRITES(1)
#define MARKED "“It” is drawn only where the stencil is marked"
#define SHADED(stage, source) WORLD("'it'") IT(WITH("'program'")) PROGRAM(stage, source)
#define SAMPLING(type, call)                                                                       \
    PROGRAM("fragment", "uniform vec2 at = vec2(0.5); uniform " type " map;"                       \
                        "void main() { gl_FragColor = at.x * " call "; }")
#define FLAT SAMPLING("sampler2D", "texture2D(map, at)")
#define MAPPED MONITOR OBJECT("paint", "PhysicalMaterial", "'base-color-map': 'picture'")
#define TURNED_AWAY                                                                                \
    NODE("it", "Shape", "It", "'geometry': ['sheet'], 'state': 'state'")                           \
    ", 'sheet': {'type': 'Plane'}" OBJECT("state", "StateSet", WITH("'turn'") ", " CULLED)         \
        OBJECT("turn", "FrontFace", "'clockwise': true")
#define CULLED "'modes': {'cull-face': 'on'}"

static const Case cases[] = {
    {"stencil/same-bin", WORLD("'it', 'wall'") TESTER(NO_BIN) MARKER(NO_BIN), SEEN,
     "does not promise that. Give “Floor” an earlier Render Bin.", "wall"},
    {"stencil/same-bin-writer-first", WORLD("'wall', 'it'") TESTER(NO_BIN) MARKER(NO_BIN), SEEN,
     "does not promise that", "wall"},
    {"stencil/cured", WORLD("'it', 'wall'") TESTER(NO_BIN) MARKER(IN_BIN(-1)), SEEN, MARKED,
     "wall"},
    {"stencil/also-earlier",
     WORLD("'it', 'wall', 'early'") TESTER(NO_BIN) MARKER(NO_BIN)
         BOX("early", "Early", "0, 0, -3", "4, 4, 0.1", WITH("'pen'") ", " IN_BIN(-1)),
     SEEN, MARKED, "early"},
    {"stencil/tree-order", WORLD("'wall', 'it'") TESTER(IN_ORDER) MARKER(IN_ORDER), SEEN, MARKED,
     "wall"},
    {"stencil/tree-order-late", WORLD("'it', 'wall'") TESTER(IN_ORDER) MARKER(IN_ORDER), ABSENT,
     "“Floor” writes too late", "wall"},
    {"program/discards", SHADED("fragment", "void main() { discard; }"), SEEN,
     "The program of “It” may discard pixels", "it"},
    {"program/moves", SHADED("vertex", "void main() { gl_Position = vec4(0.0); }"), SEEN,
     "The program of “It” may move the vertices", "it"},
    {"program/stays", SHADED("vertex", "void main() { gl_Position = ftransform(); }"), SEEN},
    {"sampler/empty", WORLD("'it'") IT(WITH("'program'")) FLAT, SEEN,
     "The sampler “map” gives black: unit 0 has no texture that a sampler2D can read.", "it"},
    {"sampler/fed", WORLD("'it', 'camera'") IT(WITH("'program', 'picture'")) FLAT MONITOR, SEEN},
    {"sampler/other-unit",
     WORLD("'it', 'camera'") IT(WITH("'program', 'picture', 'map'"))
         FLAT MONITOR NODE("map", "Uniform", "map", "'value-type': 'int', 'value': 2"),
     SEEN, "unit 2 has no texture", "it"},
    {"sampler/other-kind",
     WORLD("'it', 'camera'") IT(WITH("'program', 'picture'"))
         MONITOR SAMPLING("samplerCube", "textureCube(map, at.xyy)"),
     SEEN, "unit 0 has no texture that a samplerCube can read", "it"},
    {"sampler/unread", WORLD("'it'") IT(WITH("'program'")) SAMPLING("sampler2D", "vec4(1.0)"),
     SEEN},
    {"sampler/colour-map", WORLD("'it', 'camera'") IT(WITH("'program', 'paint'")) FLAT MAPPED,
     SEEN},
    {"culled/plain", WORLD("'it'") TURNED_AWAY, ABSENT, "It is back-facing", "it"},
    {"culled/under-section", WORLD("'it'") TURNED_AWAY, SEEN, .section = {0, 0, -1, 5}},
    {"clip/culled", WORLD("'cutter'") CUTTER("'it'", "1, 0, 0, 0") IT(CULLED), SEEN,
     "by a plane of “Cutter”. Its back faces are culled, so its inside is not seen.", "cutter"},
};

static void assert_cut_plainly(const char *objects, DioVec4 section)
{
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_autoptr(GArray) reasons = case_explain(document, (DioStage){.section = section});

    g_assert_cmpuint(reasons->len, ==, 1);
    assert_contains(g_array_index(reasons, DioReason, 0).message, "partly cut away");
    g_assert_null(strstr(g_array_index(reasons, DioReason, 0).message, "culled"));
}

static void test_inside_is_seen(void)
{
    assert_cut_plainly(WORLD("'cutter'") CUTTER("'it'", "1, 0, 0, 0") IT(PLAIN), (DioVec4){0});
    assert_cut_plainly(WORLD("'cutter'") CUTTER("'it'", "1, 0, 0, 0") IT(WITH("'cull'"))
                           OBJECT("cull", "CullFace", "'face': 'front'"),
                       (DioVec4){0});
    assert_cut_plainly(WORLD("'it'") IT(CULLED), (DioVec4){1, 0, 0, 0});
}

#define SPRITE OBJECT("a", "PointSprite", "'from-bottom': false")
#define POINT OBJECT("a", "Point", "'size': 4")
#define STIPPLE OBJECT("a", "LineStipple", "'factor': 2")
#define WIDTH OBJECT("a", "LineWidth", "'width': 4")
#define ALONE WORLD("'it'") IT(WITH("'a'"))
#define BESIDE(ids) WORLD("'it'") IT(WITH("'a', " ids))
#define FILL(how) OBJECT("fill", "PolygonMode", "'back': '" how "'")
#define EMITS(primitive)                                                                           \
    OBJECT("program", "Program", "'shaders': ['first', 'second']")                                 \
    OBJECT("first", "Shader",                                                                      \
           "'stage': 'vertex', 'source': 'void main() { gl_Position = ftransform(); }'")           \
    OBJECT("second", "Shader",                                                                     \
           "'stage': 'geometry', 'source': '#version 150\\nlayout(triangles) in;"                  \
           "layout(" primitive ", max_vertices = 1) out;"                                          \
           "void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }'")
#define NO_POINTS "(No effect: nothing here is drawn as points)"
#define NO_LINES "(No effect: nothing here is drawn as lines)"

typedef struct {
    const char *name, *objects;
    const char *note; /* NULL if everything has an effect */
} Note;

static const Note notes[] = {
    {"sprite/faces", ALONE SPRITE, NO_POINTS},
    {"sprite/bare", BESIDE("'fill'") SPRITE FILL("point"), "(No effect: unit 0 draws no texture)"},
    {"sprite/textured",
     WORLD("'it', 'camera'") IT(WITH("'a', 'fill', 'picture'")) SPRITE FILL("point") MONITOR},
    {"sprite/shaded", BESIDE("'fill', 'program'") SPRITE FILL("point") PROGRAM(
                          "fragment", "void main() { gl_FragColor = gl_PointCoord.xyxy; }")},
    {"point/wireframe", BESIDE("'fill'") POINT FILL("line"), NO_POINTS},
    {"point/corners", BESIDE("'fill'") POINT FILL("point")},
    {"point/emitted", BESIDE("'program'") POINT EMITS("points")},
    {"point/read", BESIDE("'program'") POINT PROGRAM(
                       "fragment", "void main() { gl_FragColor = vec4(gl_Point.size); }")},
    {"stipple/faces", ALONE STIPPLE, NO_LINES},
    {"stipple/wireframe", BESIDE("'fill'") STIPPLE FILL("line")},
    {"stipple/scribed",
     WORLD("'pen'") NODE("pen", "Scribe", "Pen", "'children': ['it']") IT(WITH("'a'")) STIPPLE},
    {"material/sampled", WORLD("'it', 'camera'") IT(WITH("'program', 'paint'")) FLAT MAPPED},
    {"width/faces", ALONE WIDTH, NO_LINES},
    {"width/emitted-points", BESIDE("'fill', 'program'") WIDTH FILL("line") EMITS("points"),
     NO_LINES},
};

static void test_note(gconstpointer data)
{
    const Note *self = data;
    g_autofree char *text = case_list_state(self->objects);

    g_assert_null(strstr(text, "It fails"));
    if (self->note)
        assert_contains(text, self->note);
    else
        g_assert_cmpstr(strstr(text, "No effect"), ==, NULL);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/remarks/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], case_test);
    }
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++) {
        g_autofree char *name = g_strconcat("/notes/", notes[i].name, NULL);
        g_test_add_data_func(name, &notes[i], test_note);
    }
    g_test_add_func("/remarks/clip/inside-seen", test_inside_is_seen);
    return common_run();
}
