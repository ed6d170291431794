/* The .mtl files of an OBJ. */
#include "renderer/model/images.h"
#include "renderer/model/obj/obj.h"
#include "renderer/model/words.h"

#include <string.h>

enum { MAX_LIBRARIES = 100 };

struct mtl_entry {
    struct bytes name, text; /* from its "newmtl" on */
    const struct file *file;
    int material; /* 1 + its index in the model, once it is read */
};

static const struct {
    const char *keyword;
    enum phong_map map;
} map_keywords[] = {
    {"map_Kd", PHONG_DIFFUSE},   {"map_d", PHONG_OPACITY},   {"map_Ke", PHONG_EMISSION},
    {"map_Pr", PHONG_ROUGHNESS}, {"map_Pm", PHONG_METALLIC}, {"norm", PHONG_NORMAL},
    {"map_bump", PHONG_NORMAL},  {"bump", PHONG_NORMAL},
};

static int compare_entries(const void *a, const void *b) {
    return obj_compare_names(((const struct mtl_entry *)a)->name,
                             ((const struct mtl_entry *)b)->name);
}

static bool index_file(struct mtl *mtl, struct reader *reader, const struct file *file) {
    struct bytes text = bytes_skip_bom(file->bytes), line;
    while (words_line(&text, &line)) {
        struct bytes keyword = words_next(&line);
        reader->model->has_textures |= bytes_start_with(keyword, "map_");
        if (bytes_are_word(keyword, "newmtl"))
            buffer_append(&mtl->entries, &(struct mtl_entry){words_rest(line), text, file},
                          sizeof(struct mtl_entry));
    }
    return !mtl->entries.failed || fail_memory(reader->err);
}

static const struct file *search(struct reader *reader, struct bytes name) {
    const char *text = reader_copy_text(reader, name.data, name.size);
    return text && reader->files ? files_search(reader->files, reader->file->path, text) : NULL;
}

/* The line is one name with spaces in it, or several names. */
static bool load_line(struct mtl *mtl, struct reader *reader, struct bytes names) {
    const struct file *file = search(reader, names);
    if (file)
        return index_file(mtl, reader, file);
    bool found = false;
    struct bytes rest = names, name;
    for (int i = 0; i < MAX_LIBRARIES && (name = words_next(&rest)).size; i++) {
        file = search(reader, name);
        found |= file != NULL;
        if (file && !index_file(mtl, reader, file))
            return false;
    }
    if (!found && reader->options->materials)
        warnings_add(reader->warnings,
                     "the model's materials, \"%.*s\", are missing; send them under files, or in a "
                     "ZIP with the model",
                     (int)LESSER(names.size, 120), names.data);
    return true;
}

bool mtl_load(struct mtl *mtl, struct reader *reader, struct bytes libraries) {
    struct bytes names, last = {0};
    for (size_t count = 1; bytes_take(&libraries, &names, sizeof names); last = names)
        if (obj_compare_names(names, last) != 0 &&
            !(reader_check_count(reader, count++, MAX_LIBRARIES, "material libraries") &&
              load_line(mtl, reader, names)))
            return false;
    if (mtl->entries.size)
        qsort(mtl->entries.data, mtl->entries.size / sizeof(struct mtl_entry),
              sizeof(struct mtl_entry), compare_entries);
    return true;
}

void mtl_release(struct mtl *mtl) {
    buffer_release(&mtl->entries);
}

/* Takes up to three off the line, and gives their count. */
static int take_numbers(struct bytes *line, float numbers[3]) {
    int count = 0;
    double number = 0;
    for (struct bytes rest = *line; count < 3 && words_number(words_next(&rest), &number);
         *line = rest)
        numbers[count++] = (float)number;
    return count;
}

