#include "api/load/cache.h"
#include "tests/unit/test.h"

static size_t ten_bytes(const void *value) {
    (void)value;
    return 10;
}

static void count_destruction(void *value) {
    if (value)
        ++*(int *)value;
}

static const struct cache_kind kind = {"counter", ten_bytes, count_destruction};

static struct cache_entry *hold(struct cache *cache, const char *json) {
    cJSON *value = cJSON_Parse(json);
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_json(&key, value);
    cJSON_Delete(value);
    return cache_hold(cache, &kind, &key);
}

TEST(only_the_very_same_value_shares_an_entry) {
    static const char *const values[] = {
        "[\"ab\", \"c\"]", "[\"a\", \"bc\"]", "[[1], 2]", "[[1, 2]]",
        "{\"a\": 1}",      "{\"b\": 1}",      "true",     "false"};
    struct cache cache = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        ck_assert_int_eq(hold(&cache, values[i])->holders, 1);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        struct cache_entry *again = hold(&cache, values[i]);
        ck_assert_int_eq(again->holders, 2);
        again->holders = 0;
    }
    cache_trim(&cache, 0, 0);
}

TEST(trimming_drops_the_oldest_that_nobody_holds) {
    static const char *const values[] = {"0", "1", "2", "3"};
    int destroyed[COUNT_OF(values)] = {0};
    struct cache cache = {0};
    struct cache_entry *entries[COUNT_OF(values)];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        entries[i] = hold(&cache, values[i]);
        entries[i]->value = &destroyed[i];
        if (i > 0)
            cache_let_go(entries[i]);
    }
    cache_let_go(hold(&cache, "1"));
    cache_trim(&cache, 25, 100);
    ck_assert_mem_eq(destroyed, ((int[]){0, 0, 1, 0}), sizeof destroyed);
    cache_let_go(entries[0]);
    cache_trim(&cache, 0, 0);
    ck_assert_mem_eq(destroyed, ((int[]){1, 1, 1, 1}), sizeof destroyed);
}
