local function write(bytes)
    local file = assert(io.open("made.cvox", "wb"))
    file:write(bytes)
    file:close()
end

-- zlib's form, with one block that is not compressed.
local function zlib(text)
    local low, high = 1, 0
    for i = 1, #text do
        low = (low + text:byte(i)) % 65521
        high = (high + low) % 65521
    end
    return "\x78\x01\x01" .. ("<I2I2"):pack(#text, #text ~ 0xFFFF) .. text .. (">I2I2"):pack(high, low)
end

local function run(length, id, state)
    return ("<I2I2I2I4"):pack(length, id, 0, state)
end

local function document(size, runs)
    return json.encode({ version = "1.0", size = size, block_data = require("mime").b64(runs) })
end

-- In 2 x 3 x 4 with its border, block (1, 2, 0) is cell (2 * 5 + 3) * 6 + 1 = 79 of 120.
local SIZE, RUNS = { x = 2, y = 3, z = 4 }, run(79, 0, 0) .. run(2, 1, 0x102030FF) .. run(39, 0, 0)

test("a file of 2017 is read, with z running fastest", function()
    write(zlib(document(SIZE, RUNS)))
    local volume = newVolume("Project:made")
    expect.equal({ count(volume, vec3(9, 9, 9)), volume:size() }, { 2, 2, 3, 4 })
    expect.equal({ volume:get(1, 2, 0, COLOR), volume:get(1, 2, 1, BLOCK_ID) }, { color(16, 32, 48), 1 })
end)

test("what is saved is gzip, and loads the same", function()
    local volume, other = newVolume(50, 45, 40), newVolume()
    volume:set(49, 44, 39, BLOCK_ID, 300, BLOCK_STATE, 0xDEADBEEF)
    volume:save("Documents:Tower")
    expect.equal(readText(asset.documents .. "Tower.cvox"):sub(1, 2), "\x1f\x8b")
    other:load(asset.documents .. "Tower.cvox")
    expect.equal({ other:get(49, 44, 39, BLOCK_ID, BLOCK_STATE) }, { 300, 0xDEADBEEF })
    expect.equal({ faces(other), other:size() }, { 6, 50, 45, 40 })
end)

test("a missing or broken file changes nothing", function(t)
    local volume = newVolume(7, 7, 7)
    volume:load("Project:Nothing")
    expectWarning(t, 'there is no file "Project:Nothing"')
    for bytes, message in pairs({
        [""] = "damaged",
        [zlib(document(SIZE, RUNS)):sub(1, -9)] = "damaged",
        [zlib(("["):rep(60000))] = "JSON",
        [zlib('{"size": 3, "block_data": ""}')] = "lacks a size",
        [zlib(document(SIZE, RUNS .. run(1, 1, 0)))] = "do not match its size",
        [zlib(document(SIZE, RUNS .. "x"))] = "do not match its size",
        [zlib(document({ x = 4000, y = 4000, z = 4000 }, RUNS))] = "a volume has",
        [zlib(document({ x = -2, y = 1 << 40, z = 4 }, RUNS))] = "a volume has",
    }) do
        write(bytes)
        expect.error(function() volume:load("Project:made") end, message)
    end
    expect.equal({ volume:size() }, { 7, 7, 7 })
end)

test("a file with any one character changed loads or is refused", function()
    local volume, text = newVolume(), document(SIZE, RUNS)
    for i = 1, #text do
        local characters = '0-9e."{[]A=\\\0'
        local pick = math.random(#characters)
        write(zlib(text:sub(1, i - 1) .. characters:sub(pick, pick) .. text:sub(i + 1)))
        local loaded, problem = pcall(volume.load, volume, "Project:made")
        assert(loaded or problem:find("cannot read"), problem)
    end
end)
