#include "renderer/godot/texture.h"
#include "renderer/image/half.h"
#include "tests/unit/test_job.h"

TEST(every_finite_half_comes_back_from_its_float) {
    enum { HALF_INFINITY = 0x7c00 };
    for (int half = 1; half < HALF_INFINITY; half++) {
        int exponent = half >> 10, fraction = half & 1023;
        float value = ldexpf(exponent ? 1024 + fraction : 2 * fraction, exponent - 25);
        ck_assert(half_to_float(half) == value && half_from_float(-value) == (half | HALF_SIGN));
    }
    ck_assert(half_to_float(half_from_float(INFINITY)) == HALF_MAX && !half_from_float(NAN));
}

static const char atlases[] = "[gd_resource type=\"AtlasTexture\" format=3]\n"
                              "[sub_resource type=\"PlaceholderTexture2D\" id=\"sheet\"]\n"
                              "size = Vector2(40, 80)\n"
                              "[sub_resource type=\"AtlasTexture\" id=\"framed\"]\n"
                              "atlas = SubResource(\"sheet\")\n"
                              "region = Rect2(10, 20, 20, 40)\n"
                              "margin = Rect2(5, 0, 8, 2)\n"
                              "[resource]\n"
                              "atlas = SubResource(\"framed\")\n"
                              "region = Rect2(0, 20, 15, 0)\n";

static bool is_rect(struct texture_rect rect, float x, float y, float width, float height) {
    return fabsf(rect.x - x) + fabsf(rect.y - y) + fabsf(rect.width - width) +
               fabsf(rect.height - height) <
           1e-4F;
}

static struct texture *load(struct test_job *job, const char *name) {
    struct error err = {0};
    struct texture *texture = NULL;
    const struct resource *resource = resource_load(&job->assets, "", name, &err);
    ck_assert_msg(resource && texture_of_resource(&job->assets, resource, &texture, &err), "%s",
                  err.detail);
    return texture;
}

/* The placeholder's 4 x 4 texels stand for 40 x 80. */
TEST(an_atlas_texture_shares_its_image_and_lays_out_a_region) {
    struct cache cache = {0};
    struct test_job job;
    test_job_open(&job, &cache, TEST_FILES("a.tres", atlases));
    struct texture_layout framed = texture_layout(load(&job, "res://a.tres::framed"));
    ck_assert(framed.width == 28 && framed.height == 42);
    ck_assert(is_rect(framed.region, 1, 1, 2, 2) && is_rect(framed.place, 5, 0, 20, 40));

    struct texture *nested = load(&job, "res://a.tres");
    struct texture_layout part = texture_layout(nested);
    ck_assert(nested->atlas == load(&job, "res://a.tres::sheet"));
    ck_assert(part.width == 15 && part.height == 42);
    ck_assert(is_rect(part.region, 1, 2, 1, 1) && is_rect(part.place, 5, 0, 10, 20));
    test_job_close(&job);
    cache_trim(&cache, 0, 0);
}
