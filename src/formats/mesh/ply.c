/* Stanford PLY: one shape, with a mesh for each picture. */
#include "core/limits.h"
#include "formats/cloud/point-file.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/mesh/plain-material.h"
#include "formats/mesh/ply-points.h"
#include "formats/mesh/soup.h"

#include <glib/gi18n-lib.h>

typedef enum { OTHER, VERTICES, FACES, STRIPS, EDGES, N_ELEMENT_ROLES } ElementRole;

typedef enum {
    UNUSED,
    X,
    Y,
    Z,
    NX,
    NY,
    NZ,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    U,
    V,
    PICTURE,
    FROM,
    TO,
    INDICES, /* this and the next are lists */
    CORNER_UVS,
    N_ROLES
} Role;

#define BIT(number) (1u << (number))
#define NORMAL_ROLES (BIT(NX) | BIT(NY) | BIT(NZ))
#define COLOR_ROLES (BIT(RED) | BIT(GREEN) | BIT(BLUE) | BIT(ALPHA))
#define UV_ROLES (BIT(U) | BIT(V))

/* The row that comes next. */
typedef struct {
    guint element;
    guint64 row;
} Progress;

typedef struct {
    DioMeshFile *file;
    DioSoup *soup;
    const DioPlyLayout *layout;
    guint roles[N_ELEMENT_ROLES];    /* a bit for each that the element has */
    double full[N_ELEMENT_ROLES][4]; /* what its colours count to */
    gboolean is_split;               /* faces or edges give attributes to their corners */
    const DioPlyElement
        *table;          /* of binary vertices without lists, for which the pools are sized */
    int has_bad_numbers; /* atomic; in the table */
    Progress cut, used;

    gpointer shape;
    DioSoupPart **parts; /* for each picture, and then for none */
    DioJoiner uvs, colors;
    DioPile corners;
} Reader;

/* Where each role's number is; for a list, its length and then its items. */
typedef const double *Row[N_ROLES];

static DioPlyElement *get_element(const Reader *self, guint index)
{
    return &g_array_index(self->layout->elements, DioPlyElement, index);
}

/* The element that the next row is of, or NULL. */
static const DioPlyElement *advance(const Reader *self, Progress *progress)
{
    for (; progress->element < self->layout->elements->len;
         progress->element++, progress->row = 0) {
        const DioPlyElement *element = get_element(self, progress->element);

        if (progress->row < element->count && element->properties->len > 0)
            return element;
    }
    return NULL;
}

static Role find_role(const DioPlyProperty *property)
{
    static const char *const names[N_ROLES] = {
        [X] = "x",
        [Y] = "y",
        [Z] = "z",
        [NX] = "nx normal_x",
        [NY] = "ny normal_y",
        [NZ] = "nz normal_z",
        [RED] = "red r diffuse_red",
        [GREEN] = "green g diffuse_green",
        [BLUE] = "blue b diffuse_blue",
        [ALPHA] = "alpha a diffuse_alpha",
        [U] = "s u texture_u texture_s tx",
        [V] = "t v texture_v texture_t ty",
        [PICTURE] = "texnumber",
        [FROM] = "vertex1",
        [TO] = "vertex2",
        [INDICES] = "vertex_indices vertex_index",
        [CORNER_UVS] = "texcoord",
    };

    for (Role role = X; role < N_ROLES; role++)
        if (dio_word_is_among((DioWord){property->name, strlen(property->name)}, names[role]))
            return (role >= INDICES) == (property->length_type != DIO_PLY_NONE) ? role : UNUSED;
    return UNUSED;
}

static guint list_roles(const DioPlyElement *element)
{
    guint roles = 0;

    for (guint i = 0; element && i < element->properties->len; i++)
        roles |= BIT(find_role(&g_array_index(element->properties, DioPlyProperty, i)));
    return roles;
}

static gboolean has_all(guint roles, guint wanted)
{
    return (roles & wanted) == wanted;
}

/* Those of @roles that make whole attributes. */
static guint keep_whole(guint roles)
{
    return (roles & ~(BIT(UNUSED) | NORMAL_ROLES | COLOR_ROLES | UV_ROLES)) |
           (has_all(roles, NORMAL_ROLES) ? NORMAL_ROLES : 0) |
           (has_all(roles, COLOR_ROLES & ~BIT(ALPHA)) ? roles & COLOR_ROLES : 0) |
           (has_all(roles, UV_ROLES) ? UV_ROLES : 0);
}

