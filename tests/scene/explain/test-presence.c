/* The reasons that lie in other objects. */
#include "cases.h"

#include "scene/explain/explanation.h"

static const Case cases[] = {
    {"section/all",
     WORLD("'it'") IT(PLAIN),
     ABSENT,
     "It is cut away by the section plane.",
     "it",
     {0, 0, -1, -1}},
    {"section/part",
     WORLD("'it'") IT(PLAIN),
     SEEN,
     "It is partly cut away by the section plane.",
     "it",
     {0, 0, -1, 0}},
    {"section/clear", WORLD("'it'") IT(PLAIN), SEEN, .section = {0, 0, -1, 0.6}},
    {"section/display", WORLD("'camera'") CAMERA("'it'", "") IT(PLAIN), SEEN,
     .section = {0, 0, -1, -1}},
    {"clip/node", WORLD("'cutter'") CUTTER("'it'", "1, 0, 0, -1") IT(PLAIN), ABSENT,
     "It is cut away by a plane of “Cutter”.", "cutter"},
    {"clip/node-elsewhere",
     WORLD("'cutter', 'it'") CUTTER("", "1, 0, 0, 0") IT("'modes': {'clip-plane0': 'on'}"), SEEN,
     "It is partly cut away by a plane of “Cutter”.", "cutter"},
    {"clip/mode-off", WORLD("'cutter', 'it'") CUTTER("", "1, 0, 0, -1") IT(PLAIN), SEEN},
    {"clip/attribute-first",
     WORLD("'cutter'") CUTTER("'it'", "1, 0, 0, 9") IT(WITH("'own'"))
         OBJECT("own", "ClipPlane", "'plane': [1, 0, 0, -1]"),
     ABSENT, "It is cut away by clip plane 0 of “It”.", "it"},
    {"clip/together",
     WORLD("'cutter'") CUTTER("'it'", "1, 0, 0, -0.2") IT(PLAIN),
     ABSENT,
     "It is cut away by the section plane, with other planes.",
     "it",
     {-1, 0, 0, -0.2}},
    {"scissor/all",
     WORLD("'it'") IT(WITH("'s'")) OBJECT("s", "Scissor", "'area': [0, 0, 640, 100]"), ABSENT,
     "It is outside the Scissor of “It”.", "it"},
    {"scissor/part",
     WORLD("'it'") IT(WITH("'s'")) OBJECT("s", "Scissor", "'area': [0, 0, 320, 480]"), SEEN,
     "It is partly outside the Scissor of “It”.", "it"},
    {"scissor/clear",
     WORLD("'it'") IT(WITH("'s'")) OBJECT("s", "Scissor", "'area': [200, 100, 300, 300]"), SEEN},
    {"stencil/never",
     WORLD("'it'") IT(WITH("'test'")) OBJECT("test", "Stencil", "'function': 'greater'"), ABSENT,
     "The stencil test of “It” can never pass.", "it"},
    {"stencil/unwritten",
     WORLD("'wall', 'it'") IT(WITH("'test'")) NEEDS_ONE FLOOR(WITH("'pen'")) WRITES(2), ABSENT,
     "The stencil test of “It” needs a value that nothing writes.", "it"},
    {"stencil/late",
     WORLD("'wall', 'it'") IT(WITH("'test'")) NEEDS_ONE FLOOR(WITH("'pen'") ", " IN_BIN(1))
         WRITES(1),
     ABSENT, "Its stencil test needs a value that “Floor” writes too late", "wall"},
    {"stencil/written",
     WORLD("'wall', 'it'") IT(WITH("'test'") ", " IN_BIN(1)) NEEDS_ONE FLOOR(WITH("'pen'"))
         WRITES(1),
     SEEN, "“It” is drawn only where the stencil is marked, as “Floor” marks it.", "wall"},
    {"stencil/by-outline",
     WORLD("'rim', 'it'") IT(WITH("'test'") ", " IN_BIN(5)) NEEDS_ONE FLOOR(PLAIN)
         NODE("rim", "Outline", "Rim", "'children': ['wall']"),
     SEEN, "“It” is drawn only where the stencil is marked, as “Rim” marks it.", "rim"},
    {"logic", WORLD("'it'") IT(WITH("'op'")) OBJECT("op", "LogicOp", "'operation': 'noop'"), ABSENT,
     "Its logical operation keeps the picture as it is.", "it"},
    {"stipple/lines",
     WORLD("'it'") IT(WITH("'s', 'fill'")) OBJECT("s", "LineStipple", "'pattern': 0")
         OBJECT("fill", "PolygonMode", "'front': 'line', 'back': 'line'"),
     ABSENT, "It is all lines", "it"},
    {"stipple/faces", WORLD("'it'") IT(WITH("'s'")) OBJECT("s", "LineStipple", "'pattern': 0"),
     SEEN},
    {"program/lacks", WORLD("'it'") IT(WITH("'program'")) TINTED, SEEN,
     "The program of “It” reads what no uniform sets: tint", "it"},
    {"program/wrong-type", WORLD("'it'") IT(WITH("'program', 'tint'")) TINTED TINT("vec3"), SEEN,
     "The uniform “tint” of “It” has the type vec3, but the program declares vec4.", "it"},
    {"program/element",
     WORLD("'it'") IT(WITH("'program', 'second'"))
         NODE("second", "Uniform", "greys[1]", "'value': 1") PROGRAM(
             "fragment", "uniform float greys[2]; void main() { gl_FragColor = vec4(greys[1]); }"),
     SEEN},
    {"program/ignores-alpha",
     WORLD("'it'") IT(WITH("'program', 'tint', 'clear'")) TINTED TINT("color")
         OBJECT("clear", "Material", "'diffuse': [1, 1, 1, 0]"),
     SEEN},
    {"camera/unshown", WORLD("'camera'") CAMERA("'it'", ", 'offscreen': true") IT(PLAIN), ABSENT,
     "It is drawn only by the camera “Lens”, whose picture nothing shows.", "camera"},
    {"camera/shown",
     WORLD("'camera', 'wall'") CAMERA("'it'", "") IT(PLAIN) WALL(WITH("'picture'"))
         OBJECT("picture", "Texture", "'camera': 'camera'"),
     ABSENT, "It is drawn only by the camera “Lens”, on a texture of “Wall”.", "camera"},
    {"screen-scale/speck",
     WORLD("'auto'") NODE("auto", "AutoTransform", "Label",
                          "'children': ['it'], 'screen-scale': true") IT(PLAIN),
     ABSENT, "It is too small to see: “Label” has Scale to Screen on", "auto"},
    {"screen-scale/large",
     WORLD("'auto'")
         NODE("auto", "AutoTransform", "Label", "'children': ['it'], 'screen-scale': true")
             BOX("it", "It", "0, 0, 0", "20, 20, 1", PLAIN),
     SEEN},
    {"cover/wall", WORLD("'it', 'wall'") IT(PLAIN) WALL(PLAIN), ABSENT, "It is covered by “Wall”.",
     "wall"},
    {"cover/behind", WORLD("'it', 'wall'") IT(PLAIN) FLOOR(PLAIN), SEEN},
    {"cover/mostly",
     WORLD("'it', 'wall'") IT(PLAIN) BOX("wall", "Wall", "-1.7, 0, 2", "4, 4, 0.1", PLAIN), SEEN,
     "It is mostly covered by “Wall”.", "wall"},
    {"cover/sliver",
     WORLD("'it', 'wall'") IT(PLAIN) BOX("wall", "Wall", "-1.6, 0, 2", "4, 4, 0.1", PLAIN), SEEN,
     "It is mostly covered by “Wall”.", "wall"},
    {"cover/half",
     WORLD("'it', 'wall'") IT(PLAIN) BOX("wall", "Wall", "-2, 0, 2", "4, 4, 0.1", PLAIN), SEEN},
    {"cover/two",
     WORLD("'it', 'wall', 'door'") IT(PLAIN) BOX("wall", "Wall", "-1.8, 0, 2", "4, 4, 0.1", PLAIN)
         BOX("door", "Door", "2.2, 0, 2", "4, 4, 0.1", PLAIN),
     ABSENT, "It is covered by “Wall” and other objects.", "wall"},
    {"cover/glass", WORLD("'it', 'wall'") IT(PLAIN) WALL(WITH("'glass'")) GLASS, SEEN},
    {"cover/glass-first",
     WORLD("'it', 'wall'") IT(PLAIN) WALL(WITH("'glass'") ", " IN_BIN(-1)) GLASS, ABSENT,
     "It is covered by “Wall”. “Wall” is not opaque, but it is drawn first and writes depth.",
     "wall"},
    {"cover/no-depth-test",
     WORLD("'it', 'wall'") IT("'modes': {'depth-test': 'off'}, " IN_BIN(1)) WALL(PLAIN), SEEN},
    {"cover/painted-over",
     WORLD("'it', 'wall'") IT(PLAIN) FLOOR("'modes': {'depth-test': 'off'}, " IN_BIN(1)), ABSENT,
     "It is covered by “Floor”.", "wall"},
    {"cover/depth-undone", WORLD("'it', 'wall', 'sky'") IT(IN_BIN(2)) WALL(PLAIN) SKY(1), SEEN},
    {"cover/sky-first", WORLD("'it', 'wall', 'sky'") IT(IN_BIN(2)) WALL(PLAIN) SKY(-1), ABSENT,
     "It is covered by “Wall”.", "wall"},
    {"cover/wireframe",
     WORLD("'it', 'wall'") IT(PLAIN) WALL(WITH("'fill'"))
         OBJECT("fill", "PolygonMode", "'front': 'line', 'back': 'line'"),
     SEEN},
    {"cover/discarding",
     WORLD("'it', 'wall'") IT(PLAIN) WALL(WITH("'program'"))
         PROGRAM("fragment",
                 "void main() { if (gl_FragCoord.x > 9.0) discard; gl_FragColor = vec4(1.0); }"),
     SEEN},
    {"cover/cut-open", WORLD("'it', 'wall'") IT(PLAIN) WALL(PLAIN), SEEN, .section = {0, 0, -1, 1}},
    {"cover/by-display", WORLD("'it', 'camera'") IT(PLAIN) CAMERA("'wall'", "") FLOOR(PLAIN),
     ABSENT, "It is covered by “Floor”.", "wall"},
    {"cover/by-clearing", WORLD("'it', 'camera'") IT(PLAIN) CAMERA("", ", 'clear': 'color'"),
     ABSENT, "It is covered by “Lens”.", "camera"},
    {"cover/on-display", WORLD("'wall', 'camera'") IT(PLAIN) CAMERA("'it'", "") WALL(PLAIN), SEEN},
};

