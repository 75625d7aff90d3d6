#include "render/cache/mesh.h"

#include "render/cache/patches.h"
#include "render/hash.h"

#define HASHED_WORDS 64

DioVertexArray dio_surface_get_array(const DioSurface *self, guint attribute)
{
    if (attribute == DIO_ATTRIBUTE_POSITION)
        return (DioVertexArray){self->positions, 3};
    if (attribute == DIO_ATTRIBUTE_NORMAL)
        return (DioVertexArray){self->normals, 3};
    if (attribute == DIO_ATTRIBUTE_COLOR)
        return (DioVertexArray){self->colors, 4};
    if (attribute == DIO_ATTRIBUTE_UV0 && self->uvw)
        return (DioVertexArray){self->uvw, 3};
    if (attribute >= DIO_N_ATTRIBUTES) {
        const DioSurfaceAttribute *own =
            &g_array_index(self->attributes, DioSurfaceAttribute, attribute - DIO_N_ATTRIBUTES);
        return (DioVertexArray){own->values, own->components};
    }
    if (attribute >= DIO_ATTRIBUTE_UV0 && attribute - DIO_ATTRIBUTE_UV0 < self->n_uv_sets)
        return (DioVertexArray){self->uv_sets[attribute - DIO_ATTRIBUTE_UV0], 2};
    return (DioVertexArray){0};
}

gboolean dio_surface_repeats_array(const DioSurface *self, guint attribute)
{
    const GBytes *bytes = dio_surface_get_array(self, attribute).bytes;

    return attribute > DIO_ATTRIBUTE_UV0 && bytes &&
           bytes == dio_surface_get_array(self, attribute - 1).bytes;
}

void dio_surface_take_array(DioSurface *self, guint attribute, DioVertexArray array)
{
    if (attribute == DIO_ATTRIBUTE_POSITION) {
        self->positions = array.bytes;
    } else if (attribute == DIO_ATTRIBUTE_NORMAL) {
        self->normals = array.bytes;
    } else if (attribute == DIO_ATTRIBUTE_COLOR) {
        self->colors = array.bytes;
    } else if (array.components == 3) {
        self->uvw = array.bytes;
    } else {
        if (!self->uv_sets)
            self->uv_sets = g_new0(GBytes *, DIO_N_UNITS);
        self->uv_sets[attribute - DIO_ATTRIBUTE_UV0] = array.bytes;
        self->n_uv_sets = MAX(self->n_uv_sets, attribute - DIO_ATTRIBUTE_UV0 + 1);
    }
}

void dio_surface_release(DioSurface *self)
{
    for (guint i = 0; i < DIO_N_ATTRIBUTES; i++)
        g_bytes_unref(dio_surface_get_array(self, i).bytes);
    g_free(self->uv_sets);
    g_bytes_unref(self->triangles);
    g_bytes_unref(self->lines);
    g_bytes_unref(self->points);
    g_bytes_unref(self->inner_edges);
    g_clear_pointer(&self->attributes, g_array_unref);
    g_clear_pointer(&self->cloud, dio_cloud_unref);
}

static guint64 hash_bytes(guint64 hash, GBytes *bytes)
{
    gsize size = 0;
    gconstpointer data = dio_bytes_elements(bytes, 1, &size);
    return dio_hash_words(hash + size, data, size, size / (HASHED_WORDS * sizeof(guint64)) + 1);
}

static guint hash_surface(const DioSurface *surface)
{
    guint64 hash = dio_hash_words(surface->n_repeats, &surface->box, sizeof surface->box, 1);

    hash = dio_hash_words(hash, &surface->origin, sizeof surface->origin, 1);
    hash = hash_bytes(hash_bytes(hash, surface->positions), surface->colors);
    for (guint i = 0; surface->attributes && i < surface->attributes->len; i++)
        hash = hash_bytes(hash, g_array_index(surface->attributes, DioSurfaceAttribute, i).values);
    hash = hash_bytes(hash_bytes(hash, surface->triangles), surface->lines);
    return (guint) hash_bytes(hash, dio_surface_get_array(surface, DIO_ATTRIBUTE_UV0).bytes);
}

static guint hash_mesh(gconstpointer key)
{
    return ((const DioDrawMesh *) key)->hash;
}

