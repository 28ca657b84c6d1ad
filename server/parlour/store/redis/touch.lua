#!lua flags=allow-oom
-- Makes writes that Redis sends on to its replicas, and that leave KEYS[1] as it was.
if redis.call('PEXPIRE', KEYS[1], '1000000000000') == 1 then
  redis.call('PERSIST', KEYS[1])
else
  redis.call('SET', KEYS[1], '')
  redis.call('DEL', KEYS[1])
end
return 1
