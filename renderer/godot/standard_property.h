/* A standard material's properties, by the names that Godot saves them under. */
#pragma once

#include "renderer/godot/standard_material.h"

/* Sets a property that is no texture from up to four numbers; those left out stay as they are.
 * False if there is no such property, or the number is none of its choices. */
bool standard_property_set(struct standard_material *standard, const char *name,
                           const double *numbers, int count);

/* Gives how many numbers it has, or 0 if there is no such property. */
int standard_property_get(const struct standard_material *standard, const char *name,
                          double numbers[4]);

/* "albedo_texture", which is its sampler's name too. */
const char *standard_texture_name(enum standard_texture texture);

/* Whether that texture, if it were set, would bear on the picture. */
bool standard_texture_matters(const struct standard_material *standard,
                              enum standard_texture texture);
