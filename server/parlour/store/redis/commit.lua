#!lua
-- Does each of n writes if its record has the expected stamp. Returns those that it refused.
-- The line above makes Redis refuse the whole script when it is out of memory, not half of it.
--
-- KEYS: n records, n logs, then the sorted sets that ARGV[2] points at
-- ARGV: 1     a digit for each write: 1 if the writing node listens on its channel, else 0
--       2     JSON: for some writes, by number, a list of [index into KEYS, member, score or null]
--       then  n channels, n expected stamps, n values ("" deletes, "=" keeps), n log entries
local own, n = ARGV[1], #ARGV[1]
local scores = cjson.decode(ARGV[2])
local stored = redis.call('MGET', unpack(KEYS, 1, n))
local listeners = redis.call('PUBSUB', 'SHARDNUMSUB', unpack(ARGV, 3, 2 + n))
local call, sub, byte = redis.call, string.sub, string.byte
local refused, values, count = {}, {}, 0
local rescores = next(scores) ~= nil

for i = 1, n do
  if sub(stored[i] or '', 1, 16) ~= ARGV[2 + n + i] then
    refused[#refused + 1] = i - 1
  else
    local value, entry = ARGV[2 + 2 * n + i], ARGV[2 + 3 * n + i]
    if value == '' then
      call('DEL', KEYS[i], KEYS[n + i])
    elseif value ~= '=' then
      values[count + 1], values[count + 2], count = KEYS[i], value, count + 2
      if entry ~= '' then call('RPUSH', KEYS[n + i], entry) end
    end
    if rescores then
      for _, change in ipairs(scores[tostring(i)] or {}) do
        if change[3] == cjson.null then
          call('ZREM', KEYS[change[1]], change[2])
        else
          call('ZADD', KEYS[change[1]], change[3], change[2])
        end
      end
    end
    -- The writer needs no echo, so nothing is published unless another node listens.
    if listeners[2 * i] > byte(own, i) - 48 and value ~= '=' then
      call('SPUBLISH', ARGV[2 + i], KEYS[i] .. '\n' .. value)
    end
  end
end
if count > 0 then call('MSET', unpack(values)) end
return refused
