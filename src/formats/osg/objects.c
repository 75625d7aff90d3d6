/* Reading one object by its class's rows, and sharing objects by id. */
#include "core/limits.h"
#include "formats/osg/array.h"
#include "formats/osg/kept.h"
#include "formats/osg/reader.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME 128

typedef struct {
    const char *key;
    gsize length;
    const DioOsgRow *row;
    const DioField *field;
} Entry;

/* A class made ready for one file. */
struct DioOsgPlan {
    char *name, *token; /* the token is its key among the plans */
    gsize token_length;
    const DioOsgClass *klass; /* NULL for an unknown class */
    GArray *entries;
    DioObject *prototype;            /* with the class's defaults */
    DioOsgPlan *kept[DIO_ROLE_PART]; /* for keeping it, by role */
};

/* An object with an id. A part is understood by some users and kept by others, so its place in the
 * file is remembered, and it is read once for each. */
typedef struct {
    DioOsgMark mark;
    DioOsgFrame *open;   /* while it is being read */
    DioOsgItem items[2]; /* as an object, and as a part */
} Shared;

static void plan_free(gpointer data)
{
    DioOsgPlan *self = data;

    for (gsize i = 0; i < G_N_ELEMENTS(self->kept); i++)
        g_clear_pointer(&self->kept[i], plan_free);
    g_clear_pointer(&self->prototype, dio_object_unref);
    g_array_unref(self->entries);
    g_free(self->name);
    g_free(self);
}

static void add_entries(DioOsgPlan *self, DioOsgSyntax syntax)
{
    const DioOsgClass *klass = self->klass;

    g_array_set_size(self->entries, 0);
    for (gsize i = 0; klass && i < DIO_OSG_MAX_TABLES && klass->rows[i]; i++) {
        for (const DioOsgRow *row = klass->rows[i]; !dio_osg_row_is_end(row); row++) {
            const char *key = row->keys[syntax];
            const DioField *field =
                row->field ? dio_type_find_field(klass->type, row->field) : NULL;
            if (key)
                g_array_append_val(self->entries, ((Entry){key, strlen(key), row, field}));
        }
    }
}

static const Entry *find_entry(const DioOsgPlan *plan, const DioOsgLexer *lexer)
{
    for (guint i = 0; i < plan->entries->len; i++) {
        const Entry *entry = &g_array_index(plan->entries, Entry, i);
        if (entry->length == lexer->length && entry->key[0] == lexer->text[0] &&
            memcmp(entry->key, lexer->text, entry->length) == 0)
            return entry;
    }
    return NULL;
}

static void read_property(DioOsgReader *self, DioOsgFrame *frame, const Entry *entry)
{
    const DioOsgRow *row = entry->row;

    if (!row->read && !entry->field) {
        dio_osg_keep_property(self, frame, row->usual);
        return;
    }
    frame->key_mark = dio_osg_lexer_mark(&self->lexer);
    dio_osg_lexer_next(&self->lexer);
    if (row->read)
        row->read(self, frame, row);
    else
        dio_osg_read_field(self, frame->item.object, entry->field, row);
}

static void make_prototype(DioOsgPlan *self)
{
    g_autofree gpointer draft = g_malloc0(self->klass->draft_size);
    DioOsgFrame frame = {.item = {self->klass, dio_object_new(self->klass->type), draft}};
    DioOsgReader reader = {.syntax = DIO_OSG, .frame = &frame};

    add_entries(self, DIO_OSG);
    dio_osg_lexer_init_text(&reader.lexer, self->klass->defaults);
    for (const Entry *entry; (entry = find_entry(self, &reader.lexer));)
        read_property(&reader, &frame, entry);
    g_assert(reader.lexer.token == DIO_TOKEN_END);
    self->prototype = frame.item.object;
}

static DioOsgPlan *plan_new(const char *name, const DioOsgClass *klass, DioOsgSyntax syntax)
{
    DioOsgPlan *self = g_new0(DioOsgPlan, 1);

    self->name = g_utf8_make_valid(name, -1);
    self->klass = klass;
    self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (klass && klass->defaults)
        make_prototype(self);
    add_entries(self, syntax);
    return self;
}