static void test_failed_program(void)
{
    g_autoptr(DioDocument) document =
        common_open(WORLD("'it'") IT(WITH("'program', 'tint'")) TINTED TINT("vec4"), "");

    dio_object_set_named(common_find(document, "shader"), "source",
                         &DIO_VALUE_STRING("void main()\n{\n    gl_FragColor = oops;\n}\n"));

    g_autoptr(GArray) reasons = case_explain(document, (DioStage){0});
    g_assert_cmpuint(reasons->len, ==, 1);
    g_assert_false(dio_reasons_mean_absence(reasons));
    g_assert_true(dio_reasons_leave_doubt(reasons));
    assert_contains(g_array_index(reasons, DioReason, 0).message, "“It” fails. Fragment, line 3: ");
    assert_contains(g_array_index(reasons, DioReason, 0).message, "oops");
}

static void test_isolated(void)
{
    g_autoptr(DioDocument) document = common_open(WORLD("'it', 'wall'") IT(PLAIN) WALL(PLAIN), "");
    g_autoptr(DioPath) it = case_find_path(document, "it");
    g_autoptr(DioPath) wall = case_find_path(document, "wall");
    g_autoptr(GArray) alone = case_explain(document, (DioStage){.isolate = it});
    g_autoptr(GArray) left_out = case_explain(document, (DioStage){.isolate = wall});

    g_assert_cmpuint(alone->len, ==, 0);
    g_assert_cmpuint(left_out->len, ==, 1);
    assert_contains(g_array_index(left_out, DioReason, 0).message, "Only “Wall” is shown");
}