/* { "-" OPTION ( NUMBERS | WORD ) } NAME. Gives the name. An OBJ's v grows upward. */
static struct bytes read_map_options(struct bytes line, struct standard_map *map) {
    float scale[3] = {1, 1}, offset[3] = {0}, other[3];
    while (bytes_start_with(words_rest(line), "-")) {
        struct bytes option = words_next(&line);
        if (take_numbers(&line, bytes_are_word(option, "-s")   ? scale
                                : bytes_are_word(option, "-o") ? offset
                                                               : other))
            continue;
        if (bytes_are_word(words_next(&line), "on") && bytes_are_word(option, "-clamp"))
            map->wrap[0] = map->wrap[1] = WRAP_CLAMP;
    }
    phong_transform_map(map, scale, offset);
    return words_rest(line);
}

static bool read_map(struct reader *reader, const struct mtl_entry *entry, struct bytes line,
                     struct standard_map *map) {
    struct bytes name = read_map_options(line, map);
    if (!name.size || !reader->options->textures)
        return true;
    const char *text = reader_copy_text(reader, name.data, name.size);
    return text && images_find(reader, entry->file->path, text, &map->texture);
}

static void read_value(struct bytes keyword, struct bytes line, struct phong *phong) {
    float numbers[3];
    int count = take_numbers(&line, numbers);
    if (count == 0)
        return;
    struct color color = {numbers[0], numbers[count > 2], numbers[count > 2 ? 2 : 0], 1};
    if (bytes_are_word(keyword, "Kd")) {
        color.a = phong->diffuse.a;
        phong->diffuse = color;
        phong->has_diffuse = true;
    } else if (bytes_are_word(keyword, "Ke")) {
        phong->emission = color;
    } else if (bytes_are_word(keyword, "d") && numbers[0] > 0) {
        phong->diffuse.a = numbers[0];
    } else if (bytes_are_word(keyword, "Tr") && numbers[0] < 1 && phong->diffuse.a == 1) {
        phong->diffuse.a = 1 - numbers[0];
    } else if (bytes_are_word(keyword, "Ns")) {
        phong->shininess = numbers[0];
        phong->mirroring = 1 - numbers[0] / 1000;
    } else if (bytes_are_word(keyword, "Ks")) {
        phong->mirroring = fmaxf(color.r, fmaxf(color.g, color.b));
    } else if (bytes_are_word(keyword, "Pr")) {
        phong->roughness = numbers[0];
    } else if (bytes_are_word(keyword, "Pm")) {
        phong->metallic = numbers[0];
    }
}

static bool read_entry(struct reader *reader, struct mtl_entry *entry, bool has_colors) {
    struct phong phong = PHONG_DEFAULTS;
    struct bytes text = entry->text, line, keyword;
    while (words_line(&text, &line) && !bytes_are_word(keyword = words_next(&line), "newmtl")) {
        read_value(keyword, line, &phong);
        for (size_t i = 0; i < COUNT_OF(map_keywords); i++)
            if (bytes_are_word(keyword, map_keywords[i].keyword) &&
                !read_map(reader, entry, line, &phong.maps[map_keywords[i].map]))
                return false;
    }
    const char *name = reader_copy_text(reader, entry->name.data, entry->name.size);
    if (name)
        entry->material =
            1 + (reader->options->for_scene ? phong_add_for_scene(reader, name, &phong)
                                            : phong_add(reader, name, &phong, has_colors));
    return entry->material;
}

bool mtl_give(struct mtl *mtl, struct reader *reader, struct bytes name, struct surface *surface) {
    size_t count = mtl->entries.size / sizeof(struct mtl_entry);
    struct mtl_entry *entry = count ? bsearch(&(struct mtl_entry){name}, mtl->entries.data, count,
                                              sizeof *entry, compare_entries)
                                    : NULL;
    if (entry && !entry->material && !read_entry(reader, entry, surface->has_colors))
        return false;
    if (!entry && count && name.size)
        warnings_add(reader->warnings, "the model's material \"%.*s\" is not in its .mtl file",
                     (int)LESSER(name.size, 120), name.data);
    if (!entry && !mtl->plain && phong_give_plain(reader, surface))
        mtl->plain = 1 + surface->material;
    surface->material = (entry ? entry->material : mtl->plain) - 1;
    return surface->material != NO_INDEX;
}
