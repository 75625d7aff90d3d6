#include "formats/flt/nodes.h"

#include "core/limits.h"
#include "formats/flt/faces.h"
#include "formats/flt/kits.h"
#include "formats/flt/labels.h"

#include <glib/gi18n-lib.h>

/* How a bead becomes a node. */
typedef struct {
    const char *klass;
    DioFltFillFunc fill;
    enum {
        MERGED, /* its faces are gathered */
        APART,  /* each child's place means something */
        AS_ONE, /* it has one child, which holds all of the bead's */
        BESIDE, /* it can have none */
    } children;
} Recipe;

static const Recipe sequence = {"osg::Sequence", dio_flt_fill_sequence, APART};
static const Recipe recipes[DIO_FLT_N_OPCODES] = {
    [DIO_FLT_OLD_LOD] = {"osg::LOD", dio_flt_fill_lod, AS_ONE},
    [DIO_FLT_LOD] = {"osg::LOD", dio_flt_fill_lod, AS_ONE},
    [DIO_FLT_DOF] = {"osgSim::DOFTransform", dio_flt_fill_joint},
    [DIO_FLT_SWITCH] = {"osgSim::MultiSwitch", dio_flt_fill_switch, APART},
    [DIO_FLT_LIGHT_POINT_SYSTEM] = {"osgSim::MultiSwitch", dio_flt_fill_light_switch},
    [DIO_FLT_LIGHT_SOURCE] = {"osg::LightSource", dio_flt_fill_light_source},
    [DIO_FLT_LIGHT_POINT] = {"osgSim::LightPointNode", dio_flt_fill_light_points, BESIDE},
    [DIO_FLT_INDEXED_LIGHT_POINT] = {"osgSim::LightPointNode", dio_flt_fill_light_points, BESIDE},
};

/* One of the two, owned. */
typedef struct {
    DioOsgRecord *node;
    DioFltShape *shape;
} Child;

/* The children of one node. */
typedef struct {
    DioFltFaces faces;
    GArray *children;
    gboolean keeps_places;
} Family;

static DioOsgRecord *make_node(DioFltScope *self, const DioFltBead *bead);

static DioMat4 read_matrix(const DioFltScope *self, const DioFltBead *note)
{
    DioMat4 matrix;

    for (gsize i = 0; i < 16; i++)
        matrix.m[i] = dio_osg_widen(dio_flt_float(note, 4 + 4 * i));
    for (gsize i = 12; i < 15; i++)
        matrix.m[i] *= self->file->scale;
    return matrix;
}

static int count_replicas(const DioFltBead *bead)
{
    const DioFltBead *note = dio_flt_find_note(bead, DIO_FLT_REPLICATE);
    return note ? MAX(dio_flt_i16(note, 4, 0), 0) : 0;
}

static DioOsgRecord *make_transform(const DioFltScope *self, const DioFltBead *bead,
                                    const DioMat4 *matrix, DioOsgRecord *child)
{
    DioOsgRecord *record = dio_flt_begin(self, "osg::MatrixTransform", bead);

    dio_osg_record_set(record, "Matrix", dio_osg_numbers(matrix->m, 16));
    dio_flt_add(self, record, "Children", child);
    return dio_flt_end(self, record);
}

/* Takes the @nodes into the open @record, and ends it. */
static DioOsgRecord *end_with(const DioFltScope *self, DioOsgRecord *record, GPtrArray *nodes)
{
    for (guint i = 0; i < nodes->len; i++)
        dio_flt_add(self, record, "Children", nodes->pdata[i]);
    g_ptr_array_unref(nodes);
    return dio_flt_end(self, record);
}

/* Takes @node, and returns it under the bead's matrix. Replicas are each moved by that once more
 * than the one before. */
static DioOsgRecord *place(const DioFltScope *self, const DioFltBead *bead, DioOsgRecord *node)
{
    const DioFltBead *note = dio_flt_find_note(bead, DIO_FLT_MATRIX);
    if (!note)
        return node;

    const DioMat4 step = read_matrix(self, note);
    const int n_replicas = count_replicas(bead);
    if (n_replicas == 0)
        return make_transform(self, bead, &step, node);

    GPtrArray *copies = g_ptr_array_new();
    DioMat4 matrix = dio_mat4_identity;
    g_ptr_array_add(copies, node);
    for (int i = 0; i < n_replicas && !dio_flt_has_failed(self); i++) {
        dio_mat4_multiply(&step, &matrix, &matrix);
        for (gsize at = 0; at < 16; at++)
            matrix.m[at] = dio_flt_limit(matrix.m[at]);
        g_ptr_array_add(copies, make_transform(self, bead, &matrix, dio_osg_record_ref(node)));
    }
    return end_with(self, dio_flt_begin(self, "osg::Group", bead), copies);
}

