#include "formats/mesh/mtl.h"
#include "core/text.h"
#include "formats/export/output.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/mesh/mtl-material.h"

#include <glib/gi18n-lib.h>

#define BLENDER_TOP_SHININESS 1000

typedef struct {
    char *name;
    DioMtlMaterial source;
    DioPhysicalMaterial *material; /* NULL until it is used */
    DioStateSet *state;
} Entry;

struct DioMtl {
    DioMeshFile *model;
    GPtrArray *files;     /* DioMeshFile */
    GHashTable *sought;   /* the set of the texts after “mtllib” */
    GHashTable *paths;    /* the set of those that were read, or are missing */
    GHashTable *entries;  /* by name */
    GPtrArray *used;      /* borrowed entries */
    GHashTable *textures; /* by wrapping and path */
    Entry *current;       /* which is being defined */
    gboolean is_from_blender, is_from_diorama, lacks_file;
};

static void entry_free(gpointer data)
{
    Entry *self = data;

    dio_mtl_material_clear(&self->source);
    g_free(self->name);
    g_free(self);
}

static void file_free(gpointer file)
{
    dio_mesh_file_clear(file);
    g_free(file);
}

DioMtl *dio_mtl_new(DioMeshFile *model)
{
    DioMtl *self = g_new(DioMtl, 1);

    *self = (DioMtl){model,
                     g_ptr_array_new_with_free_func(file_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_free),
                     g_ptr_array_new(),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return self;
}

void dio_mtl_free(DioMtl *self)
{
    g_ptr_array_unref(self->files);
    g_hash_table_unref(self->sought);
    g_hash_table_unref(self->paths);
    g_hash_table_unref(self->entries);
    g_ptr_array_unref(self->used);
    g_hash_table_unref(self->textures);
    g_free(self);
}

static Entry *get_entry(DioMtl *self, const char *name)
{
    Entry *entry = g_hash_table_lookup(self->entries, name);

    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->name = g_strdup(name);
        dio_mtl_material_init(&entry->source, NULL);
        g_hash_table_insert(self->entries, entry->name, entry);
    }
    return entry;
}

DioStateSet *dio_mtl_get(DioMtl *self, const char *name)
{
    Entry *entry = get_entry(self, name);

    if (!entry->state) {
        entry->state = dio_plain_material_create(self->model->scene, name, &entry->material);
        g_ptr_array_add(self->used, entry);
    }
    return entry->state;
}

void dio_mtl_read_heading(DioMtl *self, const char *text, gsize length)
{
    g_autofree char *start = g_strndup(text, MIN(length, 16));

    self->is_from_blender |= g_str_has_prefix(start, "# Blender");
    self->is_from_diorama |= g_str_has_prefix(start, "# " DIO_GENERATOR " ");
}

/* These files are small, so all is done in turn. */
static void parse_nothing(gconstpointer reader, DioSlice *slice)
{
}

static gboolean use_slice(gpointer reader, DioSlice *slice, GError **error)
{
    DioMtl *self = reader;
    DioMeshFile *file = self->files->pdata[self->files->len - 1];
    DioCursor cursor = {slice->bytes.data, file->line, TRUE};

    if (file->line == 1)
        dio_mtl_read_heading(self, slice->bytes.data, slice->bytes.size);
    for (; dio_slice_holds(slice, &cursor); dio_cursor_next_line(&cursor)) {
        if (!dio_cursor_has_more(&cursor))
            continue;

        const DioWord keyword = dio_cursor_take_word(&cursor);
        if (dio_word_is(keyword, "newmtl")) {
            g_autofree char *name = dio_unquote(dio_cursor_take_rest(&cursor));

            self->current = get_entry(self, name);
            if (!self->current->source.file)
                self->current->source.file = file;
        } else if (self->current) {
            dio_mtl_material_read(&self->current->source, keyword, &cursor);
        }
    }
    slice->n_lines = cursor.line - file->line;
    return TRUE;
}

static gboolean exists(const DioMtl *self, const char *path)
{
    return dio_source_has(self->model->source, path);
}

