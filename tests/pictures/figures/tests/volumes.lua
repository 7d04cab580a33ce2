test("volumes meet a figure as it is posed", function(t)
    local arm = loadGltf(armFile())
    showPosed(t, arm, arm:pose("bend", 2, false)) -- the forearm and the glove point up from (10, 0) to (10, 14)
    local hits = reticle.overlap(vec3(10, 17, 0), 4, { visible = true })
    expect.near({ #hits, hits[1].bone, hits[1].part, hits[1].distance, hits[1].exposure },
        { 1, "elbow", "glove", 3, 1 }, 1e-4)
    expect.equal(#reticle.overlap(vec3(22, 0, 0), 4), 0, "where the glove is at rest")
    local eye = vec3(20, 12, 20)
    expect.equal(reticle.sees(eye, "figure", { forward = vec3(-1, 0, -2), cone = 1 }).part, "glove")
    expect.equal({ reticle.sees(eye, "figure", { forward = vec3(0, -12, -20), cone = 5 }) }, { nil, "cone" })
    expect.near({ reticle.move(vec3(10, 12, 30), vec3(0, 0, -60), { radius = 1 }).z,
        reticle.move(vec3(20, 0, 30), vec3(0, 0, -60), { radius = 1 }).z }, { 1, -30 }, 1e-3)
    expect.near(reticle.center("figure", "glove"), vec3(10, 12, 0), 1e-3)
end)