static void assign_roles(Reader *self, DioPlyElement *element)
{
    static const double full[DIO_PLY_N_TYPES] = {[DIO_PLY_INT8] = G_MAXINT8,
                                                 [DIO_PLY_INT16] = G_MAXINT16,
                                                 [DIO_PLY_UINT16] = G_MAXUINT16,
                                                 [DIO_PLY_FLOAT] = 1,
                                                 [DIO_PLY_DOUBLE] = 1};
    guint free_roles = self->roles[element->role];

    if (element->role == OTHER && element->count > 0)
        dio_mesh_file_leave_out(self->file, element->line,
                                (DioWord){element->name, strlen(element->name)});
    for (guint i = 0; element->role != OTHER && i < element->properties->len; i++) {
        DioPlyProperty *property = &g_array_index(element->properties, DioPlyProperty, i);
        const Role role = find_role(property);

        property->role = free_roles & BIT(role) ? role : UNUSED;
        free_roles &= ~BIT(role);
        if (BIT(property->role) & COLOR_ROLES)
            self->full[element->role][role - RED] =
                full[property->type] > 0 ? full[property->type] : G_MAXUINT8;
        /* A face's normal follows from its corners. */
        if (property->role == UNUSED && !(element->role == FACES && BIT(role) & NORMAL_ROLES))
            dio_mesh_file_leave_out(self->file, property->line,
                                    (DioWord){property->name, strlen(property->name)});
    }
}

/* Decides what is read of each element, and lists the rest. */
static void plan(Reader *self)
{
    static const struct {
        const char *name;
        guint needed, allowed;
    } kinds[N_ELEMENT_ROLES] = {
        [VERTICES] = {"vertex", BIT(X) | BIT(Y), BIT(Z) | NORMAL_ROLES | COLOR_ROLES | UV_ROLES},
        [FACES] = {"face", BIT(INDICES), COLOR_ROLES | BIT(PICTURE) | BIT(CORNER_UVS)},
        [STRIPS] = {"tristrips", BIT(INDICES)},
        [EDGES] = {"edge", BIT(FROM) | BIT(TO), COLOR_ROLES},
    };
    guint *roles = self->roles;

    for (guint i = 0; i < self->layout->elements->len; i++) {
        DioPlyElement *element = get_element(self, i);
        const guint found = keep_whole(list_roles(element));

        for (ElementRole role = VERTICES; role < N_ELEMENT_ROLES; role++) {
            if (g_ascii_strcasecmp(element->name, kinds[role].name) == 0 && !roles[role] &&
                element->count > 0 && has_all(found, kinds[role].needed)) {
                element->role = role;
                roles[role] = found & (kinds[role].needed | kinds[role].allowed);
            }
        }
    }
    /* As in MeshLab, a vertex's colour goes before a face's, and its coordinates after. */
    for (ElementRole role = FACES; role < N_ELEMENT_ROLES; role++) {
        if (roles[VERTICES] & COLOR_ROLES)
            roles[role] &= ~COLOR_ROLES;
        self->is_split |= (roles[role] & (COLOR_ROLES | BIT(CORNER_UVS))) != 0;
    }
    if (roles[FACES] & BIT(CORNER_UVS))
        roles[VERTICES] &= ~UV_ROLES;
    for (guint i = 0; i < self->layout->elements->len; i++)
        assign_roles(self, get_element(self, i));
}

static DioSoupPart *make_part(Reader *self, guint picture)
{
    DioScene *scene = self->file->scene;
    const GPtrArray *pictures = self->layout->pictures;
    DioPhysicalMaterial *material;
    DioStateSet *state = dio_plain_material_create(scene, NULL, &material);

    if (picture < pictures->len) {
        DioTexture *texture = dio_graph_create(dio_scene_get_graph(scene), &dio_texture_type);

        texture->file = dio_source_find(self->file->source, pictures->pdata[picture], NULL);
        dio_object_link(material, dio_map_role_get_field(DIO_MAP_BASE_COLOR), texture);
        dio_map_set_upright(&material->maps[DIO_MAP_BASE_COLOR]);
        material->roughness = 1;
    }
    return dio_soup_add_part(self->soup, self->shape, state);
}

