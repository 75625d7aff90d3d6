/* A merge that reports no conflict holds what each side did. */
#include "edit/animation/keys.h"
#include "edit/structure.h"
#include "engines/clip.h"
#include "formats/formats.h"
#include "formats/project/json-value.h"
#include "formats/project/merge.h"
#include "scene/nodes/shape.h"
#include "scene/state/attribute.h"
#include "tests/common.h"

#define OBJECTS                                                                                    \
    "'world': {'type': 'Group', 'children': ['a', 'b', 'pick']},"                                  \
    "'a': {'type': 'Transform', 'children': ['s']}, 'b': {'type': 'Transform', 'children': "       \
    "['t']},"                                                                                      \
    "'pick': {'type': 'Switch', 'children': ['x', 'y']},"                                          \
    "'x': {'type': 'Transform'}, 'y': {'type': 'Transform'},"                                      \
    "'s': {'type': 'Shape', 'geometry': ['box'], 'state': 'set'}, 'box': {'type': 'Box'},"         \
    "'t': {'type': 'Shape', 'geometry': ['mesh'], 'state': 'bare'}, 'bare': {'type': 'StateSet'}," \
    "'mesh': {'type': 'Mesh', 'positions': [[0, 0, 0], [1, 0, 0], [0, 1, 0]]},"                    \
    "'set': {'type': 'StateSet', 'attributes': ['m']}, 'm': {'type': 'Material'},"                 \
    "'m1': {'type': 'Material'}, 'm2': {'type': 'PhysicalMaterial'}, 'fog': {'type': 'Fog'},"      \
    "'ball': {'type': 'Sphere'}, 'cone': {'type': 'Cone'}, 'wave': {'type': 'Oscillator'},"        \
    "'kept': {'type': 'Group', 'foreign-properties': {'A': 1}},"                                   \
    "'walk': {'type': 'Clip', 'active': true}, 'run': {'type': 'Clip'}, 'hop': {'type': 'Clip'},"  \
    "'k': {'type': 'Keyframes', 'clip': 'walk', 'times': [0, 1, 2], 'values': [0, 5, 3]},"         \
    "'r': {'type': 'Keyframes', 'clip': 'run', 'times': [0, 1], 'values': [0, 1],"                 \
    "      'targets': [{'use': 'a', 'field': 'translation.z'}]}"
#define WIRES "'a.translation.z': 'k.value'"

/* Pairs of what to replace in the project's text, and by what. */
typedef const char *Edits[9];

static const char *write_version(const Edits edits)
{
    g_autofree char *base = common_project(OBJECTS, WIRES);
    g_autoptr(GString) text = g_string_new(g_strdelimit(base, "\"", '\''));

    for (guint i = 0; edits[i]; i += 2)
        g_assert_cmpuint(g_string_replace(text, edits[i], edits[i + 1], 1), ==, 1);
    return common_write(common_new_folder(), "a.diorama", g_strdelimit(text->str, "'", '"'));
}

typedef struct {
    const char *name;
    Edits ours, theirs;
    const char *result;   /* part of the merged text, without its white space */
    const char *conflict; /* part of the first message */
} Case;

#define BARE(list) "'StateSet'}", "'StateSet', 'attributes': [" list "]}"
#define KEYS(times, values) "[0, 1, 2], 'values': [0, 5, 3]", "[" times "], 'values': [" values "]"
#define EASED "'clip': 'walk',", "'clip': 'walk', 'easings': ['default', 'step', 'default'],"
#define ACTIVATE(clip)                                                                             \
    ", 'active': true", "", "'" clip "': {", "'" clip "': {'active': true, ", "'clip': 'walk',",   \
        "'clip': 'walk', 'targets': [{'use': 'a', 'field': 'translation.z'}],", WIRES, ""
#define KEEP(key, id)                                                                              \
    "{'A': 1}", "{'A': 1, '" key "': {'$object': 0}}, 'foreign-objects': ['" id "']"