/* A billion instances stand behind it, and the search ends. */
static void test_cover_is_bounded(void)
{
    g_autoptr(GString) objects = g_string_new(WORLD("'wall', 'it', 'g0'") IT(PLAIN) WALL(PLAIN)
                                                  BOX("g30", "Far", "0, 0, -3", "2, 2, 1", PLAIN));

    for (guint i = 0; i < 30; i++)
        g_string_append_printf(objects, OBJECT("g%u", "Group", "'children': ['g%u', 'g%u']"), i,
                               i + 1, i + 1);

    g_autoptr(DioDocument) document = common_open(objects->str, "");
    g_autoptr(GArray) reasons = case_explain(document, (DioStage){0});
    g_assert_cmpuint(reasons->len, ==, 1);
    g_assert_cmpstr(g_array_index(reasons, DioReason, 0).message, ==, "It is covered by “Wall”.");
}

#define VARIABLES                                                                                  \
    NODE("tint", "Uniform", "tint", "'value-type': 'vec4', 'value': [1, 0.5, 0, 1]")               \
    NODE("spare", "Uniform", "spare", "'elements': [1, 2]")                                        \
    NODE("fast", "Define", "FAST", "'value': '2'")

static void test_state_with_program(void)
{
    g_autofree char *text = case_list_state(WORLD("'it', 'camera'") IT(WITH(
        "'program', 'tint', 'spare', 'fast', 'glass', 'picture'")) TINTED VARIABLES GLASS MONITOR);

    assert_contains(text, "Program: Fragment\n");
    assert_contains(text, "Uniform tint: vec4 · 1; 0.5; 0; 1\n");
    assert_contains(text, "Uniform spare: float[2] · 1; 2 (No effect: the program declares no");
    assert_contains(text, "Define FAST: 2 (No effect: no #pragma");
    assert_contains(text, "(No effect: the program reads neither the material");
    assert_contains(text, "(No effect: no sampler of the program reads unit 0)");

    g_autofree char *read = case_list_state(
        WORLD("'it', 'camera'") IT(WITH("'program', 'fast', 'glass', 'picture'"))
            VARIABLES GLASS MONITOR PROGRAM(
                "fragment",
                "#pragma import_defines(FAST)\\nuniform sampler2D map;"
                "void main() { gl_FragColor = gl_Color * texture2D(map, vec2(FAST)); }"));
    g_assert_null(strstr(read, "No effect"));
}