static inline DioSoupPart *get_part(Reader *self, double picture)
{
    const guint count = self->layout->pictures->len;
    const gboolean has_uvs =
        self->roles[VERTICES] & UV_ROLES || self->roles[FACES] & BIT(CORNER_UVS);
    const guint index = has_uvs && picture >= 0 && picture < count ? (guint) picture : count;

    if (!self->parts[index])
        self->parts[index] = make_part(self, index);
    return self->parts[index];
}

static void get_color(const Reader *self, ElementRole role, const Row row, double *out)
{
    for (guint i = 0; i < 4; i++)
        out[i] = row[RED + i] ? *row[RED + i] / self->full[role][i] : 1;
}

static void add_vertex(Reader *self, const Row row)
{
    DioSoup *soup = self->soup;
    double color[4];

    dio_soup_add_position(soup, dio_vec3(*row[X], *row[Y], row[Z] ? *row[Z] : 0));
    if (row[NX])
        dio_soup_add_floats(soup, &soup->normals, (const double[]){*row[NX], *row[NY], *row[NZ]},
                            3);
    if (row[U])
        dio_soup_add_floats(soup, &soup->uvs, (const double[]){*row[U], *row[V]}, 2);
    if (row[RED]) {
        get_color(self, VERTICES, row, color);
        dio_soup_add_floats(soup, &soup->colors, color, 4);
    }
}

/* The place in @pool of @count @numbers, which are added unless @joiner knows them. */
static guint32 share(Reader *self, DioJoiner *joiner, DioPile *pool, const double *numbers,
                     guint count)
{
    const guint32 n_before = joiner->count;
    const guint32 place = dio_joiner_add(joiner, numbers, count * sizeof *numbers);

    if (place == n_before)
        dio_soup_add_floats(self->soup, pool, numbers, count);
    return place;
}

/* Turns the positions in @vertices into vertices with the attributes of @row. */
static void split_vertices(Reader *self, ElementRole role, const Row row, guint32 *vertices,
                           gsize count)
{
    DioSoup *soup = self->soup;
    const gboolean has_uvs = row[CORNER_UVS] && *row[CORNER_UVS] == 2 * (double) count;
    guint32 color = DIO_SOUP_NONE;
    double numbers[4];

    if (row[CORNER_UVS] && *row[CORNER_UVS] > 0 && !has_uvs)
        dio_mesh_file_remark(self->file, 0, "%s",
                             _("faces refer to normals or texture coordinates that are not there"));
    if (row[RED]) {
        get_color(self, role, row, numbers);
        color = share(self, &self->colors, &soup->colors, numbers, 4);
    }
    for (gsize i = 0; i < count; i++) {
        const guint32 own = vertices[i];
        DioSoupVertex vertex = {own, self->roles[VERTICES] & UV_ROLES ? own : DIO_SOUP_NONE, own,
                                self->roles[VERTICES] & COLOR_ROLES ? own : color};

        if (has_uvs)
            vertex.uv = share(self, &self->uvs, &soup->uvs, row[CORNER_UVS] + 1 + 2 * i, 2);
        vertices[i] = dio_soup_get_vertex(soup, vertex);
    }
}

static gboolean add_face(Reader *self, ElementRole role, const Row row, const double *indices,
                         gsize count, guint line, GError **error)
{
    self->corners.size = 0;
    guint32 *vertices = DIO_PILE_ADD(&self->corners, guint32, count);

    for (gsize i = 0; i < count; i++) {
        const gint32 index = indices[i] >= 0 && indices[i] < G_MAXINT32 ? (gint32) indices[i] : -1;

        if (index < 0 || index != indices[i])
            return dio_soup_fail_corner(self->soup, line, indices[i], error);
        vertices[i] = (guint32) index;
        dio_soup_need(self->soup, vertices[i], line);
    }
    if (self->is_split)
        split_vertices(self, role, row, vertices, count);
    if (count > 0)
        dio_soup_add_face(self->soup, get_part(self, row[PICTURE] ? *row[PICTURE] : 0), vertices,
                          count);
    return TRUE;
}

