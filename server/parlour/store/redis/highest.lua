#!lua flags=no-writes
-- For each sorted set in KEYS, its ARGV[1] highest members, each followed by its score.
local tops = {}
for i, set in ipairs(KEYS) do tops[i] = redis.call('ZREVRANGE', set, 0, ARGV[1] - 1, 'WITHSCORES') end
return tops