/* The file that @written names, which may have a comment after it. The caller frees it. */
static char *find_file(const DioMtl *self, const char *written, const char *referrer)
{
    const DioResolver *resolver = self->model->source->resolver;
    g_autofree char *path = resolver->find(resolver, written, referrer, NULL);
    const char *comment = strstr(written, " #");

    if (!comment || exists(self, path))
        return g_steal_pointer(&path);

    g_autofree char *name = dio_unquote(g_strchomp(g_strndup(written, comment - written)));
    return resolver->find(resolver, name, referrer, NULL);
}

/* The file is kept for remarks on its materials, so @path must last as long as @self. */
static gboolean read_library(DioMtl *self, const DioSource *source, const char *path,
                             GError **error)
{
    static const DioSlicing slicing = {dio_cut_continued_lines, parse_nothing, use_slice};
    const DioMeshFile *model = self->model;
    DioMeshFile *file = g_new(DioMeshFile, 1);

    dio_mesh_file_init(
        file, &(DioReading){NULL, source, model->scene, model->problems, model->cancellable});
    file->path = path;
    g_ptr_array_add(self->files, file);
    self->current = NULL;

    const gboolean is_read =
        dio_mesh_file_start_text(file, error) && dio_mesh_file_read(file, &slicing, self, error);
    file->source = NULL;
    return is_read;
}

/* Takes @path. */
static void read_file(DioMtl *self, char *path, guint line)
{
    const DioMeshFile *model = self->model;
    g_autoptr(GError) error = NULL;

    if (g_hash_table_contains(self->paths, path)) {
        g_free(path);
        return;
    }
    g_hash_table_add(self->paths, path);
    dio_scene_add_part(model->scene, path);
    if (!exists(self, path)) {
        self->lacks_file = TRUE;
        dio_problems_add(model->problems, model->path, line, NULL,
                         _("%s is missing, so the model lacks its materials"), path);
        return;
    }

    g_autoptr(DioSource) source = dio_source_open_other(model->source, path, &error);
    if (!source || !read_library(self, source, path, &error)) {
        self->lacks_file = TRUE;
        dio_problems_add(model->problems, model->path, line, NULL, "%s", error->message);
    }
}

/* Names are apart by blanks, but may also hold them: one ends with “.mtl” or a quote. */
static GPtrArray *split_names(const char *names)
{
    g_autofree char *lower = g_ascii_strdown(names, -1);
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);

    for (const char *at = lower, *end; *at && (*at != '#' || at == lower);
         at = end + strspn(end, " ")) {
        const char *mark = *at == '"' ? "\"" : DIO_MTL_EXTENSION " ";

        end = strstr(at + 1, mark);
        end = end ? end + strlen(mark) : at + strlen(at);
        g_ptr_array_add(list, dio_unquote(g_strchomp(g_strndup(names + (at - lower), end - at))));
    }
    return list;
}

void dio_mtl_read(DioMtl *self, const char *names, guint line)
{
    const char *model = self->model->path, *dot = strrchr(model, '.');

    if (!g_hash_table_add(self->sought, g_strdup(names)))
        return;

    g_autoptr(GPtrArray) list = split_names(names);
    for (guint i = 0; i < list->len; i++) {
        g_autofree char *path = find_file(self, list->pdata[i], model);
        /* Both files are often renamed, and the line is not. */
        g_autofree char *namesake =
            g_strdup_printf("%.*s" DIO_MTL_EXTENSION, (int) (dot ? dot - model : 0), model);

        read_file(self,
                  list->len == 1 && !exists(self, path) && exists(self, namesake)
                      ? g_steal_pointer(&namesake)
                      : g_steal_pointer(&path),
                  line);
    }
}

static DioTexture *get_texture(DioMtl *self, const DioMtlMap *map, const char *library)
{
    char *key = g_strdup_printf("%d%s\n%s", map->clamps, library, map->written);
    DioTexture *texture = g_hash_table_lookup(self->textures, key);

    if (!texture) {
        texture = dio_graph_create(dio_scene_get_graph(self->model->scene), &dio_texture_type);
        texture->sampler.wrap_s = texture->sampler.wrap_t =
            map->clamps ? DIO_WRAP_CLAMP_TO_EDGE : DIO_WRAP_REPEAT;
        texture->file = find_file(self, map->written, library);

        g_autofree char *by_model =
            exists(self, texture->file) ? NULL : find_file(self, map->written, self->model->path);
        if (by_model && exists(self, by_model)) {
            g_free(texture->file);
            texture->file = g_steal_pointer(&by_model);
        }
    }
    g_hash_table_insert(self->textures, key, texture);
    return texture;
}

