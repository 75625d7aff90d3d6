#include "formats/osg/classes/planes.h"

#include "formats/osg/map/import.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

#define GL_CLIP_PLANE0 0x3000

/* The `space` of an attribute that has planes in one; otherwise NULL. */
static gint32 *find_space(const DioObject *attribute)
{
    if (attribute->type == &dio_clip_plane_type)
        return &((DioClipPlane *) attribute)->space;
    if (attribute->type == &dio_tex_gen_type &&
        ((const DioTexGen *) attribute)->mode == DIO_GEN_EYE_LINEAR)
        return &((DioTexGen *) attribute)->space;
    return NULL;
}

static gboolean stands_in_world(const DioObject *attribute)
{
    return find_space(attribute) && *find_space(attribute) == DIO_PLANES_IN_WORLD;
}

void dio_osg_put_planes_at_first_shape(DioObject *attribute)
{
    if (find_space(attribute))
        dio_object_set_named(attribute, "space",
                             &DIO_VALUE(ENUM, .integer = DIO_PLANES_AT_FIRST_SHAPE));
}

/* What uses one plane's number, or one unit's generator. */
typedef struct {
    DioObject *attribute;
    gboolean is_contested;
} Claim;

enum { FIRST_UNIT = DIO_N_CLIP_PLANES, N_CLAIMS = FIRST_UNIT + DIO_N_UNITS };

static guint find_claim(const DioLink *use)
{
    if (use->target->type == &dio_clip_plane_type)
        return (guint) ((DioClipPlane *) use->target)->number % DIO_N_CLIP_PLANES;

    const gint32 unit =
        use->owner->type == &dio_tex_gen_node_type           ? ((DioTexGenNode *) use->owner)->unit
        : dio_object_is_a(use->use, &dio_attribute_use_type) ? ((DioAttributeUse *) use->use)->unit
                                                             : 0;
    return FIRST_UNIT + (guint) unit % DIO_N_UNITS;
}

static void add_claims(Claim claims[N_CLAIMS], DioObject *attribute)
{
    guint32 own = 0;

    for (const DioLink *use = attribute->users; use; use = use->next_user) {
        Claim *claim = &claims[find_claim(use)];

        claim->is_contested |= (claim->attribute && claim->attribute != attribute) ||
                               use->owner->type != &dio_state_set_type;
        claim->attribute = attribute;
        own |= 1U << find_claim(use);
    }
    /* One that serves several units is placed on all of them or on none. */
    for (guint i = 0; i < N_CLAIMS && own & (own - 1); i++)
        claims[i].is_contested |= own >> i & 1;
}

void dio_osg_place_world_planes(DioOsgExport *export, DioObject *top)
{
    DioIdIter iter = {&dio_scene_get_graph(export->scene)->objects};
    Claim claims[N_CLAIMS] = {0};

    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (object->type == &dio_clip_plane_type || object->type == &dio_tex_gen_type)
            add_claims(claims, object);

    for (guint i = 0; i < N_CLAIMS; i++) {
        DioObject *attribute = claims[i].attribute;
        if (!attribute || claims[i].is_contested || !stands_in_world(attribute))
            continue;

        g_autoptr(DioObject) node =
            dio_object_new(i < FIRST_UNIT ? &dio_clip_node_type : &dio_tex_gen_node_type);
        if (i >= FIRST_UNIT)
            ((DioTexGenNode *) node)->unit = (gint32) (i - FIRST_UNIT);
        dio_object_link(node, i < FIRST_UNIT ? "planes" : "generator", attribute);
        dio_object_link(top, "children", node);
        g_hash_table_insert(export->placed, attribute, node);
    }
}

gboolean dio_osg_stays_in_state_set(DioOsgExport *export, const DioObject *attribute)
{
    if (!stands_in_world(attribute))
        return TRUE;
    if (g_hash_table_contains(export->placed, attribute))
        return FALSE;
    dio_osg_export_lose(export, attribute,
                        _("its planes will stand with the first shape drawn, not in the world"));
    return TRUE;
}

static const DioType *choose_plane(const DioOsgRecord *record)
{
    return dio_osg_record_get_number(record, "ClipPlaneNum") < DIO_N_CLIP_PLANES
               ? &dio_clip_plane_type
               : NULL;
}

