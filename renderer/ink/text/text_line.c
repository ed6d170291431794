#include "renderer/ink/text/text_line.h"

#include "renderer/ink/text/text_hand.h"
#include "renderer/ink/text/text_outline.h"

#include <fribidi.h>
#include <stdlib.h>

/* Its arrays count from the first character of the line. */
struct setter {
    struct characters line;
    const struct text_font *const *fonts;
    const bool *starts_cluster;
    FriBidiLevel *levels;
    FriBidiStrIndex *positions; /* in the line as it is seen */
    struct text_run *runs;
    int run_count;
};

/* HB_SCRIPT_COMMON for what any script may use, such as digits and accents. */
static hb_script_t script_of(uint32_t character) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_INHERITED ? HB_SCRIPT_COMMON : script;
}

/* A space is a run of its own, and so is each Chinese, Japanese or Korean character. The hands
 * write from the left only. */
static bool stands_alone(const struct setter *setter, int i) {
    uint32_t character = setter->line.items[i];
    return character_is_space(character) || utf8proc_charwidth((int32_t)character) == 2 ||
           (!setter->fonts[i]->file && setter->levels[i] % 2);
}

static struct text_run find_run(const struct setter *setter, int first) {
    struct text_run run = {setter->line, first, 1, setter->levels[first] % 2};
    hb_script_t script = script_of(setter->line.items[first]);
    for (int i = first + 1; i < setter->line.count; i++, run.count++) {
        uint32_t character = setter->line.items[i];
        hb_script_t own = script_of(character);
        if (script == HB_SCRIPT_COMMON)
            script = own;
        bool combines = !setter->starts_cluster[i] || character_is_invisible(character);
        bool differs = setter->levels[i] != setter->levels[first] ||
                       (own != script && own != HB_SCRIPT_COMMON);
        if (setter->fonts[i] != setter->fonts[first] ||
            (!combines && (differs || stands_alone(setter, i) || stands_alone(setter, first))))
            break;
    }
    return run;
}

static void shape_runs(struct setter *setter, bool ends_paragraph, struct path *path) {
    for (int first = 0; first < setter->line.count;) {
        const struct text_font *font = setter->fonts[first];
        struct text_run *run = &setter->runs[setter->run_count++];
        *run = find_run(setter, first);
        first += run->count;
        run->ends_paragraph = ends_paragraph && first == setter->line.count;
        if (font->file)
            text_outline_shape(font->file, run, path);
        else
            text_hand_shape(font->hand, run, path);
    }
}

static double width_before(const struct setter *setter, int position) {
    double width = 0;
    for (const struct text_run *run = setter->runs; run < setter->runs + setter->run_count; run++)
        if (setter->positions[run->first] < position)
            width += run->advance;
    return width;
}

static bool place_runs(const struct setter *setter, struct text_line line, double weight,
                       struct drawing *drawing, struct error *err) {
    for (const struct text_run *run = setter->runs; run < setter->runs + setter->run_count; run++) {
        const struct text_font *font = setter->fonts[run->first];
        struct point origin = {width_before(setter, setter->positions[run->first]), line.baseline};
        if (font->file)
            text_outline_place(font->file, run, origin, drawing);
        else if (!text_hand_place(font->hand, weight, run, origin, line.number, drawing, err))
            return false;
    }
    return true;
}

bool text_line_write(struct text_line line, const struct passage *passage, double weight,
                     struct drawing *drawing, double *width, struct error *err) {
    *width = 0;
    if (!line.count)
        return true;
    FriBidiLevel levels[TEXT_MAX_CHARACTERS];
    FriBidiStrIndex positions[TEXT_MAX_CHARACTERS];
    struct setter setter = {{passage->characters + line.first, line.count},
                            passage->fonts + line.first,
                            passage->starts_cluster + line.first,
                            levels,
                            positions,
                            calloc((size_t)line.count, sizeof *setter.runs)};
    FriBidiParType direction =
        passage->right_to_left[line.first] ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    bool ok = (setter.runs && fribidi_log2vis(setter.line.items, line.count, &direction, NULL,
                                              positions, NULL, levels)) ||
              fail_memory(err);
    if (ok) {
        shape_runs(&setter, line.ends_paragraph, &drawing->path);
        *width = width_before(&setter, line.count);
        ok = path_check(&drawing->path, err) && place_runs(&setter, line, weight, drawing, err);
    }
    free(setter.runs);
    return ok;
}
