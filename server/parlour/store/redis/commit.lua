#!lua
-- Does each of n writes if its record has the expected stamp. Returns the writes that it refused,
-- and those that it did not publish though another node may listen, both counted from 0.
-- With the first line, a Redis that is out of memory refuses the whole script, not half of it.
--
-- KEYS: n records, n logs, then the other keys that ARGV[2] points at
-- ARGV: 1     n
--       2     JSON: for some writes, by number, the Extras of commits.py; empty if none has any
--       3     1 to publish
--       4     a digit for each channel: 1 if the writing node listens on it, else 0
--       then  for each write its expected stamp, its value ("" deletes, "=" keeps) and its log entry;
--             the channel of each write; and the older log entries that ARGV[2] points at
-- A node that seems to be the only one gives a single channel for all writes, the one that every
-- node listens on. ARGV[3] is then 0, since the writes' own channels are missing.
local n, publishes, own = tonumber(ARGV[1]), ARGV[3] == '1', ARGV[4]
local channels = 4 + 3 * n -- They follow this place in ARGV.
local extras = ARGV[2] ~= '' and cjson.decode(ARGV[2])
local stored = redis.call('MGET', unpack(KEYS, 1, n))
-- Notifications are only hints, so an ACL that denies them must not stop a commit halfway.
local listeners = redis.pcall('PUBSUB', 'SHARDNUMSUB', unpack(ARGV, channels + 1, channels + #own))
local call, sub, byte = redis.call, string.sub, string.byte
local refused, was_refused, news, unpublished, removals, values, count = {}, {}, {}, {}, {}, {}, 0
local KEYS, ARGV, NONE = KEYS, ARGV, {} -- Locals are quicker to reach.

-- Redis undoes nothing when a script fails. A receipt without its value, or a deletion without
-- its envelopes, would lose an effect for good. So a batch with any of those asks the ACL first.
for i, extra in pairs(extras or NONE) do
  if extra.receipts_key then
    for name, arguments in pairs({
      MSET = {''}, RPUSH = {''}, DEL = {}, ZADD = {0, ''},
      SADD = {''}, SISMEMBER = {''}, PERSIST = {}, PEXPIRE = {0},
    }) do
      if not redis.acl_check_cmd(name, KEYS[tonumber(i)], unpack(arguments)) then
        error({err = 'NOPERM this user has no permissions to run ' .. name})
      end
    end
    break
  end
end

local function write_extras(i, extra, deletes)
  for _, at in ipairs(extra.log or NONE) do call('RPUSH', KEYS[n + i], ARGV[at]) end
  for _, change in ipairs(extra.scores or NONE) do
    if change[3] == cjson.null then
      removals[#removals + 1] = change
    else
      call('ZADD', KEYS[change[1]], change[3], change[2])
    end
  end
  if extra.receipts_key then
    local key = KEYS[extra.receipts_key]
    for _, receipt in ipairs(extra.receipts or NONE) do call('SADD', key, receipt) end
    if deletes then call('PEXPIRE', key, extra.keep_receipts) else call('PERSIST', key) end
  end
end

for i = 1, n do
  local extra, at = extras and extras[tostring(i)] or NONE, 1 + 3 * i
  local refuses
  if extra.after then
    refuses = was_refused[extra.after]
  else
    refuses = sub(stored[i] or '', 1, 16) ~= ARGV[at + 1]
      or extra.unless and call('SISMEMBER', KEYS[extra.receipts_key], extra.unless) == 1
  end
  if refuses then
    refused[#refused + 1], was_refused[i] = i - 1, true
  else
    local value, entry = ARGV[at + 2], ARGV[at + 3]
    if extra ~= NONE then write_extras(i, extra, value == '') end
    if value == '' then
      call('DEL', KEYS[i], KEYS[n + i])
    elseif value ~= '=' then
      values[count + 1], values[count + 2], count = KEYS[i], value, count + 2
      if entry ~= '' then call('RPUSH', KEYS[n + i], entry) end
    end
    -- The writer needs no echo, so nothing is published unless another node listens.
    local c = i <= #own and i or 1
    if (listeners[2 * c] or 2) > byte(own, c) - 48 and value ~= '=' then news[#news + 1] = i end
  end
end
-- In slices, since `unpack` takes only some thousands of values.
for at = 1, count, 2000 do call('MSET', unpack(values, at, math.min(count, at + 1999))) end
-- Only now, since an error above would stop the script with the values not stored.
for _, i in ipairs(news) do
  local value = ARGV[3 + 3 * i]
  local heard = publishes and redis.pcall('SPUBLISH', ARGV[channels + i], KEYS[i] .. '\n' .. value)
  if type(heard) ~= 'number' then unpublished[#unpublished + 1] = i - 1 end
end
-- Last, and allowed to fail: a set vanishes with its last member, and while a slot moves,
-- touching a key that isn't there is an error, which would stop the script halfway.
for _, change in ipairs(removals) do redis.pcall('ZREM', KEYS[change[1]], change[2]) end
return {refused, unpublished}
