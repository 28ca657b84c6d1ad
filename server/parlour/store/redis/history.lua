#!lua flags=no-writes
-- KEYS: a record, its log and, if they are wanted, its receipts.
-- ARGV: the first and last place in the log.
local receipts = KEYS[3] and redis.call('SMEMBERS', KEYS[3]) or {}
local log = redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])
return {redis.call('GET', KEYS[1]) or '', log, receipts}
