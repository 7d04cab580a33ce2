// What the two stages of the canvas's shader share. VARYING is `out` in one and `in` in the other.

precision highp float;
precision highp int;

#define HAS(features) ((FEATURES & (features)) != 0)
// A constant unless the batch mixes kinds.
#define IS(features, kind) (HAS(kind) && ((FEATURES & KINDS) == kind || (features & kind) != 0))

// All but vCoordinates are the same over a quad. None is `flat`, which would cost llvmpipe its path for rectangles.
VARYING float vFeatures;
VARYING vec4 vColor;
VARYING vec2 vCoordinates; // in the texture; or from the centre: of a box in local units, of a disc in radii

// At a multisampled edge the pixel's centre may lie outside the quad, where vCoordinates would reach another picture
// of the atlas. The centroid never does, but would show the quad's diagonal, so it serves only there.
#if HAS(MULTISAMPLED)
VARYING vec2 vCorner; // from -1 to 1 over the quad
centroid VARYING vec2 vCentroid;
#endif
#if HAS(BOX | DISC)
VARYING vec4 vShape; // a box's half size and the ramp of its edge, or a disc's fade ratio
#endif
#if HAS(OUTLINE)
VARYING vec4 vInside; // the ramp of a box's fill, or the scale (squared) and fade ratio of a disc's
VARYING vec4 vOutlineColor;
#endif