/* Its parent reads it. */
static gboolean is_part(const DioFltBead *bead)
{
    return bead->opcode == DIO_FLT_VERTEX_LIST || bead->opcode == DIO_FLT_MORPH_LIST ||
           bead->opcode == DIO_FLT_PRIMITIVE;
}

static gboolean is_leaf(const DioFltBead *bead)
{
    return dio_flt_is_face(bead) || is_part(bead) || recipes[bead->opcode].children == BESIDE ||
           bead->opcode == DIO_FLT_INSTANCE || bead->opcode == DIO_FLT_EXTERNAL;
}

static void gather(DioFltScope *self, Family *family, const DioFltBead *bead)
{
    DioFltReader *reader = self->reader;
    Child child = {0};
    gint64 size = bead->size;

    for (const DioFltBead *note = bead->notes.first; note; note = note->next)
        size += note->size;
    if (reader->depth == DIO_MAX_DEPTH)
        dio_osg_refuse(reader->reading, DIO_ERROR_LIMIT, bead->place,
                       _("objects are nested more than %d deep"), DIO_MAX_DEPTH);
    if (!dio_flt_spend(self, size))
        return;

    reader->depth++;
    if (dio_flt_is_face(bead))
        child.shape = dio_flt_faces_add(&family->faces, bead, !family->keeps_places);
    else if (!is_part(bead))
        child.node = make_node(self, bead);
    if (child.shape || child.node)
        g_array_append_val(family->children, child);
    if (!dio_flt_is_face(bead) && dio_flt_find_note(bead, DIO_FLT_MULTITEXTURE))
        dio_flt_leave_out(self, _("texture layers that are not on a face"));
    /* Such as a face's subfaces, which then follow it. */
    for (const DioFltBead *inner = bead->children.first; inner && is_leaf(bead);
         inner = inner->next)
        gather(self, family, inner);
    reader->depth--;
}

/* Of the beads from @first to @end. The caller owns the array of Child. */
static GArray *gather_all(DioFltScope *self, const DioFltBead *first, const DioFltBead *end,
                          gboolean keeps_places)
{
    Family family = {dio_flt_faces_start(self, first, end),
                     g_array_new(FALSE, FALSE, sizeof(Child)), keeps_places};

    for (const DioFltBead *bead = first; bead != end; bead = bead->next)
        gather(self, &family, bead);
    dio_flt_faces_clear(&family.faces);
    return family.children;
}

/* Takes @children. The caller owns the array and its records. */
static GPtrArray *end_shapes(const DioFltScope *self, GArray *children)
{
    GPtrArray *nodes = g_ptr_array_sized_new(children->len);

    for (guint i = 0; i < children->len; i++) {
        const Child *child = &g_array_index(children, Child, i);
        const DioFltBead *face = child->shape ? child->shape->face : NULL;

        g_ptr_array_add(nodes, face ? place(self, face, dio_flt_shape_end(child->shape, self, NULL))
                                    : child->node);
    }
    g_array_unref(children);
    return nodes;
}

/* An object of nothing but faces is their shape, and a group with a matrix is a transform. */
static DioOsgRecord *make_group(DioFltScope *self, const DioFltBead *bead)
{
    GArray *children = gather_all(self, bead->children.first, NULL, FALSE);
    DioFltShape *only = children->len == 1 ? g_array_index(children, Child, 0).shape : NULL;

    if (only && bead->opcode == DIO_FLT_OBJECT && dio_flt_shape_is_anonymous(only)) {
        g_array_unref(children);
        return place(self, bead, dio_flt_shape_end(only, self, bead));
    }

    GPtrArray *nodes = end_shapes(self, children);
    const DioFltBead *note = dio_flt_find_note(bead, DIO_FLT_MATRIX);
    if (!note || count_replicas(bead) > 0)
        return place(self, bead,
                     end_with(self, dio_flt_begin_labelled(self, "osg::Group", bead), nodes));

    DioOsgRecord *record = dio_flt_begin_labelled(self, "osg::MatrixTransform", bead);
    const DioMat4 matrix = read_matrix(self, note);
    dio_osg_record_set(record, "Matrix", dio_osg_numbers(matrix.m, 16));
    return end_with(self, record, nodes);
}

