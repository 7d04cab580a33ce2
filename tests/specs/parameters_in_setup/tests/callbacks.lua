test("a callback that fails during setup is called again once that has returned", function(t)
    t.step(2)
    expect.equal(calls, { "early 1.0", "setup", "late 2.0", "late 4" })
end)

test("after setup, a callback's error is raised at once", function()
    expect.error(function() parameter.number("Now", 0, 1, 0, function() error("no good") end) end, "no good")
end)
