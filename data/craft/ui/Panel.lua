-- Rectangles that hold each other, follow their parents' edges, and draw a stretched picture.

ui = { LEFT = 1, CENTER = 2, RIGHT = 3, TOP = 4, BOTTOM = 5, STRETCH = 6 }
local ui = ui

local PRIORITY = -1 -- an interactive panel takes touches after its buttons and before a camera
local AXES = { x = { length = "w", align = "h" }, y = { length = "h", align = "v" } }
-- The share of its parent's growth by which a panel moves.
local FOLLOW = { [ui.CENTER] = 0.5, [ui.RIGHT] = 1, [ui.TOP] = 1 }

ui.panel = class()

local function room(self)
    return self.parent and self.parent.frame or { w = WIDTH, h = HEIGHT }
end

-- `frame`, `x y w h` and `anchor size pivot` each say where a panel is, and a program may change any of them. The
-- layout of one axis finds what differs from `self.laid`, and brings the rest into line.
local function layOutAxis(self, axis, space)
    local length, frame, laid = AXES[axis].length, self.frame, self.laid[axis]
    local anchor, size, pivot = self.anchor[axis], self.size[axis], self.pivot[axis]
    if laid.space and space ~= laid.space then
        local align, growth = self.align[AXES[axis].align], space - laid.space
        frame[axis] = frame[axis] + growth * (FOLLOW[align] or 0)
        frame[length] = frame[length] + (align == ui.STRETCH and growth or 0)
    end
    frame[axis] = self[axis] ~= laid.start and self[axis] or frame[axis]
    frame[length] = self[length] ~= laid.length and self[length] or frame[length]
    if size ~= laid.size then
        frame[length] = size * space
    end
    if anchor ~= laid.anchor or size ~= laid.size or pivot ~= laid.pivot then
        frame[axis] = anchor * space - pivot * frame[length]
    end
    if space > 0 then
        self.anchor[axis] = (frame[axis] + pivot * frame[length]) / space
        self.size[axis] = frame[length] / space
    end
    self[axis], self[length] = frame[axis], frame[length]
    laid.space, laid.start, laid.length = space, frame[axis], frame[length]
    laid.anchor, laid.size, laid.pivot = self.anchor[axis], self.size[axis], pivot
end

local function layOut(self)
    local space = room(self)
    layOutAxis(self, "x", space.w)
    layOutAxis(self, "y", space.h)
end

-- Makes the next layout start from what the panel was given: fractions of its parent, or else points.
local function forgetParent(self)
    for axis, laid in pairs(self.laid) do
        laid.space = nil
        laid.anchor = not self.given.anchor and (laid.anchor or self.anchor[axis]) or nil
        laid.size = not self.given.size and (laid.size or self.size[axis]) or nil
    end
end

local function copy(vector, x, y)
    return vector and vec2(vector.x, vector.y) or vec2(x, y)
end

function ui.panel:init(options)
    options = options or {}
    self.x, self.y, self.w, self.h = options.x or 0, options.y or 0, options.w or 200, options.h or 100
    self.frame = { x = self.x, y = self.y, w = self.w, h = self.h }
    self.pivot = copy(options.pivot, 0.5, 0.5)
    self.anchor, self.size = copy(options.anchor, 0, 0), copy(options.size, 0, 0)
    self.given = { anchor = options.anchor ~= nil, size = options.size ~= nil }
    self.laid = { x = { pivot = self.pivot.x }, y = { pivot = self.pivot.y } }
    self.align = options.align or { h = ui.LEFT, v = ui.BOTTOM }
    self.bg, self.fill = options.bg, options.fill or color(255)
    self.inset, self.border = options.inset or 10, options.border or 0
    self.visible, self.interactive = options.visible ~= false, options.interactive or false
    self.children = {}
    if options.parent then
        options.parent:addChild(self)
    else
        forgetParent(self)
        layOut(self)
    end
end

