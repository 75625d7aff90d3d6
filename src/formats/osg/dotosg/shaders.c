/* Programs and uniforms. */
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"

#define MATRIX_ENTRY 17 /* its number, and the matrix */

typedef enum { SCHEMA, GLSL } Language;

/* A uniform's type is made of these pieces. The longest that fits is meant. */
static const char *const pieces[][2] = {
    {"FLOAT", "float"},
    {"DOUBLE", "double"},
    {"INT", "int"},
    {"UNSIGNED_INT", "uint"},
    {"BOOL", "bool"},
    {"FLOAT_VEC", "vec"},
    {"DOUBLE_VEC", "dvec"},
    {"INT_VEC", "ivec"},
    {"UNSIGNED_INT_VEC", "uvec"},
    {"BOOL_VEC", "bvec"},
    {"FLOAT_MAT", "mat"},
    {"DOUBLE_MAT", "dmat"},
    {"INT_", "i"},
    {"UNSIGNED_INT_", "u"},
    {"SAMPLER_", "sampler"},
    {"IMAGE_", "image"},
    {"IMAGE_CUBE_MAP_ARRAY", "imageCubeArray"},
    {"SAMPLER_BUFFER", "samplerBuffer"},
    {"IMAGE_BUFFER", "imageBuffer"},
    {"CUBE", "Cube"},
    {"_MAP", "Map"},
    {"_ARRAY", "Array"},
    {"_SHADOW", "Shadow"},
    {"_MULTISAMPLE", "MS"},
    {"_RECT", "Rect"},
};

/* The caller frees it. */
static GString *translate(const char *word, Language from)
{
    GString *out = g_string_new(NULL);

    while (*word) {
        const char *const *best = NULL;

        for (gsize i = 0; i < G_N_ELEMENTS(pieces); i++)
            if (g_str_has_prefix(word, pieces[i][from]) &&
                (!best || strlen(pieces[i][from]) > strlen(best[from])))
                best = pieces[i];
        if (best)
            g_string_append(out, best[!from]);
        else
            g_string_append_c(out, *word);
        word += best ? strlen(best[from]) : 1;
    }
    return out;
}

/* Takes the token if it is a type. OpenSceneGraph reads mat2d, where GLSL has dmat2. */
static gboolean take_type(DioDotFrame *frame, const DioDotTarget *target)
{
    DioOsgLexer *lexer = frame->lexer;
    const gboolean is_unsigned = dio_osg_lexer_take(lexer, "unsigned");
    g_autoptr(GString) name = g_string_new_len(lexer->text, (gssize) MIN(lexer->length, 40));
    double type;

    if (is_unsigned)
        g_string_prepend_c(name, 'u');
    if (g_str_has_prefix(name->str, "mat") && g_str_has_suffix(name->str, "d"))
        g_string_prepend_c(g_string_truncate(name, name->len - 1), 'd');
    if (strstr(name->str, "mat") && name->len > 5 && name->str[name->len - 2] == 'x' &&
        name->str[name->len - 3] == name->str[name->len - 1])
        g_string_truncate(name, name->len - 2);

    g_autoptr(GString) word = translate(name->str, GLSL);
    if (!dio_osg_type_find_word(target->type, word->str, word->len, &type))
        return FALSE;
    dio_dot_set_numbers(frame, target, &type);
    dio_osg_lexer_next(lexer);
    return TRUE;
}

static void read_uniform(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgLexer *lexer = frame->lexer;

    if (!take_type(frame, &row->targets[0]) && lexer->token == DIO_TOKEN_WORD) {
        dio_osg_report_bad_word(frame->scanner);
        dio_osg_lexer_next(lexer);
    }
    dio_dot_set_numbers(frame, &row->targets[1], &(double){dio_osg_scan_count(frame->scanner)});
    if (lexer->token != DIO_TOKEN_WORD ||
        (lexer->starts_line && !dio_osg_at_reference(frame->scanner) &&
         !g_strstr_len(lexer->text, (gssize) lexer->length, "Array")))
        return;

    DioOsgValue array = dio_dot_read_array(frame->scanner, 1);
    if (array.form == DIO_OSG_RECORD && array.record->n_entries == 0)
        dio_osg_value_clear(&array);
    else if (dio_dot_fits(&array, dio_osg_class_find("osg::Array")))
        dio_dot_set(frame, &row->targets[2], array);
    else
        dio_osg_keep_unknown(frame->scanner, frame->record, "", FALSE, array);
}