/* For the class that the token names; NULL if it is no class's name. */
static DioOsgPlan *find_plan(DioOsgReader *self)
{
    const DioOsgLexer *lexer = &self->lexer;
    char name[MAX_NAME];

    if (lexer->length >= MAX_NAME)
        return NULL;

    DioOsgPlan **recent =
        &self->recent[(lexer->length * 5 + (guchar) lexer->text[lexer->length / 2]) %
                      G_N_ELEMENTS(self->recent)];
    if (*recent && (*recent)->token_length == lexer->length &&
        memcmp((*recent)->token, lexer->text, lexer->length) == 0)
        return *recent;
    memcpy(name, lexer->text, lexer->length);
    name[lexer->length] = '\0';

    const gboolean qualified = strstr(name, "::") != NULL;
    if (!qualified && self->syntax == DIO_OSGT)
        return NULL;

    DioOsgPlan *plan = g_hash_table_lookup(self->plans, name);
    if (!plan) {
        const gsize prefix = g_str_has_prefix(name, "osg::") ? strlen("osg::") : 0;
        plan = plan_new(name + prefix, dio_osg_class_find(name), self->syntax);
        plan->token = g_strdup(name);
        plan->token_length = strlen(name);
        g_hash_table_insert(self->plans, plan->token, plan);
    }
    return qualified || plan->klass ? *recent = plan : NULL;
}

static const DioOsgPlan *get_kept_plan(DioOsgReader *self, DioOsgPlan *plan, DioOsgRole role)
{
    if (!plan->kept[role])
        plan->kept[role] = plan_new(plan->name, dio_osg_class_for_role(role), self->syntax);
    return plan->kept[role];
}

void dio_osg_item_clear(DioOsgItem *self)
{
    if (self->draft)
        g_rc_box_release_full(self->draft, self->klass->clear_draft);
    if (self->object)
        dio_object_unref(self->object);
    *self = (DioOsgItem){0};
}

void dio_osg_item_copy(const DioOsgItem *self, DioOsgItem *out)
{
    *out = *self;
    if (self->draft)
        g_rc_box_acquire(self->draft);
    if (self->object)
        dio_object_ref(self->object);
}

static void shared_clear(gpointer data)
{
    Shared *self = data;
    dio_osg_item_clear(&self->items[0]);
    dio_osg_item_clear(&self->items[1]);
}

static void shared_release(gpointer self)
{
    g_rc_box_release_full(self, shared_clear);
}

void dio_osg_objects_init(DioOsgReader *self)
{
    self->members = g_ptr_array_new_with_free_func(dio_object_unref);
    self->references = g_ptr_array_new_with_free_func(dio_object_unref);
    self->kept = g_string_new(NULL);
    self->plans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, plan_free);
    self->shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shared_release);
    self->arrays =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, dio_osg_shared_array_free);
    self->declined = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    self->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->images = g_hash_table_new_full(NULL, NULL, NULL, dio_object_unref);
}

void dio_osg_objects_clear(DioOsgReader *self)
{
    g_ptr_array_unref(self->members);
    g_ptr_array_unref(self->references);
    g_string_free(self->kept, TRUE);
    g_hash_table_unref(self->shared);
    g_hash_table_unref(self->plans);
    g_hash_table_unref(self->arrays);
    g_hash_table_unref(self->declined);
    g_hash_table_unref(self->files);
    g_hash_table_unref(self->images);
}

gboolean dio_osg_at_object(DioOsgReader *self)
{
    if (self->lexer.token != DIO_TOKEN_WORD)
        return FALSE;
    if (self->syntax == DIO_OSG && dio_osg_lexer_is(&self->lexer, "Use"))
        return TRUE;
    return dio_osg_lexer_opens(&self->lexer) && find_plan(self);
}

gboolean dio_osg_at_key(DioOsgReader *self)
{
    return find_entry(self->frame->plan, &self->lexer) != NULL;
}

/* Takes an id, and makes it that of the object at @mark. Returns one reference. */
static Shared *take_id(DioOsgReader *self, DioOsgMark mark)
{
    char *id = dio_osg_lexer_dup(&self->lexer);
    Shared *shared = g_hash_table_lookup(self->shared, id);

    if (self->lexer.token != DIO_TOKEN_CLOSE)
        dio_osg_lexer_skip(&self->lexer);
    /* .osg defines the id anew, where .osgt refers to the first object that had it. */
    if (shared && (self->syntax == DIO_OSGT || shared->mark.offset == mark.offset)) {
        g_free(id);
    } else {
        shared = g_rc_box_new0(Shared);
        shared->mark = mark;
        g_hash_table_replace(self->shared, id, shared);
    }
    return g_rc_box_acquire(shared);
}

static void read_properties(DioOsgReader *self, DioOsgFrame *frame, Shared **shared)
{
    const DioOsgClass *klass = frame->item.klass;

    while (dio_osg_more(self)) {
        const Entry *entry = find_entry(frame->plan, &self->lexer);

        if (entry) {
            read_property(self, frame, entry);
        } else if (dio_osg_at_object(self)) {
            dio_osg_read_member(self, frame);
        } else if (self->syntax == DIO_OSG && dio_osg_lexer_take(&self->lexer, "UniqueID")) {
            Shared *late = take_id(self, frame->mark);
            if (*shared) {
                shared_release(late);
            } else {
                *shared = late;
                late->open = frame;
            }
        } else if (!klass->read_other || !klass->read_other(self, frame)) {
            dio_osg_keep_property(self, frame, NULL);
        }
    }
}

