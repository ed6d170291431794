/* Clips as Godot's importer makes them, and as its AnimationPlayer plays them. */
#pragma once

#include "renderer/model/model.h"

/* Sets its length by its tracks, and whether it loops by its name. */
void clip_complete(struct clip *clip);

/* Where in the clip a player is after `seconds`. */
double clip_time(const struct clip *clip, double seconds);

/* Gives `count` of a track's numbers from `first` on, at a time within the clip. A rotation is
 * asked for whole, and `count` is at most 4. */
void clip_sample(const struct clip *clip, const struct track *track, double time, int first,
                 int count, double *value);
