#!lua
-- Does each of n writes if its record has the expected stamp. Returns the writes that it refused,
-- and those that it was not to publish though another node listens, both counted from 0.
-- The line above makes Redis refuse the whole script when it is out of memory, not half of it.
--
-- KEYS: n records, n logs, then the sorted sets that ARGV[2] points at
-- ARGV: 1     a digit for each write: 1 if the writing node listens on its channel, else 0
--       2     JSON: for some writes, by number, a list of [index into KEYS, member, score or null]
--       3     1 to publish
--       then  n channels, n expected stamps, n values ("" deletes, "=" keeps), n log entries
local own, n, publishes = ARGV[1], #ARGV[1], ARGV[3] == '1'
local scores = cjson.decode(ARGV[2])
local stored = redis.call('MGET', unpack(KEYS, 1, n))
local listeners = redis.call('PUBSUB', 'SHARDNUMSUB', unpack(ARGV, 4, 3 + n))
local call, sub, byte = redis.call, string.sub, string.byte
local refused, untold, removals, values, count = {}, {}, {}, {}, 0
local rescores = next(scores) ~= nil

for i = 1, n do
  if sub(stored[i] or '', 1, 16) ~= ARGV[3 + n + i] then
    refused[#refused + 1] = i - 1
  else
    local value, entry = ARGV[3 + 2 * n + i], ARGV[3 + 3 * n + i]
    if value == '' then
      call('DEL', KEYS[i], KEYS[n + i])
    elseif value ~= '=' then
      values[count + 1], values[count + 2], count = KEYS[i], value, count + 2
      if entry ~= '' then call('RPUSH', KEYS[n + i], entry) end
    end
    if rescores then
      for _, change in ipairs(scores[tostring(i)] or {}) do
        if change[3] == cjson.null then
          removals[#removals + 1] = change
        else
          call('ZADD', KEYS[change[1]], change[3], change[2])
        end
      end
    end
    -- The writer needs no echo, so nothing is published unless another node listens.
    if listeners[2 * i] > byte(own, i) - 48 and value ~= '=' then
      if publishes then
        call('SPUBLISH', ARGV[3 + i], KEYS[i] .. '\n' .. value)
      else
        untold[#untold + 1] = i - 1
      end
    end
  end
end
if count > 0 then call('MSET', unpack(values)) end
-- Last, and allowed to fail: a set vanishes with its last member, and while a slot moves,
-- touching a key that isn't there is an error, which would stop the script halfway.
for _, change in ipairs(removals) do redis.pcall('ZREM', KEYS[change[1]], change[2]) end
return {refused, untold}
