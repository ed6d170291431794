// What every shader's templates share. They pass the fragments only what those need.
#ifdef VERTEX_STAGE
#define BETWEEN out
#else
#define BETWEEN in
#endif

// llvmpipe reads a uniform far more slowly in a fragment than it does a flat varying. Mesa would
// turn a varying that merely copies a uniform back into that uniform, but cannot see through this.
// Nor can Mesa 25, which would move sums of UV to the vertices and so change what a hash gives.
#define RELAYED(value) max(value, -3.4e38)

// llvmpipe leaves garbage for a division by what it can tell is zero, so divisors get this added.
flat BETWEEN float UNSEEN_ZERO;
#ifdef USES_SCREEN_UV
flat BETWEEN vec2 between_pixel_size;
#endif

#ifdef VERTEX_STAGE
void vertex();

void run_vertex() {
    UNSEEN_ZERO = min(scene_size.x, 0.0);
#ifdef USES_SCREEN_UV
    between_pixel_size = 1.0 / scene_size;
#endif
    vertex();
}
#else
void fragment();

void run_fragment() {
    fragment();
#ifdef DRAWS_NOTHING
    discard;
#endif
}
#endif
