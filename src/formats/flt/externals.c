/* External references. A proxy shows a whole file as that opens by itself. So where a reference
 * names one node, or hands down palettes that are not the file's own, the content is copied in. */
#include "core/limits.h"
#include "formats/flt/labels.h"
#include "formats/flt/nodes.h"
#include "formats/flt/textures.h"

#include <glib/gi18n-lib.h>

#define NAME_SIZE 200
#define FLAGS 208
/* Its writers left the flags unset. */
#define FAULTY_REVISION 1541
#define STEPS_FOR_SEARCH 1024

/* By palette: the flag with which the file keeps its own, the first revision that has it, and the
 * records that use it. Animations are not handed down. */
static const struct {
    guint bit;
    guint32 revision;
    DioFltOpcode users[2];
} handing[DIO_FLT_N_PALETTES] = {
    [DIO_FLT_COLORS] = {0, 1420, {DIO_FLT_VERTEX_LIST, DIO_FLT_MESH}},
    [DIO_FLT_MATERIALS] = {1, 1420, {DIO_FLT_FACE, DIO_FLT_MESH}},
    [DIO_FLT_TEXTURES] = {2, 1420, {DIO_FLT_VERTEX_LIST, DIO_FLT_MESH}},
    [DIO_FLT_LIGHTS] = {5, 1510, {DIO_FLT_LIGHT_SOURCE}},
    [DIO_FLT_APPEARANCES] = {6, 1580, {DIO_FLT_INDEXED_LIGHT_POINT}},
    [DIO_FLT_SHADERS] = {7, 1600, {DIO_FLT_FACE, DIO_FLT_MESH}},
};

/* What a copy is made of. It is compared as bytes. */
typedef struct {
    const DioFltFile *file;
    const DioFltBead *node; /* NULL for all */
    const DioFltFile *owners[DIO_FLT_N_PALETTES];
} Copy;

static gboolean hands_down(const DioFltScope *self, const DioFltBead *bead, DioFltPalette palette)
{
    const guint32 revision = self->file->revision;

    return handing[palette].revision > 0 && revision >= handing[palette].revision &&
           revision != FAULTY_REVISION &&
           !((guint32) dio_flt_i32(bead, FLAGS, -1) & DIO_FLT_BIT(handing[palette].bit)) &&
           g_hash_table_size(self->owners[palette]->palettes[palette]) > 0;
}

static gboolean hands_down_any(const DioFltScope *self, const DioFltBead *bead)
{
    for (DioFltPalette palette = 0; palette < DIO_FLT_N_PALETTES; palette++)
        if (hands_down(self, bead, palette))
            return TRUE;
    return FALSE;
}

/* NULL if it is no OpenFlight file that opens; a proxy then says why. */
static DioFltFile *open_file(const DioFltScope *self, const char *path)
{
    DioFltReader *reader = self->reader;
    gpointer file = NULL;

    if (g_hash_table_lookup_extended(reader->files, path, NULL, &file))
        return file;

    g_autofree char *lower = g_ascii_strdown(path, -1);
    DioSource *source = g_str_has_suffix(lower, ".flt")
                            ? dio_source_open_other(self->file->source, path, NULL)
                            : NULL;
    if (source) {
        g_ptr_array_add(reader->sources, source);
        file = dio_flt_file_read(source, reader->reading->cancellable, NULL);
    }
    if (file)
        dio_flt_grant(reader, file);
    g_hash_table_insert(reader->files, g_strdup(path), file);
    return file;
}

static gboolean are_same(const DioFltFile *a, const DioFltBead *entry, const DioFltFile *b,
                         const DioFltBead *other)
{
    if (entry->opcode != DIO_FLT_TEXTURE)
        return entry->size == other->size && memcmp(entry->data, other->data, entry->size) == 0;

    g_autofree char *path = dio_flt_find_picture(a, entry);
    g_autofree char *other_path = dio_flt_find_picture(b, other);
    return g_str_equal(path, other_path);
}

