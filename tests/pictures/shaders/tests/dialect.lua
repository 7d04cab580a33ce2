-- Each of these is accepted on an iPad, and comes out green.
local GREEN_FRAGMENTS = {
    ["no default precision"] = "void main() { float one = 1.0; gl_FragColor = vec4(0, one, 0, one); }",
    ["a late extension, and derivatives"] = [[
        precision highp float;
        varying highp vec2 vTexCoord;
        #extension GL_OES_standard_derivatives : enable
        void main() { gl_FragColor = vec4(0.0, sign(dFdy(vTexCoord.y)), 0.0, 1.0); }]],
    ["a global set from a uniform"] = [[
        uniform float unset;
        float one = unset + 1.0;
        void main() { gl_FragColor = vec4(0.0, one, 0.0, 1.0); }]],
    ["a global set from gl_FragCoord"] = [[
        vec2 at = gl_FragCoord.xy;
        void main() { gl_FragColor = vec4(0.0, at.x > 40.0 && at.y > 40.0, 0.0, 1.0); }]],
    ["names that later versions took"] = [[
        float round(float flat) { return flat + 1.0; }
        float inverse(float smooth) { return -smooth; }
        void main() { vec4 sample = vec4(0.0, round(0.0), inverse(1.0), 1.0); gl_FragData[0] = sample; }]],
    ["a sum that starts unset"] = [[
        void main() { vec4 sum; sum += vec4(0.0, 1.0, 0.0, 1.0); gl_FragColor = sum; }]],
    ["the preprocessor's view"] = [[
        #if defined(GL_ES) && __VERSION__ == 100
        void main() { gl_FragColor = vec4(0.0, gl_FrontFacing ? 1.0 : 0.0, 0.0, 1.0); }
        #endif]],
    ["unset variables whose types are macros"] = [[
        #define V(n) vec ## n
        #define DECLARE(type, name) type name
        struct Sum {
        #ifdef GL_ES
            V(2) parts[2];
        #endif
        };
        void add(DECLARE(out float, total)) { total += 0.5; }
        void main() {
            DECLARE(V(4), shade);
            Sum sum;
            float total = 7.0;
            add(total);
            gl_FragColor = shade + vec4(sum.parts[1].x, total + 0.5, total - 0.5, 1.0);
        }]],
    ["an overload, a global and a loop over samplers, each through a macro"] = [[
        #define OVERLOAD(name, type) float name(float a, type b) { return name(a, float(b)); }
        #define GLOBAL(name) float name = unset + 1.0;
        #define LOOK(map) texture2D(map, vec2(0.5))
        #define NEGATIVE -1.0
        uniform float unset;
        uniform sampler2D maps[2];
        OVERLOAD(mod, int)
        GLOBAL(one)
        void main() {
            float none = 0.0;
            for (int i = 0; i < 2; i++) none += unset * LOOK(maps[i]).r;
            gl_FragColor = vec4(none, mod(3.0, 2) * one, 0.0, -NEGATIVE);
        }]],
    ["no-break spaces"] = "void\u{A0}main() {\r\ngl_FragColor\u{A0}= vec4(0.0, 1.0, 0.0, 1.0); }",
}

test("what iOS accepts runs unchanged", function(t)
    for name, source in pairs(GREEN_FRAGMENTS) do
        local effect = fragment(source)
        expect.equal(effect.errors, nil, name)
        showShader(t, effect)
        expect.equal(t.pixel(50, 50), GREEN, name)
    end
end)

test("GLSL ES 3.00 runs, after blank lines", function(t)
    showShader(t, shader([[

        #version 300 es
        uniform mat4 modelViewProjection;
        in vec4 position;
        flat out int number;
        void main() { number = gl_InstanceID + 3; gl_Position = modelViewProjection * position; }]], [[

        #version 300 es
        precision mediump float;
        uniform sampler2D picture;
        flat in int number;
        layout(location = 0) out vec4 result;
        void main() { result = texture(picture, vec2(0.5)) * vec4(number & 1, number >> 2, 1, 1); }]]), plain(YELLOW))
    expectPixel(t, 50, 50, RED)
end)

test("gl_FragCoord counts pixels from the bottom left, and discard leaves a hole", function(t)
    local effect = fragment([[
        uniform float pixelsPerPoint;
        void main() {
            vec2 at = floor(gl_FragCoord.xy / pixelsPerPoint);
            if (at.x > 80.0) discard;
            gl_FragColor = vec4(at / 255.0, 1.0, 1.0);
        }]])
    effect.pixelsPerPoint = ContentScaleFactor
    showShader(t, effect)
    expectPixel(t, 20, 70, color(20, 70, 255))
    expectPixel(t, 90, 70, BLACK)
end)

test("gl_LastFragData is what was there before", function(t)
    local m = showShader(t, fragment([[
        #extension GL_EXT_shader_framebuffer_fetch : require
        void main() { gl_FragColor = gl_LastFragData[0].bgra; }]]))
    show(t, function()
        fill(RED)
        rect(0, 0, 200, 50)
        m:draw()
    end)
    expectPixel(t, 50, 25, BLUE)
    expectPixel(t, 50, 75, BLACK)
    expectPixel(t, 150, 25, RED)
end)
