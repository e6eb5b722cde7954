-- Prints a `name value` line for each name in a spirv.lua.
dofile(arg[1])
for key, item in pairs(_G.spv) do
    for name, value in pairs(type(item) == "table" and item or { [""] = item }) do
        print(key .. name .. " " .. value)
    end
end
