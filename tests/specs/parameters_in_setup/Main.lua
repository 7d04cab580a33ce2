function setup()
    calls = {}
    parameter.number("Early", 0, 9, 1, function(value) calls[#calls + 1] = "early " .. value end)
    parameter.number("Late", 0, 9, 2, function(value) calls[#calls + 1] = madeLater .. value end)
    parameter.number("Third", 0, 9, 3, function(value) calls[#calls + 1] = madeLater .. value end)
    calls[#calls + 1] = "setup"
    madeLater, Third = "late ", 4
end