/* An index of -1 starts a new strip. */
static gboolean add_strips(Reader *self, const Row row, guint line, GError **error)
{
    const double *indices = row[INDICES] + 1;

    for (gsize i = 0, length = 0; i < (gsize) *row[INDICES]; i++) {
        length = indices[i] == -1 ? 0 : length + 1;
        if (length < 3)
            continue;

        const gsize odd = 1 - length % 2;
        const double triangle[] = {indices[i - 2 + odd], indices[i - 1 - odd], indices[i]};
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] &&
            triangle[0] != triangle[2] && !add_face(self, STRIPS, row, triangle, 3, line, error))
            return FALSE;
    }
    return TRUE;
}

/* Uses the row that starts at @numbers, and moves that past it. @row is cleared for each element.
 */
static gboolean use_row(Reader *self, const DioPlyElement *element, Row row, const double **numbers,
                        const double *end, guint line, GError **error)
{
    static const double empty_list = 0;
    const DioPlyProperty *properties = (const DioPlyProperty *) element->properties->data;
    const double *at = *numbers;

    for (guint i = 0; i < element->properties->len; i++) {
        const gboolean is_list = properties[i].length_type != DIO_PLY_NONE;

        if (is_list && at == end) {
            row[properties[i].role] = &empty_list;
            continue;
        }
        if (at == end || (is_list && !(*at >= 0 && *at <= (double) (end - at - 1))))
            return dio_mesh_file_fail(self->file, line, error, _("the line has too few numbers"));
        row[properties[i].role] = at;
        at += is_list ? 1 + (gssize) *at : 1;
    }
    *numbers = at;
    self->used.row++;

    switch ((ElementRole) element->role) {
    case VERTICES:
        add_vertex(self, row);
        return TRUE;
    case FACES:
        return add_face(self, FACES, row, row[INDICES] + 1, (gssize) *row[INDICES], line, error);
    case STRIPS:
        return add_strips(self, row, line, error);
    case EDGES:
        return add_face(self, EDGES, row, (const double[]){*row[FROM], *row[TO]}, 2, line, error);
    default:
        return TRUE;
    }
}

static void leave_rest_out(Reader *self, guint line)
{
    dio_mesh_file_remark(self->file, line, "%s",
                         _("it holds more than its header says; the rest is left out"));
}

static gboolean use_text(gpointer reader, DioSlice *slice, GError **error)
{
    Reader *self = reader;
    const DioStatement *statements = slice->statements.data;
    const double *numbers = slice->numbers.data;

    for (gsize i = 0; i < DIO_PILE_COUNT(&slice->statements, DioStatement); i++) {
        const DioCursor cursor = dio_mesh_file_get_cursor(self->file, slice, &statements[i]);
        const DioPlyElement *element = advance(self, &self->used);
        Row row = {NULL};

        if (!element) {
            leave_rest_out(self, cursor.line);
            break;
        }
        if (statements[i].kind)
            return dio_mesh_file_fail_number(self->file, cursor, error);

        const double *end = numbers + statements[i].count;
        if (!use_row(self, element, row, &numbers, end, cursor.line, error))
            return FALSE;
        if (numbers < end)
            leave_rest_out(self, cursor.line);
        numbers = end;
    }
    return dio_soup_check_size(self->soup, error);
}

/* A slice has the rows of one element; or none, if it is what follows the last. */
static gsize cut_rows(gpointer reader, DioSlice *slice, const char *bytes, gsize size)
{
    Reader *self = reader;
    const DioPlyElement *element = advance(self, &self->cut);

    if (!element)
        return size;
    slice->element = self->cut.element;
    slice->first_row = self->cut.row;
    slice->n_rows = MIN(element->count - self->cut.row, size);
    size = dio_ply_measure_rows(self->layout, element, bytes, size, &slice->n_rows);
    self->cut.row += slice->n_rows;
    return size;
}