static void test_state_without_program(void)
{
    g_autofree char *text = case_list_state(
        WORLD("'rim', 'camera'") NODE("rim", "Outline", "Rim", "'children': ['cutter']")
            CUTTER("'it'", "1, 0, 0, 0") IT(WITH("'tint', 'picture', 'own'"))
                VARIABLES MONITOR OBJECT("own", "ClipPlane", "'number': 3"));

    assert_contains(text, "(No effect: only a program reads it, and none runs here)");
    assert_contains(text, "Texture: Shows “Lens”\n");
    assert_contains(text, "Clip Plane 3: 0; 0; 1; 0\n");
    assert_contains(text, "Clip Plane 0: On\n");
    assert_contains(text, "“Rim” (Outline) draws it twice");
}

static void test_clip_mode_is_claimed_once(void)
{
    g_autoptr(DioDocument) document = common_open(
        WORLD("'it'") NODE("it", "ClipNode", "It", "'planes': ['plane'], 'state': 'state'")
            OBJECT("plane", "ClipPlane", "'number': 2")
                OBJECT("state", "StateSet", "'modes': {'clip-plane2': 'on'}"),
        "");
    g_autoptr(DioPath) path = case_find_path(document, "it");
    g_autoptr(DioExplanation) explanation =
        dio_explanation_new(dio_document_get_scene(document), path, NULL);
    guint n_claims;
    const DioClaim *claim =
        dio_explanation_get_claims(explanation, DIO_MODE_CLIP_PLANE0 + 2, &n_claims);

    g_assert_cmpuint(n_claims, ==, 1);
    g_assert_nonnull(claim->offer.set);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/presence/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], case_test);
    }
    g_test_add_func("/presence/program/failed", test_failed_program);
    g_test_add_func("/presence/isolated", test_isolated);
    g_test_add_func("/presence/cover/bounded", test_cover_is_bounded);
    g_test_add_func("/presence/state/with-program", test_state_with_program);
    g_test_add_func("/presence/state/without-program", test_state_without_program);
    g_test_add_func("/presence/state/clip-mode", test_clip_mode_is_claimed_once);
    return common_run();
}