/* A bit for each plane whose mode @node's own state set leaves unset. */
static guint find_unswitched(const DioObject *node)
{
    const DioStateSet *set = dio_object_get_state_set(node);
    guint numbers = dio_clip_node_get_numbers(node);

    for (guint i = 0; set && i < DIO_N_CLIP_PLANES; i++)
        if (set->modes[DIO_MODE_CLIP_PLANE0 + i] != DIO_MODE_UNSET)
            numbers &= ~(1U << i);
    return numbers;
}

/* A file that leaves a mode to others gets that back, by the note `unswitched`. Reading .osg or
 * .ive switches them all on. */
static void read_clip_node(DioOsgImport *import, DioOsgFrame *frame)
{
    dio_osg_link_typed(import, frame, "ClipPlaneList", "planes");

    const guint unswitched = find_unswitched(frame->object);
    const DioOsgSyntax *syntax = import->reading.syntax;
    if (unswitched)
        dio_osg_note(frame,
                     syntax == &dio_osg_osg_syntax || syntax == &dio_osg_ive_syntax ? "implied"
                                                                                    : "unswitched",
                     dio_osg_number(unswitched));
}

static guint32 get_noted_bits(const DioObject *object, const char *key)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, object, key);
    guint32 bits;

    dio_osg_scalar_set(DIO_OSG_UINT32, &bits, 0, dio_osg_value_number(&note, 0));
    return bits;
}

static void write_clip_node(DioOsgExport *export, DioOsgJob *job)
{
    const guint numbers =
        find_unswitched(job->object) & ~get_noted_bits(job->object, "unswitched") &
        ~(dio_osg_export_is_complete(export) ? 0 : get_noted_bits(job->object, "implied"));

    dio_osg_export_list(export, job, "ClipPlaneList", &((DioClipNode *) job->object)->planes);
    if (!numbers)
        return;

    /* Others may share its state set. */
    const DioOsgRecord *shared = dio_osg_record_get_record(job->record, "StateSet");
    DioOsgRecord *set = shared ? dio_osg_record_recast(shared, shared->klass)
                               : dio_osg_record_new_named("osg::StateSet");
    const DioOsgValue *old = dio_osg_record_get(set, "ModeList");
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(double));

    g_array_set_size(pairs, (guint) dio_osg_value_count(old));
    dio_osg_value_numbers(old, (double *) (gpointer) pairs->data, pairs->len);
    for (guint i = 0; i < DIO_N_CLIP_PLANES; i++)
        if (numbers >> i & 1)
            g_array_append_vals(pairs, (double[]){GL_CLIP_PLANE0 + i, DIO_STATE_ON}, 2);
    dio_osg_record_set(set, "ModeList",
                       dio_osg_doubles((double *) (gpointer) pairs->data, pairs->len));
    dio_osg_record_set(job->record, "StateSet", dio_osg_object(set));
}

/* The generator of a unit past the last is only kept. */
static void read_tex_gen_node(DioOsgImport *import, DioOsgFrame *frame)
{
    if (!dio_osg_record_find(frame->record, "TextureUnit"))
        dio_osg_link_typed(import, frame, "TexGen", "generator");
}

static void write_tex_gen_node(DioOsgExport *export, DioOsgJob *job)
{
    DioObject *generator = dio_links_target(&((DioTexGenNode *) job->object)->generator, 0);

    if (generator)
        dio_osg_record_set(job->record, "TexGen",
                           dio_osg_export_object(export, generator, DIO_OSG_ROLE_ATTRIBUTE));
}

#define FRAME_ROW                                                                                  \
    {                                                                                              \
        "ReferenceFrame", "absolute", .words = "RELATIVE_RF ABSOLUTE_RF"                           \
    }

static const DioOsgRow plane_rows[] = {{"ClipPlane", "plane"}, {"ClipPlaneNum", "number"}, {NULL}};
static const DioOsgRow clip_node_rows[] = {FRAME_ROW, {NULL}};
static const DioOsgRow tex_gen_node_rows[] = {FRAME_ROW, {"TextureUnit", "unit"}, {NULL}};

const DioOsgMapping dio_osg_plane_mappings[] = {
    {"osg::ClipPlane", &dio_clip_plane_type, {plane_rows}, .choose = choose_plane},
    {"osg::ClipNode",
     &dio_clip_node_type,
     {clip_node_rows},
     .read = read_clip_node,
     .write = write_clip_node},
    {"osg::TexGenNode",
     &dio_tex_gen_node_type,
     {tex_gen_node_rows},
     .read = read_tex_gen_node,
     .write = write_tex_gen_node},
    {NULL},
};
