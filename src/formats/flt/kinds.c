#include "formats/flt/kinds.h"

#include <glib/gi18n-lib.h>

#define NODE DIO_FLT_ROLE_NODE
#define UNNAMED DIO_FLT_ROLE_UNNAMED
#define NOTE DIO_FLT_ROLE_NOTE
#define ENTRY DIO_FLT_ROLE_ENTRY, NULL
#define STEP DIO_FLT_ROLE_STEP
#define SKIPPED DIO_FLT_ROLE_SKIPPED

static const DioFltKind kinds[DIO_FLT_N_OPCODES] = {
    [DIO_FLT_GROUP] = {NODE},
    [DIO_FLT_OLD_LOD] = {NODE},
    [DIO_FLT_OBJECT] = {NODE},
    [DIO_FLT_FACE] = {NODE},
    [DIO_FLT_DOF] = {NODE},
    [DIO_FLT_LOD] = {NODE},
    [DIO_FLT_MESH] = {NODE},
    [DIO_FLT_SWITCH] = {NODE},
    [DIO_FLT_LIGHT_SOURCE] = {NODE},
    [DIO_FLT_LIGHT_POINT] = {NODE},
    [DIO_FLT_INDEXED_LIGHT_POINT] = {NODE},
    [DIO_FLT_LIGHT_POINT_SYSTEM] = {NODE},

    /* These become plain groups, so that their children stay. */
    [13] = {NODE, N_("the motion of the oldest kind of joint")},
    [55] = {NODE, N_("separating planes")},
    [87] = {NODE, N_("the construction of roads")},
    [91] = {NODE, N_("sounds")},
    [92] = {NODE, N_("the construction of roads")},
    [95] = {NODE, N_("text")},
    [98] = {NODE, N_("clip regions")},
    [100] = {NODE, N_("extensions")},
    [115] = {NODE, N_("adaptive terrain")},
    [126] = {NODE, N_("curves")},
    [127] = {NODE, N_("the construction of roads")},

    [DIO_FLT_INSTANCE] = {UNNAMED},
    [DIO_FLT_DEFINITION] = {UNNAMED},
    [DIO_FLT_EXTERNAL] = {UNNAMED},
    [DIO_FLT_VERTEX_LIST] = {UNNAMED},
    [DIO_FLT_PRIMITIVE] = {UNNAMED},
    [DIO_FLT_MORPH_LIST] = {UNNAMED, N_("the positions that vertices morph to")},

    [DIO_FLT_OLD_VERTEX] = {NOTE},
    [DIO_FLT_OLD_SHADED_VERTEX] = {NOTE},
    [DIO_FLT_OLD_NORMAL_VERTEX] = {NOTE},
    [DIO_FLT_COMMENT] = {NOTE},
    [DIO_FLT_LONG_ID] = {NOTE},
    [DIO_FLT_MATRIX] = {NOTE},
    [DIO_FLT_MULTITEXTURE] = {NOTE},
    [DIO_FLT_UV_LIST] = {NOTE},
    [DIO_FLT_REPLICATE] = {NOTE},
    [DIO_FLT_VERTEX_POOL] = {NOTE},
    [DIO_FLT_INDEXED_STRING] = {NOTE},

    [DIO_FLT_COLOR_PALETTE] = {ENTRY, DIO_FLT_COLORS},
    [DIO_FLT_OLD_MATERIALS] = {ENTRY, DIO_FLT_MATERIALS},
    [DIO_FLT_MATERIAL] = {ENTRY, DIO_FLT_MATERIALS, 4},
    [DIO_FLT_TEXTURE] = {ENTRY, DIO_FLT_TEXTURES, 204},
    [DIO_FLT_LIGHT] = {ENTRY, DIO_FLT_LIGHTS, 4},
    [DIO_FLT_APPEARANCE] = {ENTRY, DIO_FLT_APPEARANCES, 264},
    [DIO_FLT_ANIMATION] = {ENTRY, DIO_FLT_ANIMATIONS, 264},
    [DIO_FLT_SHADER] = {ENTRY, DIO_FLT_SHADERS, 4},

    [40] = {STEP},
    [41] = {STEP},
    [42] = {STEP},
    [43] = {STEP},
    [44] = {STEP},
    [45] = {STEP},
    [46] = {STEP},
    [47] = {STEP},
    [48] = {STEP},
    [76] = {STEP},
    [77] = {STEP},
    [78] = {STEP},
    [79] = {STEP},
    [80] = {STEP},
    [81] = {STEP},
    [82] = {STEP},
    [94] = {STEP},

    /* Vertices are found by their offsets, and bounding volumes are measured anew. */
    [DIO_FLT_VERTEX] = {SKIPPED},
    [DIO_FLT_VERTEX_NORMAL] = {SKIPPED},
    [DIO_FLT_VERTEX_NORMAL_UV] = {SKIPPED},
    [DIO_FLT_VERTEX_UV] = {SKIPPED},
    [51] = {SKIPPED},
    [74] = {SKIPPED},
    [105] = {SKIPPED},
    [106] = {SKIPPED},
    [107] = {SKIPPED},
    [108] = {SKIPPED},
    [109] = {SKIPPED},
    [110] = {SKIPPED},
    [119] = {SKIPPED},

    [50] = {SKIPPED, N_("the direction vectors of faces")},
    [65] = {SKIPPED, N_("the modeller’s eyepoints and trackplanes")},
    [83] = {SKIPPED, N_("the modeller’s eyepoints and trackplanes")},
    [88] = {SKIPPED, N_("the construction of roads")},
    [90] = {SKIPPED, N_("linkages")},
    [93] = {SKIPPED, N_("sounds")},
    [97] = {SKIPPED, N_("line styles")},
    [112] = {SKIPPED, N_("the modeller’s texture mappings")},
    [114] = {SKIPPED, N_("the name table")},
    [116] = {SKIPPED, N_("adaptive terrain")},
    [135] = {SKIPPED, N_("extended materials")},
    [136] = {SKIPPED, N_("extended materials")},
    [137] = {SKIPPED, N_("extended materials")},
    [138] = {SKIPPED, N_("extended materials")},
    [139] = {SKIPPED, N_("extended materials")},
    [140] = {SKIPPED, N_("extended materials")},
    [141] = {SKIPPED, N_("extended materials")},
    [142] = {SKIPPED, N_("extended materials")},
    [143] = {SKIPPED, N_("extended materials")},
    [145] = {SKIPPED, N_("extended materials")},
    [147] = {SKIPPED, N_("extended materials")},
    [148] = {SKIPPED, N_("extensions")},
};

const DioFltKind *dio_flt_get_kind(guint opcode)
{
    return &kinds[opcode < DIO_FLT_N_OPCODES ? opcode : 0];
}
