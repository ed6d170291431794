#include "renderer/godot/resources.h"
#include "tests/unit/test_job.h"

#include <stdio.h>

#define TRES "[gd_resource type=\"Thing\" format=3]\n"
#define MAIN TRES "[resource]\n"

static struct resource_text *read_text(const char *source, struct error *err) {
    return resource_text_read(&(struct file){"res://a.tres", test_bytes(source)}, err);
}

TEST(values_made_of_numbers_are_read) {
    static const struct {
        const char *written, *type;
        size_t count;
        double numbers[4];
    } cases[] = {
        {"-7", "int", 1, {-7}},
        {"34896613399", "int", 1, {34896613399}},
        {"1e-05", "float", 1, {1e-5}},
        {"true", "bool", 1, {1}},
        {"null", "Nil", 0},
        {"Callable()", "Callable", 0},
        {"Vector3(inf, -inf, inf_neg)", "Vector3", 3, {INFINITY, -INFINITY, -INFINITY}},
        {"Color( 1, 0.5,\n0, 1 ) ; orange", "Color", 4, {1, 0.5, 0, 1}},
        {"PackedVector2Array(1, 2, 3, 4)", "PackedVector2Array", 4, {1, 2, 3, 4}},
        {"PackedFloat32Array()", "PackedFloat32Array", 0},
        {"[1, Vector2i(2, 3), [4],]", "Array", 4, {1, 2, 3, 4}},
        {"Array[ExtResource(\"1_a\")]([5])", "Array", 1, {5}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = {0};
        char source[256];
        snprintf(source, sizeof source, MAIN "a/b = %s\nlast = 0", cases[i].written);
        struct resource_text *text = read_text(source, &err);
        expect_ok(text);
        double numbers[4] = {0};
        ck_assert_str_eq(resource_value(&text->main, "a/b")->type, cases[i].type);
        ck_assert_uint_eq(resource_numbers(&text->main, "a/b", 4, numbers), cases[i].count);
        for (size_t j = 0; j < 4; j++)
            ck_assert(numbers[j] == cases[i].numbers[j]);
        resource_text_destroy(text);
    }
}

TEST(strings_bytes_dictionaries_and_transforms_are_read) {
    struct error err = {0};
    struct resource_text *text = read_text(
        "\xEF\xBB\xBF[gd_resource type=\"Thing\" format=4]\r\n[resource]\r\n"
        "code = \"a\\\"\\\\\\t\r\n[b] ; \\u00e9\\ud83d\\ude00\"\r\n"
        "\"odd name\" = &\"n\"\r\npath = NodePath(\"A/B:c\")\r\ntwice = 1\r\ntwice = nan\r\n"
        "listed = PackedByteArray(104, 105)\r\nencoded = PackedByteArray(\"aGk=\")\r\n"
        "map = Dictionary[String, int]({1: 2, \"k\": Object(Key,\"code\":65)})\r\n"
        "place = Transform3D(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)\r\n",
        &err);
    expect_ok(text);
    const struct resource *main = &text->main;
    ck_assert_str_eq(resource_string(main, "code", ""), "a\"\\\t\n[b] ; é😀");
    ck_assert_str_eq(resource_string(main, "odd name", ""), "n");
    ck_assert_str_eq(resource_string(main, "path", ""), "A/B:c");
    ck_assert(isnan(resource_number(main, "twice", 0)));
    ck_assert_int_eq(resource_int(main, "path", 3) + resource_int(main, "absent", 4), 7);
    ck_assert_str_eq((const char *)resource_value(main, "listed")->bytes, "hi");
    ck_assert_str_eq((const char *)resource_value(main, "encoded")->bytes, "hi");
    const struct variant *key = variant_member(resource_value(main, "map"), "k");
    ck_assert_int_eq(variant_int(variant_member(key, "code"), 0), 65);
    mat4s place = resource_transform(main, "place");
    ck_assert_mem_eq(place.raw, ((float[]){1, 4, 7, 0, 2, 5, 8, 0, 3, 6, 9, 0, 10, 11, 12, 1}),
                     sizeof place);
    resource_text_destroy(text);
}

TEST(a_bad_file_is_refused_with_its_line_and_the_cure) {
    char deep[256] = MAIN "a = ";
    memset(deep + strlen(deep), '[', 101);
    const struct {
        const char *source, *words;
        int line;
    } cases[] = {
        {"[gd_scene load_steps=2 format=2]", "Godot 3", 1},
        {"[gd_scene format=5]", "format 5", 1},
        {"RSRC", "save it as a .tres", 0},
        {"GIF89a", "res://a.tres", 0},
        {TRES, "no [resource]", 2},
        {MAIN "a = \"one\ntwo\"\nb = Vector3(1, 2)", "has 3 numbers", 5},
        {MAIN "a = \"one\n\n", "never ends", 3},
        {MAIN "a = [1, 2", "the file ends", 3},
        {MAIN "a = Vector9(1)", "found Vector9(1)", 3},
        {MAIN "<<<<<<< HEAD", "conflict", 3},
        {TRES "[sub_resource id=\"s\"]\na = SubResource(\"s\")", "not defined above", 3},
        {"[gd_scene]\n[node name=\"A\"]\n[node name=\"B\"]", "parent", 3},
        {deep, "nested more than", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = {0};
        expect_error(read_text(cases[i].source, &err), ERR_BAD_FILE, cases[i].words);
        ck_assert_int_eq(err.line, cases[i].line);
    }
}

static const char scene[] =
    "[gd_scene format=3 uid=\"uid://scene\"]\n"
    "[ext_resource type=\"Thing\" uid=\"uid://moved\" path=\"res://decoy.tres\" id=\"1\"]\n"
    "[ext_resource type=\"Texture2D\" uid=\"uid://stale\" path=\"../art/a.png\" id=\"2\"]\n"
    "[ext_resource type=\"Script\" path=\"res://gone.gd\" id=3]\n"
    "[sub_resource type=\"Inner\" id=\"1\"]\nmoved = ExtResource(\"1\")\n"
    "[node name=\"Root\" type=\"Node\"]\nscript = ExtResource(3)\n"
    "[node name=\"A\" parent=\".\" groups=[\"g\"]]\n"
    "[node name=\"B\" type=\"Sprite2D\" parent=\"A\"]\ntexture = ExtResource(\"2\")\n"
    "[connection signal=\"s\" from=\".\" to=\".\" method=\"m\" binds= [1]]\n";

TEST(references_lead_by_uid_and_then_by_path) {
    struct cache cache = {0};
    struct test_job job;
    struct assets *assets = &job.assets;
    struct error err = {0};
    const struct resource *child = NULL, *settings = NULL;
    test_job_open(&job, &cache,
                  TEST_FILES("scenes/a.tscn", scene, "decoy.tres", (MAIN), "art/a.png", "pixels",
                             "art/a.png.import", "[remap]\nuid=\"uid://png\"\n[params]\na/b=true",
                             "new.tres", "[gd_resource uid=\"uid://moved\"]\n[resource]"));
    const struct resource *inner = resource_load(assets, "", "uid://scene::1", &err);
    expect_ok(resource_is(inner, "Inner") && resource_child(assets, inner, "moved", &child, &err));
    ck_assert_str_eq(child->path, "res://new.tres");

    const struct resource *node = resource_load(assets, "", "res://scenes/a.tscn::A/B", &err);
    expect_ok(node && resource_child(assets, node, "texture", &child, &err));
    ck_assert(resource_is(child, "Texture2D"));
    ck_assert_ptr_eq(child->file, files_find(assets->files, "", "uid://png", &err));
    expect_ok(resource_import_settings(assets, child->file, &settings, &err));
    ck_assert(resource_bool(settings, "params/a/b", false));

    expect_error(resource_child(assets, &node->text->nodes[0].resource, "script", &child, &err),
                 ERR_BAD_FILE, "res://gone.gd, which res://scenes/a.tscn asks for");
    ck_assert_int_eq(err.line, 4);
    expect_error(resource_load(assets, "", "res://scenes/a.tscn::B", &err), ERR_BAD_FILE, "\"B\"");
    test_job_close(&job);
    cache_trim(&cache, 0, 0);
}
