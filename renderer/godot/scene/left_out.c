#include "renderer/godot/scene/left_out.h"

#include <fnmatch.h>

static const char *const unseen[] = {
    "Node?(2D|3D)",      "AnimationPlayer", "Control",           "Timer",        "Audio*",
    "Marker[23]D",       "Area[23]D",       "*Body[23]D",        "Collision*",   "*Cast[23]D",
    "Path[23]D",         "Navigation*",     "VisibleOnScreen*",  "*Joint[23]D",  "SpringArm3D",
    "VehicleWheel3D",    "*Occluder*",      "GPUParticles[AC]*", "Multiplayer*", "HTTPRequest",
    "ResourcePreloader", "PhysicalBone*",   "LightmapProbe",
};

static bool shows_nothing(const struct scene_node *node) {
    for (size_t i = 0; i < COUNT_OF(unseen); i++)
        if (fnmatch(unseen[i], node->resource->type, FNM_EXTMATCH) == 0)
            return true;
    return !*node->resource->type || !variant_bool(node_value(node, "visible"), true);
}

void left_out_warn(struct scene_node *root, bool (*is_drawn)(const struct scene_node *node),
                   struct warnings *warnings) {
    for (struct scene_node *node = root; node; node = node_next(node, root))
        if (!is_drawn(node) && !shows_nothing(node))
            warnings_add(warnings, "the scene's %.64s nodes are left out", node->resource->type);
}