static gboolean bytes_equal(GBytes *a, GBytes *b)
{
    return a == b || (a && b && g_bytes_equal(a, b));
}

static gboolean attributes_equal(const GArray *a, const GArray *b)
{
    if (a == b || !a || !b || a->len != b->len)
        return a == b;
    for (guint i = 0; i < a->len; i++) {
        const DioSurfaceAttribute *x = &g_array_index(a, DioSurfaceAttribute, i);
        const DioSurfaceAttribute *y = &g_array_index(b, DioSurfaceAttribute, i);
        if (x->name != y->name || x->location != y->location || x->components != y->components ||
            !bytes_equal(x->values, y->values))
            return FALSE;
    }
    return TRUE;
}

static gboolean meshes_equal(gconstpointer a, gconstpointer b)
{
    const DioSurface *x = &((const DioDrawMesh *) a)->surface;
    const DioSurface *y = &((const DioDrawMesh *) b)->surface;

    for (guint i = 0; i < DIO_N_ATTRIBUTES; i++)
        if (!bytes_equal(dio_surface_get_array(x, i).bytes, dio_surface_get_array(y, i).bytes))
            return FALSE;
    return x->n_vertices == y->n_vertices && x->n_repeats == y->n_repeats && x->reach == y->reach &&
           x->closes_gaps == y->closes_gaps && !x->cloud == !y->cloud &&
           attributes_equal(x->attributes, y->attributes) &&
           dio_same_bytes(&x->origin, &y->origin, sizeof x->origin) &&
           bytes_equal(x->triangles, y->triangles) && bytes_equal(x->lines, y->lines) &&
           bytes_equal(x->points, y->points) && bytes_equal(x->inner_edges, y->inner_edges);
}

GHashTable *dio_draw_mesh_shelf_new(void)
{
    return g_hash_table_new(hash_mesh, meshes_equal);
}

static GBytes *keep(GBytes *bytes)
{
    return bytes && g_bytes_get_size(bytes) ? g_bytes_ref(bytes) : NULL;
}

DioDrawMesh *dio_draw_mesh_new(const DioSurface *surface, GHashTable *shelf)
{
    const DioDrawMesh wanted = {.surface = *surface, .hash = shelf ? hash_surface(surface) : 0};
    DioDrawMesh *self = shelf ? g_hash_table_lookup(shelf, &wanted) : NULL;

    if (self)
        return dio_draw_mesh_ref(self);

    self = g_new0(DioDrawMesh, 1);
    self->refs = 1;
    self->hash = wanted.hash;
    self->shelf = shelf;
    self->n_triangles = dio_surface_count_triangles(surface);
    self->center = dio_aabb_center(&surface->box);
    self->surface = (DioSurface){
        .n_vertices = surface->n_vertices,
        .triangles = keep(surface->triangles),
        .lines = keep(surface->lines),
        .points = keep(surface->points),
        .inner_edges = keep(surface->inner_edges),
        .attributes = surface->attributes ? g_array_ref(surface->attributes) : NULL,
        .origin = surface->origin,
        .box = dio_surface_add_reach(surface, surface->box),
        .n_repeats = surface->n_repeats,
        .reach = surface->reach,
        .closes_gaps = surface->closes_gaps,
        .cloud = surface->cloud ? dio_cloud_ref(surface->cloud) : NULL,
    };
    for (guint i = 0; i < DIO_N_ATTRIBUTES; i++) {
        const DioVertexArray array = dio_surface_get_array(surface, i);
        if (keep(array.bytes))
            dio_surface_take_array(&self->surface, i, array);
    }
    if (shelf)
        g_hash_table_add(shelf, self);
    return self;
}

DioDrawMesh *dio_draw_mesh_ref(DioDrawMesh *self)
{
    self->refs++;
    return self;
}

void dio_draw_mesh_unref(DioDrawMesh *self)
{
    if (--self->refs)
        return;
    if (self->shelf)
        g_hash_table_remove(self->shelf, self);
    dio_resident_clear(&self->resident);
    g_clear_pointer(&self->patches, dio_patches_free);
    dio_surface_release(&self->surface);
    g_free(self);
}
