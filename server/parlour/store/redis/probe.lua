#!lua
-- Redis refuses this wherever it would refuse a commit to KEYS[1]: when it is full, for one.
return 1