static DioObject *make_object(const DioOsgPlan *plan)
{
    const DioType *type = plan->klass->type;

    if (plan->prototype)
        return dio_object_copy_values(plan->prototype);
    /* The class's `finish` then chooses the type. */
    if (type->flags & DIO_TYPE_ABSTRACT)
        type = dio_osg_class_for_role(plan->klass->role)->type;
    return dio_object_new(type);
}

static void open_frame(DioOsgReader *self, DioOsgFrame *frame)
{
    const DioOsgPlan *plan = frame->plan;
    const DioOsgClass *klass = plan->klass;
    DioOsgItem *item = &frame->item;

    item->klass = klass;
    if (klass->draft_size)
        item->draft = g_rc_box_alloc0(klass->draft_size);
    if (klass->type)
        item->object = make_object(plan);
    if (klass->role != DIO_ROLE_PART)
        dio_graph_add(dio_scene_get_graph(self->scene), item->object, DIO_ID_SERIAL);
    if (klass->flags & DIO_CLASS_KEPT)
        dio_object_set_named(item->object, "foreign-class", &DIO_VALUE_STRING(plan->name));

    frame->name = plan->name;
    frame->variant = klass->flags & DIO_CLASS_VARIANT ? plan->name : NULL;
    frame->parent = self->frame;
    frame->first_member = self->members->len;
    frame->first_reference = self->references->len;
    frame->first_kept = self->kept->len;
    self->frame = frame;

    if (++self->depth > DIO_MAX_DEPTH)
        dio_osg_fail(self, DIO_ERROR_LIMIT, _("objects are nested more than %d deep"),
                     DIO_MAX_DEPTH);
    if (dio_graph_count(dio_scene_get_graph(self->scene)) > DIO_MAX_OBJECTS)
        dio_osg_fail(self, DIO_ERROR_LIMIT, _("there are more than %d objects"), DIO_MAX_OBJECTS);
}

static void close_frame(DioOsgReader *self, DioOsgFrame *frame)
{
    const DioOsgClass *klass = frame->item.klass;

    dio_osg_flush_kept(self, frame);
    if (klass->finish && !frame->declined)
        klass->finish(self, frame);
    if (dio_osg_count_members(self, frame) > 0 && !frame->declined) {
        dio_osg_wrap_drawables(self, frame);
        dio_osg_link_members(self, frame, "children");
    }
    /* Uses can nest objects more deeply than braces do. */
    if (frame->item.height >= DIO_MAX_DEPTH)
        dio_osg_fail(self, DIO_ERROR_LIMIT, _("objects are nested more than %d deep"),
                     DIO_MAX_DEPTH);

    if (frame->item.draft && klass->role != DIO_ROLE_PART)
        g_rc_box_release_full(g_steal_pointer(&frame->item.draft), klass->clear_draft);
    if (self->members->len > frame->first_member)
        g_ptr_array_set_size(self->members, (int) frame->first_member);
    self->frame = frame->parent;
    self->depth--;
}

static const DioOsgPlan *choose_plan(DioOsgReader *self, DioOsgRole role, gboolean parts,
                                     DioOsgMark mark)
{
    DioOsgPlan *plan = find_plan(self);
    const DioOsgClass *klass = plan ? plan->klass : NULL;

    /* The file has changed since the mark was made. */
    if (!plan)
        return NULL;
    if (klass && (parts || klass->role != DIO_ROLE_PART) &&
        (!self->has_strays || !g_hash_table_contains(self->declined, &mark.offset)))
        return plan;
    if (klass && klass->role != DIO_ROLE_PART)
        role = klass->role;
    else if (klass && role != DIO_ROLE_ATTRIBUTE)
        role = DIO_ROLE_OTHER;
    return get_kept_plan(self, plan, role);
}