#define TRACK(id, clip, rest)                                                                      \
    "'r': {", "'" id "': {'type': 'Keyframes', 'clip': '" clip "'" rest "}, 'r': {"
#define TO_B ", 'targets': [{'use': 'b', 'field': 'scale.x'}]"

static const Case cases[] = {
    {"two-materials",
     {BARE("'m1'")},
     {BARE("'m2', 'fog'")},
     "'attributes':['m1','fog']",
     "ours has put m1 where theirs has put m2"},
    {"two-slots", {BARE("'m1'")}, {BARE("'fog'")}, "'attributes':['m1','fog']"},
    {"one-link-twice",
     {BARE("'m1'")},
     {BARE("{'use': 'm1', 'override': true}")},
     "'attributes':['m1']",
     "bare.attributes[m1]"},
    {"replaced-geometry",
     {"['box']", "['ball']"},
     {"['box']", "['cone']"},
     "'geometry':['ball']",
     "ours has replaced box by ball, theirs by cone"},
    {"replaced-child",
     {"['s']", "['kept']"},
     {"['s']", "['x']"},
     "'children':['kept']",
     "replaced s by kept"},
    {"added-geometry", {"['box']", "['ball']"}, {"['box']", "['box', 'cone']"}, "'cone'"},
    {"edit-of-the-replaced",
     {"['m']", "['m1']"},
     {"'m': {", "'m': {'shininess': 9, "},
     "['m1']",
     "m: one side has changed it, and the other no longer uses it"},
    {"two-clips",
     {ACTIVATE("hop")},
     {ACTIVATE("run")},
     "'run':{'type':'Clip'}",
     "ours has activated the clip hop, theirs the clip run"},
    {"track-of-a-resting-clip",
     {ACTIVATE("hop")},
     {TRACK("n", "walk", ""), WIRES, WIRES ", 'b.scale.x': 'n.value'"},
     "'clip':'walk','targets':[{'use':'b','field':'scale.x'}]"},
    {"track-of-the-activated-clip",
     {TRACK("n", "hop", TO_B)},
     {ACTIVATE("hop")},
     "'connections':{'b.scale.x':'n.value'}"},
    {"keyed-twice",
     {TRACK("n", "hop", TO_B)},
     {TRACK("o", "hop", TO_B)},
     "'o':",
     "hop: each side has keyed the same field"},
    {"value-and-wire",
     {"'b': {", "'b': {'scale': [2, 1, 1], "},
     {WIRES, WIRES ", 'b.scale.x': 'wave.value'"},
     "[2,1,1]",
     "the other now drives it"},
    {"value-beside-wire",
     {"'b': {", "'b': {'scale': [2, 1, 1], "},
     {WIRES, WIRES ", 'b.scale.y': 'wave.value'"},
     "[2,1,1]"},
    {"picked-child",
     {"'Switch',", "'Switch', 'only': 1,"},
     {"['x', 'y']", "['kept', 'x', 'y']"},
     "'only':1",
     "no longer picks y"},
    {"indices-and-colours",
     {"'Mesh',", "'Mesh', 'indices': [2, 1, 0],"},
     {"'Mesh',", "'Mesh', 'uv': [[0, 0], [0, 1], [1, 1]],"},
     "'indices':[2,1,0]}",
     "our change to indices and their change to uv"},
    {"unsound-together",
     {"[0, 1, 0]]", "[0, 1, 0], [1, 1, 0], [2, 1, 0], [1, 2, 0]]"},
     {"'Mesh',", "'Mesh', 'uv': [[0, 0], [0, 1], [1, 1]],"},
     "'uv'",
     "mesh.uv"},
    {"original-objects",
     {KEEP("B", "m1")},
     {KEEP("C", "m2")},
     "{'A':1,'B':{'$object':0}},'foreign-objects':['m1']",
     "foreign-objects"},
    {"original-properties",
     {KEEP("B", "m1")},
     {"{'A': 1}", "{'A': 2}"},
     "{'A':2,'B':{'$object':0}},'foreign-objects':['m1']"},
    {"one-id-twice",
     {"'x': {", "'n': {'type': 'Box', 'name': 'N'}, 'x': {"},
     {"'x': {", "'n': {'type': 'Box', 'mask': 1}, 'x': {"},
     "'name':'N'}",
     "N: ours has"},
    {"left-out",
     {"'root'", "'left-out': ['p'], 'root'"},
     {"'root'", "'left-out': ['q'], 'root'"},
     "'left-out':['p','q']"},
    {"keys/value-and-new",
     {KEYS("0, 1, 2", "0, 9, 3")},
     {KEYS("0, 0.5, 1, 2", "0, 7, 5, 3")},
     "'times':[0,0.5,1,2],'values':[0,7,9,3]"},
    {"keys/easing-and-new",
     {EASED},
     {KEYS("0, 0.5, 1, 2", "0, 7, 5, 3")},
     "'easings':['default','default','step','default']"},
    {"keys/easing-and-move",
     {EASED},
     {KEYS("0, 2, 4", "0, 3, 5")},
     "'values':[0,3,5],'easings':['default','default','step']"},
    {"keys/retimed",
     {KEYS("0, 2, 4", "0, 5, 3")},
     {KEYS("0, 1, 2", "0, 5, 8")},
     "'times':[0,2,4],'values':[0,5,8]"},
    {"keys/jump",
     {KEYS("0, 1, 1, 2", "0, 5, 6, 3")},
     {KEYS("1, 2", "5, 3")},
     "'times':[1,1,2],'values':[5,6,3]"},
    {"keys/alike",
     {KEYS("0, 1, 2, 3", "1, 5, 3, 4")},
     {KEYS("0, 1, 2, 3", "0, 5, 3, 4")},
     "'times':[0,1,2,3],'values':[1,5,3,4]"},
    {"keys/one-time",
     {KEYS("0, 1, 2, 3", "0, 5, 3, 4")},
     {KEYS("0, 1, 2, 3", "0, 5, 3, 6")},
     "'values':[0,5,3,4]",
     "the key at 3 s"},
    {"keys/deleted", {EASED}, {KEYS("0, 2", "0, 3")}, "'values':[0,5,3]", "the key at 1 s"},
};

