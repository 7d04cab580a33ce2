test("a text past the limit is refused, not cut short", function()
    expect.error(function() textSize(("a\n"):rep(300000)) end, "600000 bytes long, and the limit is 524288")
end)