function ui.panel:addChild(child)
    local ancestor = self
    while ancestor do
        if ancestor == child then
            error("a panel cannot be put inside itself", 2)
        end
        ancestor = ancestor.parent
    end
    local siblings = child.parent and child.parent.children or {}
    for index = #siblings, 1, -1 do
        if siblings[index] == child then
            table.remove(siblings, index)
        end
    end
    child.parent = self
    table.insert(self.children, child)
    forgetParent(child)
    layOut(child)
end

function ui.panel:setFrame(x, y, w, h)
    layOut(self)
    self.x, self.y, self.w, self.h = x, y, w, h
    layOut(self)
end

function ui.panel:getFrame()
    layOut(self)
    return self.frame.x, self.frame.y, self.frame.w, self.frame.h
end

function ui.panel:update()
    layOut(self)
    if self.interactive and not self.listening then
        self.listening = true
        touches.addHandler(self, PRIORITY, true)
    end
    for _, child in ipairs(self.children) do
        child:update()
    end
end

-- Whether a point of the screen is on the panel, and the panel is shown.
function ui.panel:hitTest(x, y)
    local panel = self
    while panel do
        if not panel.visible then
            return false
        end
        x, y, panel = x - panel.frame.x, y - panel.frame.y, panel.parent
    end
    return x >= 0 and y >= 0 and x <= self.frame.w and y <= self.frame.h
end

function ui.panel:touched(touch)
    return self.interactive and self:hitTest(touch.x, touch.y)
end

-- Rows run from the left and columns from the top, with `spacing` around each child.
local function lineUp(self, axis, spacing, stretch)
    layOut(self)
    local length = AXES[axis].length
    local whole, count = self.frame[length], #self.children
    local offset = spacing
    for _, child in ipairs(self.children) do
        layOut(child)
        child[length] = stretch and (whole - spacing * (count + 1)) / count or child[length]
        child[axis] = axis == "x" and offset or whole - offset - child[length]
        offset = offset + child[length] + spacing
        layOut(child)
    end
end

function ui.panel:layoutHorizontal(spacing, stretch)
    lineUp(self, "x", spacing or 0, stretch)
end

function ui.panel:layoutVertical(spacing, stretch)
    lineUp(self, "y", spacing or 0, stretch)
end

-- Where nine patches are cut along one axis: in points on the panel, and as fractions of the picture.
local function cuts(self, length, pictureLength)
    local low, high = self.border, length - self.border
    local inset = math.max(0, math.min(self.inset, (high - low) / 2, pictureLength / 2))
    return { low, low + inset, high - inset, high }, { 0, inset / pictureLength, 1 - inset / pictureLength, 1 }
end

local patches

function ui.panel:drawBackground(picture, tone)
    local width, height = spriteSize(picture)
    local xs, us = cuts(self, self.frame.w, width)
    local ys, vs = cuts(self, self.frame.h, height)
    patches = patches or mesh()
    patches:clear()
    patches.texture = picture
    for i = 1, 3 do
        for j = 1, 3 do
            local w, h = xs[i + 1] - xs[i], ys[j + 1] - ys[j]
            if w > 0 and h > 0 then
                local patch = patches:addRect(xs[i] + w / 2, ys[j] + h / 2, w, h)
                patches:setRectTex(patch, us[i], vs[j], us[i + 1] - us[i], vs[j + 1] - vs[j])
                patches:setRectColor(patch, tone)
            end
        end
    end
    patches:draw()
end

-- Draws the panel without its children, with the origin at its lower left.
function ui.panel:drawContent()
    if self.bg then
        self:drawBackground(self.bg, self.fill)
    end
end

function ui.panel:draw()
    if not self.visible then
        return
    end
    layOut(self)
    pushMatrix()
    translate(self.frame.x, self.frame.y)
    pushStyle()
    self:drawContent()
    popStyle()
    for _, child in ipairs(self.children) do
        child:draw()
    end
    popMatrix()
end
