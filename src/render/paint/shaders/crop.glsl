// Whether the Crops above a draw cut a fragment away. crop-block.c fills the block.

#if CROPPED == 1
// For each Crop: the matrix from eye space by columns, whose w are the bottom, the top, and the
// number of corners, negative where the outside is kept; then the corners, two to a vector. Zero
// corners end the list.
layout(std140) uniform Crops {
    vec4 crops[CROP_VECTORS];
};

vec2 get_corner(int first, int index)
{
    vec4 pair = crops[first + index / 2];
    return (index & 1) == 0 ? pair.xy : pair.zw;
}

// By the even-odd rule. What is within @slack of a side is inside, so a wall there does not flicker.
bool is_over_polygon(vec2 point, int first, int count, float slack)
{
    bool inside = false, touches = false;
    vec2 a = get_corner(first, count - 1) - point;

    for (int i = 0; i < count; i++) {
        vec2 b = get_corner(first, i) - point, way = b - a;
        float area = a.x * way.y - a.y * way.x;

        inside = inside != ((a.y > 0.0) != (b.y > 0.0) && (area > 0.0) == (way.y > 0.0));
        touches = touches || (area * area < slack * slack * dot(way, way) && dot(a, b) <= 0.0);
        a = b;
    }
    return inside || touches;
}

bool is_cropped(vec3 eye)
{
    for (int at = 0; crops[at + 2].w != 0.0;) {
        vec4 x = crops[at], y = crops[at + 1], z = crops[at + 2];
        vec3 point = mat3(x.xyz, y.xyz, z.xyz) * eye;
        float slack = 4e-6 * length(point);
        int count = int(abs(z.w));
        bool inside = point.z >= x.w - slack && point.z <= y.w + slack &&
                      is_over_polygon(point.xy, at + 3, count, slack);

        if (inside != (z.w > 0.0))
            return true;
        at += 3 + (count + 1) / 2;
    }
    return false;
}
#endif
