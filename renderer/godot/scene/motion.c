#include "renderer/godot/scene/motion.h"

struct variant motion_variant(struct variant shape, const double *numbers) {
    if (shape.kind == VARIANT_NUMBERS)
        shape.numbers = numbers;
    else
        shape.number = shape.kind == VARIANT_BOOL ? numbers[0] >= 1 : numbers[0];
    return shape;
}

void motion_apply(const struct motion *motion, struct moment moment) {
    node_channels_reset(&motion->channels);
    player_advance(&motion->playback, moment.time);
    for (const struct moving_value *each = motion->values; each; each = each->next) {
        double numbers[CHANNEL_MOST_NUMBERS];
        animated_at(&each->numbers, moment.u, numbers);
        struct variant value = motion_variant(each->shape, numbers);
        node_channel_write(each->part, &value);
    }
    node_channels_apply(&motion->channels);
}
