// Shades each kind of quad alike in every variant, so that batching never changes the picture.

uniform highp sampler2D picture;
out vec4 fragment;

// How much of an ellipse has faded at a point, before smoothing. `squares` is the point's coordinates squared, in radii.
float fade(vec2 squares, vec2 ratio) {
    float rim = squares.x + squares.y;
    float solid = dot(squares, ratio);
    return rim * (solid - 1.0) / max(solid - rim, 1e-20);
}

void main() {
    int features = int(vFeatures);
    vec4 color = vColor;

#if HAS(BOX | DISC)
    vec2 share = vec2(1.0); // of the shape in this pixel, and of the fill in the shape
#if HAS(BOX)
    vec2 depths = vShape.xy - abs(vCoordinates);
    float depth = min(depths.x, depths.y);
    share.x = IS(features, BOX) ? depth * vShape.z + vShape.w : share.x;
#if HAS(OUTLINE)
    share.y = IS(features, BOX) ? depth * vInside.x + vInside.y : share.y;
#endif
#endif
#if HAS(DISC)
    vec2 squares = vCoordinates * vCoordinates;
    share.x = IS(features, DISC) ? 1.0 - fade(squares, vShape.xy) : share.x;
#if HAS(OUTLINE)
    share.y = IS(features, DISC) ? 1.0 - fade(squares * vInside.xy, vInside.zw) : share.y;
#endif
#endif
    share = smoothstep(0.0, 1.0, share);
#if HAS(OUTLINE)
    color = mix(vOutlineColor, color, share.y);
#endif
    color *= share.x;
#endif

#if HAS(PICTURE)
#if HAS(MULTISAMPLED)
    vec4 texel = texture(picture, max(abs(vCorner.x), abs(vCorner.y)) > 1.0 ? vCentroid : vCoordinates);
#else
    vec4 texel = texture(picture, vCoordinates);
#endif
    color = IS(features, PICTURE) ? color * texel : color;
#endif
#if HAS(STRAIGHT)
    color.rgb *= (features & STRAIGHT) != 0 ? color.a : 1.0;
#endif
    fragment = color;
}