static void test_case(gconstpointer data)
{
    const Case *self = data;
    const char *const paths[] = {write_version((Edits){NULL}), write_version(self->ours),
                                 write_version(self->theirs)};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(DioProblems) conflicts = dio_problems_new();

    g_assert_true(dio_project_merge(paths, text, conflicts, NULL));
    const char *first =
        dio_problems_count(conflicts) ? dio_problems_get(conflicts, 0)->message : "";
    if (self->conflict)
        assert_contains(first, self->conflict);
    else
        g_assert_cmpstr(first, ==, "");
    g_string_replace(text, " ", "", 0);
    g_string_replace(text, "\n", "", 0);
    assert_contains(g_strdelimit(text->str, "\"", '\''), self->result);
}

static guint roll(guint count)
{
    return g_rand_int_range(common_random(), 0, (int) count);
}

/* Or NULL. */
static gpointer pick(DioDocument *document, const DioType *type)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_document_get_graph(document), type);
    return objects->len > 0 ? objects->pdata[roll(objects->len)] : NULL;
}

/* With an id that the seed decides. */
static gpointer create(DioDocument *document, const char *type)
{
    g_autoptr(DioObject) object = dio_object_new(dio_type_find(type));

    object->id = g_strdup_printf("n%08x", g_rand_int(common_random()));
    dio_edit_adopt(document, object);
    return object;
}

static void put_link(DioDocument *document, gpointer owner, const char *name, const char *type)
{
    const DioField *field = owner ? dio_object_find_field(owner, name) : NULL;
    const DioLinks *links = owner ? dio_object_get_links(owner, field) : NULL;

    if (links && links->length > 0 && roll(2))
        dio_edit_replace(document, dio_links_at(links, roll(links->length)), create(document, type),
                         NULL);
    else if (links)
        dio_edit_link(document, owner, field, roll(links->length + 1), create(document, type),
                      NULL);
}