/* Whether the file may look otherwise with that palette of its owner. */
static gboolean matters(const DioFltScope *self, const Copy *copy, DioFltPalette palette)
{
    const DioFltFile *file = copy->file, *owner = copy->owners[palette];
    GHashTableIter each;

    if (owner == file || !(file->has[handing[palette].users[0]] ||
                           file->has[handing[palette].users[1]] || file->has[DIO_FLT_EXTERNAL]))
        return FALSE;
    if (g_hash_table_size(file->palettes[palette]) != g_hash_table_size(owner->palettes[palette]))
        return TRUE;
    g_hash_table_iter_init(&each, file->palettes[palette]);
    for (gpointer index, entry; g_hash_table_iter_next(&each, &index, &entry);) {
        const DioFltBead *other = g_hash_table_lookup(owner->palettes[palette], index);

        if (!other || !dio_flt_spend(self, other->size) || !are_same(file, entry, owner, other))
            return TRUE;
    }
    return FALSE;
}

static gboolean needs_copy(const DioFltScope *self, const Copy *copy)
{
    if (copy->node)
        return TRUE;
    if (dio_flt_recall(self->reader->alike, copy, sizeof *copy))
        return FALSE;
    for (DioFltPalette palette = 0; palette < DIO_FLT_N_PALETTES; palette++)
        if (matters(self, copy, palette))
            return TRUE;
    g_hash_table_add(self->reader->alike, g_bytes_new(copy, sizeof *copy));
    return FALSE;
}

static gboolean may_enter(const DioFltScope *self, const Copy *copy)
{
    guint depth = 0;

    for (; self; self = self->outer, depth++)
        if (self->only == copy->node &&
            g_str_equal(self->file->source->path, copy->file->source->path))
            return FALSE;
    return depth <= DIO_MAX_PROXY_DEPTH;
}

/* Borrowed; NULL where a proxy is to stand. That also reports a file that includes itself. */
static DioOsgRecord *get_copy(const DioFltScope *self, const Copy *copy)
{
    DioOsgRecord *record = dio_flt_recall(self->reader->copies, copy, sizeof *copy);
    if (record || !needs_copy(self, copy) || !may_enter(self, copy))
        return record;

    DioFltScope inner = {self->reader, copy->file, copy->node, self};
    memcpy(inner.owners, copy->owners, sizeof inner.owners);
    return dio_flt_remember(self->reader->copies, copy, sizeof *copy, dio_flt_make_root(&inner));
}

/* Cuts “<node>” off the end of @name. Returns that node's name within it, or NULL. */
static const char *split_node(char *name)
{
    char *start = g_str_has_suffix(name, ">") ? strrchr(name, '<') : NULL;
    if (!start)
        return NULL;

    name[strlen(name) - 1] = '\0';
    *start = '\0';
    return start[1] ? start + 1 : NULL;
}

static const char *find_path(const DioFltScope *self, const char *name)
{
    char *path = g_hash_table_lookup(self->paths, name);

    if (!path) {
        dio_flt_spend(self, STEPS_FOR_SEARCH);
        path = dio_flt_find_path(self->file, name);
        g_hash_table_insert(self->paths, g_strdup(name), path);
    }
    return path;
}

DioOsgRecord *dio_flt_make_external(const DioFltScope *self, const DioFltBead *bead)
{
    g_autofree char *written = dio_flt_text(bead, 4, NAME_SIZE), *name = g_strdup(written);
    const char *node = split_node(name), *path = find_path(self, name);
    DioFltFile *file = node || hands_down_any(self, bead) ? open_file(self, path) : NULL;
    Copy copy = {file, file && node ? dio_flt_file_find_node(file, node) : NULL};
    const gboolean lacks_node = file && node && !copy.node;

    for (DioFltPalette palette = 0; palette < DIO_FLT_N_PALETTES; palette++)
        copy.owners[palette] = hands_down(self, bead, palette) ? self->owners[palette] : file;

    DioOsgRecord *content = file && !lacks_node ? get_copy(self, &copy) : NULL;
    const gboolean is_proxy = !content && !(file && node);
    DioOsgRecord *record =
        dio_flt_begin_labelled(self, is_proxy ? "osg::ProxyNode" : "osg::Group", bead);

    if (is_proxy)
        dio_osg_record_append(record, "FileNames", dio_osg_text(path, -1));
    else if (!dio_osg_record_find(record, "Name"))
        dio_flt_set_text(record, "Name", written);
    if (!is_proxy || node)
        dio_flt_add_user_value(record, "external", written);
    if (content) {
        dio_flt_add(self, record, "Children", dio_osg_record_ref(content));
    } else if (!is_proxy) {
        dio_osg_report(self->reader->reading, bead->place,
                       lacks_node ? _("%s: the file has no such node") : _("%s includes itself"),
                       written);
    }
    return dio_flt_end(self, record);
}
