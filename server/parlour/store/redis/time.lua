#!lua flags=no-writes
-- The service time that beat.lua would return now.
-- KEYS: heartbeat. ARGV: longest gap that isn't an outage.
local time = redis.call('TIME')
local wall = time[1] * 1000 + math.floor(time[2] / 1000)
local last = redis.call('HMGET', KEYS[1], 'wall', 'service')
local gap, service = wall - (last[1] or wall), tonumber(last[2] or wall)
return (gap >= 0 and gap <= tonumber(ARGV[1])) and service + gap or service
