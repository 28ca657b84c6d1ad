#!lua flags=no-writes
-- KEYS: a record, its log and, if they are wanted, its receipts.
local receipts = KEYS[3] and redis.call('SMEMBERS', KEYS[3]) or {}
return {redis.call('GET', KEYS[1]) or '', redis.call('LRANGE', KEYS[2], 0, -1), receipts}
