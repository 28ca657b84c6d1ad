#!lua flags=no-writes
-- KEYS: a record and its log.
return {redis.call('GET', KEYS[1]) or '', redis.call('LRANGE', KEYS[2], 0, -1)}