/* Vertices in rows of one size go straight to their places, on any thread. */
static gboolean prepare_table(Reader *self, const DioPlyElement *element, GError **error)
{
    DioSoup *soup = self->soup;
    const guint roles = self->roles[VERTICES];
    const gsize count = element->count;
    gboolean is_single = TRUE;
    gsize step = 0;

    for (guint i = 0; i < element->properties->len; i++) {
        const DioPlyProperty *property = &g_array_index(element->properties, DioPlyProperty, i);

        if (property->length_type)
            return TRUE;
        step += dio_ply_type_get_size(property->type);
        if (property->role >= X && property->role <= Z)
            is_single &= property->type == DIO_PLY_FLOAT;
    }
    if (!(roles & BIT(Z)) || step == 0)
        return TRUE;
    if (element->count > self->file->size / step)
        return dio_mesh_file_fail_short(self->file, error);

    soup->n_positions = count;
    if (!dio_soup_check_size(soup, error))
        return FALSE;

    self->table = element;
    soup->is_single = is_single;
    dio_pile_add(&soup->positions, count * (is_single ? sizeof(float[3]) : sizeof(DioVec3)));
    dio_pile_add(&soup->normals, roles & NORMAL_ROLES ? count * sizeof(float[3]) : 0);
    dio_pile_add(&soup->uvs, roles & UV_ROLES ? count * sizeof(float[2]) : 0);
    dio_pile_add(&soup->colors, roles & COLOR_ROLES ? count * sizeof(float[4]) : 0);
    return TRUE;
}

static void parse_table(const Reader *self, const DioSlice *slice)
{
    DioSoup *soup = self->soup;
    const struct {
        const DioPile *pool;
        Role first;
        guint width;
    } pools[] = {{&soup->positions, X, 3},
                 {&soup->normals, NX, 3},
                 {&soup->colors, RED, 4},
                 {&soup->uvs, U, 2}};
    gsize place = 0;

    for (guint i = 0; i < self->table->properties->len; i++) {
        const DioPlyProperty *property = &g_array_index(self->table->properties, DioPlyProperty, i);

        for (gsize k = 0; k < G_N_ELEMENTS(pools); k++) {
            const guint part = property->role - pools[k].first;
            const gsize first = slice->first_row * pools[k].width + part;
            DioPlyColumn column = {.width = pools[k].width, .full = 1};

            if (part >= pools[k].width)
                continue;
            if (pools[k].first == RED)
                column.full = self->full[VERTICES][part];
            if (pools[k].first == X && !soup->is_single)
                column.doubles = (double *) pools[k].pool->data + first;
            else
                column.floats = (float *) pools[k].pool->data + first;
            if (!dio_ply_parse_column(self->layout, slice, property->type, place, &column))
                g_atomic_int_set(&((Reader *) self)->has_bad_numbers, TRUE);
        }
        place += dio_ply_type_get_size(property->type);
    }
    if ((self->roles[VERTICES] & (BIT(RED) | BIT(ALPHA))) == BIT(RED))
        for (gsize i = 0; i < slice->n_rows; i++)
            ((float *) soup->colors.data)[4 * (slice->first_row + i) + 3] = 1;
}

static void parse_rows(gconstpointer reader, DioSlice *slice)
{
    const Reader *self = reader;

    if (slice->n_rows == 0)
        return;

    const DioPlyElement *element = get_element(self, slice->element);
    if (element == self->table)
        parse_table(self, slice);
    else if (element->role != FACES || self->is_split || !self->table ||
             !dio_ply_parse_triangles(self->layout, element, slice, self->table->count))
        dio_ply_parse_rows(self->layout, element, slice);
}

static gboolean use_rows(gpointer reader, DioSlice *slice, GError **error)
{
    Reader *self = reader;
    const DioPlyElement *element = advance(self, &self->used);
    const double *numbers = slice->numbers.data;
    Row row = {NULL};

    /* Some writers end with a line break. */
    if (!element && slice->bytes.size > 2)
        leave_rest_out(self, 0);
    if (element && slice->integers.size > 0) {
        DioSoupPart *part = get_part(self, 0);

        if (part->corners[2].size == 0)
            dio_pile_reserve(&part->corners[2], MIN(element->count * sizeof(guint32[3]),
                                                    MIN(self->file->size, DIO_MAX_ARRAY_BYTES)));
        dio_soup_add_triangles(self->soup, part, &slice->integers);
    }
    if (!element || slice->numbers.size == 0) {
        self->used.row += slice->n_rows;
        return dio_soup_check_size(self->soup, error);
    }

    const double *end = numbers + DIO_PILE_COUNT(&slice->numbers, double);
    for (gsize i = 0; i < slice->n_rows; i++)
        if (!use_row(self, element, row, &numbers, end, 0, error))
            return FALSE;
    return dio_soup_check_size(self->soup, error);
}