static DioOsgRecord *follow_recipe(DioFltScope *self, const DioFltBead *bead, const Recipe *recipe)
{
    DioOsgRecord *outer_system = self->system;
    g_autoptr(DioOsgRecord) system =
        bead->opcode == DIO_FLT_LIGHT_POINT_SYSTEM ? dio_flt_make_light_system(bead) : NULL;
    const DioFltBead *first = recipe->children == BESIDE ? NULL : bead->children.first;

    self->system = system ? system : outer_system;
    GPtrArray *nodes = end_shapes(self, gather_all(self, first, NULL, recipe->children == APART));
    self->system = outer_system;

    if (recipe->children == AS_ONE && nodes->len != 1) {
        DioOsgRecord *level = end_with(self, dio_flt_begin(self, "osg::Group", bead), nodes);

        nodes = g_ptr_array_new();
        g_ptr_array_add(nodes, level);
    }

    DioOsgRecord *record = dio_flt_begin_labelled(self, recipe->klass, bead);
    recipe->fill(self, bead, record, nodes->len);
    return end_with(self, record, nodes);
}

/* NULL for none. */
static DioOsgRecord *share_definition(DioFltScope *self, const DioFltBead *instance)
{
    gpointer definition = (gpointer) instance->definition, made = NULL;

    if (!definition) {
        dio_flt_leave_out(self, _("instances of what the file does not define"));
        return NULL;
    }
    if (!g_hash_table_lookup_extended(self->instances, definition, NULL, &made)) {
        g_hash_table_insert(self->instances, definition, NULL);
        made = make_group(self, definition);
        g_hash_table_insert(self->instances, definition, made);
    }
    if (!made)
        dio_osg_refuse(self->reader->reading, DIO_ERROR_CYCLE, instance->place,
                       _("an instance contains itself"));
    return made ? dio_osg_record_ref(made) : NULL;
}

/* What is shared cannot take the labels of one use. */
static DioOsgRecord *make_instance(DioFltScope *self, const DioFltBead *bead)
{
    DioOsgRecord *shared = share_definition(self, bead);

    if (shared && !dio_flt_find_note(bead, DIO_FLT_COMMENT) &&
        !dio_flt_find_note(bead, DIO_FLT_LONG_ID))
        return shared;

    DioOsgRecord *record = dio_flt_begin_labelled(self, "osg::Group", bead);
    if (shared)
        dio_flt_add(self, record, "Children", shared);
    return dio_flt_end(self, record);
}

static DioOsgRecord *make_node(DioFltScope *self, const DioFltBead *bead)
{
    const Recipe *recipe = dio_flt_is_animated(self, bead) ? &sequence : &recipes[bead->opcode];

    if (bead->opcode == DIO_FLT_INSTANCE)
        return place(self, bead, make_instance(self, bead));
    if (bead->opcode == DIO_FLT_EXTERNAL)
        return place(self, bead, dio_flt_make_external(self, bead));
    return recipe->klass ? place(self, bead, follow_recipe(self, bead, recipe))
                         : make_group(self, bead);
}

static void release(gpointer record)
{
    if (record)
        dio_osg_record_unref(record);
}

static void list_left_out(const DioFltScope *self)
{
    GHashTableIter each;

    g_hash_table_iter_init(&each, self->file->left_out);
    for (gpointer what; g_hash_table_iter_next(&each, &what, NULL) && dio_flt_spend(self, 16);)
        dio_flt_leave_out(self, what);
    if (!self->only && g_hash_table_size(self->instances) < self->file->definitions->len)
        dio_flt_leave_out(self, _("definitions that have no instance"));
}

DioOsgRecord *dio_flt_make_root(DioFltScope *self)
{
    const DioFltBead *header = self->file->header, *only = self->only;
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) instances = g_hash_table_new_full(NULL, NULL, NULL, release);
    g_autoptr(GHashTable) states = dio_flt_memo_new();

    self->instances = instances;
    self->states = states;
    self->paths = paths;

    GPtrArray *nodes = end_shapes(self, gather_all(self, only ? only : header->children.first,
                                                   only ? only->next : NULL, FALSE));
    DioOsgRecord *root = only ? dio_flt_begin(self, "osg::Group", header)
                              : dio_flt_begin_labelled(self, "osg::Group", header);

    dio_osg_record_set(root, "StateSet", dio_osg_object(dio_flt_make_root_state(self)));
    list_left_out(self);
    return end_with(self, root, nodes);
}
