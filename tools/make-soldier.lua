#!/usr/bin/env lua5.4
-- Writes the soldier of examples/siege: an armoured figure 1.9 tall that stands on y = 0 and faces +z.
-- Its second mesh is the paint on its armour.
-- Usage: tools/make-soldier.lua examples/siege/Soldier.glb

local sin, cos, max, abs, pi = math.sin, math.cos, math.max, math.abs, math.pi

local RED, CLOTH, STEEL, DARK = { 190, 52, 44 }, { 62, 66, 84 }, { 188, 196, 208 }, { 36, 36, 46 }
local BRASS, GLOW, LEATHER = { 226, 172, 66 }, { 130, 255, 240 }, { 104, 68, 46 }

-- The skeleton. Every bone rests with the model's own axes.

local bones, boneNamed = {}, {}

local function bone(name, parent, x, y, z)
    boneNamed[name] = { name = name, parent = boneNamed[parent], at = { x, y, z }, index = #bones }
    bones[#bones + 1] = boneNamed[name]
end

local SIDES = { { "left", 1 }, { "right", -1 } }

bone("hips", nil, 0, 0.95, 0)
bone("spine", "hips", 0, 1.05, 0)
bone("chest", "spine", 0, 1.24, 0)
bone("head", "chest", 0, 1.52, 0)
for _, entry in ipairs(SIDES) do
    local side, x = entry[1], entry[2]
    bone(side .. "Arm", "chest", 0.29 * x, 1.42, 0)
    bone(side .. "Forearm", side .. "Arm", 0.31 * x, 1.15, 0)
    bone(side .. "Hand", side .. "Forearm", 0.31 * x, 0.9, 0)
    bone(side .. "Thigh", "hips", 0.115 * x, 0.92, 0)
    bone(side .. "Shin", side .. "Thigh", 0.125 * x, 0.52, 0)
    bone(side .. "Foot", side .. "Shin", 0.125 * x, 0.1, 0)
end
bone("axe", "rightHand", -0.31, 0.84, 0)
bone("muzzle", "leftForearm", 0.31, 0.66, 0.085)

-- The mesh. It has no normals, so each face is flat.

local positions, colors, joints, weights = {}, {}, {}, {}
local plain, painted = {}, {} -- indices

local function append(list, ...)
    table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

-- `follows` is a bone's name, or two names that share the vertex evenly.
local function addVertex(x, y, z, color, follows)
    local first, second = follows:match("(%a+) ?(%a*)")
    append(positions, x, y, z)
    for _, channel in ipairs(color) do
        append(colors, math.floor(((channel / 255 + 0.055) / 1.055) ^ 2.4 * 255 + 0.5))
    end
    append(colors, 255)
    append(joints, boneNamed[first].index, second ~= "" and boneNamed[second].index or 0, 0, 0)
    append(weights, second ~= "" and 128 or 255, second ~= "" and 127 or 0, 0, 0)
end

-- A closed tube through rings of {y, half width, half depth, z, x}, from the lowest up. A ring's `color` and `follows`
-- last until another gives its own. With `forward` the tube lies along z, and a ring's y and z change places.
local function tube(shape)
    local sides, color, follows = shape.sides or 8, nil, nil
    local function addRing(ring, scale, paint)
        for i = 0, sides - 1 do
            local angle = 2 * pi * (i + 0.5) / sides
            local reach = scale / cos(pi / sides)
            local x = (shape.x or 0) + (ring[5] or 0) + ring[2] * reach * sin(angle)
            local across = ring[3] * reach * cos(angle)
            local y, z = ring[1], (ring[4] or 0) + across
            if shape.forward then
                y, z = (ring[4] or 0) - across, ring[1]
            end
            addVertex(x, y, z, paint, ring.follows)
        end
    end
    local function addBand(lower, lowerScale, upper, upperScale)
        local first, indices = #positions // 3, color == RED and painted or plain
        addRing(lower, lowerScale, color)
        addRing(upper, upperScale, color)
        for i = 0, sides - 1 do
            local a, b = first + i, first + (i + 1) % sides
            if lowerScale > 0 then append(indices, a, b, b + sides) end
            if upperScale > 0 then append(indices, a, b + sides, a + sides) end
        end
    end
    for _, ring in ipairs(shape) do
        follows = ring.follows or follows
        ring.follows = follows
    end
    for i, ring in ipairs(shape) do
        color = ring.color or color
        if i == 1 then addBand(ring, 0, ring, 1) end
        addBand(ring, 1, shape[i + 1] or ring, shape[i + 1] and 1 or 0)
    end
end

local function addBody()
    tube({ { 0.84, 0.17, 0.11, color = CLOTH, follows = "hips" }, { 0.97, 0.19, 0.13, color = LEATHER },
        { 1.04, 0.18, 0.125, color = CLOTH, follows = "hips spine" },
        { 1.15, 0.175, 0.12, color = RED, follows = "spine" }, { 1.24, 0.22, 0.155, 0.01, follows = "spine chest" },
        { 1.38, 0.25, 0.175, 0.015, follows = "chest" }, { 1.47, 0.21, 0.13, color = STEEL },
        { 1.51, 0.11, 0.1, color = DARK }, { 1.57, 0.07, 0.07, follows = "head" } })
    tube({ sides = 4, { 0.96, 0.045, 0.015, 0.135, color = BRASS, follows = "hips" }, { 1.05, 0.045, 0.015, 0.13 } })
    tube({ sides = 4, { 0.72, 0.03, 0.01, 0.15, color = RED, follows = "hips" }, { 0.96, 0.08, 0.01, 0.13 } })
    tube({ forward = true, sides = 6, { 0.15, 0.07, 0.07, 1.34, color = BRASS, follows = "chest" },
        { 0.2, 0.055, 0.055, 1.34, color = GLOW }, { 0.21, 0.035, 0.035, 1.34 } })
    tube({ sides = 4, { 1.17, 0.11, 0.04, -0.17, color = DARK, follows = "chest" },
        { 1.24, 0.14, 0.06, -0.19, color = STEEL }, { 1.42, 0.14, 0.06, -0.19 }, { 1.46, 0.1, 0.04, -0.16 } })
end

local function addHead()
    tube({ { 1.54, 0.085, 0.1, 0.03, color = STEEL, follows = "head" }, { 1.6, 0.12, 0.135, 0.02 },
        { 1.66, 0.125, 0.135, 0.015, color = DARK }, { 1.72, 0.125, 0.135, 0.015, color = STEEL },
        { 1.73, 0.135, 0.15, 0.02 }, { 1.8, 0.105, 0.115, 0.005 }, { 1.84, 0.05, 0.06 } })
    tube({ sides = 4, { 1.675, 0.07, 0.02, 0.135, color = GLOW, follows = "head" }, { 1.705, 0.085, 0.02, 0.135 } })
    tube({ forward = true, sides = 4, { -0.22, 0.008, 0.03, 1.74, color = RED, follows = "head" },
        { -0.11, 0.02, 0.06, 1.82 }, { 0.02, 0.02, 0.045, 1.86 }, { 0.12, 0.01, 0.02, 1.81 } })
end

local function addLimbs(side, x)
    local arm, forearm, hand = side .. "Arm", side .. "Forearm", side .. "Hand"
    tube({ x = 0.31 * x, { 0.78, 0.035, 0.045, color = DARK, follows = hand }, { 0.84, 0.055, 0.06 },
        { 0.91, 0.045, 0.045, color = STEEL, follows = forearm }, { 0.93, 0.06, 0.06 }, { 1.09, 0.075, 0.075 },
        { 1.1, 0.055, 0.055, color = CLOTH }, { 1.15, 0.055, 0.055, follows = arm .. " " .. forearm },
        { 1.22, 0.065, 0.065, follows = arm }, { 1.42, 0.07, 0.07, 0, -0.02 * x } })
    tube({ x = 0.3 * x, { 1.33, 0.1, 0.115, 0, 0.03 * x, color = BRASS, follows = arm },
        { 1.36, 0.11, 0.125, 0, 0.025 * x, color = RED }, { 1.47, 0.105, 0.115 }, { 1.53, 0.055, 0.06, 0, -0.02 * x } })
    tube({ x = 0.33 * x, sides = 4, { 1.48, 0.03, 0.03, color = STEEL, follows = arm },
        { 1.6, 0.004, 0.004, 0, 0.07 * x } })

    local thigh, shin, foot = side .. "Thigh", side .. "Shin", side .. "Foot"
    tube({ x = 0.125 * x, { 0.09, 0.06, 0.065, color = STEEL, follows = shin .. " " .. foot },
        { 0.18, 0.06, 0.065, follows = shin }, { 0.4, 0.085, 0.095 }, { 0.45, 0.07, 0.075, color = CLOTH },
        { 0.52, 0.07, 0.075, follows = thigh .. " " .. shin }, { 0.6, 0.08, 0.085, follows = thigh },
        { 0.82, 0.1, 0.11, 0, -0.01 * x }, { 0.95, 0.08, 0.09, 0, -0.03 * x, follows = thigh .. " hips" } })
    tube({ x = 0.125 * x, sides = 6, { 0.42, 0.03, 0.02, 0.085, color = RED, follows = shin },
        { 0.5, 0.065, 0.045, 0.075 }, { 0.58, 0.035, 0.02, 0.085 } })
    tube({ x = 0.125 * x, forward = true, sides = 4, { -0.09, 0.06, 0.05, 0.05, color = DARK, follows = foot },
        { 0.06, 0.07, 0.06, 0.06, color = STEEL }, { 0.16, 0.065, 0.035, 0.035 }, { 0.21, 0.035, 0.02, 0.02 } })
end

local function addWeapons()
    tube({ x = 0.31, sides = 6, { 0.66, 0.022, 0.022, 0.085, color = GLOW, follows = "leftForearm" },
        { 0.68, 0.036, 0.036, 0.085, color = BRASS }, { 0.73, 0.036, 0.036, 0.085, color = DARK },
        { 0.74, 0.026, 0.026, 0.085 }, { 0.9, 0.026, 0.026, 0.085, color = RED }, { 0.92, 0.05, 0.045, 0.08 },
        { 1.07, 0.05, 0.045, 0.075 } })
    tube({ x = -0.31, forward = true, sides = 6, { -0.18, 0.026, 0.026, 0.84, color = BRASS, follows = "axe" },
        { -0.13, 0.018, 0.018, 0.84, color = LEATHER }, { 0.6, 0.018, 0.018, 0.84, color = BRASS },
        { 0.68, 0.003, 0.003, 0.84 } })
    tube({ x = -0.31, sides = 4, { 0.6, 0.002, 0.11, 0.51, color = GLOW, follows = "axe" },
        { 0.635, 0.01, 0.15, 0.51, color = STEEL }, { 0.78, 0.02, 0.05, 0.51, color = DARK },
        { 0.88, 0.028, 0.05, 0.51, color = STEEL }, { 0.98, 0.003, 0.005, 0.51 } })
end

addBody()
addHead()
addWeapons()
for _, entry in ipairs(SIDES) do
    addLimbs(entry[1], entry[2])
end

-- The clips. Each is a function from 0 to 1 that gives bones' turns in degrees about x, y and z, and the hips' `shift`.
-- A turn about x that is below 0 swings a hanging limb forward.

local function guard()
    return { shift = { 0, -0.015, 0 }, leftArm = { -5, 0, 10 }, leftForearm = { -30 }, rightArm = { 0, 0, -10 },
        rightForearm = { -45 }, leftThigh = { -14, 0, 3 }, leftShin = { 16 }, leftFoot = { -2 },
        rightThigh = { -2, 0, -3 }, rightShin = { 16 }, rightFoot = { -14 } }
end

local function idle(t)
    local pose, breath = guard(), sin(4 * pi * t)
    pose.chest, pose.head = { 2 + 2 * breath }, { -2 * breath, 22 * sin(2 * pi * t) }
    pose.leftArm[3], pose.rightArm[3] = 10 + 2 * breath, -10 - 2 * breath
    return pose
end

-- The gun on the left forearm points along +z.
local function aim(t)
    local pose = guard()
    pose.chest, pose.head = { 0, -25 }, { 4 + math.sin(2 * pi * t), 25 }
    pose.leftArm, pose.leftForearm = { -90, 25 }, {}
    return pose
end

local function walk(t)
    local pose = { shift = { 0, -0.03 + 0.025 * cos(4 * pi * t), 0 }, spine = { 6 } }
    for _, entry in ipairs(SIDES) do
        local side, x = entry[1], entry[2]
        local swing, lift = x * sin(2 * pi * t), max(0, x * cos(2 * pi * t + 0.4))
        local thigh, shin = -6 - 26 * swing - 12 * lift, 10 + 58 * lift ^ 2
        pose[side .. "Thigh"], pose[side .. "Shin"] = { thigh }, { shin }
        pose[side .. "Foot"] = { -(thigh + shin) * (1 - 0.5 * max(lift, abs(swing))) }
        pose[side .. "Arm"], pose[side .. "Forearm"] = { (18 + 8 * x) * swing, 0, 9 * x }, { -38 + 8 * x + 10 * swing }
    end
    local twist = 7 * sin(2 * pi * t)
    pose.hips, pose.chest, pose.head = { 0, -twist }, { 0, 2 * twist }, { -5, -twist }
    return pose
end

-- Eases through keys of {time, what differs from the guard}.
local function keyed(keys)
    return function(t)
        local i = 1
        while i + 1 < #keys and t > keys[i + 1][1] do
            i = i + 1
        end
        local share = (t - keys[i][1]) / (keys[i + 1][1] - keys[i][1])
        share = share * share * (3 - 2 * share)
        local base = guard()
        return setmetatable({}, { __index = function(_, name)
            local from, to, mixed = keys[i][name] or base[name] or {}, keys[i + 1][name] or base[name] or {}, {}
            for axis = 1, 3 do
                mixed[axis] = (from[axis] or 0) * (1 - share) + (to[axis] or 0) * share
            end
            return mixed
        end })
    end
end

local attack = keyed({
    { 0 },
    { 0.38, chest = { -12, -28 }, head = { 8, 24 }, rightArm = { -150, 0, -20 }, rightForearm = { -55 },
        leftArm = { -45, 0, 20 } },
    { 0.55, shift = { 0, -0.11, 0.12 }, spine = { 14 }, chest = { 12, 24 }, head = { -18, -20 },
        rightArm = { -65 }, rightForearm = { -8 }, rightHand = { 55 }, leftArm = { 35, 0, 20 }, leftThigh = { -38 },
        leftShin = { 52 }, leftFoot = { -14 }, rightThigh = { 4 }, rightShin = { 42 }, rightFoot = { -35 } },
    { 1 },
})

local fallen = { 1, shift = { 0, -0.76, -0.5 }, hips = { -88 }, chest = { 4 }, head = { -8, 35 },
    leftArm = { 12, 0, 65 }, leftForearm = { -10 }, rightArm = { 12, -70, -50 }, rightForearm = { -10 },
    leftThigh = { -22, 0, 10 }, leftShin = { 52 }, leftFoot = { 25 }, rightThigh = { 2, 0, -10 },
    rightShin = { 4 }, rightFoot = { 20 } }

local die = keyed({
    { 0 },
    { 0.2, shift = { 0, -0.03, -0.08 }, chest = { -22 }, head = { -25 }, leftArm = { -50, 0, 35 },
        rightArm = { -40, 0, -35 } },
    { 0.5, shift = { 0, -0.36, -0.3 }, hips = { -32 }, chest = { 10 }, head = { 15 }, leftArm = { -70, 0, 40 },
        rightArm = { -60, 0, -40 }, leftThigh = { -45 }, leftShin = { 88 }, rightThigh = { -35 }, rightShin = { 75 } },
    setmetatable({ 0.78, head = { 12 }, leftThigh = { -55 }, leftShin = { 70 }, rightThigh = { -45 },
        rightShin = { 55 } }, { __index = fallen }),
    fallen,
})

-- Name, seconds, function and steps.
local CLIPS = { { "idle", 4, idle, 24 }, { "walk", 1, walk, 24 }, { "aim", 2, aim, 8 }, { "attack", 1, attack, 24 },
    { "die", 1.25, die, 24 } }

-- The file.

local function toJson(value)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value)
            or math.type(value) == "float" and ("%.9g"):format(value)
            or tostring(value)
    end
    local items = {}
    for key, item in pairs(value) do
        items[value[1] and key or #items + 1] = (value[1] and "" or ("%q:"):format(key)) .. toJson(item)
    end
    if not value[1] then table.sort(items) end
    return (value[1] and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local COMPONENT_TYPES = { f = 5126, B = 5121, H = 5123 }
local binary, views, accessors = "", {}, {}

local function addAccessor(values, kind, format, extra)
    local accessor, width, packed = extra or {}, WIDTHS[kind], {}
    for i, value in ipairs(values) do
        packed[i] = string.pack("<" .. format, value)
        if accessor.min then
            local axis, stored = (i - 1) % width + 1, string.unpack("<f", packed[i])
            accessor.min[axis] = math.min(accessor.min[axis] or stored, stored)
            accessor.max[axis] = max(accessor.max[axis] or stored, stored)
        end
    end
    local bytes = table.concat(packed)
    append(views, { buffer = 0, byteOffset = #binary, byteLength = #bytes })
    binary = binary .. bytes .. ("\0"):rep(-#bytes % 4)
    accessor.bufferView, accessor.count = #views - 1, #values // width
    accessor.type, accessor.componentType = kind, COMPONENT_TYPES[format]
    append(accessors, accessor)
    return #accessors - 1
end

-- About y, then x, then z.
local function toQuat(turn)
    local x, y, z = math.rad(turn[1] or 0) / 2, math.rad(turn[2] or 0) / 2, math.rad(turn[3] or 0) / 2
    local a, b, c, d = sin(x) * cos(y), cos(x) * sin(y), sin(x) * sin(y), cos(x) * cos(y)
    return a * cos(z) - b * sin(z), b * cos(z) + a * sin(z), c * cos(z) + d * sin(z), d * cos(z) - c * sin(z)
end

local function makeAnimation(name, length, poseAt, steps)
    local animation, times, poses, places = { name = name, samplers = {}, channels = {} }, {}, {}, {}
    for step = 0, steps do
        local pose = poseAt(step / steps)
        append(times, length * step / steps)
        append(poses, pose)
        append(places, pose.shift[1], bones[1].at[2] + pose.shift[2], pose.shift[3])
    end
    local input = addAccessor(times, "SCALAR", "f", { min = {}, max = {} })
    local function addChannel(node, path, values, kind)
        append(animation.samplers, { input = input, output = addAccessor(values, kind, "f") })
        append(animation.channels, { sampler = #animation.samplers - 1, target = { node = node, path = path } })
    end
    addChannel(0, "translation", places, "VEC3")
    for _, each in ipairs(bones) do
        local rotations = {}
        for _, pose in ipairs(poses) do
            append(rotations, toQuat(pose[each.name] or {}))
        end
        addChannel(each.index, "rotation", rotations, "VEC4")
    end
    return animation
end

local nodes, skinJoints, binds, animations = {}, {}, {}, {}
for i, each in ipairs(bones) do
    local at, from = each.at, each.parent and each.parent.at or { 0, 0, 0 }
    nodes[i] = { name = each.name, translation = { at[1] - from[1], at[2] - from[2], at[3] - from[3] } }
    if each.parent then
        local parent = nodes[each.parent.index + 1]
        parent.children = parent.children or {}
        append(parent.children, each.index)
    end
    append(skinJoints, each.index)
    append(binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at[1], -at[2], -at[3], 1)
end
append(nodes, { name = "soldier", mesh = 0, skin = 0 })
for i, clip in ipairs(CLIPS) do
    animations[i] = makeAnimation(table.unpack(clip))
end

local attributes = {
    POSITION = addAccessor(positions, "VEC3", "f", { min = {}, max = {} }),
    COLOR_0 = addAccessor(colors, "VEC4", "B", { normalized = true }),
    JOINTS_0 = addAccessor(joints, "VEC4", "B"),
    WEIGHTS_0 = addAccessor(weights, "VEC4", "B", { normalized = true }),
}
local primitives = {}
for i, indices in ipairs({ plain, painted }) do
    primitives[i] = { material = 0, indices = addAccessor(indices, "SCALAR", "H"), attributes = attributes }
end
local skin = { joints = skinJoints, inverseBindMatrices = addAccessor(binds, "MAT4", "f") }
local json = toJson({
    asset = { version = "2.0" }, scene = 0, scenes = { { nodes = { 0, #nodes - 1 } } }, nodes = nodes, skins = { skin },
    meshes = { { primitives = primitives } }, materials = { { pbrMetallicRoughness = { metallicFactor = 0 } } },
    animations = animations, accessors = accessors, bufferViews = views, buffers = { { byteLength = #binary } },
})
json = json .. (" "):rep(-#json % 4)

local file = assert(io.open(arg[1] or error("usage: tools/make-soldier.lua FILE", 0), "wb"))
assert(file:write(string.pack("<c4I4I4", "glTF", 2, 28 + #json + #binary), string.pack("<I4c4", #json, "JSON"), json,
    string.pack("<I4c4", #binary, "BIN"), binary))
assert(file:close())
