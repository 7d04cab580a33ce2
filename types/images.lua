---@meta

---Pixels that can be read, written, drawn and drawn into. 1, 1 is the bottom left.
---@class image
---@field width number in points; read-only
---@field height number in points; read-only
---@field rawWidth number in pixels; read-only
---@field rawHeight number in pixels; read-only
---@field scale number pixels per point; read-only
---@field premultiplied boolean whether to blend it as colour that is already multiplied by its alpha
local Image = {}

---An image, an asset key, a name such as "Project:Ship", or CAMERA.
---@alias reticle.Picture image|Asset|reticle.SheetRegion

---Makes a transparent image at the screen's scale, or decodes the bytes of a picture file.
---@class reticle.ImageConstructor
---@overload fun(width: number, height: number, format?: integer): image
---@overload fun(bytes: string): image?
---@overload fun(): image
image = {}

image.rgba = 6408
image.rgb = 6407
image.r8 = 33321
image.r16f = 33325
image.rgb16f = 34843
image.rgba16f = 34842

---The colour at a point, as it is stored. Raises outside the image.
---@param x number
---@param y number
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Image:get(x, y) end

---Stores a colour at a point, without blending. Does nothing outside the image.
---@param x number
---@param y number
---@param r number
---@param g number
---@param b number
---@param a? number
---@overload fun(self: image, x: number, y: number, color: color)
function Image:set(x, y, r, g, b, a) end

---A copy of the image, or of the region whose bottom left is `x`, `y`.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
---@return image
function Image:copy(x, y, width, height) end

---As `get`, in pixels.
---@param x number
---@param y number
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Image:rawGet(x, y) end

---As `set`, in pixels.
---@param x number
---@param y number
---@param r number
---@param g number
---@param b number
---@param a? number
---@overload fun(self: image, x: number, y: number, color: color)
function Image:rawSet(x, y, r, g, b, a) end

---As `copy`, in pixels.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
---@return image
function Image:rawCopy(x, y, width, height) end

---Draws a picture, placed by `spriteMode` and multiplied by the tint. Without `height` it keeps its shape.
---@param picture reticle.Picture
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function sprite(picture, x, y, width, height) end

---The size of a picture in points; 0, 0 if it is missing.
---@param picture reticle.Picture
---@return integer width
---@return integer height
function spriteSize(picture) end

---Sends later draws into an image, or with no argument to the screen.
---@param target? image
---@param withDepth? boolean
---@param premultiplied? boolean
function setContext(target, withDepth, premultiplied) end

---A new image from a file, or nil if that is missing or broken.
---@param name Asset
---@return image?
function readImage(name) end

---Saves an image as a PNG, or deletes the file when given nil.
---@param name Asset
---@param picture image?
function saveImage(name, picture) end