static void add_maps(DioMtl *self, DioMtlMaterial *source, DioPhysicalMaterial *material)
{
    const DioMtlMap *maps = source->maps;
    /* For each of the file's maps, the role that shows it if that has the same picture. */
    guint roles[DIO_MTL_N_MAPS] = {[DIO_MTL_METAL] = DIO_MAP_METALLIC_ROUGHNESS,
                                   [DIO_MTL_OPACITY] = DIO_MAP_BASE_COLOR,
                                   [DIO_MTL_BUMP] = DIO_MAP_NORMAL,
                                   [DIO_MTL_AMBIENT] = DIO_MAP_BASE_COLOR};
    const char *shown[DIO_N_MAPS] = {NULL};

    for (guint role = 0; role < DIO_N_MAPS; role++) {
        /* Blender writes its normal maps as bump maps. */
        const gboolean is_bump =
            role == DIO_MAP_NORMAL && !maps[role].written && self->is_from_blender;
        const DioMtlMap *map = &maps[is_bump ? DIO_MTL_BUMP : role];

        roles[role] = role;
        if (!map->written || (role == DIO_MAP_METALLIC_ROUGHNESS &&
                              !dio_plain_material_takes_roughness_map(&source->plain, map->written,
                                                                      maps[DIO_MTL_METAL].written)))
            continue;
        shown[role] = map->written;
        material->maps[role].offset = map->offset;
        material->maps[role].scale = map->scale;
        if (role == DIO_MAP_NORMAL)
            material->normal_strength = map->strength;
        dio_object_link(material, dio_map_role_get_field(role),
                        get_texture(self, map, source->file->path));
    }
    for (guint i = 0; i < DIO_MTL_N_MAPS; i++)
        if (maps[i].written && g_strcmp0(maps[i].written, shown[roles[i]]) != 0)
            dio_mesh_file_remark(source->file, maps[i].line, _("“%s” is left out"),
                                 maps[i].keyword);
}

static void fill_material(DioMtl *self, DioMtlMaterial *source, DioPhysicalMaterial *material)
{
    DioPlainMaterial *plain = &source->plain;

    plain->is_linear = self->is_from_blender;
    plain->has_opacity_map = source->maps[DIO_MTL_OPACITY].written != NULL;
    if (plain->opacity < 0 && source->transparency >= 0)
        plain->opacity = 1 - source->transparency;
    if (plain->roughness < 0 && self->is_from_blender)
        plain->roughness = fmax(1 - sqrt(fmax(plain->shininess, 0) / BLENDER_TOP_SHININESS), 0);
    material->base_color = source->color;
    material->emission = source->emission;
    /* Other programs write that for surfaces which they light all the same. */
    material->unlit = self->is_from_diorama && source->illumination == 0;
    add_maps(self, source, material);
    plain->means_greys = self->is_from_diorama;
    dio_plain_material_apply(plain, material);

    for (guint i = 0; source->left_out && i < source->left_out->len; i++) {
        const DioMtlOmission *omission = &g_array_index(source->left_out, DioMtlOmission, i);

        if (!omission->if_translucent || material->base_color.a < 1)
            dio_mesh_file_remark(source->file, omission->line, _("“%s” is left out"),
                                 omission->word);
    }
}

void dio_mtl_finish(DioMtl *self)
{
    for (guint i = 0; i < self->used->len; i++) {
        Entry *entry = self->used->pdata[i];
        const DioWord name = {entry->name, strlen(entry->name)};

        if (!entry->source.file && name.length == 0)
            continue;
        fill_material(self, &entry->source, entry->material);
        /* Those are what writers put for none. */
        if (!entry->source.file && self->files->len > 0 && !self->lacks_file &&
            !dio_word_is_among(name, "(null) None default"))
            dio_mesh_file_remark(self->model, 0, _("the material “%s” is not defined"),
                                 dio_text_show(entry->name));
    }
}
