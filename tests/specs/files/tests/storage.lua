local stores = {
    Local = { readLocalData, saveLocalData, listLocalData },
    Project = { readProjectData, saveProjectData, listProjectData },
    Global = { readGlobalData, saveGlobalData, listGlobalData },
}

local function replaceFile(path, text)
    local file = assert(io.open(path, "wb"))
    file:write(text)
    file:close()
end

test("each store gives back what was saved, Data.plist from its file too", function()
    local values = { 0, -7, math.maxinteger, math.mininteger, 0.1, 2.0, 1e-300, -math.huge, true, false, "", "12",
        " a\r\nb <&> ]]> ", "\1\255", "§", "é☺" }
    for name, store in pairs(stores) do
        local read, save = store[1], store[2]
        for i, value in ipairs(values) do
            save("key <" .. i .. ">", value)
        end
        if name == "Project" then
            replaceFile("Data.plist", io.open("Data.plist"):read("a")) -- so that it is read afresh
        end
        for i, value in ipairs(values) do
            local saved = read("key <" .. i .. ">", "default")
            expect.equal({ saved, math.type(saved) }, { value, math.type(value) }, name)
        end
    end
end)

test("stores are separate, list their keys and forget on nil", function()
    saveLocalData("b", 1)
    saveLocalData("a", 2)
    saveProjectData("c", 3)
    expect.equal({ listLocalData(), listProjectData(), listGlobalData() }, { { "a", "b" }, { "c" }, {} })

    saveLocalData("a", nil)
    expect.equal({ readLocalData("a"), readLocalData("a", 5), readLocalData("b", 5) }, { nil, 5, 1 })
    clearLocalData()
    expect.equal({ listLocalData(), listProjectData() }, { {}, { "c" } })
    clearProjectData()
    expect.equal(readProjectData("c"), nil)

    expect.error(function() saveLocalData("t", {}) end, "json.encode")
    expect.error(function() saveLocalData("f", print) end, "got function")
    expect.error(function() saveLocalData("", 1) end, "cannot be empty")
    expect.error(function() saveLocalData("place", 1, 2) end, "one value")
    expect.error(function() saveLocalData("k", "a\0b") end, "NUL")
    expect.error(function() saveLocalData("k") end, "got no value")
end)

test("project info keeps the keys that it does not know", function()
    expect.equal({ readProjectInfo("Description"), readProjectInfo("Author") }, { "No description available" })
    replaceFile("Info.plist", "<dict><key>Addons</key><array><string>Craft</string></array></dict>")
    saveProjectInfo("Author", "Ada & Co")

    expect.equal(readProjectInfo("Author"), "Ada & Co")
    expect.equal(readText(asset .. "Info.plist"):match("Addons</key>%s*<array>%s*<string>(%a+)"), "Craft")
end)

test("tabs are read, added last and deleted without running", function()
    saveProjectTab("Later", "ran = true")
    saveText(asset .. "A:B.lua", "-- a colon")
    expect.equal(listProjectTabs(), { "A:B", "Main", "Later" })
    expect.equal({ readProjectTab("files:Later"), readProjectTab("A:B") }, { "ran = true", "-- a colon" })
    expect.equal(rawget(_G, "ran"), nil)

    saveProjectTab("Later", nil)
    saveProjectTab()
    expect.equal(listProjectTabs(), { "A:B", "Main" })
    expect.error(function() readProjectTab("Later") end, 'no tab "Later"')
    expect.error(function() saveProjectTab("Main", nil) end, "cannot be deleted")
    expect.error(function() saveProjectTab("../Out", "") end, "cannot be called")
end)

test("other projects are made, listed, edited and deleted", function()
    createProject("Sketch")
    createProject("Work:Plan")
    saveProjectTab("Sketch:Alpha", "-- a")
    expect.equal({ hasProject("documents:Sketch"), hasProject("Plan"), hasProject("files") }, { true, false, true })
    expect.equal(listProjects("Work"), { "Plan" })
    expect.equal(listProjects()[#listProjects()], "Work:Plan")
    expect.equal(listProjectTabs("Sketch"), { "Main", "Alpha" })
    expect.equal(readText(asset.documents.Sketch.Alpha), "-- a")
    expect.error(function() createProject("Sketch") end, "already exists")

    deleteProject("Sketch")
    expect.equal(hasProject("Sketch"), false)
    expect.error(function() deleteProject("Sketch") end, 'no project "Sketch"')
    expect.error(function() deleteProject("files") end, "running project")
end)

test("json encodes and decodes", function()
    expect.equal(json.encode({ a = 2.0, b = {} }, { keyorder = { "a", "b" } }), '{"a":2.0,"b":[]}')
    expect.equal(json.encode({ 1, json.null, 0 / 0 }), "[1,null,null]")
    expect.equal({ json.decode('{"a":[1,"x"]} ') }, { { a = { 1, "x" } }, 14 })
    expect.equal(json.decode("{oops"), nil)
    expect.equal(rawequal(require("dkjson"), json), true)
end)
