#include "renderer/image/border.h"
#include "tests/unit/test.h"

static struct color fixed_by_search(const struct image *image, int x, int y) {
    struct color own = image_get(image, x, y), found = own;
    int least = INT32_MAX;
    for (int row = GREATER(y - 4, 0); row <= LESSER(y + 4, image->height - 1); row++)
        for (int column = GREATER(x - 4, 0); column <= LESSER(x + 4, image->width - 1); column++) {
            int squared = (row - y) * (row - y) + (column - x) * (column - x);
            if (squared < least && color_to_byte(image_get(image, column, row).a) >= 20) {
                least = squared;
                found = image_get(image, column, row);
            }
        }
    found.a = own.a;
    return found;
}

static void scatter_specks(struct image *image, uint64_t seed) {
    static const float alphas[] = {19, 20, 255};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            uint32_t bits = test_random(&seed);
            float alpha = bits % 40 < COUNT_OF(alphas) ? alphas[bits % 40] : 0;
            image_set(image, x, y, (struct color){(float)bits * 0x1p-32F, 0.5F, 1, alpha / 255});
        }
}

TEST(alpha_border_takes_the_nearest_solid_colour_at_any_size_and_depth) {
    struct error err = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        int width = 1 + (int)(test_random(&seed) % 70), height = 1 + (int)(test_random(&seed) % 20);
        struct image before, after;
        expect_ok(image_create(&before, width, height, round % 2 ? 16 : 8, &err));
        expect_ok(image_create(&after, width, height, before.depth, &err));
        scatter_specks(&before, seed);
        scatter_specks(&after, seed);
        expect_ok(border_fix_alpha(&after, &err));
        int wrong = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                struct color wanted = fixed_by_search(&before, x, y), got = image_get(&after, x, y);
                wrong += wanted.r != got.r || wanted.a != got.a;
            }
        ck_assert_int_eq(wrong, 0);
        image_release(&before);
        image_release(&after);
    }
}
