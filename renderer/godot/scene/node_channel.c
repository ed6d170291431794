#include "renderer/godot/scene/node_channel.h"

#include "renderer/base/wildcard.h"
#include "renderer/godot/material_property.h"
#include "renderer/godot/material_resource.h"
#include "renderer/godot/scene/node_3d.h"
#include "renderer/godot/standard_property.h"

#include <cglm/struct.h>
#include <search.h>
#include <string.h>

enum { MOST_NAMES = 8 };

struct node_channel {
    struct scene_node *node;
    const char *names[MOST_NAMES]; /* of the resources on the way, and then of the property */
    int depth;                     /* how many resources */
    bool is_shared, is_driven, is_held, is_read;
    unsigned held_components; /* a bit for each */
    struct variant base, value;
    const struct variant *choices;
    double base_numbers[CHANNEL_MOST_NUMBERS], numbers[CHANNEL_MOST_NUMBERS];
    struct override *override; /* where it goes, for a node's own, */
    struct variant *copied;    /* in a copy of a resource, */
    struct material *material; /* and in a material */
    struct node_channel *next;
};

static const char *property_of(const struct node_channel *channel) {
    return channel->names[channel->depth];
}

static const struct variant *value_at(const struct node_channel *channel,
                                      const struct resource *holder, int level) {
    return level ? resource_value(holder, channel->names[level])
                 : node_value(channel->node, channel->names[0]);
}

/* `holders` gets the resource that has each name but the first. */
static bool find_holders(struct assets *assets, struct node_channel *channel, int name_count,
                         const struct resource **holders, struct error *err) {
    holders[0] = NULL;
    for (channel->depth = 0; channel->depth + 1 < name_count; channel->depth++) {
        int level = channel->depth;
        if (!resource_follow(assets, value_at(channel, holders[level], level), &holders[level + 1],
                             err))
            return false;
        if (!holders[level + 1])
            break;
    }
    return true;
}

static int split_names(char *path, const char **names) {
    int count = 0;
    while (path && count < MOST_NAMES)
        names[count++] = strsep(&path, ":");
    return path ? 0 : count;
}

static int component_named(const char *name) {
    static const char letters[] = "xyzwrgba";
    const char *found = name[0] && !name[1] ? strchr(letters, name[0]) : NULL;
    return found ? (int)(found - letters) % 4 : -1;
}

static void copy_value(const struct variant *from, struct variant *to, double *numbers) {
    *to = from ? *from : (struct variant){VARIANT_NULL, "Nil"};
    if (to->kind == VARIANT_NUMBERS && to->count <= CHANNEL_MOST_NUMBERS)
        to->numbers = memmove(numbers, from->numbers, to->count * sizeof *numbers);
}

/* What Godot has where the file is silent, for a channel that changes only one number of it. */
static void find_default(struct node_channel *channel, bool is_color) {
    const char *name = property_of(channel);
    bool is_3d = !channel->depth && node_3d_is_one(channel->node);
    vec4s value = is_color || strstr(name, "scale") ? glms_vec4_one() : glms_vec4_zero();
    mat4s local = is_3d ? node_3d_local(channel->node) : glms_mat4_identity();
    if (is_3d && strcmp(name, "position") == 0)
        value = local.col[3];
    else if (is_3d && strcmp(name, "scale") == 0)
        value = glms_vec4(glms_decompose_scalev(local), 1);
    else if (is_3d && strncmp(name, "rotation", strlen("rotation")) == 0)
        value = glms_vec4_scale(node_3d_euler(local), strchr(name, '_') ? 180 / GLM_PIf : 1);
    for (int i = 0; i < 4; i++)
        channel->base_numbers[i] = value.raw[i];
    channel->base = (struct variant){VARIANT_NUMBERS, is_color ? "Color" : "Vector4", 4,
                                     .numbers = channel->base_numbers};
}

static int compare_paths(const void *one, const void *other) {
    const struct node_channel *a = one, *b = other;
    int order = a->depth - b->depth;
    for (int i = 0; !order && i <= a->depth; i++)
        order = strcmp(a->names[i], b->names[i]);
    return order;
}