static gboolean use_shared(DioOsgReader *self, Shared *shared, DioOsgRole role, gboolean parts,
                           DioOsgItem *out, const DioOsgFrame **open)
{
    if (shared->open) {
        if (open)
            *open = shared->open;
        else
            dio_osg_problem(self,
                            _("the %s of line %u would contain itself; this use was left out"),
                            shared->open->name, shared->mark.line);
        return FALSE;
    }

    const DioOsgMark here = dio_osg_lexer_mark(&self->lexer);
    const gboolean starts_line = self->lexer.starts_line;
    const DioOsgItem *item = &shared->items[parts && shared->items[1].klass];

    /* Only a class that is a part can give anything else when it is read again. */
    if (item->klass && (!parts || item->klass != dio_osg_class_for_role(item->klass->role))) {
        dio_osg_item_copy(item, out);
        return TRUE;
    }
    dio_osg_lexer_seek(&self->lexer, shared->mark);
    const DioOsgPlan *plan = choose_plan(self, role, parts, shared->mark);
    if (item->klass && plan && plan->klass->role != DIO_ROLE_PART)
        dio_osg_item_copy(item, out);
    else
        dio_osg_read_item(self, role, parts, out, NULL);
    dio_osg_lexer_seek(&self->lexer, here);
    self->lexer.starts_line = starts_line;
    return out->klass != NULL;
}

static gboolean read_use(DioOsgReader *self, DioOsgRole role, gboolean parts, DioOsgItem *out,
                         const DioOsgFrame **open)
{
    g_autofree char *id = dio_osg_lexer_dup(&self->lexer);
    Shared *shared = g_hash_table_lookup(self->shared, id);

    if (!shared) {
        g_autofree char *valid = g_utf8_make_valid(id, -1);
        dio_osg_problem(self, _("nothing before this line has the id “%s”"), valid);
    }
    if (self->lexer.token != DIO_TOKEN_CLOSE)
        dio_osg_lexer_skip(&self->lexer);
    return shared && use_shared(self, shared, role, parts, out, open);
}

/* Reads the open block into @frame. Takes the reference to @shared, which may be NULL. */
static void read_definition(DioOsgReader *self, DioOsgFrame *frame, Shared *shared)
{
    if (shared)
        shared->open = frame;
    open_frame(self, frame);
    read_properties(self, frame, &shared);
    close_frame(self, frame);
    if (!shared)
        return;

    shared->open = NULL;
    if (!frame->declined) {
        DioOsgItem *item = &shared->items[frame->item.klass->role == DIO_ROLE_PART];
        dio_osg_item_clear(item);
        dio_osg_item_copy(&frame->item, item);
    }
    shared_release(shared);
}

gboolean dio_osg_read_item(DioOsgReader *self, DioOsgRole role, gboolean parts, DioOsgItem *out,
                           const DioOsgFrame **open)
{
    DioOsgLexer *lexer = &self->lexer;

    *out = (DioOsgItem){0};
    if (self->syntax == DIO_OSG && dio_osg_lexer_take(lexer, "Use"))
        return read_use(self, role, parts, out, open);

    DioOsgFrame frame = {.mark = dio_osg_lexer_mark(lexer)};
    frame.plan = choose_plan(self, role, parts, frame.mark);
    dio_osg_lexer_next(lexer);
    if (!frame.plan || !dio_osg_lexer_take(lexer, "{"))
        return FALSE;

    Shared *shared = dio_osg_lexer_take(lexer, "UniqueID") ? take_id(self, frame.mark) : NULL;
    if (shared && (shared->mark.offset != frame.mark.offset || shared->open ||
                   shared->items[frame.plan->klass->role == DIO_ROLE_PART].klass)) {
        dio_osg_leave(self);
        const gboolean found = use_shared(self, shared, role, parts, out, open);
        shared_release(shared);
        return found;
    }

    read_definition(self, &frame, shared);
    if (!frame.declined) {
        *out = frame.item;
        return TRUE;
    }
    dio_osg_item_clear(&frame.item);
    self->has_strays = TRUE;
    g_hash_table_add(self->declined, g_memdup2(&frame.mark.offset, sizeof frame.mark.offset));
    dio_osg_lexer_seek(lexer, frame.mark);
    return dio_osg_read_item(self, role, parts, out, open);
}

static gboolean is_of_other_class(DioOsgReader *self, const DioOsgClass *klass)
{
    const DioOsgPlan *plan = find_plan(self);
    return plan && plan->klass != klass;
}

gboolean dio_osg_read_part(DioOsgReader *self, const DioOsgClass *klass, DioOsgItem *out)
{
    if (!dio_osg_enter(self))
        return FALSE;

    if (klass && dio_osg_at_object(self) && is_of_other_class(self, klass))
        return FALSE;
    if (dio_osg_at_object(self) && dio_osg_read_item(self, DIO_ROLE_OTHER, TRUE, out, NULL) &&
        (klass ? out->klass != klass : out->klass->role != DIO_ROLE_PART)) {
        dio_osg_item_clear(out);
        self->has_strays = TRUE;
    }

    /* With anything more in the block, the part alone does not stand for it. */
    if (self->lexer.token != DIO_TOKEN_CLOSE && self->lexer.token != DIO_TOKEN_END)
        dio_osg_item_clear(out);
    dio_osg_leave(self);
    return out->klass != NULL;
}
