/* How the built-in hands write what the Hershey fonts lack. Units are those of glyph.h. */
#pragma once

#include <stdint.h>
#include <uchar.h>

struct recipe {
    uint32_t character;   /* 0 ends a table */
    const char32_t *base; /* other characters, side by side; may be empty */
    double room;          /* added to the advance, after the first of those */
    const char *strokes;  /* as glyph_add_strokes() takes them; may be NULL */
};

/* A hand's own come first. The shared ones are upright, and the script leans their strokes. */
extern const struct recipe recipes_script[], recipes_print[], recipes_shared[];
