#!lua flags=no-writes
-- For each sorted set in KEYS, how many members have a score of ARGV[1] or more.
local counts = {}
for i, set in ipairs(KEYS) do counts[i] = redis.call('ZCOUNT', set, ARGV[1], '+inf') end
return counts