static gboolean read_body(Reader *self, GError **error)
{
    static const DioSlicing text = {dio_cut_lines, dio_ply_parse_text, use_text},
                            binary = {cut_rows, parse_rows, use_rows, .is_thrifty = TRUE};
    const GPtrArray *pictures = self->layout->pictures;

    for (guint i = 0; i < self->layout->elements->len && !self->layout->is_text; i++)
        if (get_element(self, i)->role == VERTICES &&
            !prepare_table(self, get_element(self, i), error))
            return FALSE;
    if (!dio_mesh_file_read(self->file, self->layout->is_text ? &text : &binary, self, error))
        return FALSE;
    if (advance(self, &self->used))
        return dio_mesh_file_fail_short(self->file, error);

    self->soup->has_bad_numbers |= self->has_bad_numbers;
    if (self->soup->parts->len == 0)
        get_part(self, 0)->takes_all = TRUE;
    else if (self->soup->parts->len == 1 && !self->is_split)
        ((DioSoupPart *) self->soup->parts->pdata[0])->takes_all = TRUE;
    for (guint i = 0; i < pictures->len; i++)
        if (!self->parts[i])
            dio_mesh_file_leave_out(self->file, 0,
                                    (DioWord){pictures->pdata[i], strlen(pictures->pdata[i])});
    return TRUE;
}

/* Whether it starts with binary vertices in rows of one size, and nothing joins or textures them.
 */
static gboolean describe_points(const Reader *self, DioPlyRows *out)
{
    const DioPlyElement *element = advance(self, &(Progress){0});
    const guint *roles = self->roles;

    if (self->layout->is_text || !element || element->role != VERTICES || roles[FACES] ||
        roles[STRIPS] || roles[EDGES] || roles[VERTICES] & UV_ROLES || !(roles[VERTICES] & BIT(Z)))
        return FALSE;
    *out = (DioPlyRows){element->count};
    for (guint i = 0; i < element->properties->len; i++) {
        const DioPlyProperty *property = &g_array_index(element->properties, DioPlyProperty, i);
        const Role role = property->role;

        if (property->length_type)
            return FALSE;
        if (role != UNUSED)
            out->numbers[role - X] = (DioPlyNumber){
                property->type, out->size, role >= RED ? self->full[VERTICES][role - RED] : 1};
        out->size += dio_ply_type_get_size(property->type);
    }
    return TRUE;
}

static void describe(gpointer node, const DioPlyLayout *layout)
{
    if (layout->notes->len > 0) {
        g_autoptr(GBytes) notes = dio_bytes_take_strings(g_strdupv((char **) layout->notes->pdata));
        dio_object_set_named(node, "descriptions", &DIO_VALUE_ARRAY(STRING, notes));
    }
}

gboolean dio_ply_read(const DioReading *reading, GError **error)
{
    g_auto(DioMeshFile) file = {0};
    g_auto(DioPlyLayout) layout = {0};
    g_auto(DioSoup) soup = {0};

    dio_mesh_file_init(&file, reading);
    if (!dio_ply_layout_read(&layout, &file, error))
        return FALSE;
    dio_soup_init(&soup, &file);

    g_autofree DioSoupPart **parts = g_new0(DioSoupPart *, layout.pictures->len + 1);
    Reader self = {&file, &soup, &layout, .parts = parts};
    gpointer root = dio_scene_get_root(reading->scene);
    DioPlyRows rows;

    plan(&self);
    if (describe_points(&self, &rows) && dio_points_are_paged(reading, rows.count)) {
        if (!reading->source->part)
            describe(root, &layout);
        return dio_ply_read_points(reading, &file, &layout, &rows, error);
    }
    if (reading->source->part)
        return dio_points_fail_part(reading, error);
    self.shape = dio_soup_add_shape(&soup, root);
    describe(self.shape, &layout);

    const gboolean is_read = read_body(&self, error);
    dio_joiner_clear(&self.uvs);
    dio_joiner_clear(&self.colors);
    dio_pile_clear(&self.corners);
    return is_read && dio_soup_finish(&soup, error);
}
