/* Godot's Curve: a function of one number, through points with tangents. */
#pragma once

#include "renderer/godot/resource.h"

/* The value of a Curve at `x`; 0 for NULL or one with no points. */
float curve_sample(const struct resource *curve, float x);

/* As Godot's sample_baked(), which joins `bake_resolution` samples by straight lines. */
float curve_sample_baked(const struct resource *curve, float x);