static struct node_channel *find_open(const struct node_channel *wanted) {
    struct node_channel **found = tfind(wanted, &wanted->node->channels, compare_paths);
    return found ? *found : NULL;
}

static struct node_channel *add(struct node_channels *channels, const struct node_channel *wanted,
                                const struct resource *holder) {
    struct node_channel *channel = arena_copy(&channels->assets->arena, wanted, sizeof *wanted);
    if (!channel || !tsearch(channel, &channel->node->channels, compare_paths))
        return NULL;
    channel->is_shared &= holder && material_resource_is_drawn(holder);
    copy_value(value_at(channel, holder, channel->depth), &channel->base, channel->base_numbers);
    channel->next = channels->first;
    return channels->first = channel;
}

bool node_channel_open(struct node_channels *channels, struct scene_node *node, const char *path,
                       bool is_shared, struct node_channel_part *part, struct error *err) {
    struct node_channel wanted = {node, .is_shared = is_shared};
    const struct resource *holders[MOST_NAMES];
    char *names = arena_copy(&channels->assets->arena, path, strlen(path));
    int count = names ? split_names(names, wanted.names) : 0;
    *part = (struct node_channel_part){NULL, -1};
    if (!names || !find_holders(channels->assets, &wanted, count, holders, err))
        return names ? false : fail_memory(err);
    const char *last = count > wanted.depth + 1 ? wanted.names[wanted.depth + 1] : NULL;
    part->component = last ? component_named(last) : -1;
    if (!count || !*path || count > wanted.depth + 2 || (last && part->component < 0))
        return true;
    part->channel = find_open(&wanted);
    if (!part->channel)
        part->channel = add(channels, &wanted, holders[wanted.depth]);
    if (part->channel && last && part->channel->base.kind != VARIANT_NUMBERS)
        find_default(part->channel, strchr("rgba", *last));
    return part->channel || fail_memory(err);
}

const struct variant *node_channel_base(struct node_channel_part part) {
    return part.component < 0 && part.channel->base.kind != VARIANT_NULL ? &part.channel->base
                                                                         : NULL;
}

static void write_to(struct variant *to, double *numbers, int component,
                     const struct variant *value) {
    if (component < 0)
        copy_value(value, to, numbers);
    else if (to->kind == VARIANT_NUMBERS && to->numbers == numbers && (size_t)component < to->count)
        numbers[component] = variant_number(value, numbers[component]);
}

void node_channel_start(struct node_channel_part part, const struct variant *value) {
    write_to(&part.channel->base, part.channel->base_numbers, part.component, value);
}

void node_channel_hold(struct node_channel_part part, const struct variant *value) {
    node_channel_start(part, value);
    part.channel->is_held |= part.component < 0;
    part.channel->held_components |= part.component < 0 ? 0 : 1U << part.component;
}

void node_channel_write(struct node_channel_part part, const struct variant *value) {
    struct node_channel *channel = part.channel;
    if (channel->is_held)
        return;
    write_to(&channel->value, channel->numbers, part.component, value);
    for (int i = 0; channel->held_components >> i; i++)
        if (channel->held_components >> i & 1)
            channel->numbers[i] = channel->base_numbers[i];
}

void node_channel_drive(struct node_channel_part part, const struct variant *choices) {
    part.channel->is_driven = true;
    part.channel->choices = choices ? choices : part.channel->choices;
}

/* Copies each resource on the way, from the last up, so that the node leads to the new value. */
static bool copy_holders(struct assets *assets, struct node_channel *channel, struct error *err) {
    const struct resource *holders[MOST_NAMES];
    struct variant value = channel->value;
    if (!find_holders(assets, channel, channel->depth + 1, holders, err))
        return false;
    for (int level = channel->depth; level > 0; level--) {
        struct reference *reference = arena_alloc(&assets->arena, 1, sizeof *reference);
        struct property change = {channel->names[level], value,
                                  .is_read = level == channel->depth ? &channel->is_read : NULL};
        if (!reference)
            return fail_memory(err);
        reference->inner = resource_override(holders[level], &change, 1, &assets->arena);
        if (!reference->inner)
            return fail_memory(err);
        value = (struct variant){VARIANT_REFERENCE, "SubResource", .reference = reference};
    }
    struct override *override = node_override(channel->node, channel->names[0], &assets->arena);
    if (override)
        override->value = arena_copy(&assets->arena, &value, sizeof value);
    return (override && override->value) || fail_memory(err);
}