static void set_something(DioDocument *document)
{
    static const char *const ports[][2] = {{"Transform", "translation"}, {"Transform", "scale"},
                                           {"Material", "diffuse"},      {"Box", "size"},
                                           {"Keyframes", "loop"},        {"Node", "name"}};
    const char *const *port = ports[roll(G_N_ELEMENTS(ports))];
    gpointer object = pick(document, dio_type_find(port[0]));
    g_auto(DioValue) value = {0};

    if (!object)
        return;
    common_random_value(object, dio_object_find_field(object, port[1]), &value);
    g_assert_true(dio_edit_set_named(document, object, port[1], &value, NULL));
}

/* No two keys have one value, so that a key can be told again. */
static void change_keys(DioDocument *document, DioKeyframes *track)
{
    g_autoptr(GArray) keys = dio_keys_read(track);
    const DioValue value = DIO_VALUE(DOUBLE, .number = g_rand_double(common_random()));
    const guint index = roll(keys->len), what = roll(3);

    if (what == 0) {
        g_assert_true(dio_edit_put_key(document, track, roll(6) / 2.0, &value, NULL));
        return;
    }
    if (what == 1)
        g_array_index(keys, DioKey, index).easing = 1 + (int) roll(3);
    else if (keys->len > 1)
        g_array_remove_index(keys, index);
    g_assert_true(dio_edit_write_keys(document, track, keys, NULL));
}

static void edit_at_random(DioDocument *document)
{
    gpointer transform = pick(document, &dio_transform_type);
    gpointer track = pick(document, &dio_keyframes_type);
    gpointer wave = dio_graph_find(dio_document_get_graph(document), "wave");
    const guint what = roll(10);

    if (what == 0)
        put_link(document, pick(document, &dio_state_set_type), "attributes",
                 roll(2) ? "Material" : "Fog");
    else if (what == 1)
        put_link(document, pick(document, &dio_shape_type), "geometry", "Box");
    else if (what == 2)
        put_link(document, transform, "children", "Transform");
    else if (what == 3 && transform)
        dio_edit_delete(document, transform, NULL);
    else if (what == 4)
        dio_clip_activate(pick(document, &dio_clip_type), NULL, NULL);
    else if (what == 5 && transform && wave)
        dio_edit_connect(document, dio_port(wave, "value"), dio_port(transform, "scale"), NULL);
    else if (what >= 8 && track)
        change_keys(document, track);
    else
        set_something(document);
}

/* What a scene shows, as a table from a question to its answer. */
typedef GHashTable Facts;

#define NOTE(facts, answer, ...) g_hash_table_insert(facts, g_strdup_printf(__VA_ARGS__), answer)

static void note_values(Facts *facts, DioObject *object)
{
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        const DioWire *wire = dio_wire_find((DioPort){object, field, DIO_WHOLE});
        DioValue value;

        if (!dio_field_is_authored(field) || dio_field_is_reference(field) ||
            field->flags & DIO_FIELD_MULTI || field->kind == DIO_KIND_TREE)
            continue;
        GString *text = g_string_new(wire ? wire->source.object->id : NULL);
        dio_object_peek_authored(object, field, &value);
        if (!wire)
            dio_value_append_json(text, field, &value, NULL);
        NOTE(facts, g_string_free(text, FALSE), "%s.%s", object->id, field->name);
    }
}

static void note_links(Facts *facts, DioObject *object)
{
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);) {
        if (object->type == &dio_state_set_type)
            NOTE(facts, g_strdup(i.link->target->id), "%s slot %" G_GUINT64_FORMAT, object->id,
                 dio_attribute_link_get_slot(i.link));
        else if (dio_link_is_owning(i.link))
            NOTE(facts, g_strdup("yes"), "%s has %s", object->id, i.link->target->id);
    }
}

