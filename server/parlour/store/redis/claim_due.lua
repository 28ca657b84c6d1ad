#!lua flags=allow-oom
-- Puts off what is due, and returns it with the next due time, or -1 if there is none.
-- KEYS: due sets. ARGV: now, the most to claim, the time to put them off until.
local now, room = tonumber(ARGV[1]), tonumber(ARGV[2])
local claimed, soonest = {}, -1
local function first(set)
  return tonumber(redis.call('ZRANGE', set, 0, 0, 'WITHSCORES')[2])
end
for _, set in ipairs(KEYS) do
  local time = first(set)
  if time and time <= now and #claimed < room then
    for _, key in ipairs(redis.call('ZRANGEBYSCORE', set, '-inf', now, 'LIMIT', 0, room - #claimed)) do
      redis.call('ZADD', set, ARGV[3], key)
      claimed[#claimed + 1] = key
    end
    time = first(set)
  end
  if time and (soonest < 0 or time < soonest) then soonest = time end
end
return {claimed, soonest}
