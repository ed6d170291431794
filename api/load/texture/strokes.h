/* Pen data, in the shapes that signing pads and drawing libraries save. */
#pragma once

#include "api/field/field.h"
#include "renderer/ink/recording.h"

/* Reads `strokes`, which is JSON or text. `format` may be absent. */
bool strokes_read(struct field strokes, struct field format, struct warnings *warnings,
                  struct recording *recording, struct error *err);

/* jSignature's base30, with or without its media type: strokes_base30.c. */
bool strokes_read_base30(struct field strokes, struct recording *recording, struct error *err);

/* Fails if a lone list of points seems to flag its lifts: strokes_flags.c. */
bool strokes_refuse_flags(struct field points, struct error *err);