static Facts *collect_facts(DioScene *scene)
{
    Facts *facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(scene), &dio_object_type);

    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        g_autoptr(GArray) keys =
            object->type == &dio_keyframes_type ? dio_keys_read((DioKeyframes *) object) : NULL;

        note_values(facts, object);
        note_links(facts, object);
        for (guint k = 0; keys && k < keys->len; k++) {
            const DioKey *key = &g_array_index(keys, DioKey, k);
            NOTE(facts, g_strdup_printf("%g", key->value.number), "%s at %g", object->id,
                 key->time);
            NOTE(facts, g_strdup_printf("%d", key->easing), "%s after %g", object->id, key->time);
        }
    }
    return facts;
}

static void assert_holds(Facts *base, Facts *side, Facts *result)
{
    Facts *const sources[] = {base, side};
    GHashTableIter iter;
    char *question;

    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_hash_table_iter_init(&iter, sources[i]);
        while (g_hash_table_iter_next(&iter, (gpointer *) &question, NULL)) {
            const char *answer = g_hash_table_lookup(side, question);
            g_autofree char *wanted = g_strconcat(question, ": ", answer, NULL);
            g_autofree char *found =
                g_strconcat(question, ": ", g_hash_table_lookup(result, question), NULL);

            /* A slot that one side has emptied is free for the other. */
            if (g_strcmp0(answer, g_hash_table_lookup(base, question)) != 0 &&
                (answer || !strstr(question, " slot ")))
                g_assert_cmpstr(found, ==, wanted);
        }
    }
}

static void assert_sound(DioScene *result)
{
    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(result));
    g_autoptr(GPtrArray) active = dio_clips_steal_active(clips);

    g_assert_cmpuint(active->len, ==, 1);
    for (guint i = 0; i < clips->len; i++) {
        g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clips->pdata[i]);
        for (guint k = 0; k < tracks->len; k++)
            g_assert_null(dio_object_get_wires_out(tracks->pdata[k]));
    }
}

static gboolean merge_random_edits(const char *base, const char *folder)
{
    static const char *const names[] = {"base.diorama", "ours.diorama", "theirs.diorama"};
    g_autoptr(GPtrArray) facts =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_hash_table_unref);
    g_autoptr(DioProblems) conflicts = dio_problems_new(), problems = dio_problems_new();
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    const char *paths[DIO_N_MERGE_SIDES];

    for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++) {
        g_autoptr(DioDocument) document = dio_document_open(base, NULL, NULL);
        for (guint count = side == DIO_MERGE_BASE ? 0 : 1 + roll(4); count > 0; count--)
            edit_at_random(document);
        g_autofree char *version = common_to_text(dio_document_get_scene(document));
        paths[side] = common_write(folder, names[side], version);
        g_ptr_array_add(facts, collect_facts(dio_document_get_scene(document)));
    }
    dio_project_merge(paths, text, conflicts, &error);
    g_assert_no_error(error);
    if (dio_problems_count(conflicts) > 0)
        return FALSE;

    g_autoptr(DioScene) result =
        dio_scene_load(common_write(folder, "merged.diorama", text->str), problems, NULL, NULL);
    g_autoptr(GHashTable) merged = collect_facts(result);
    g_assert_cmpuint(dio_problems_count(problems), ==, 0);
    assert_sound(result);
    for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
        assert_holds(facts->pdata[DIO_MERGE_BASE], facts->pdata[side], merged);
    return TRUE;
}

static void test_random_edits(void)
{
    const char *base = write_version((Edits){NULL});
    const guint n_rounds = g_test_thorough() ? 20000 : 1000;
    guint n_clean = 0;

    for (guint i = 0; i < n_rounds; i++)
        n_clean += merge_random_edits(base, common_new_folder());
    g_test_message("%u of %u merges were clean", n_clean, n_rounds);
    g_assert_cmpuint(n_clean, >, n_rounds / 2);
    g_assert_cmpuint(n_clean, <, n_rounds);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/merge-effects/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/merge-effects/random-edits", test_random_edits);
    return common_run();
}
