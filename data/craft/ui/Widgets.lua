-- Labels, pictures and buttons.

local ui = ui

local BUTTON_PRIORITY = -2

IMAGE_FILL, IMAGE_FIT, IMAGE_STRETCH = 1, 2, 3

ui.label = class(ui.panel)

function ui.label:init(options)
    options = options or {}
    ui.panel.init(self, options)
    self.text = options.text or ""
    self.font = options.font or "HelveticaNeue-Bold"
    self.fontSize = options.fontSize or 16
    self.alignment = options.alignment or CENTER
end

function ui.label:drawContent()
    ui.panel.drawContent(self)
    local words = tostring(self.text or "")
    font(self.font)
    fontSize(self.fontSize)
    fill(self.fill)
    textMode(CENTER)
    textAlign(self.alignment)
    textWrapWidth(0)
    if textSize(words) > self.frame.w then
        textWrapWidth(self.frame.w)
    end
    local half = textSize(words) / 2
    local x = self.alignment == LEFT and half or self.alignment == RIGHT and self.frame.w - half or self.frame.w / 2
    text(words, x, self.frame.h / 2)
end

ui.image = class(ui.panel)

function ui.image:init(options)
    options = options or {}
    ui.panel.init(self, options)
    self.rotation = options.rotation or 0
    self.flipX, self.flipY = options.flipX or false, options.flipY or false
    self.fillMode = options.fillMode
    self:setImage(options.image)
end

function ui.image:setImage(picture)
    self.img = picture
end

function ui.image:drawContent()
    ui.panel.drawContent(self)
    if not self.img then
        return
    end
    local width, height = spriteSize(self.img)
    local across, up = self.frame.w / width, self.frame.h / height
    if self.fillMode ~= IMAGE_STRETCH then
        local factor = self.fillMode == IMAGE_FILL and math.max(across, up)
            or self.fillMode == IMAGE_FIT and math.min(across, up)
            or 1
        across, up = factor, factor
    end
    pushMatrix()
    translate(self.frame.w / 2, self.frame.h / 2)
    rotate(self.rotation or 0)
    scale(self.flipX and -1 or 1, self.flipY and -1 or 1)
    spriteMode(CENTER)
    tint(self.fill)
    sprite(self.img, 0, 0, width * across, height * up)
    popMatrix()
end

ui.button = class(ui.panel)

function ui.button:init(options)
    options = options or {}
    ui.panel.init(self, options)
    self.normalBg = options.normalBg or options.bg
    self.highlightedBg, self.selectedBg = options.highlightedBg, options.selectedBg
    self.normalFill = options.normalFill or self.fill
    self.highlightedFill, self.selectedFill = options.highlightedFill, options.selectedFill
    self.onPressed, self.onReleased = options.onPressed, options.onReleased
    self.highlighted, self.selected, self.share = false, options.selected or false, options.share or false

    local function covering(child)
        child.parent, child.w, child.h = self, self.frame.w, self.frame.h
        child.align = { h = ui.STRETCH, v = ui.STRETCH }
        return child
    end
    self.label = ui.label(covering({ text = options.text, font = options.font, fontSize = options.fontSize }))
    self.icon = ui.image(covering({ image = options.icon }))

    self.interactive, self.listening = options.interactive ~= false, true
    touches.addHandler(self, BUTTON_PRIORITY, false)
end

function ui.button:drawContent()
    local picture = self.highlighted and self.highlightedBg or self.selected and self.selectedBg or self.normalBg
    local tone = self.highlighted and self.highlightedFill or self.selected and self.selectedFill or self.normalFill
    if picture then
        self:drawBackground(picture, tone)
    end
end

function ui.button:touched(touch)
    local inside = self.interactive and self:hitTest(touch.x, touch.y)
    if touch.state == BEGAN then
        self.highlighted = inside
        if inside and self.onPressed then
            self:onPressed(touch)
        end
    elseif touch.state == MOVING then
        self.highlighted = inside
        if self.share and not inside then
            touches.share(self, touch, BUTTON_PRIORITY)
        end
    else
        self.highlighted = false
        if inside and touch.state == ENDED and self.onReleased then
            self:onReleased(touch)
        end
    end
    return inside
end
