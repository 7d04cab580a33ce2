-- blocks() adds a set of block types to the global `scene`.

local DIRECTIONS = {
    [EAST] = { 1, 0, 0 },
    [SOUTH] = { 0, 0, 1 },
    [WEST] = { -1, 0, 0 },
    [NORTH] = { 0, 0, -1 },
    [UP] = { 0, 1, 0 },
    [DOWN] = { 0, -1, 0 },
}
local FIRST_FACE, LAST_FACE = EAST, DOWN

local function faceToDirection(face)
    return DIRECTIONS[face] and vec3(table.unpack(DIRECTIONS[face]))
end

-- The face that looks most against a direction. Height counts for half, so that a glance down still picks a side.
local function directionToFace(direction)
    local best, least = FIRST_FACE, math.huge
    for face = FIRST_FACE, LAST_FACE do
        local out = DIRECTIONS[face]
        local agreement = out[1] * direction.x + out[2] * direction.y / 2 + out[3] * direction.z
        if agreement < least then
            best, least = face, agreement
        end
    end
    return best
end

-- A name, its picture in the pack Blocks, and how else it differs. Saved worlds depend on the order.
local PLAIN = {
    { "Grass", "Dirt Grass", top = "Grass Top", bottom = "Dirt" },
    { "Dirt", "Dirt" },
    { "Sand", "Sand" },
    { "Stone", "Stone" },
    { "Bedrock", "Greystone", tint = color(150, 150, 150), fixed = true },
    { "Water", "Water", tint = color(150, 190, 255, 175), clear = true },
    { "Glass", "Glass", clear = true },
    { "Glass Frame", "Glass Frame", clear = true },
    { "Red Brick", "Brick Red" },
    { "Brick", "Brick Grey" },
    { "Coal Ore", "Stone Coal" },
    { "Gold Ore", "Stone Gold" },
    { "Diamond Ore", "Stone Diamond" },
    { "Redstone Ore", "Redstone" },
    { "Planks", "Wood" },
    { "Wood", "Trunk Side", top = "Trunk Top", bottom = "Trunk Top" },
    { "Leaves", "Leaves Transparent" },
    { "Crafting Table", "Wood", top = "Table" },
}

local function addPlain(row)
    local block = scene.voxels.blocks:new(row[1])
    block.setTexture(ALL, "Blocks:" .. row[2])
    block.setTexture(UP, "Blocks:" .. (row.top or row[2]))
    block.setTexture(DOWN, "Blocks:" .. (row.bottom or row[2]))
    if row.tint then
        block.setColor(ALL, row.tint)
    end
    if row.clear then
        block.geometry, block.renderPass = TRANSLUCENT, TRANSLUCENT
    end
    if row.fixed then
        block.static.canDig, block.static.canPlace, block.static.canPush = false, false, false
    end
end

-- Returns a new scripted type.
local function addScripted(name, picture, geometry)
    local block = scene.voxels.blocks:new(name)
    block.setTexture(ALL, picture and "Blocks:" .. picture)
    block.scripted, block.geometry = true, geometry or SOLID
    return block
end

local function conceal(block)
    block.static.canDig, block.static.canPlace, block.static.hasIcon = false, false, false
end

local function addBox(model, left, bottom, front, right, top, back, picture)
    model:addElement({ lower = vec3(left, bottom, front), upper = vec3(right, top, back), textures = picture })
end

-- The side that a player faces.
local function sideAhead(forward)
    return directionToFace(vec3(-forward.x, 0, -forward.z))
end

-- Each of the next models is built pointing EAST, and then turned.

local function addSign()
    local sign = addScripted("Sign", "Wood", TRANSPARENT)
    sign.state:addFlag("wall", false)
    sign.state:addRange("facing", EAST, NORTH, EAST)
    function sign:placed(_, normal, forward)
        local onWall = normal.y == 0
        self:set("wall", onWall, "facing", sideAhead(onWall and -normal or forward))
    end
    function sign:buildModel(model)
        model:clear()
        if self:get("wall") then
            addBox(model, 231, 64, 16, 255, 200, 239)
        else
            addBox(model, 116, 0, 116, 140, 120, 140, "Blocks:Trunk Side")
            addBox(model, 112, 120, 16, 144, 255, 239)
        end
        model:rotateY(self:get("facing"))
    end
