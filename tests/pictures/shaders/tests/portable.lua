-- Valid GLSL ES 1.00 that later versions refuse, or leave to the driver. Each sets `r` to 0.2.
local CASES = {
    ["an overload beside the built-in forms"] = { [[
        float max(float a, float b, float c) { return max(max(a, b), c); }
        int abs(int n) { return n < 0 ? -n : n; }
        const float TENTH = abs(-0.1);]],
        "r = max(0.05, TENTH, -1.0) * float(abs(-2)) * max(abs(vec2(-1.0)), 0.5).y;" },
    ["a built-in form replaced"] = { "float sign(const in highp float x) { return 0.2; }",
        "r = sign(5.0) * sign(vec2(3.0)).x;" },
    ["unset arrays"] = { "const int N = 2;\nvec2 far[N + 1];\nfloat first = 0.2;",
        "float a[N * 2], b, c[1]; a[1] += first; r = a[0] + a[1] + a[3] + b + c[0] + far[2].y;" },
    ["unset structs"] = { [[
        struct Ray { mediump vec3 from, to; float steps[2]; };
        struct Hit { Ray rays[2]; bool found; } last;
        Hit sample;]],
        "Hit h; struct { int n; } s; h.rays[1].steps[1] += 0.2;" ..
        "r = h.found || last.found ? 1.0 : h.rays[1].steps[1] + sample.rays[0].to.z + float(s.n);" },
    ["a member that #if leaves out"] = { "struct S { float a;\n#if 0\nfloat b;\n#endif\n};", "S s; r = s.a + 0.2;" },
    ["unset out parameters"] = { [[
        struct S { float x; };
        void add(out highp float a, out S s, out float list[2], inout float kept) { a += 0.1; s.x += a; }]],
        "float a = 9.0, k = 0.1, l[2]; l[1] = 9.0; S s = S(9.0); add(a, s, l, k); r = s.x + k + l[1];" },
    ["an unset loop counter"] = { "", "r = 0.0; for (int i; i < 2; i++) r += 0.1;" },
    ["hidden parameters"] = { "float f(float x, float y) { float z = x, y = 0.1; vec2 x = vec2(z); return x.y + y; }",
        "r = f(0.1, 7.0);" },
    ["invariant inputs"] = { "#pragma STDGL invariant(all)\nvarying vec2 vTexCoord;\ninvariant gl_FragCoord;",
        "r = 0.2;" },
    ["globals named as later functions"] = { "uniform float round; float inverse = 0.2;", "r = round + inverse;" },
    ["globals named as built-in functions"] = { "uniform float step, length; struct trunc { float mix; };",
        "r = step + length + trunc(0.2).mix;" },
    ["arrays among globals that are set"] = {
        "uniform float u; float a[2], b = u + 0.1; struct S { float x; }; S p, q = S(b);",
        "r = a[1] + b + p.x + q.x;" },
    ["an overload of texture2D"] = {
        "uniform sampler2D t; float texture2D(sampler2D s) { return texture2D(s, vec2(0.0)).r; }",
        "r = texture2D(t) + 0.2;" },
    ["the constants of 1.00"] = { "",
        "r = gl_MaxVaryingVectors >= 8 && gl_MaxFragmentUniformVectors >= 16 ? 0.2 : 1.0;" },
}

for name, case in pairs(CASES) do
    test(name, function(t)
        local effect = fragment(("%s\nvoid main() { float r; %s gl_FragColor = vec4(r, 1.0, 0.0, 1.0); }"):format(
            case[1], case[2]))
        expect.equal(effect.errors, nil)
        showShader(t, effect)
        expectPixel(t, 50, 50, color(51, 255, 0))
    end)
end

test("a loop picks samplers from an array", function(t)
    local effect = fragment([[
        #define COUNT (1 + 2)
        #define TAP(n) texture2D(maps[n], vec2(0.5))
        uniform sampler2D maps[COUNT];
        vec4 sum;
        void add(float weight, sampler2D map) { sum += weight * texture2D(map, vec2(0.5)); }
        void main() {
            for (int i = 0; i < COUNT; i++) {
                sum += 0.2 * float(i) * texture2D(maps[i], texture2D(maps[COUNT - 1 - i], vec2(0.5)).xy);
                if (i == 1) add(0.4, maps[i]); else sum += 0.2 * TAP(i);
            }
            gl_FragColor = vec4(sum.rgb, 1.0);
        }]])
    expect.equal(effect.errors, nil)
    effect.maps = { plain(RED), plain(GREEN), plain(color(0, 0, 200)) }
    showShader(t, effect)
    expectPixel(t, 50, 50, color(51, 153, 120))
end)

test("samplers nested past all reason are refused", function()
    local call = ("texture2D(maps[i], "):rep(6) .. "vec2(0.0)" .. (").xy"):rep(6)
    local effect = fragment("uniform sampler2D maps[2]; void main() { for (int i = 0; i < 2; i++) " .. call .. "; }")
    expectText(effect.errors, "nested too deeply")
end)

test("Basic Lighting lights a texture, or the colour alone", function(t)
    local effect = shader("Surface:Basic Lighting")
    effect.light = vec3(3, 0, 4)
    local m = showShader(t, effect, plain(color(200, 100, 0)))
    local up = vec3(0, 0, 1)
    m.normals = { up, up, up, up, up, up }
    t.step()
    expectPixel(t, 50, 50, color(160, 80, 0))
    m.texture = nil
    t.step()
    expectPixel(t, 50, 50, color(204))
end)
