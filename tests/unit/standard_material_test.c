#include "renderer/gdshader/gdshader.h"
#include "renderer/godot/standard_property.h"
#include "renderer/godot/standard_shader.h"
#include "tests/unit/test.h"

static struct texture first, second;

static struct program compiled(const struct standard_material *standard) {
    struct buffer text = {0};
    standard_shader_write(standard, &text);
    struct gdshader_input input = {{"", buffer_bytes(&text)}};
    struct limits limits = limits_defaults();
    struct program program;
    struct error err = {0};
    expect_ok(gdshader_compile(&input, &limits, &program, &err));
    buffer_release(&text);
    return program;
}

static int samplers_of(const struct standard_material *standard) {
    struct program program = compiled(standard);
    int count = program.sampler_count;
    program_release(&program);
    return count;
}

/* Every property that shapes the text. */
static const char *const shaping[] = {
    "transparency",
    "alpha_antialiasing_mode",
    "blend_mode",
    "cull_mode",
    "depth_draw_mode",
    "no_depth_test",
    "depth_test",
    "shading_mode",
    "diffuse_mode",
    "specular_mode",
    "disable_ambient_light",
    "disable_fog",
    "disable_specular_occlusion",
    "disable_receive_shadows",
    "shadow_to_opacity",
    "vertex_color_use_as_albedo",
    "vertex_color_is_srgb",
    "albedo_texture_force_srgb",
    "albedo_texture_msdf",
    "emission_enabled",
    "emission_operator",
    "normal_enabled",
    "rim_enabled",
    "clearcoat_enabled",
    "anisotropy_enabled",
    "ao_enabled",
    "heightmap_enabled",
    "heightmap_deep_parallax",
    "backlight_enabled",
    "refraction_enabled",
    "detail_enabled",
    "detail_blend_mode",
    "detail_uv_layer",
    "uv1_triplanar",
    "uv1_world_triplanar",
    "uv2_triplanar",
    "uv2_world_triplanar",
    "billboard_mode",
    "billboard_keep_scale",
    "grow",
    "fixed_size",
    "use_point_size",
    "use_z_clip_scale",
    "use_fov_override",
    "proximity_fade_enabled",
    "distance_fade_mode",
    "stencil_mode",
    "stencil_flags",
    "stencil_compare",
};

static struct standard_material random_material(uint64_t *seed) {
    struct standard_material standard = standard_material_defaults();
    standard.is_orm = test_random(seed) % 4 == 0;
    for (size_t i = 0; i < COUNT_OF(shaping); i++) {
        double choice = test_random(seed) % 2 ? test_random(seed) % 8 : 0;
        while (!standard_property_set(&standard, shaping[i], &choice, 1))
            ck_assert_msg(choice-- > 0, "%s is no property", shaping[i]);
    }
    for (size_t i = 0; i < STANDARD_TEXTURE_COUNT; i++) {
        if (test_random(seed) % 2)
            continue;
        standard.maps[i] = (struct standard_map){
            .texture = test_random(seed) % 2 ? &first : &second,
            .channel = (int)(test_random(seed) % 5),
            .on_uv2 = i != STANDARD_HEIGHT && test_random(seed) % 4 == 0,
            .wrap = {test_random(seed) % 4, WRAP_REPEAT},
            .has_transform = test_random(seed) % 4 == 0,
        };
    }
    return standard;
}

TEST(any_mix_of_features_compiles_and_each_uniform_is_a_property) {
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        struct standard_material standard = random_material(&seed);
        struct program program = compiled(&standard);
        for (int i = 0; i < program.uniform_count; i++) {
            const struct uniform *uniform = &program.uniforms[i];
            double numbers[4];
            if (!strstr(uniform->name, "_transform"))
                ck_assert_int_eq(standard_property_get(&standard, uniform->name, numbers),
                                 uniform_size(uniform));
        }
        program_release(&program);
    }
}

TEST(values_leave_the_text_as_it_is) {
    struct standard_material standard = standard_material_defaults();
    struct buffer before = {0}, after = {0};
    standard.maps[STANDARD_ALBEDO].texture = &first;
    standard_shader_write(&standard, &before);
    standard.maps[STANDARD_ALBEDO].texture = &second;
    standard.albedo_color.r = standard.roughness = standard.uv1.scale[0] = 0.25F;
    standard.texture_filter = 0;
    standard.texture_repeat = false;
    standard_shader_write(&standard, &after);
    ck_assert_str_eq(buffer_text(&before), buffer_text(&after));
    buffer_release(&before);
    buffer_release(&after);
}

TEST(only_textures_that_show_get_a_sampler_and_channels_share_one) {
    struct standard_material standard = standard_material_defaults();
    standard.maps[STANDARD_NORMAL].texture = &first;
    ck_assert_int_eq(samplers_of(&standard), 0);
    standard.maps[STANDARD_METALLIC] = (struct standard_map){&first, .channel = CHANNEL_BLUE};
    standard.maps[STANDARD_ROUGHNESS] = (struct standard_map){&first, .channel = CHANNEL_GREEN};
    ck_assert_int_eq(samplers_of(&standard), 1);
    standard.maps[STANDARD_ROUGHNESS].texture = &second;
    ck_assert_int_eq(samplers_of(&standard), 2);
    standard.shading_mode = SHADING_UNSHADED;
    ck_assert_int_eq(samplers_of(&standard), 0);
}