end

local function addStairs(name, picture)
    local stairs = addScripted(name, picture, TRANSPARENT)
    stairs.state:addRange("facing", EAST, NORTH, EAST)
    function stairs:placed(_, _, forward)
        self:set("facing", sideAhead(forward))
    end
    function stairs:buildModel(model)
        model:clear()
        addBox(model, 0, 0, 0, 255, 127, 255)
        addBox(model, 127, 127, 0, 255, 255, 255)
        model:rotateY(self:get("facing"))
    end
end

local function addFence(name, picture)
    local fence = addScripted(name, picture, TRANSPARENT)
    local function joins(block, face)
        local other = block.voxels:get(vec3(block:xyz()) + faceToDirection(face))
        return other and (other.class.geometry == SOLID or other.class.isFence)
    end
    fence.static.isFence = true
    -- A block's model is built again whenever a block beside it changes.
    function fence:buildModel(model)
        model:clear()
        for face = NORTH, EAST, -1 do
            model:rotateY(1)
            if joins(self, face) then
                addBox(model, 160, 72, 112, 255, 120, 143)
                addBox(model, 160, 168, 112, 255, 216, 143)
            end
        end
        addBox(model, 95, 0, 95, 160, 255, 160)
    end
end

local function addPiston()
    local pusher = addScripted("Pusher", "Wood", TRANSPARENT)
    pusher.state:addRange("facing", EAST, NORTH, EAST)
    pusher.static.canPush = false
    conceal(pusher)
    function pusher:buildModel(model)
        model:clear()
        addBox(model, 0, 96, 96, 199, 159, 159)
        addBox(model, 199, 0, 0, 255, 255, 255)
        model:rotateY(self:get("facing"))
    end

    local piston = addScripted("Piston", "Greystone", TRANSPARENT)
    piston.state:addFlag("on", false)
    piston.state:addRange("facing", EAST, NORTH, EAST)
    piston.static.maxPush = 5
    function piston:placed(_, _, forward)
        self:set("facing", sideAhead(forward))
    end
    function piston:buildModel(model)
        local inset = self:get("on") and 96 or 0
        model:clear()
        addBox(model, 0, 0, 0, 199, 255, 255)
        addBox(model, 199, inset, inset, 255, 255 - inset, 255 - inset, "Blocks:Wood")
        model:rotateY(self:get("facing"))
    end

    local function ahead(block, distance)
        return vec3(block:xyz()) + faceToDirection(block:get("facing")) * distance
    end
    -- How far away the first gap is, if all before it can be pushed.
    local function findGap(block)
        for distance = 1, piston.maxPush + 1 do
            local other = block.voxels:get(ahead(block, distance))
            if not other or not other.class.canPush or other.class == piston and other:get("on") then
                return nil
            elseif other.class.id == 0 then
                return distance
            end
        end
    end
    function piston:destroyed()
        if self:get("on") and self.voxels:get(ahead(self, 1), BLOCK_ID) == pusher.id then
            self.voxels:set(ahead(self, 1), 0)
        end
    end
    function piston:interact()
        local voxels, gap = self.voxels, findGap(self)
        if self:get("on") then
            self:destroyed()
            self:set("on", false)
        elseif gap then
            for distance = gap, 2, -1 do
                local id, state = voxels:get(ahead(self, distance - 1), BLOCK_ID, BLOCK_STATE)
                voxels:set(ahead(self, distance), BLOCK_ID, id, BLOCK_STATE, state)
            end
            voxels:set(ahead(self, 1), BLOCK_ID, pusher.id, "facing", self:get("facing"))
            self:set("on", true)
        end
    end
end

