#include "renderer/godot/scene/left_out.h"

#include <fnmatch.h>

static const char *const unseen[] = {
    "Node?(2D|3D)",      "AnimationPlayer", "Control",           "Timer",        "Audio*",
    "Marker[23]D",       "Area[23]D",       "*Body[23]D",        "Collision*",   "*Cast[23]D",
    "Path[23]D",         "Navigation*",     "VisibleOnScreen*",  "*Joint[23]D",  "SpringArm3D",
    "VehicleWheel3D",    "*Occluder*",      "GPUParticles[AC]*", "Multiplayer*", "HTTPRequest",
    "ResourcePreloader", "PhysicalBone*",   "LightmapProbe",     "Skeleton2D",   "Bone2D",
};

/* Those below them are drawn all the same. */
static const char arrangers[] =
    "@(!(Panel)Container|Parallax*|CanvasGroup|PathFollow2D|RemoteTransform2D)";

/* Each would show if it were set to anything but zero or empty. */
static const struct {
    const char *types, *name;
} unapplied[] = {
    {"*", "clip_children"},
    {"*", "custom_maximum_size"},
    {"*", "offset_transform_enabled"},
    {"*Container", "theme"},
    {"Polygon2D", "bones"},
    {"SubViewport", "render_target_clear_mode"},
    {"SubViewport", "use_hdr_2d"},
    {"SubViewport", "msaa_2d"},
    {"SubViewport", "screen_space_aa"},
    {"SubViewport", "use_taa"},
    {"SubViewport", "debug_draw"},
    {"SubViewport", "snap_2d_transforms_to_pixel"},
    {"SubViewport", "snap_2d_vertices_to_pixel"},
};

static bool is_among(const struct scene_node *node, const char *types) {
    return fnmatch(types, node->resource->type, FNM_EXTMATCH) == 0;
}

bool left_out_is_window(const struct scene_node *node) {
    return is_among(node, "@(Window|Popup*|*Dialog)");
}

static bool shows_nothing(const struct scene_node *node) {
    for (size_t i = 0; i < COUNT_OF(unseen); i++)
        if (is_among(node, unseen[i]))
            return true;
    return !*node->resource->type || !variant_bool(node_value(node, "visible"), true);
}

static void warn_of_properties(const struct scene_node *node, struct warnings *warnings) {
    enum { LAYOUT_RIGHT_TO_LEFT = 3, COPY_RECT = 1, LAMP_ATLAS = 2048 };
    const char *type = node->resource->type;
    for (size_t i = 0; i < COUNT_OF(unapplied); i++) {
        const struct variant *value = node_value(node, unapplied[i].name);
        bool is_set = value && value->kind != VARIANT_NULL &&
                      (value->kind == VARIANT_ARRAY ? value->count > 0 : variant_bool(value, true));
        if (is_set && is_among(node, unapplied[i].types))
            warnings_add(warnings, "a %.64s's %s is not applied", type, unapplied[i].name);
    }
    if (variant_int(node_value(node, "layout_direction"), 0) == LAYOUT_RIGHT_TO_LEFT)
        warnings_add(warnings, "a %.64s's layout_direction is not applied", type);
    if (node_is(node, "BackBufferCopy") &&
        variant_int(node_value(node, "copy_mode"), COPY_RECT) == COPY_RECT)
        warnings_add(warnings, "a BackBufferCopy copies the whole screen, not only its rect");
    if (node_is(node, "SoftBody3D"))
        warnings_add(warnings, "a SoftBody3D is drawn as its mesh is at rest");
    if (variant_number(node_value(node, "scaling_3d_scale"), 1) != 1)
        warnings_add(warnings, "a %.64s's scaling_3d_scale is not applied", type);
    if (variant_int(node_value(node, "positional_shadow_atlas_size"), LAMP_ATLAS) != LAMP_ATLAS)
        warnings_add(warnings, "a %.64s's positional_shadow_atlas_size is not applied", type);
}

void left_out_warn(struct scene_node *root, bool (*is_drawn)(const struct scene_node *node),
                   struct warnings *warnings) {
    for (struct scene_node *node = root; node; node = node_next(node, root)) {
        warn_of_properties(node, warnings);
        if (is_drawn(node) || shows_nothing(node))
            continue;
        warnings_add(warnings,
                     is_among(node, arrangers)
                         ? "what the scene's %.64s nodes do to other nodes is not applied"
                         : "the scene's %.64s nodes are left out",
                     node->resource->type);
    }
}
