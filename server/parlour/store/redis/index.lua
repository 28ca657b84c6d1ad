#!lua flags=no-writes
-- Reads sorted sets from the highest score down, and equal scores from the last member down.
-- For each set in KEYS, returns how many members are at or before a place, and the next members,
-- each followed by its score.
-- ARGV: how many members to return, then the place as a score and a member, unless it is the top.
local count, score, member = tonumber(ARGV[1]), ARGV[2], ARGV[3]

-- Lua's own comparison follows the locale, while a sorted set compares bytes.
local function is_less(a, b)
  for i = 1, math.min(#a, #b) do
    local x, y = string.byte(a, i), string.byte(b, i)
    if x ~= y then return x < y end
  end
  return #a < #b
end

local function passed(set)
  if not score then return 0 end
  local low = redis.call('ZCOUNT', set, '(' .. score, '+inf')
  local high = low + redis.call('ZCOUNT', set, score, score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if is_less(redis.call('ZREVRANGE', set, middle, middle)[1], member) then
      high = middle
    else
      low = middle + 1
    end
  end
  return low
end

local answers = {}
for i, set in ipairs(KEYS) do
  local start = passed(set)
  local rows = count > 0 and redis.call('ZREVRANGE', set, start, start + count - 1, 'WITHSCORES')
  answers[i] = {start, rows or {}}
end
return answers