local function addChest()
    local OPEN_ANGLE, DEGREES_A_SECOND = 100, 300
    local chest = scene.voxels.blocks:new("Chest")
    chest.dynamic, chest.geometry = true, TRANSPARENT
    chest.static.canPush = false
    local function addPart(parent, position, size, offset, tint)
        local part = scene:entity()
        part.parent, part.position, part.model = parent, position, craft.model.cube(size, offset)
        part.material = craft.material("Materials:Standard")
        part.material.map, part.material.diffuse, part.material.roughness = "Blocks:Wood", tint, 1
        return part
    end
    function chest:created()
        addPart(self.entity, vec3(0.5, 0.28, 0.5), vec3(0.86, 0.56, 0.86), nil, color(255, 200, 130))
        self.lid = addPart(self.entity, vec3(0.5, 0.56, 0.95), vec3(0.9, 0.26, 0.9), vec3(0, 0.13, -0.45), color(150))
        addPart(self.lid, vec3(0, 0, -0.92), vec3(0.14, 0.2, 0.05), nil, color(255, 255, 60))
        self.open, self.angle = false, 0
    end
    function chest:interact()
        self.open = not self.open
    end
    function chest:update(seconds)
        local turn = (self.open and 1 or -1) * DEGREES_A_SECOND * seconds
        self.angle = math.max(0, math.min(self.angle + turn, OPEN_ANGLE))
        self.lid.eulerAngles = vec3(self.angle, 0, 0)
    end
end

-- A number from 0 to 2^24 - 1 that depends only on where a block is.
local function numberAt(block)
    return (block.x * 73856093 ~ block.y * 19349663 ~ block.z * 83492791) * 2654435761 >> 16 & 0xFFFFFF
end

local function addSound()
    local block = addScripted("Sound", "Blank White")
    block.tinted = true
    function block:created()
        self:set(BLOCK_STATE, (numberAt(self) | 0x606060) << 8 | 255)
    end
    function block:interact()
        sound(SOUND_RANDOM, numberAt(self))
    end
end

-- Sets the cells within a radius that `accepts` likes. Unlike the brush, this leaves the program's settings alone.
local function setBall(voxels, middle, radius, id, accepts)
    local reach = vec3(radius, radius, radius)
    voxels:iterateBounds(middle - reach, middle + reach, function(x, y, z, old)
        if old and (x - middle.x) ^ 2 + (y - middle.y) ^ 2 + (z - middle.z) ^ 2 <= radius ^ 2 and accepts(old) then
            voxels:set(x, y, z, id)
        end
    end)
end

local function addTreeGenerator()
    local DELAY, CROWN = 60, 3
    local seed = addScripted("Tree Generator", nil, EMPTY)
    conceal(seed)
    function seed:created()
        self:schedule(DELAY)
    end
    function seed:blockUpdate()
        local voxels, x, y, z = self.voxels, self:xyz()
        if not voxels:isRegionLoaded(x - CROWN, y, z - CROWN, x + CROWN, y, z + CROWN) then
            return self:schedule(DELAY)
        end
        local ground, height = voxels:get(x, y - 1, z, BLOCK_NAME), 4 + numberAt(self) % 4
        local fits = ground == "Dirt" or ground == "Grass"
        for up = 1, height - 1 do
            fits = fits and voxels:get(x, y + up, z, BLOCK_ID) == 0
        end
        voxels:set(x, y, z, 0)
        if fits then
            for up = 0, height - 1 do
                voxels:set(x, y + up, z, "Wood")
            end
            setBall(voxels, vec3(x, y + height - 1, z), height > 5 and CROWN or 2.3, "Leaves", function(old)
                return old == 0
            end)
        end
    end
end

local function addTnt()
    local tnt = addScripted("TNT", "Cotton Red")
    function tnt:interact()
        setBall(self.voxels, vec3(self:xyz()), 10, 0, function(old)
            return old ~= 0
        end)
        sound(SOUND_EXPLODE, 4711)
    end
end

function blocks()
    local shared, registry = craft.block.static, scene.voxels.blocks
    shared.faceToDirection, shared.directionToFace = faceToDirection, directionToFace
    shared.canDig, shared.canPlace, shared.canPush, shared.hasIcon = true, true, true, true
    registry.Empty.static.canPlace, registry.Empty.static.hasIcon = false, false
    registry.Solid.static.canPlace = false
    for _, row in ipairs(PLAIN) do
        addPlain(row)
    end
    addSign()
    addPiston()
    addStairs("Wooden Stairs", "Wood")
    addStairs("Stone Stairs", "Stone")
    addFence("Wooden Fence", "Wood")
    addFence("Stone Fence", "Stone")
    addChest()
    addSound()
    addTreeGenerator()
    addTnt()
    local all = registry:all()
    for _, block in ipairs(all) do
        block.static.icon = block.hasIcon and generateBlockPreview(block) or nil
    end
    return all
end