static bool attach(struct assets *assets, struct node_channel *channel, struct error *err) {
    copy_value(&channel->base, &channel->value, channel->numbers);
    if (channel->depth)
        return channel->is_shared || copy_holders(assets, channel, err);
    channel->override = node_override(channel->node, property_of(channel), &assets->arena);
    if (!channel->override)
        return fail_memory(err);
    channel->override->value = channel->value.kind == VARIANT_NULL ? NULL : &channel->value;
    channel->override->choices = channel->choices;
    return true;
}

/* A node's own come first, as one of them may be the resource that another leads into. */
bool node_channels_attach(struct node_channels *channels, struct error *err) {
    for (int depth = 0; depth < MOST_NAMES; depth++)
        for (struct node_channel *channel = channels->first; channel; channel = channel->next)
            if (channel->depth == depth && !attach(channels->assets, channel, err))
                return false;
    return true;
}

/* Textures are cached, so they may be drawn with no property looked up. A standard material reads
 * its numbers in one go. */
static bool is_read_unseen(const struct resource *holder, const char *name) {
    if (resource_is(holder, "StandardMaterial3D") || resource_is(holder, "ORMMaterial3D")) {
        struct standard_material any = standard_material_defaults();
        return standard_property_get(&any, name, (double[4]){0});
    }
    return !holder || !(material_resource_is_drawn(holder) || resource_is(holder, "Environment") ||
                        wildcard_matches("*Mesh", holder->type));
}

static bool settle(struct assets *assets, struct node_channel *channel, struct error *err) {
    const struct resource *holders[MOST_NAMES];
    if (!find_holders(assets, channel, channel->depth + 1, holders, err))
        return false;
    const struct resource *holder = holders[channel->depth];
    const char *name = property_of(channel);
    if (holder && material_resource_is_drawn(holder) &&
        !material_of_resource(assets, holder, &channel->material, err))
        return false;
    bool is_uniform = channel->material && material_property_exists(channel->material, name);
    bool is_read = channel->is_read || is_uniform || is_read_unseen(holder, name);
    if (resource_is(holder, "Environment"))
        channel->copied = (struct variant *)resource_value(holder, name);
    else if (channel->is_driven && holder && !is_uniform && !resource_is(holder, "ShaderMaterial"))
        resource_warn(holder, assets->warnings, "keeps its %.64s, which cannot be animated", name);
    channel->is_read = is_read;
    return true;
}

bool node_channels_settle(struct node_channels *channels, struct error *err) {
    for (struct node_channel *channel = channels->first; channel; channel = channel->next)
        if (channel->depth && !settle(channels->assets, channel, err))
            return false;
    return true;
}

void node_channels_reset(const struct node_channels *channels) {
    for (struct node_channel *channel = channels->first; channel; channel = channel->next)
        copy_value(&channel->base, &channel->value, channel->numbers);
}

void node_channels_apply(const struct node_channels *channels) {
    for (struct node_channel *channel = channels->first; channel; channel = channel->next) {
        if (!channel->is_driven)
            continue;
        if (channel->override)
            channel->override->value = channel->value.kind == VARIANT_NULL ? NULL : &channel->value;
        if (channel->copied)
            *channel->copied = channel->value;
        if (channel->material && channel->value.kind != VARIANT_REFERENCE)
            material_property_set_numbers(channel->material, property_of(channel), &channel->value);
    }
}

bool node_channel_is_read(struct node_channel_part part) {
    return part.channel->override ? part.channel->override->is_read : part.channel->is_read;
}
