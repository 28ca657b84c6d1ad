#!lua flags=allow-oom
-- Advances service time and renews a node's lease. Returns service time, each node with the end
-- of its lease, Unix time, and when a notification may last have been lost.
-- KEYS: heartbeat, nodes. ARGV: node, longest gap that isn't an outage, length of a lease,
-- 1 if every primary takes commits (if not, this beat doesn't end the gap), how long to
-- remember a dead node, and 1 if this node may have lost a notification.
local time = redis.call('TIME')
local wall = time[1] * 1000 + math.floor(time[2] / 1000)
local last = redis.call('HMGET', KEYS[1], 'wall', 'service', 'news_lost')
local gap, service = wall - (last[1] or wall), tonumber(last[2] or wall)
if gap >= 0 and gap <= tonumber(ARGV[2]) then service = service + gap end
if ARGV[4] == '1' or not last[1] then redis.call('HSET', KEYS[1], 'wall', wall, 'service', service) end
-- A Redis that has been emptied has told nobody.
local news_lost = (ARGV[6] == '1' or not last[3]) and service or tonumber(last[3])
if news_lost == service then redis.call('HSET', KEYS[1], 'news_lost', service) end
redis.call('ZADD', KEYS[2], service + ARGV[3], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', service - ARGV[5])
return {service, redis.call('ZRANGE', KEYS[2], 0, -1, 'WITHSCORES'), wall, news_lost}
