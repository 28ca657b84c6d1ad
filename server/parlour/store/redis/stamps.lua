#!lua flags=no-writes
-- The stamp of each record in KEYS, or "" where there is none.
local stamps = {}
for i, key in ipairs(KEYS) do stamps[i] = redis.call('GETRANGE', key, 0, 15) end
return stamps