/* The earliest files have only the type and the numbers of one element. */
static gboolean read_early_uniform(DioDotFrame *frame, const DioDotRow *row)
{
    double numbers[16];

    if (dio_osg_record_find(frame->record, "Type") || !g_ascii_islower(frame->lexer->text[0]) ||
        !take_type(frame, &row->targets[0]))
        return FALSE;

    gsize count = G_N_ELEMENTS(numbers);
    if (dio_osg_lexer_take(frame->lexer, "Matrix"))
        dio_osg_scan_matrix(frame->scanner, numbers);
    else
        count = dio_osg_lexer_take_numbers(frame->lexer, numbers, count);

    const gboolean is_float =
        g_str_has_prefix(dio_osg_record_get_word(frame->record, "Type"), "FLOAT");
    DioOsgRecord *array = dio_dot_make(frame, is_float ? "osg::FloatArray" : "osg::IntArray");
    if (count > 0)
        dio_dot_extend(dio_dot_edit(array, "vector"), numbers, count);
    dio_dot_set_numbers(frame, &row->targets[1], &(double){1});
    dio_dot_set(frame, &row->targets[2], dio_osg_object(array));
    return TRUE;
}

static void write_uniform(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *type = dio_dot_take_entry(job, &row->targets[0]);
    const char *word = type ? dio_osg_type_get_word(row->targets[0].type, type->number) : NULL;
    if (!word) {
        if (type)
            dio_dot_lose(job, "Type");
        return;
    }

    g_autoptr(GString) name = translate(word, SCHEMA);
    DioOsgRecord *array = dio_osg_value_record(dio_dot_take_value(job, &row->targets[2]));
    if (g_str_has_prefix(name->str, "dmat"))
        g_string_append_c(g_string_erase(name, 0, 1), 'd');
    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_word(job->printer, name->str);
    dio_osg_print_number(job->printer, DIO_OSG_UINT32,
                         dio_dot_take_value(job, &row->targets[1])->number);
    if (array)
        dio_dot_write_array(job->printer, array);
    else /* OpenSceneGraph expects one */
        dio_osg_print_word(job->printer, "IntArray 0 { }");
}

/* The name and the index may stand either way round. */
static void read_attribute_binding(DioDotFrame *frame, const DioDotRow *row)
{
    const gboolean is_index_first = dio_osg_lexer_is_numeric(frame->lexer);
    const guint32 early = is_index_first ? dio_osg_scan_count(frame->scanner) : 0;
    DioOsgValue binding[2] = {dio_osg_scan_string(frame->scanner)};

    binding[1] = dio_osg_number(is_index_first ? early : dio_osg_scan_count(frame->scanner));
    dio_dot_append(frame, &row->targets[0], dio_osg_list(binding, G_N_ELEMENTS(binding)));
}

/* One text, as a block of its lines. */
static void read_code(DioDotFrame *frame, const DioDotRow *row)
{
    g_autoptr(GString) code = g_string_new(NULL);

    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        g_auto(DioOsgValue) line = dio_osg_nothing;

        if (frame->lexer->token == DIO_TOKEN_OPEN) {
            dio_osg_lexer_skip(frame->lexer);
            continue;
        }
        line = dio_osg_scan_string(frame->scanner);
        g_string_append_c(g_string_append(code, line.text), '\n');
    }
    dio_dot_set(frame, &row->targets[0], dio_osg_text(code->str, (gssize) code->len));
}

static void write_code(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *code = dio_dot_take_entry(job, &row->targets[0]);
    if (!code)
        return;

    g_auto(GStrv) lines = g_strsplit(dio_osg_value_text(code), "\n", 0);
    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_open(job->printer);
    for (char **line = lines; *line && (**line || line[1]); line++) {
        dio_osg_print_line(job->printer, "");
        dio_osg_print_string(job->printer, *line);
    }
    dio_osg_print_close(job->printer);
}

static void read_numbered_matrix(DioDotFrame *frame, const DioDotRow *row)
{
    double entry[MATRIX_ENTRY] = {dio_osg_scan_count(frame->scanner)};

    dio_osg_lexer_take(frame->lexer, "Matrix");
    dio_osg_scan_matrix(frame->scanner, entry + 1);
    dio_dot_extend(dio_dot_edit(frame->record, "Matrices"), entry, MATRIX_ENTRY);
}

static void write_numbered_matrices(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *list = dio_dot_take_value(job, &row->targets[0]);

    for (gsize i = 0; i + MATRIX_ENTRY <= dio_osg_value_count(list); i += MATRIX_ENTRY) {
        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_numbers(job->printer, DIO_OSG_UINT32, list, i, 1);
        dio_osg_print_word(job->printer, "Matrix {");
        dio_osg_print_numbers(job->printer, DIO_OSG_DOUBLE, list, i + 1, MATRIX_ENTRY - 1);
        dio_osg_print_word(job->printer, "}");
    }
}

const DioDotStyle dio_dot_shader_styles[] = {
    {"uniform", read_uniform, write_uniform, .read_other = read_early_uniform},
    {"attribute-bindings", read_attribute_binding, dio_dot_write_each},
    {"code", read_code, write_code},
    {"numbered-matrices", read_numbered_matrix, write_numbered_matrices},
    {NULL},
};
